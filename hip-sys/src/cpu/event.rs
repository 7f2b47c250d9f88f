//! Events: a point in a stream, and the time at which the stream got there.

use std::ffi::{c_int, c_uint};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::graph::CapturePoint;
use super::handles::Handles;
use super::memory::Block;
use super::stream::{self, Command, Fence, Stream};
use super::sync::{lock, poll_until};
use super::{Cpu, device};
use crate::backend::{Events, Result};
use crate::*;

pub(super) static EVENTS: Handles<Event> = Handles::new();

pub(super) struct Event {
    flags: c_uint,
    device: c_int,
    counters: Storage,
    latest: Mutex<Mark>,
    /// When the latest recording that has completed did so.
    time: Mutex<Option<Instant>>,
}

/// Recordings are numbered from one.
#[derive(Default)]
#[repr(C)]
struct Counters {
    recorded: AtomicU64,
    completed: AtomicU64,
}

enum Storage {
    Private(Counters),
    /// Other processes see the counters, and can tell nothing else.
    Shared(Block),
}

#[derive(Clone)]
enum Mark {
    Unrecorded,
    Queued(Fence),
    Captured(CapturePoint),
    /// The recording of this number, which may be another process's.
    Shared(u64),
}

impl Event {
    /// The size of the block that [`Self::shared`] takes.
    pub(super) const SHARED_BYTES: usize = size_of::<Counters>();

    fn new(flags: c_uint, counters: Storage) -> Self {
        let device = device::current().ordinal;
        Self {
            flags,
            device,
            counters,
            latest: Mutex::new(Mark::Unrecorded),
            time: Mutex::default(),
        }
    }

    pub(super) fn shared(block: Block) -> Self {
        Self::new(hipEventInterprocess | hipEventDisableTiming, Storage::Shared(block))
    }

    pub(super) fn shared_block(&self) -> Option<&Block> {
        match &self.counters {
            Storage::Private(_) => None,
            Storage::Shared(block) => Some(block),
        }
    }

    fn counters(&self) -> &Counters {
        match &self.counters {
            Storage::Private(counters) => counters,
            // SAFETY: the block is aligned, large enough, and valid counters whatever it holds.
            Storage::Shared(block) => unsafe { &*(block.address() as *const Counters) },
        }
    }

    fn latest(&self) -> Mark {
        match (&*lock(&self.latest), &self.counters) {
            (Mark::Unrecorded | Mark::Queued(_), Storage::Shared(_)) => {
                Mark::Shared(self.counters().recorded.load(Ordering::Acquire))
            }
            (mark, _) => mark.clone(),
        }
    }

    fn has_completed(&self, recording: u64) -> bool {
        self.counters().completed.load(Ordering::Acquire) >= recording
    }

    pub(super) fn record(self: &Arc<Self>, stream: &Stream) -> Result {
        let mark = if let Some(capture) = stream.capture() {
            Mark::Captured(capture.point(stream)?)
        } else {
            let recording = || self.counters().recorded.fetch_add(1, Ordering::AcqRel) + 1;
            Mark::Queued(stream.submit_with(|| Ok(Command::Reach(self.clone(), recording())))?)
        };
        *lock(&self.latest) = mark;
        Ok(())
    }

    pub(super) fn reach(&self, recording: u64) {
        let mut time = lock(&self.time);
        let is_latest =
            self.counters().completed.fetch_max(recording, Ordering::AcqRel) < recording;
        if is_latest && self.flags & hipEventDisableTiming == 0 {
            *time = Some(Instant::now());
        }
    }

    /// Makes later work on `stream` wait for the latest recording.
    pub(super) fn hold_up(self: &Arc<Self>, stream: &Arc<Stream>) -> Result {
        let command = match self.latest() {
            Mark::Unrecorded => return Ok(()),
            Mark::Captured(point) => return point.join(stream),
            Mark::Queued(fence) => (!fence.is_settled()).then_some(Command::After(fence)),
            Mark::Shared(recording) => {
                let event = self.clone();
                Some(Command::Other(Box::new(move || {
                    poll_until(|| event.has_completed(recording))
                })))
            }
        };
        stream.refuse_if_capturing(hipErrorStreamCaptureIsolation)?;
        command.map_or(Ok(()), |command| stream.submit(command))
    }

    fn query(&self) -> Result {
        match self.latest() {
            Mark::Unrecorded => Ok(()),
            Mark::Queued(fence) => fence.query(),
            Mark::Captured(point) => Err(point.refuse_host_wait()),
            Mark::Shared(recording) if self.has_completed(recording) => Ok(()),
            Mark::Shared(_) => Err(hipErrorNotReady),
        }
    }

    fn is_timed(&self) -> bool {
        self.flags & hipEventDisableTiming == 0 && !matches!(self.latest(), Mark::Unrecorded)
    }

    fn time(&self) -> Result<Instant> {
        self.query()?;
        lock(&self.time).ok_or(hipErrorNotReady)
    }
}

impl Events for Cpu {
    fn create_event(flags: c_uint) -> Result<hipEvent_t> {
        Ok(EVENTS.insert(if flags & hipEventInterprocess == 0 {
            Event::new(flags, Storage::Private(Counters::default()))
        } else {
            Event::shared(Block::shareable(Event::SHARED_BYTES)?)
        }))
    }

    fn destroy_event(event: hipEvent_t) -> Result {
        EVENTS.remove(event).map(drop)
    }

    fn record_event(event: hipEvent_t, stream: hipStream_t) -> Result {
        let (event, stream) = (EVENTS.get(event)?, stream::resolve(stream)?);
        if event.device != stream.device().ordinal {
            return Err(hipErrorInvalidHandle);
        }
        event.record(&stream)
    }

    fn wait_event(stream: hipStream_t, event: hipEvent_t) -> Result {
        EVENTS.get(event)?.hold_up(&stream::resolve(stream)?)
    }

    fn synchronize_event(event: hipEvent_t) -> Result {
        let event = EVENTS.get(event)?;
        match event.latest() {
            Mark::Queued(fence) => fence.synchronize(),
            Mark::Shared(recording) => {
                poll_until(|| event.has_completed(recording));
                Ok(())
            }
            Mark::Unrecorded | Mark::Captured(_) => event.query(),
        }
    }

    fn query_event(event: hipEvent_t) -> Result {
        EVENTS.get(event)?.query()
    }

    fn elapsed_milliseconds(start: hipEvent_t, stop: hipEvent_t) -> Result<f32> {
        let (start, stop) = (EVENTS.get(start)?, EVENTS.get(stop)?);
        if !start.is_timed() || !stop.is_timed() || start.device != stop.device {
            return Err(hipErrorInvalidHandle);
        }
        let (start, stop) = (start.time()?, stop.time()?);
        // Each difference saturates at zero, and events may complete in either order.
        Ok(((stop - start).as_secs_f32() - (start - stop).as_secs_f32()) * 1e3)
    }
}
