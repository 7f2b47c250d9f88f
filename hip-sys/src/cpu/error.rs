//! The words that go with an error code.

use std::cell::Cell;
use std::fmt::Display;

use super::executor::{Fault, FaultKind};
use crate::*;

thread_local! {
    static DETAIL: Cell<Option<String>> = const { Cell::new(None) };
}

/// Returns `code`, and keeps `detail` for the calling thread to ask for.
pub(super) fn explain(code: hipError_t, detail: impl Display) -> hipError_t {
    // A thread that is being torn down has nowhere to keep it.
    let _ = DETAIL.try_with(|kept| kept.set(Some(detail.to_string())));
    code
}

pub(super) fn take_detail() -> Option<String> {
    DETAIL.try_with(Cell::take).ok().flatten()
}

pub(super) fn operating_system(cause: std::io::Error) -> hipError_t {
    explain(hipErrorOperatingSystem, cause)
}

/// A kernel's fault, on its way to whoever synchronizes next.
#[derive(Clone)]
pub(super) struct Failure {
    code: hipError_t,
    message: String,
}

impl Failure {
    pub(super) fn report(self) -> hipError_t {
        explain(self.code, self.message)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        let code = match fault.kind {
            FaultKind::Assert => hipErrorAssert,
            FaultKind::IllegalAddress => hipErrorIllegalAddress,
            FaultKind::OutOfMemory => hipErrorLaunchOutOfResources,
            FaultKind::Trap | FaultKind::StackOverflow | FaultKind::Deadlock => {
                hipErrorLaunchFailure
            }
        };
        Self { code, message: fault.to_string() }
    }
}
