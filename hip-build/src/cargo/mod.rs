//! The build script's side: the builder, the generated Rust, and what Cargo is told.

pub(crate) mod build;
mod commands;
mod functions;
mod interfaces;
mod kernel_set;
mod launchers;
mod output;
mod rust_names;
pub(crate) mod script;
#[cfg(all(test, unix))]
mod tests;

pub use build::Build;
