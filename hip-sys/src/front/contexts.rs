//! Contexts. As on AMD, a device has exactly one, so a context only names a device.

use super::entry::set_optional;
use super::*;
use std::cell::RefCell;

thread_local! {
    /// The devices that were current before each push.
    static PUSHED: RefCell<Vec<c_int>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn install<B: Backend>(table: &mut Table) {
    table.hipCtxCreate = entry(|out: Out<hipCtx_t>, _flags: c_uint, device| {
        push::<B>(ordinal::<B>(device)?)?;
        out.set(context(device))
    });
    table.hipCtxDestroy = entry(destroy::<B>);
    table.hipCtxPushCurrent = entry(|context| push::<B>(device::<B>(context)?));
    table.hipCtxPopCurrent = entry(pop::<B>);
    table.hipCtxGetCurrent = entry(|out: Out<hipCtx_t>| out.set(context(B::current_device()?)));
    table.hipCtxSetCurrent = entry(|context: hipCtx_t| match context.is_null() {
        true => Ok(()),
        false => B::set_device(device::<B>(context)?),
    });
    table.hipCtxEnablePeerAccess =
        entry(|peer, flags| devices::enable_peer::<B>(device::<B>(peer)?, flags));
    table.hipCtxDisablePeerAccess = entry(|peer| devices::disable_peer::<B>(device::<B>(peer)?));
    table.hipCtxGetDevice = table.hipGetDevice;
    table.hipCtxGetFlags = table.hipGetDeviceFlags;
    table.hipCtxSynchronize = table.hipDeviceSynchronize;
    table.hipCtxGetCacheConfig = table.hipDeviceGetCacheConfig;
    table.hipCtxSetCacheConfig = table.hipDeviceSetCacheConfig;
    table.hipCtxGetSharedMemConfig = table.hipDeviceGetSharedMemConfig;
    table.hipCtxSetSharedMemConfig = table.hipDeviceSetSharedMemConfig;

    table.hipDevicePrimaryCtxRetain =
        entry(|out: Out<hipCtx_t>, device| out.set(context(ordinal::<B>(device)?)));
    table.hipDevicePrimaryCtxRelease = entry(|device| ordinal::<B>(device).map(drop));
    table.hipDevicePrimaryCtxSetFlags =
        entry(|device, flags| devices::set_flags::<B>(ordinal::<B>(device)?, flags));
    table.hipDevicePrimaryCtxGetState = entry(|device, flags: Out<c_uint>, active: Out<c_int>| {
        flags.set(devices::flags(ordinal::<B>(device)?)).and(active.set(1))
    });
    table.hipDevicePrimaryCtxReset = entry(|device| {
        push::<B>(ordinal::<B>(device)?)?;
        devices::reset::<B>().and(pop::<B>(None))
    });
}

pub(super) fn context(device: c_int) -> hipCtx_t {
    std::ptr::without_provenance_mut(device as usize + 1)
}

fn device<B: Backend>(context: hipCtx_t) -> Result<c_int> {
    let device = c_int::try_from(context.addr()).unwrap_or(0) - 1;
    ordinal::<B>(device).map_err(|_| hipErrorInvalidContext)
}

/// C++ destructors may call this after the thread's own variables are gone.
fn pushed<T>(access: impl FnOnce(&mut Vec<c_int>) -> T) -> Result<T> {
    PUSHED.try_with(|stack| access(&mut stack.borrow_mut())).map_err(|_| hipErrorDeinitialized)
}

fn push<B: Backend>(device: c_int) -> Result {
    let before = B::current_device()?;
    B::set_device(device)?;
    pushed(|stack| stack.push(before))
}

fn pop<B: Backend>(out: Option<Out<hipCtx_t>>) -> Result {
    let before = pushed(Vec::pop)?.ok_or(hipErrorInvalidContext)?;
    set_optional(out, context(B::current_device()?))?;
    B::set_device(before)
}

fn destroy<B: Backend>(context: hipCtx_t) -> Result {
    let is_current = device::<B>(given(context)?)? == B::current_device()?;
    if is_current && pushed(|stack| stack.is_empty()) == Ok(false) {
        pop::<B>(None)
    } else {
        Ok(())
    }
}
