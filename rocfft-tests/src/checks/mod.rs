//! The cases that are not one problem each: upstream's unit tests, and the suite's tests of itself.

use anyhow::Context;
use hip_harness::Outcome;

use crate::accuracy::Rig;

/// Giving a case any variable gives it a process of its own.
pub(crate) const OWN_PROCESS: &str = "ROCFFT_TEST_OWN_PROCESS";

/// A named function.
pub(crate) struct Check {
    pub(crate) name: String,
    /// Whether it runs once for each library, or once in all.
    pub(crate) per_library: bool,
    /// Whether it is too large for the fixed sample, or to run beside other cases.
    pub(crate) heavy: bool,
    /// Whether it changes the environment or restarts the library.
    pub(crate) own_process: bool,
    run: Box<dyn Fn(&Rig) -> Outcome>,
}

pub(crate) fn all() -> Vec<Check> {
    Vec::new()
}

pub(crate) fn run(name: &str, rig: &Rig) -> Outcome {
    let check = all().into_iter().find(|check| check.name == name);
    (check.with_context(|| format!("there is no case {name}"))?.run)(rig)
}
