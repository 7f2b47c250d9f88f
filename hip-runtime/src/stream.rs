//! Streams: ordered queues of work on a device.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::error::is_ready;
use crate::graph::Capture;
use crate::{Device, Error, Event, Result, call, sys};

/// A queue of work that a device runs in order. Clones are the same stream.
///
/// Buffers keep their stream alive, and work that is queued when the last handle drops still runs.
#[derive(Clone)]
pub struct Stream(Arc<Queue>);

struct Queue {
    raw: sys::hipStream_t,
    device: Device,
    is_owned: bool,
    /// Present on the stand-in that [`Stream::capture`] lends to its closure.
    capture: Option<Capture>,
}

// SAFETY: HIP streams may be used from any thread, and from several at once.
unsafe impl Send for Queue {}
// SAFETY: as above.
unsafe impl Sync for Queue {}

impl Stream {
    pub(crate) fn create(device: &Device, priority: i32) -> Result<Self> {
        Queue::create(device, priority).map(|queue| Self(Arc::new(queue)))
    }

    /// A stream that records work on behalf of this one. It has a handle of its own, so that what
    /// other threads queue here meanwhile is run, not recorded.
    pub(crate) fn stand_in(&self) -> Result<Self> {
        self.running("start another capture")?;
        let mut queue = Queue::create(self.device(), self.priority()?)?;
        queue.capture = Some(Capture::begin(self, queue.raw)?);
        Ok(Self(Arc::new(queue)))
    }

    /// Borrows a stream that other code created. Dropping the result does not destroy it.
    ///
    /// # Safety
    ///
    /// `raw` must be a stream of `device` that outlives the result, its clones and its buffers.
    /// It must not be the per-thread stream, nor be put in capture mode while they are in use.
    pub unsafe fn from_raw(device: &Device, raw: sys::hipStream_t) -> Self {
        Self(Arc::new(Queue { raw, device: device.clone(), is_owned: false, capture: None }))
    }

    /// The HIP handle, valid while this stream or a clone lives.
    #[inline]
    pub fn as_raw(&self) -> sys::hipStream_t {
        self.0.raw
    }

    /// The device that runs this stream.
    #[inline]
    pub fn device(&self) -> &Device {
        &self.0.device
    }

    /// The priority, after clamping. Lower is more urgent.
    pub fn priority(&self) -> Result<i32> {
        // SAFETY: the stream is alive.
        unsafe { call!(hipStreamGetPriority(self.handle()?, _)) }
    }

    /// Waits for all work queued so far, and reports a fault in it.
    #[inline]
    pub fn synchronize(&self) -> Result<()> {
        // SAFETY: the stream is alive.
        unsafe { call!(hipStreamSynchronize(self.running("synchronize")?)) }
    }

    /// Whether all work queued so far is over.
    pub fn is_idle(&self) -> Result<bool> {
        // SAFETY: the stream is alive.
        is_ready(unsafe { call!(hipStreamQuery(self.running("query a stream")?)) })
    }

    /// Makes `event` stand for the work queued so far.
    #[inline]
    pub fn record(&self, event: &Event) -> Result<()> {
        event.device().must_run(self, "event")?;
        // SAFETY: both handles are alive.
        unsafe { call!(hipEventRecord(event.as_raw(), self.running("record an event")?)) }
    }

    /// Holds back later work until `event`, of any device, is reached. The host does not wait.
    #[inline]
    pub fn wait(&self, event: &Event) -> Result<()> {
        // SAFETY: both handles are alive.
        unsafe { call!(hipStreamWaitEvent(self.running("wait for an event")?, event.as_raw(), 0)) }
    }

    /// Holds back later work until what `other` has queued so far is over. The host does not wait.
    pub fn wait_for(&self, other: &Stream) -> Result<()> {
        let event = Event::new(other.device())?;
        other.record(&event)?;
        self.wait(&event)
    }

    /// Measures, on the device's clock, the work that `queue_work` puts on this stream.
    pub fn time<E: From<Error>>(
        &self,
        queue_work: impl FnOnce() -> Result<(), E>,
    ) -> Result<Duration, E> {
        let (start, end) = (Event::timed(self.device())?, Event::timed(self.device())?);
        self.record(&start)?;
        queue_work()?;
        self.record(&end)?;
        Ok(end.elapsed_since(&start)?)
    }

    /// The handle, with its device selected, for work that may be recorded.
    #[inline]
    pub(crate) fn handle(&self) -> Result<sys::hipStream_t> {
        self.0.device.select().map(|()| self.0.raw)
    }

    /// The handle, with its device selected, for an `operation` that a graph cannot record.
    #[inline]
    pub(crate) fn running(&self, operation: &'static str) -> Result<sys::hipStream_t> {
        match self.0.capture {
            None => self.handle(),
            Some(_) => Err(Error::Capturing { operation }),
        }
    }

    #[inline]
    pub(crate) fn open_capture(&self) -> Option<&Capture> {
        self.0.capture.as_ref()
    }

    /// Takes the capture out of a stand-in, unless a clone could still add to it.
    pub(crate) fn take_capture(&mut self) -> Option<Capture> {
        Arc::get_mut(&mut self.0)?.capture.take()
    }
}

impl Queue {
    fn create(device: &Device, priority: i32) -> Result<Self> {
        device.select()?;
        device.prepare_pool();
        // SAFETY: the call only writes its result.
        let raw =
            unsafe { call!(hipStreamCreateWithPriority(_, sys::hipStreamNonBlocking, priority)) }?;
        Ok(Self { raw, device: device.clone(), is_owned: true, capture: None })
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        self.capture = None;
        if self.is_owned && self.device.select().is_ok() {
            // SAFETY: nothing else has the handle, and HIP lets queued work finish.
            _ = unsafe { sys::hipStreamDestroy(self.raw) };
        }
    }
}

impl PartialEq for Stream {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Stream {}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stream({:p} on device {})", self.0.raw, self.device().ordinal())
    }
}
