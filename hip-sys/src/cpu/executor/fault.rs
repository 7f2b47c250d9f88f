//! Why a launch stopped.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaultKind {
    Assert,
    Trap,
    IllegalAddress,
    StackOverflow,
    /// Threads wait for each other in a way that no GPU promises to resolve.
    Deadlock,
    /// The executor itself found no memory or no thread.
    OutOfMemory,
}

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    pub(super) kernel: String,
    pub(super) block: Option<[u32; 3]>,
    /// Unknown in a vectorized loop.
    pub(super) thread: Option<[u32; 3]>,
    pub(super) cause: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "kernel `{}`", self.kernel.strip_prefix("void ").unwrap_or(&self.kernel))?;
        if let Some(block) = self.block {
            write!(f, ", block {block:?}")?;
        }
        if let Some(thread) = self.thread {
            write!(f, ", thread {thread:?}")?;
        }
        write!(f, ": {}", self.cause)
    }
}
