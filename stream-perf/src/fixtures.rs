//! What several cases set up and check.

use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Result, ensure};
use hip_runtime::{Buffer, Device, Stream, sys};

/// The lengths of the buffers that cases use, in elements.
pub(crate) const LENGTHS: [usize; 3] = [4 << 10, 4 << 20, 16 << 20];

/// Long enough for a stream that was not really held back to finish.
pub(crate) const GRACE: Duration = Duration::from_millis(20);

/// A stream made by the call under test, rather than by `hip-runtime`.
pub(crate) struct RawStream(pub(crate) Stream);

impl RawStream {
    /// # Safety
    ///
    /// `raw` must be a new stream of `device`. No clone or buffer of it may outlive the result.
    pub(crate) unsafe fn adopt(device: &Device, raw: sys::hipStream_t) -> Self {
        // SAFETY: the handle lives until `drop`.
        Self(unsafe { Stream::from_raw(device, raw) })
    }
}

impl Drop for RawStream {
    fn drop(&mut self) {
        // SAFETY: nothing else has the handle.
        _ = unsafe { sys::hipStreamDestroy(self.0.as_raw()) };
    }
}

/// The null stream and a created one, with their names.
pub(crate) fn null_and_created(device: &Device) -> Result<[(&'static str, Stream); 2]> {
    // SAFETY: the null stream always exists.
    let null = unsafe { Stream::from_raw(device, std::ptr::null_mut()) };
    Ok([("null stream", null), ("created stream", device.stream()?)])
}

/// Holds up a stream until it is dropped.
pub(crate) struct Gate(#[expect(dead_code, reason = "dropping it is the signal")] mpsc::Sender<()>);

impl Gate {
    pub(crate) fn close(stream: &Stream) -> Result<Self> {
        let (sender, receiver) = mpsc::channel();
        stream.on_completion(move || _ = receiver.recv())?;
        Ok(Self(sender))
    }
}

pub(crate) fn check_runs_work(stream: &Stream) -> Result<()> {
    ensure!(stream.download(&stream.upload(&[7u32])?)? == [7], "the stream lost a copy");
    Ok(())
}

/// Values that differ from element to element, and from one length to the next.
pub(crate) fn pattern(len: usize) -> Vec<f32> {
    (0..len).map(|index| ((len / 3 + index) % 1_000_003) as f32).collect()
}

pub(crate) fn check_holds_data(buffer: &mut Buffer<f32>) -> Result<()> {
    let (stream, data) = (buffer.stream().clone(), pattern(buffer.len()));
    stream.write(&mut *buffer, &data)?;
    ensure!(stream.download(buffer)? == data, "the allocation does not keep what is written to it");
    Ok(())
}
