//! The streams of one device, and the order that the null stream imposes on them.

use std::cell::RefCell;
use std::ffi::c_int;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use super::{STREAMS, Stream};
use crate::backend::Result;
use crate::cpu::device::Device;
use crate::cpu::sync::lock;
use crate::*;

pub(in crate::cpu) struct DeviceStreams {
    pub(super) null: Arc<Stream>,
    /// Destroyed streams stay until they are settled. Copied on write, so that a snapshot is free.
    created: Mutex<Arc<Vec<Arc<Stream>>>>,
}

/// What `hipStreamPerThread` means on this thread, for each device that it was used on.
struct ThreadStreams(Vec<Arc<Stream>>);

thread_local! {
    static THREAD_STREAMS: RefCell<ThreadStreams> =
        const { RefCell::new(ThreadStreams(Vec::new())) };
}

impl Drop for ThreadStreams {
    fn drop(&mut self) {
        for stream in &self.0 {
            stream.device().streams.retire(stream);
        }
    }
}

pub(super) fn per_thread(device: &Device) -> Result<Arc<Stream>> {
    let find_or_create = |streams: &RefCell<ThreadStreams>| {
        let streams = &mut streams.borrow_mut().0;
        streams.iter().find(|stream| stream.device == device.ordinal).cloned().unwrap_or_else(
            || {
                let stream = device.streams.add(Stream::new(device.ordinal));
                streams.push(stream.clone());
                stream
            },
        )
    };
    THREAD_STREAMS.try_with(find_or_create).map_err(|_| hipErrorDeinitialized)
}

impl DeviceStreams {
    pub(in crate::cpu) fn new(device: c_int) -> Self {
        let null = Arc::new(Stream { is_null: true, ..Stream::new(device) });
        Self { null, created: Mutex::default() }
    }

    pub(super) fn add(&self, stream: Stream) -> Arc<Stream> {
        let stream = Arc::new(stream);
        Arc::make_mut(&mut lock(&self.created)).push(stream.clone());
        stream
    }

    pub(super) fn retire(&self, stream: &Stream) {
        stream.destroyed.store(true, Ordering::Relaxed);
        Arc::make_mut(&mut lock(&self.created)).retain(|stream| {
            !(stream.destroyed.load(Ordering::Relaxed) && stream.queue.is_settled())
        });
    }

    fn snapshot(&self) -> Arc<Vec<Arc<Stream>>> {
        lock(&self.created).clone()
    }

    /// Makes the next work on `stream` wait as the legacy null stream requires: the null stream for
    /// every blocking stream, and those for it.
    pub(super) fn order(&self, stream: &Stream) -> Result {
        if stream.is_null {
            for other in self.snapshot().iter().filter(|other| other.is_blocking()) {
                other.refuse_if_capturing(hipErrorStreamCaptureImplicit)?;
                stream.follow(other);
            }
        } else if stream.is_blocking() {
            stream.follow(&self.null);
        }
        Ok(())
    }

    /// Whether work on the null stream would have to wait for another stream.
    pub(super) fn has_blocking_work(&self) -> bool {
        self.snapshot().iter().any(|stream| stream.is_blocking() && !stream.fence().is_reached())
    }

    /// Waits for all queued work. Faults stay to be reported.
    pub(in crate::cpu) fn drain(&self) -> Result {
        self.snapshot().iter().chain([&self.null]).try_for_each(|stream| stream.fence().wait())
    }

    /// Waits for all queued work, and reports one fault for all.
    pub(in crate::cpu) fn synchronize(&self) -> Result {
        let mut outcome = Ok(());
        for stream in self.snapshot().iter().chain([&self.null]) {
            stream.refuse_if_capturing(hipErrorStreamCaptureUnsupported)?;
            outcome = stream.fence().synchronize().and(outcome);
        }
        outcome
    }

    /// Destroys every stream that has a handle, and forgets all faults.
    pub(in crate::cpu) fn reset(&self) -> Result {
        self.drain()?;
        for stream in self.snapshot().iter().chain([&self.null]) {
            stream.abandon_capture();
            let _ = stream.fence().synchronize();
        }
        let is_ours = |stream: &Stream| stream.device == self.null.device;
        STREAMS
            .all()
            .iter()
            .filter(|stream| is_ours(stream))
            .for_each(|stream| self.retire(stream));
        STREAMS.remove_where(is_ours);
        Ok(())
    }
}
