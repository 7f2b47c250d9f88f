//! Stream-ordered allocation.

use super::*;

pub(crate) fn install<B: Backend + Pools>(table: &mut Table) {
    table.hipMallocAsync = entry(|out, size, stream| allocate::<B>(out, size, None, stream));
    table.hipMallocFromPoolAsync =
        entry(|out, size, pool, stream| allocate::<B>(out, size, Some(given(pool)?), stream));
    table.hipFreeAsync = entry(|address: *mut c_void, stream| match address.is_null() {
        true => Ok(()),
        false => B::free_async(address, stream),
    });

    table.hipDeviceGetDefaultMemPool =
        entry(|out: Out<_>, device| out.set(B::default_pool(ordinal::<B>(device)?)?));
    table.hipDeviceGetMemPool =
        entry(|out: Out<_>, device| out.set(B::current_pool(ordinal::<B>(device)?)?));
    table.hipDeviceSetMemPool =
        entry(|device, pool| B::set_current_pool(ordinal::<B>(device)?, given(pool)?));
    table.hipMemPoolCreate = entry(create::<B>);
    table.hipMemPoolDestroy = entry(|pool| B::destroy_pool(given(pool)?));
    table.hipMemPoolTrimTo = entry(|pool, keep| B::trim_pool(given(pool)?, keep));
    table.hipMemPoolGetAttribute = entry(attribute::<B>);
    table.hipMemPoolSetAttribute = entry(set_attribute::<B>);
    table.hipMemPoolGetAccess = entry(|out: Out<_>, pool, location: &_| {
        out.set(B::pool_access(given(pool)?, device::<B>(location)?)?)
    });
    table.hipMemPoolSetAccess = entry(set_access::<B>);
}

#[inline]
fn allocate<B: Pools>(
    out: Out<*mut c_void>,
    size: usize,
    pool: Option<hipMemPool_t>,
    stream: hipStream_t,
) -> Result {
    out.set(null_mut())?;
    ensure(size <= isize::MAX as usize, hipErrorOutOfMemory)?;
    if size == 0 { Ok(()) } else { out.set(B::allocate_async(size, pool, stream)?) }
}

fn device<B: Backend>(location: &hipMemLocation) -> Result<c_int> {
    valid(location.type_ == hipMemLocationTypeDevice)?;
    ordinal::<B>(location.id)
}

fn create<B: Backend + Pools>(out: Out<hipMemPool_t>, properties: &hipMemPoolProps) -> Result {
    valid(properties.allocType == hipMemAllocationTypePinned)?;
    valid(device::<B>(&properties.location).is_ok())?;
    let shareable = matches!(
        properties.handleTypes,
        hipMemHandleTypeNone | hipMemHandleTypePosixFileDescriptor
    );
    ensure(shareable, hipErrorNotSupported)?;
    out.set(B::create_pool(properties)?)
}

/// The reuse policies are an `int`, and the sizes 64 bits.
fn is_policy(attribute: hipMemPoolAttr) -> Result<bool> {
    valid(
        (hipMemPoolReuseFollowEventDependencies.0..=hipMemPoolAttrUsedMemHigh.0)
            .contains(&attribute.0),
    )?;
    Ok(attribute.0 < hipMemPoolAttrReleaseThreshold.0)
}

fn attribute<B: Pools>(pool: hipMemPool_t, attribute: hipMemPoolAttr, out: Out<c_void>) -> Result {
    let narrow = is_policy(attribute)?;
    let value = B::pool_attribute(given(pool)?, attribute)?;
    if narrow { out.cast().set(value as c_int) } else { out.cast().set(value) }
}

fn set_attribute<B: Pools>(
    pool: hipMemPool_t,
    attribute: hipMemPoolAttr,
    value: Out<c_void>,
) -> Result {
    let value = match is_policy(attribute)? {
        true => (value.cast::<c_int>().get() != 0).into(),
        false => value.cast::<u64>().get(),
    };
    valid(match attribute {
        hipMemPoolAttrReservedMemCurrent | hipMemPoolAttrUsedMemCurrent => false,
        // A high-water mark can only be reset.
        hipMemPoolAttrReservedMemHigh | hipMemPoolAttrUsedMemHigh => value == 0,
        _ => true,
    })?;
    B::set_pool_attribute(given(pool)?, attribute, value)
}

fn set_access<B: Backend + Pools>(
    pool: hipMemPool_t,
    list: *const hipMemAccessDesc,
    count: usize,
) -> Result {
    given(pool)?;
    items(list, count)?.iter().try_for_each(|it| {
        valid(matches!(
            it.flags,
            hipMemAccessFlagsProtNone | hipMemAccessFlagsProtRead | hipMemAccessFlagsProtReadWrite
        ))?;
        B::set_pool_access(pool, device::<B>(&it.location)?, it.flags)
    })
}
