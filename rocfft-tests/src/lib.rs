//! rocFFT's test suite, for rocFFT, cuFFT and the portable FFT.
//!
//! A case is a [`Problem`](problem::Problem). Kernels make its input and lay it out ([`data`]), a
//! [`library`] transforms it, and kernels compare the result with a host [`reference`](mod@reference)
//! under upstream's [`bounds`]. These parts are public for the MPI workers and the benchmarks.

mod accuracy;
pub mod bounds;
mod catalog;
mod checks;
pub mod data;
pub mod library;
mod listing;
mod mpi;
mod options;
pub mod problem;
pub mod reference;
mod report;
mod repro;
mod suite;
mod worker;

pub use suite::FftSuite;

mod kernels {
    hip_runtime::include_kernels!("kernels");
}
