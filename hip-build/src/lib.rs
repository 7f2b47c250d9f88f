//! Compile HIP kernels from `build.rs`, for AMD, NVIDIA or the CPU.

mod cache;
mod env;
mod error;
mod files;
mod headers;
mod jobs;
mod process;
mod rtc;
mod scan;
mod target;
mod toolchain;
mod wire;

pub use env::Env;
pub use error::{Error, ErrorKind, Result};
pub use target::{Gpu, Platform, Selection, Target, detect_gpus};
pub use toolchain::{Compiler, CompilerKind, Toolchains};
