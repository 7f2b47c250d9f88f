//! Runs HIT tests: HIP C++ programs whose comments say how to build and run them.
//!
//! ```c
//! /* HIT_START
//!  * BUILD: %t %s common.cpp
//!  * TEST: %t --size 1024
//!  * HIT_END
//!  */
//! ```
//!
//! The `hit` program takes folders on its command line. A Cargo test target with `harness = false`
//! names them in its `main`:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     hit::test_target(["tests/directed", "--option=-DCHECKED"])
//! }
//! ```

mod build;
mod compiler;
mod configuration;
mod directive;
mod discover;
mod launch;
mod options;
mod plan;
mod suite;

use std::ffi::OsString;
use std::process::ExitCode;

pub use compiler::hip_cc;
use options::{CommandLine, Preset};
use suite::Hit;

/// The `hit` program.
pub fn main() -> ExitCode {
    if compiler::is_wanted() { hip_cc() } else { hip_harness::main::<Hit<CommandLine>>() }
}

/// The `main` of a Cargo test target. `arguments` are paths and options as `hit` takes them,
/// relative to the package. The real command line is left to filters and further options.
pub fn test_target(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    if compiler::is_wanted() {
        return hip_cc();
    }
    Preset::set(arguments.into_iter().map(Into::into));
    hip_harness::main::<Hit<Preset>>()
}
