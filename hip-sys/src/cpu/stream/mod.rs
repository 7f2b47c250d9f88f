//! Streams: where work goes, either to a queue or into a graph that is being captured.

mod command;
mod priority;
mod queue;
mod runners;
mod set;
mod value;

pub(super) use command::{Command, Work};
pub(super) use priority::in_turn;
pub(super) use queue::Fence;
pub(super) use set::DeviceStreams;

use std::ffi::{c_int, c_uint};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use super::device::{self, Device};
use super::graph::Capture;
use super::handles::{Handles, fresh_id};
use super::sync::lock;
use super::{Cpu, memory};
use crate::backend::{Condition, HostCall, Result, Streams, Word};
use crate::*;
use queue::Queue;
use value::{SharedWord, ValueWait, ValueWrite};

static STREAMS: Handles<Stream> = Handles::new();

pub(super) struct Stream {
    pub(super) id: usize,
    device: c_int,
    flags: c_uint,
    pub(super) priority: c_int,
    mask: Option<Vec<u32>>,
    is_null: bool,
    destroyed: AtomicBool,
    queue: Arc<Queue>,
    capture: Mutex<Option<Arc<Capture>>>,
}

/// The stream that a handle, or one of the special values, stands for.
pub(super) fn resolve(handle: hipStream_t) -> Result<Arc<Stream>> {
    if handle.is_null() || handle == hipStreamLegacy {
        Ok(device::current().streams.null.clone())
    } else if handle == hipStreamPerThread {
        set::per_thread(device::current())
    } else {
        STREAMS.get(handle)
    }
}

impl Stream {
    fn new(device: c_int) -> Self {
        Self {
            id: fresh_id(),
            device,
            flags: hipStreamDefault,
            priority: 0,
            mask: None,
            is_null: false,
            destroyed: AtomicBool::new(false),
            queue: Arc::default(),
            capture: Mutex::default(),
        }
    }

    fn publish(self) -> hipStream_t {
        STREAMS.insert(self.device().streams.add(self))
    }

    pub(super) fn device(&self) -> &'static Device {
        device::at(self.device)
    }

    /// A mask decides how many cores work for the stream, but not which.
    pub(super) fn max_cores(&self) -> usize {
        let count = |mask: &Vec<u32>| mask.iter().map(|word| word.count_ones() as usize).sum();
        self.mask.as_ref().map_or(usize::MAX, count)
    }

    pub(super) fn is_null(&self) -> bool {
        self.is_null
    }

    fn is_blocking(&self) -> bool {
        self.flags & hipStreamNonBlocking == 0
    }

    /// Adds `work` to the stream, or to its capture.
    pub(super) fn enqueue(self: &Arc<Self>, work: Work) -> Result {
        if let Some(capture) = self.capture() {
            return capture.add(self, work);
        }
        match work {
            Work::RecordEvent(event) => event.record(self),
            Work::WaitEvent(event) => event.hold_up(self),
            Work::Allocate(region) => {
                memory::publish(region);
                Ok(())
            }
            Work::Free(region) => {
                memory::withdraw(&region);
                // Earlier work may need the memory after the graph that owns it is gone.
                self.submit(Command::Other(Box::new(|| drop(region))))
            }
            Work::Sequence(ref steps) if work.any(Work::acts_on_submission) => {
                steps.iter().try_for_each(|step| self.enqueue(step.clone()))
            }
            work => self.submit(Command::Work(work)),
        }
    }

    /// Queues a command on a stream that is not being captured.
    pub(super) fn submit(&self, command: Command) -> Result {
        self.submit_with(|| Ok(command)).map(drop)
    }

    /// For a command that must not be made unless it will be queued. Returns the point after it.
    pub(super) fn submit_with(&self, make: impl FnOnce() -> Result<Command>) -> Result<Fence> {
        self.device().streams.order(self)?;
        Ok(self.queue.fence_at(self.queue.submit(make()?)))
    }

    /// Makes later work wait for what `other` has now.
    fn follow(&self, other: &Self) {
        if !other.queue.is_settled() {
            self.queue.submit(Command::After(other.fence()));
        }
    }

    /// The point after everything queued so far.
    pub(super) fn fence(&self) -> Fence {
        self.queue.fence()
    }

    /// Whether work could start at once.
    pub(super) fn is_idle(&self) -> Result<bool> {
        self.device().streams.order(self)?;
        Ok(self.queue.is_settled())
    }

    pub(super) fn synchronize(&self) -> Result {
        self.refuse_if_capturing(hipErrorStreamCaptureUnsupported)?;
        if self.is_null {
            self.device().streams.order(self)?;
        }
        self.fence().synchronize()
    }

    pub(super) fn capture(&self) -> Option<Arc<Capture>> {
        lock(&self.capture).clone()
    }

    pub(super) fn set_capture(&self, capture: Option<Arc<Capture>>) {
        *lock(&self.capture) = capture;
    }

    /// Spoils the capture that this stream is part of, if any, and fails with `error`.
    pub(super) fn refuse_if_capturing(&self, error: hipError_t) -> Result {
        self.capture().map_or(Ok(()), |capture| Err(capture.invalidate(error)))
    }

    fn abandon_capture(&self) {
        if let Some(capture) = self.capture() {
            capture.abandon(self);
        }
    }
}

