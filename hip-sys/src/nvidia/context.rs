//! Primary contexts, which are made on first use because each takes a third of a second.

use super::*;
use crate::front::lock;
use std::cell::Cell;
use std::sync::{Mutex, OnceLock};

#[derive(Default)]
pub(super) struct Device {
    /// The address of the primary context, of which we hold one reference; or zero.
    context: Mutex<usize>,
    pub(super) properties: OnceLock<Result<hipDeviceProp_t>>,
}

static DEVICES: OnceLock<Vec<Device>> = OnceLock::new();

thread_local! {
    /// This thread has been seen to have a context.
    static BOUND: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn find_devices() -> Result {
    let count = output(cuDeviceGetCount)?;
    DEVICES.get_or_init(|| (0..count).map(|_| Device::default()).collect());
    if count > 0 { Ok(()) } else { Err(hipErrorNoDevice) }
}

#[inline]
pub(super) fn devices() -> &'static [Device] {
    DEVICES.get().map_or(&[], Vec::as_slice)
}

pub(super) fn primary(device: c_int) -> Result<CUcontext> {
    let mut context = lock(&devices()[device as usize].context);
    if *context == 0 {
        *context = output(|out| cuDevicePrimaryCtxRetain(out, device))? as usize;
    }
    Ok(*context as CUcontext)
}

/// A thread that has not chosen one is on the first device.
pub(super) fn current_device() -> Result<c_int> {
    if output(cuCtxGetCurrent)?.is_null() { Ok(0) } else { output(cuCtxGetDevice) }
}

pub(super) fn current() -> Result<CUcontext> {
    bind()?;
    output(cuCtxGetCurrent)
}

/// Gives the thread a context, unless CUDA code already has. Even then we take a reference, so that
/// our memory outlives that code's use of the context.
#[cold]
pub(super) fn bind() -> Result {
    let primary = primary(current_device()?)?;
    if output(cuCtxGetCurrent)?.is_null() {
        cuCtxSetCurrent(primary)?;
    }
    BOUND.set(true);
    Ok(())
}

#[inline]
pub(super) fn bind_once() -> Result {
    if BOUND.get() { Ok(()) } else { bind() }
}

/// The context keeps its handle, so other threads find the fresh one as their current.
pub(super) fn reset(device: c_int) -> Result {
    let mut context = lock(&devices()[device as usize].context);
    cuDevicePrimaryCtxReset_v2(device)?;
    if *context != 0 {
        *context = output(|out| cuDevicePrimaryCtxRetain(out, device))? as usize;
        cuDevicePrimaryCtxRelease_v2(device)?;
        cuCtxSetCurrent(*context as CUcontext)?;
    }
    Ok(())
}
