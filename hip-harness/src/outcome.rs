//! How a case ends.

use std::fmt::Display;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// `Ok` if the case passed.
pub type Outcome = Result<(), Stop>;

/// Why a case did not pass. `?` turns any error into a failure that shows its chain of causes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    /// The case failed, with this message.
    Failed(String),
    /// The case cannot run here, for this reason. It is never counted as passed.
    Ignored(String),
}

impl Stop {
    /// Fails the case.
    pub fn fail(message: impl Display) -> Self {
        Self::Failed(message.to_string())
    }

    /// Ignores the case.
    pub fn ignore(reason: impl Display) -> Self {
        Self::Ignored(reason.to_string())
    }
}

impl<E: Into<anyhow::Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(format!("{:#}", error.into()))
    }
}

/// Everything that the parent learns from one case.
#[derive(Clone, Debug)]
pub(crate) struct Finished {
    pub(crate) outcome: Outcome,
    /// The case's records as a JSON array, if it got far enough to send them.
    pub(crate) records: Option<String>,
    pub(crate) output: String,
    pub(crate) time: Duration,
}

impl Finished {
    pub(crate) fn without_running(stop: Stop) -> Self {
        Self { outcome: Err(stop), records: None, output: String::new(), time: Duration::ZERO }
    }

    pub(crate) fn failed(&self) -> bool {
        matches!(self.outcome, Err(Stop::Failed(_)))
    }

    pub(crate) fn ignored(&self) -> bool {
        matches!(self.outcome, Err(Stop::Ignored(_)))
    }
}
