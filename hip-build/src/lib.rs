//! Compiles HIP kernels from `build.rs`, for AMD, NVIDIA or the CPU.
//!
//! ```no_run
//! hip_build::Build::new().file("src/saxpy.hip").compile("kernels");
//! ```
//!
//! [`Build`] embeds the device code and generates one typed function for each kernel, which
//! `hip_runtime::include_kernels!("kernels")` brings into the crate. Output is cached by content,
//! across profiles and checkouts.
//!
//! The rest is for tools and larger projects: [`Selection`], [`detect_gpus`] and [`Toolchains`] say
//! what a build would use, [`Interface`] passes flags on to dependent crates, and [`Program`]
//! compiles at run time.

mod cache;
mod cargo;
mod compile;
mod cpu;
mod env;
mod error;
mod files;
mod headers;
mod jobs;
mod library;
mod options;
mod process;
mod rtc;
mod scan;
mod session;
mod target_flags;
mod targets;
mod toolchain;
mod wire;

pub use cache::cache_folder;
pub use cargo::Build;
pub use compile::{CompiledProgram, Program};
pub use env::Env;
pub use error::{Error, ErrorKind, Result};
pub use library::{Driver, Invocation};
pub use target_flags::{FlagKind, Interface, TargetFlags};
pub use targets::{Gpu, Platform, Selection, Target, detect_gpus};
pub use toolchain::{Compiler, CompilerKind, Toolchains};
