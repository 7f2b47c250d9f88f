//! Compile HIP kernels from `build.rs`, for AMD, NVIDIA or the CPU.

mod error;
mod scan;

pub use error::{Error, ErrorKind, Result};
