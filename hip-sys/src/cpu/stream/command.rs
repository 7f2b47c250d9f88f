//! What queues hold, and how each thing is done.

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::Arc;

use super::queue::Fence;
use super::value::{ValueWait, ValueWrite};
use crate::backend::HostCall;
use crate::cpu::error::Failure;
use crate::cpu::event::Event;
use crate::cpu::executor;
use crate::cpu::memory::{Fill, Region, Retirement, Transfer};
use crate::cpu::module::KernelLaunch;

/// A transfer of this size takes about as long as queueing it.
const SMALL_TRANSFER: usize = 4096;

/// What a program can ask of a stream, and so what a graph's node can hold.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "inline arguments spare an allocation")]
pub(in crate::cpu) enum Work {
    Empty,
    Kernel(KernelLaunch),
    Copy(Transfer),
    Fill(Fill),
    Host(Callback),
    WaitValue(ValueWait),
    WriteValue(ValueWrite),
    /// A graph's nodes, in an order that respects its edges.
    Sequence(Arc<[Work]>),
    // The rest take effect when they are submitted, and so never reach a queue.
    RecordEvent(Arc<Event>),
    WaitEvent(Arc<Event>),
    Allocate(Region),
    Free(Region),
}

/// An entry of a queue.
#[expect(clippy::large_enum_variant, reason = "inline arguments spare an allocation")]
pub(in crate::cpu) enum Command {
    Work(Work),
    /// Waits for another queue, and inherits its fault.
    After(Fence),
    /// Completes the event's recording of this number.
    Reach(Arc<Event>, u64),
    Retire(Retirement),
    /// Anything too rare to deserve a variant that spares the allocation.
    Other(Box<dyn FnOnce() + Send>),
}

#[derive(Clone, Copy)]
pub(in crate::cpu) struct Callback {
    function: unsafe extern "C" fn(*mut c_void),
    data: usize,
}

thread_local! {
    static IN_HOST_CALL: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread is inside a program's callback, and so holds up a stream.
pub(super) fn in_host_call() -> bool {
    IN_HOST_CALL.get()
}

impl From<HostCall> for Callback {
    fn from(call: HostCall) -> Self {
        Self { function: call.function, data: call.data as usize }
    }
}

impl Callback {
    fn run(self) {
        IN_HOST_CALL.set(true);
        // SAFETY: the program gave this function and its data to be called on any thread.
        unsafe { (self.function)(self.data as *mut c_void) };
        IN_HOST_CALL.set(false);
    }
}

impl Work {
    fn run(&self) -> Result<(), Failure> {
        match self {
            Self::Kernel(launch) => return launch.run(),
            Self::Sequence(steps) => return steps.iter().try_for_each(Self::run),
            Self::Copy(transfer) => transfer.run(),
            Self::Fill(fill) => fill.run(),
            Self::Host(callback) => callback.run(),
            Self::WaitValue(wait) => wait.run(),
            Self::WriteValue(write) => write.run(),
            Self::Empty
            | Self::RecordEvent(_)
            | Self::WaitEvent(_)
            | Self::Allocate(_)
            | Self::Free(_) => {}
        }
        Ok(())
    }

    /// Whether `test` holds for this work or any part of it.
    pub(super) fn any(&self, test: fn(&Self) -> bool) -> bool {
        match self {
            Self::Sequence(steps) => steps.iter().any(|step| step.any(test)),
            _ => test(self),
        }
    }

    pub(super) fn acts_on_submission(&self) -> bool {
        matches!(
            self,
            Self::RecordEvent(_) | Self::WaitEvent(_) | Self::Allocate(_) | Self::Free(_)
        )
    }
}

impl Command {
    pub(super) fn run(self) -> Result<(), Failure> {
        match self {
            Self::Work(work) => return work.run(),
            Self::After(fence) => {
                // Only a host callback is refused, and those never run commands.
                let _ = fence.wait();
                return fence.failure().map_or(Ok(()), Err);
            }
            Self::Reach(event, recording) => event.reach(recording),
            Self::Retire(retirement) => retirement.run(),
            Self::Other(action) => action(),
        }
        Ok(())
    }

    /// Callbacks never run on a program's own threads, whose locks and thread-locals they could
    /// otherwise meet.
    pub(super) fn needs_runner(&self) -> bool {
        matches!(self, Self::Work(work) if work.any(|work| matches!(work, Work::Host(_))))
    }

    /// Whether an idle stream should just do it. The checking mode leaves transfers for later, so
    /// that a missing synchronize shows.
    pub(super) fn is_cheaper_than_queueing(&self) -> bool {
        let is_small = |bytes| bytes <= SMALL_TRANSFER && executor::check_seed().is_none();
        match self {
            Self::Work(Work::Copy(transfer)) => is_small(transfer.bytes()),
            Self::Work(Work::Fill(fill)) => is_small(fill.bytes()),
            Self::Work(Work::Empty | Work::WriteValue(_)) | Self::Reach(..) | Self::Retire(_) => {
                true
            }
            _ => false,
        }
    }
}
