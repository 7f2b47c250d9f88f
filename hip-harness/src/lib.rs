//! A test harness for GPU suites.
//!
//! It speaks libtest's command line, so `cargo test` and `cargo nextest` work, and the part of
//! GoogleTest's that ROCm's CI uses. Cases run in long-lived worker processes: a device context is
//! created once for each worker, yet a crash, a hang or a GPU fault fails only the case that caused it.
//!
//! A suite is a binary, or a test target with `harness = false`. The smallest is a list of functions:
//!
//! ```no_run
//! use hip_harness::{Outcome, Stop, Subject};
//!
//! fn peer_copy() -> Outcome {
//!     Err(Stop::ignore("needs two devices"))
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     let describe = || Ok(Subject { platform: "cpu".into(), ..Subject::default() });
//!     hip_harness::run_functions(describe, hip_harness::functions![peer_copy])
//! }
//! ```
//!
//! Generated cases, options and summaries come from implementing [`Suite`] and calling [`main`].

#[doc(hidden)]
pub mod cargo;
mod case;
pub mod categories;
mod command_line;
mod functions;
mod junit;
mod memory;
mod outcome;
mod pattern;
mod progress;
mod run;
mod schedule;
mod selection;
mod session;
mod suite;
mod worker;

pub use case::Case;
pub use functions::{Function, run_functions};
pub use memory::Memory;
pub use outcome::{Outcome, Stop};
pub use selection::Cases;
pub use session::main;
pub use suite::{Limits, Subject, Suite};
