//! The raw HIP C API, resolved at run time on AMD, NVIDIA or the CPU.
//!
//! Functions, types and constants keep their C names. Nothing is linked: the first call picks the
//! process's [`platform()`] and fills one table of function pointers. On AMD those are
//! `libamdhip64`'s own. On NVIDIA and the CPU they are this crate's, and every NVIDIA handle is the
//! CUDA driver's own, in the device's primary context, so it can be cast and passed to CUDA code.
//!
//! A function that the platform lacks returns [`hipErrorNotSupported`]. If no platform could be
//! loaded, every function returns the [`LoadError`]'s code.
//!
//! ```
//! use hip_sys::*;
//!
//! let mut count = 0;
//! // SAFETY: `count` is a valid place for the result.
//! match unsafe { hipGetDeviceCount(&mut count) }.ok() {
//!     Ok(()) => println!("{count} device(s) on {}", platform().unwrap()),
//!     Err(error) => println!("{error}"),
//! }
//! ```

// HIP's names are the API.
#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals)]

#[rustfmt::skip]
#[macro_use]
#[path = "generated/functions.rs"]
mod functions;
#[rustfmt::skip]
#[allow(missing_docs, unsafe_op_in_unsafe_fn, clippy::all, clippy::undocumented_unsafe_blocks)]
#[path = "generated/types.rs"]
mod types;

mod amd;
mod backend;
mod cpu;
mod front;
mod library;
mod memset_node;
mod nvidia;
mod platform;
pub mod plugin;
#[cfg(feature = "rtc")]
mod rtc;
mod select;
mod status;
mod table;
#[cfg(test)]
mod tests;

pub use cpu::register_cpu_symbol;
pub use library::open_library;
pub use platform::{LoadError, Platform};
#[cfg(feature = "rtc")]
pub use rtc::*;
pub use select::require_platform;
pub use table::calls::*;
pub use table::hipExtAddSymbolResolver;
pub use table::{platform, supports, take_error_detail};
pub use types::*;
pub use {
    hipChooseDeviceR0600 as hipChooseDevice, hipGetDevicePropertiesR0600 as hipGetDeviceProperties,
};

use std::ffi::c_void;
use std::ptr::without_provenance_mut as tag;
use table::Table;

/// The null stream, by its other name.
pub const hipStreamLegacy: hipStream_t = tag(1);
/// The calling thread's own stream.
pub const hipStreamPerThread: hipStream_t = tag(2);
/// In a launch's `extra` list: the next item points to the packed arguments.
pub const HIP_LAUNCH_PARAM_BUFFER_POINTER: *mut c_void = tag(1);
/// In a launch's `extra` list: the next item points to the arguments' size, a `usize`.
pub const HIP_LAUNCH_PARAM_BUFFER_SIZE: *mut c_void = tag(2);
/// The end of a launch's `extra` list.
pub const HIP_LAUNCH_PARAM_END: *mut c_void = tag(3);

// SAFETY: its only pointers are the addresses of two device registers, which it does not own.
unsafe impl Send for hipDeviceProp_t {}
// SAFETY: as for `Send`.
unsafe impl Sync for hipDeviceProp_t {}