impl Streams for Cpu {
    fn priority_range() -> Result<(c_int, c_int)> {
        Ok((priority::LEAST, priority::GREATEST))
    }

    fn create_stream(flags: c_uint, priority: c_int) -> Result<hipStream_t> {
        Ok(Stream { flags, priority, ..Stream::new(device::current().ordinal) }.publish())
    }

    fn create_masked_stream(mask: &[u32]) -> Result<hipStream_t> {
        Ok(Stream { mask: Some(mask.to_vec()), ..Stream::new(device::current().ordinal) }.publish())
    }

    fn destroy_stream(stream: hipStream_t) -> Result {
        let stream = STREAMS.remove(stream)?;
        stream.abandon_capture();
        stream.device().streams.retire(&stream);
        Ok(())
    }

    fn stream_flags(stream: hipStream_t) -> Result<c_uint> {
        Ok(resolve(stream)?.flags)
    }

    fn stream_priority(stream: hipStream_t) -> Result<c_int> {
        Ok(resolve(stream)?.priority)
    }

    fn stream_device(stream: hipStream_t) -> Result<c_int> {
        Ok(resolve(stream)?.device)
    }

    fn stream_mask(stream: hipStream_t) -> Result<Option<Vec<u32>>> {
        Ok(resolve(stream)?.mask.clone())
    }

    fn capture_status(stream: hipStream_t) -> Result<(hipStreamCaptureStatus, u64)> {
        let capture = resolve(stream)?.capture();
        Ok(capture.map_or((hipStreamCaptureStatusNone, 0), |capture| capture.status()))
    }

    fn synchronize_stream(stream: hipStream_t) -> Result {
        resolve(stream)?.synchronize()
    }

    fn query_stream(stream: hipStream_t) -> Result {
        let stream = resolve(stream)?;
        stream.refuse_if_capturing(hipErrorStreamCaptureUnsupported)?;
        if stream.is_null && stream.device().streams.has_blocking_work() {
            return Err(hipErrorNotReady);
        }
        stream.fence().query()
    }

    fn call_host(stream: hipStream_t, call: HostCall) -> Result {
        resolve(stream)?.enqueue(Work::Host(call.into()))
    }

    fn wait_value(
        stream: hipStream_t,
        at: Word,
        until: Condition,
        value: u64,
        mask: u64,
    ) -> Result {
        let word = SharedWord::new(at)?;
        resolve(stream)?.enqueue(Work::WaitValue(ValueWait { word, until, value, mask }))
    }

    fn write_value(stream: hipStream_t, at: Word, value: u64) -> Result {
        let word = SharedWord::new(at)?;
        resolve(stream)?.enqueue(Work::WriteValue(ValueWrite { word, value }))
    }
}
