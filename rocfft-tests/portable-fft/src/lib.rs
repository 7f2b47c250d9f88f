//! An FFT in HIP kernels that runs on every platform and speaks rocFFT's C API.
//!
//! Rust programs call it through [`API`]. The crate in `library/` exports the same functions from a
//! shared library. `docs/portable-fft.md` is its manual.
//!
//! A call travels down these layers:
//!
//! - `api` checks pointers, and `problem` checks the rest and fills in defaults.
//! - `plan` puts `callback`s around a transform, or has `distributed` cut it into one for each
//!   device.
//! - `schedule` turns a transform into passes, each one launch of the code in `kernels/`.
//! - `program` uploads their `tables` and launches them, with large ones specialized by `rtc`.

mod api;
mod array;
mod callback;
mod distributed;
mod error;
mod log;
mod pass;
mod plan;
mod problem;
mod program;
mod rtc;
mod schedule;
mod tables;
#[cfg(test)]
mod tests;

mod kernels {
    hip_runtime::include_kernels!("kernels");
}

pub use api::{API, last_error};
