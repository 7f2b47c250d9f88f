//! Linear copies.

use super::*;

pub(super) fn install<B: Backend>(table: &mut Table) {
    table.hipMemcpy =
        entry(|to, from, size, kind| directed::<B>(to, from, size, kind, Order::Blocking));
    table.hipMemcpyAsync = entry(|to, from, size, kind, stream| {
        directed::<B>(to, from, size, kind, Order::Stream(stream))
    });
    table.hipMemcpyWithStream = entry(|to, from, size, kind, stream| {
        directed::<B>(to, from, size, kind, Order::Stream(stream))?;
        B::synchronize_stream(stream)
    });

    table.hipMemcpyHtoD = entry(blocking::<B>);
    table.hipMemcpyDtoH = entry(blocking::<B>);
    table.hipMemcpyDtoD = entry(blocking::<B>);
    table.hipMemcpyHtoDAsync = entry(enqueued::<B>);
    table.hipMemcpyDtoHAsync = entry(enqueued::<B>);
    table.hipMemcpyDtoDAsync = entry(enqueued::<B>);

    table.hipMemcpyPeer = entry(|to, to_device, from, from_device, size| {
        ordinal::<B>(to_device).and(ordinal::<B>(from_device))?;
        blocking::<B>(to, from, size)
    });
    table.hipMemcpyPeerAsync = entry(|to, to_device, from, from_device, size, stream| {
        ordinal::<B>(to_device).and(ordinal::<B>(from_device))?;
        enqueued::<B>(to, from, size, stream)
    });
}

/// As on AMD, the addresses decide the direction, whichever one is named.
#[inline]
pub(super) fn check_kind(kind: hipMemcpyKind) -> Result {
    let known = kind.0 <= hipMemcpyDefault.0 || kind == hipMemcpyDeviceToDeviceNoCU;
    ensure(known, hipErrorInvalidMemcpyDirection)
}

#[inline]
pub(super) fn copy<B: Memory>(
    to: *mut c_void,
    from: *const c_void,
    size: usize,
    order: Order,
) -> Result {
    if size == 0 {
        return Ok(());
    }
    valid(!to.is_null() && !from.is_null())?;
    B::copy(to, from, size, order)
}

#[inline]
fn directed<B: Backend>(
    to: *mut c_void,
    from: *const c_void,
    size: usize,
    kind: hipMemcpyKind,
    order: Order,
) -> Result {
    check_kind(kind)?;
    copy::<B>(to, from, size, order)
}

fn blocking<B: Backend>(to: *mut c_void, from: *const c_void, size: usize) -> Result {
    copy::<B>(to, from, size, Order::Blocking)
}

fn enqueued<B: Backend>(
    to: *mut c_void,
    from: *const c_void,
    size: usize,
    stream: hipStream_t,
) -> Result {
    copy::<B>(to, from, size, Order::Stream(stream))
}
