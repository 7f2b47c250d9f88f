//! Raw handles, in both directions.

use std::sync::Arc;

use cudarc::driver::{CudaContext, DevicePtrMut, result};
use hip_harness::{Outcome, Stop};
use hip_runtime::{Buffer, Device, Event, Platform, Stream};

use crate::fixtures::{add, stall, stream};

fn cudarc_context(device: &Device) -> Result<Arc<CudaContext>, Stop> {
    match device.platform() {
        Platform::Nvidia => Ok(CudaContext::new(device.ordinal())?),
        _ => Err(Stop::ignore("cudarc needs an NVIDIA device")),
    }
}

pub(crate) fn cudarc_lends_a_stream_and_a_buffer() -> Outcome {
    let device = Device::new(0)?;
    let theirs = cudarc_context(&device)?.new_stream()?;
    let mut values = theirs.clone_htod(&[1u32, 2, 3])?;
    {
        let (address, _in_use) = values.device_ptr_mut(&theirs);
        // SAFETY: cudarc's stream and buffer outlive ours, and all work is on that one stream.
        let mut buffer = unsafe {
            let stream = Stream::from_raw(&device, theirs.cu_stream().cast());
            Buffer::from_raw(&stream, address as *mut u32, 3)
        }?;
        let stream = buffer.stream().clone();
        stall(&stream)?;
        add(&stream, &mut buffer, 10)?;
    }
    assert_eq!(theirs.clone_dtoh(&values)?, [11, 12, 13]);
    Ok(())
}

pub(crate) fn cudarc_borrows_a_stream_and_a_buffer() -> Outcome {
    let stream = stream()?;
    let theirs = cudarc_context(stream.device())?.new_stream()?;
    let mut buffer = stream.upload(&[1u32, 2, 3])?;
    let address = buffer.as_mut_ptr() as u64;

    stall(&stream)?;
    add(&stream, &mut buffer, 10)?;
    // SAFETY: the first element is in our buffer, and the fill is on the stream that owns it.
    unsafe { result::memset_d8_async(address, 0, 4, stream.as_raw().cast()) }?;
    stream.synchronize()?;

    // SAFETY: our stream is idle, and cudarc gives the memory up below without freeing it.
    let borrowed = unsafe { theirs.upgrade_device_ptr::<u32>(address, 3) };
    let seen = theirs.clone_dtoh(&borrowed);
    borrowed.leak();
    assert_eq!(seen?, [0, 12, 13]);
    Ok(())
}

pub(crate) fn raw_handles_are_only_borrowed() -> Outcome {
    let stream = stream()?;
    let (mut buffer, event) = (stream.upload(&[1, 2, 3])?, Event::new(stream.device())?);
    // SAFETY: the originals outlive the borrows, and all work is on one stream.
    unsafe {
        let alias = Stream::from_raw(stream.device(), stream.as_raw());
        add(&alias, &mut Buffer::from_raw(&alias, buffer.as_mut_ptr().wrapping_add(1), 2)?, 10)?;
        alias.record(&Event::from_raw(stream.device(), event.as_raw()))?;
    }
    event.synchronize()?;
    assert_eq!(stream.download(&buffer)?, [1, 12, 13]);
    Ok(())
}
