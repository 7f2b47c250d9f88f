//! Worker processes.
//!
//! The parent sends each [`Request`] as one line of JSON and gets one [`Reply`] back; an empty line asks
//! the worker to exit. They talk over a socket, so nothing that a case prints can be mistaken for a
//! reply. Each worker leads a process group, which lets the parent end it together with its children.

mod capture;
mod process;
mod serve;

use serde::{Deserialize, Serialize};

pub(crate) use self::process::{Recipe, Worker};
pub(crate) use self::serve::serve;
use crate::Outcome;

#[derive(Serialize, Deserialize)]
pub(crate) struct Request<Input> {
    pub(crate) input: Input,
    pub(crate) ends_group: bool,
}

#[derive(Serialize, Deserialize)]
struct Reply {
    outcome: Outcome,
    /// JSON of its own, so that an unreadable record does not hide the outcome.
    records: String,
    reusable: bool,
}
