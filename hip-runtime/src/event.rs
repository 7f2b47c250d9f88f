//! Events: points in a stream, to wait for or to time.

use std::ffi::c_uint;
use std::time::Duration;

use crate::error::is_ready;
use crate::{Device, Result, call, sys};

/// A point in a stream's work, set by [`Stream::record`](crate::Stream::record). An event that
/// was never recorded counts as reached.
#[derive(Debug)]
pub struct Event {
    raw: sys::hipEvent_t,
    device: Device,
    is_owned: bool,
}

// SAFETY: HIP events may be used from any thread, and from several at once.
unsafe impl Send for Event {}
// SAFETY: as above.
unsafe impl Sync for Event {}

impl Event {
    /// Creates an event for ordering. It keeps no time, which makes it cheaper to record.
    pub fn new(device: &Device) -> Result<Self> {
        Self::create(device, sys::hipEventDisableTiming)
    }

    /// Creates an event that notes when it is reached, for [`Event::elapsed_since`].
    pub fn timed(device: &Device) -> Result<Self> {
        Self::create(device, sys::hipEventDefault)
    }

    #[inline]
    fn create(device: &Device, flags: c_uint) -> Result<Self> {
        device.select()?;
        // SAFETY: the call only writes its result.
        let raw = unsafe { call!(hipEventCreateWithFlags(_, flags)) }?;
        Ok(Self { raw, device: device.clone(), is_owned: true })
    }

    /// Borrows an event that other code created. Dropping the result does not destroy it.
    ///
    /// # Safety
    ///
    /// `raw` must be an event of `device` that outlives the result.
    pub unsafe fn from_raw(device: &Device, raw: sys::hipEvent_t) -> Self {
        Self { raw, device: device.clone(), is_owned: false }
    }

    /// The HIP handle, valid while this event lives.
    #[inline]
    pub fn as_raw(&self) -> sys::hipEvent_t {
        self.raw
    }

    /// The device whose streams can record this event.
    #[inline]
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Waits until the event is reached.
    #[inline]
    pub fn synchronize(&self) -> Result<()> {
        // SAFETY: the event is alive.
        unsafe { call!(hipEventSynchronize(self.raw)) }
    }

    /// Whether the event has been reached.
    #[inline]
    pub fn is_reached(&self) -> Result<bool> {
        // SAFETY: the event is alive.
        is_ready(unsafe { call!(hipEventQuery(self.raw)) })
    }

    /// Waits for both [timed](Event::timed) events, and returns the time from `start` to this
    /// one, or zero if this one came first.
    pub fn elapsed_since(&self, start: &Event) -> Result<Duration> {
        start.synchronize()?;
        self.synchronize()?;
        // SAFETY: both events are alive.
        let milliseconds = unsafe { call!(hipEventElapsedTime(_, start.raw, self.raw)) }?;
        Ok(Duration::try_from_secs_f64(f64::from(milliseconds) / 1e3).unwrap_or_default())
    }
}

impl Drop for Event {
    #[inline]
    fn drop(&mut self) {
        if self.is_owned {
            // SAFETY: nothing else has the handle, and HIP lets pending waits finish.
            _ = unsafe { sys::hipEventDestroy(self.raw) };
        }
    }
}
