//! Allocation and pointer queries.

use super::entry::set_optional;
use super::*;

/// Enough for any row to start a texture.
const PITCH_ALIGNMENT: usize = 512;

type Address = *mut c_void;

pub(super) fn install<B: Backend>(table: &mut Table) {
    table.hipMemGetInfo = entry(|free, total| {
        let bytes = B::memory_info()?;
        set_optional(free, bytes.0).and(set_optional(total, bytes.1))
    });
    table.hipMalloc = entry(|out, size| allocate::<B>(out, size, MemoryKind::Device));
    table.hipExtMallocWithFlags = entry(allocate_with_flags::<B>);
    table.hipMallocManaged = entry(|out, size, flags| {
        valid(flags == hipMemAttachGlobal || flags == hipMemAttachHost)?;
        allocate::<B>(out, size, MemoryKind::Managed(flags))
    });
    table.hipMallocPitch = entry(allocate_rows::<B>);
    table.hipMemAllocPitch = entry(|out, pitch, width, height, element_size: c_uint| {
        valid(matches!(element_size, 4 | 8 | 16) && width > 0 && height > 0)?;
        allocate_rows::<B>(out, pitch, width, height)
    });
    table.hipMalloc3D = entry(allocate_slices::<B>);
    table.hipFree = entry(free::<B>);

    table.hipHostMalloc = entry(allocate_pinned::<B>);
    table.hipHostAlloc = table.hipHostMalloc;
    table.hipMallocHost = entry(|out, size| allocate_pinned::<B>(out, size, hipHostMallocDefault));
    table.hipMemAllocHost = table.hipMallocHost;
    table.hipHostFree =
        entry(|address: Address| if address.is_null() { Ok(()) } else { B::free_pinned(address) });
    table.hipFreeHost = table.hipHostFree;
    table.hipHostRegister = entry(|address, size, flags: c_uint| {
        valid(size > 0 && flags & !(0xf | hipExtHostRegisterUncached) == 0)?;
        B::register_host(
            given(address)?,
            size,
            flags & (hipHostRegisterPortable | hipHostRegisterMapped),
        )
    });
    table.hipHostUnregister = entry(|address| B::unregister_host(given(address)?));
    table.hipHostGetFlags = entry(|out: Out<c_uint>, address| out.set(pinned_flags::<B>(address)?));
    table.hipHostGetDevicePointer = entry(|out: Out<Address>, address, flags: c_uint| {
        valid(flags == 0)?;
        pinned_flags::<B>(address)?;
        out.set(B::mapped_address(address)?)
    });

    table.hipPointerGetAttributes =
        entry(|out: Out<_>, address| out.set(describe::<B>(given(address)?)?));
    table.hipPointerGetAttribute = entry(pointer_attribute::<B>);
    table.hipMemPtrGetInfo = entry(|address: Address, out: Out<usize>| match address.is_null() {
        true => out.set(0),
        false => out.set(B::allocation(address).ok_or(hipErrorInvalidValue)?.size),
    });
    table.hipMemGetAddressRange = entry(|base, size, address| {
        let found = B::allocation(address).ok_or(hipErrorNotFound)?;
        set_optional(base, found.base).and(set_optional(size, found.size))
    });

    table.hipMemPrefetchAsync = entry(|address, size, device, stream| {
        check_hint::<B>(address, size, device)?;
        B::prefetch(address, size, device, stream)
    });
    table.hipMemAdvise = entry(advise::<B>);
}

fn allocate_or_null<B: Backend>(size: usize, kind: MemoryKind) -> Result<Address> {
    ensure(size <= isize::MAX as usize, hipErrorOutOfMemory)?;
    if size == 0 { Ok(null_mut()) } else { B::allocate(size, kind) }
}

fn allocate<B: Backend>(out: Out<Address>, size: usize, kind: MemoryKind) -> Result {
    out.set(null_mut())?;
    out.set(allocate_or_null::<B>(size, kind)?)
}

/// AMD's coherent kinds are those that the host can touch while a kernel runs.
fn allocate_with_flags<B: Backend>(out: Out<Address>, size: usize, flags: c_uint) -> Result {
    let kind = match flags {
        hipDeviceMallocDefault | hipDeviceMallocContiguous | hipDeviceMallocUncached => {
            MemoryKind::Device
        }
        hipDeviceMallocFinegrained => MemoryKind::Managed(hipMemAttachGlobal),
        hipMallocSignalMemory if size == 8 => MemoryKind::Pinned(hipHostMallocMapped),
        _ => return Err(hipErrorInvalidValue),
    };
    allocate::<B>(out, size, kind)
}

/// As on AMD this takes pinned memory too, which is what signal memory is made of.
fn free<B: Backend>(address: Address) -> Result {
    if address.is_null() {
        return Ok(());
    }
    B::free(address).or_else(|error| match pinned_flags::<B>(address) {
        Ok(_) => B::free_pinned(address),
        Err(_) => Err(error),
    })
}

fn allocate_pinned<B: Backend>(out: Out<Address>, size: usize, flags: c_uint) -> Result {
    let coherence = hipHostMallocCoherent | hipHostMallocNonCoherent;
    let known = hipHostMallocPortable
        | hipHostMallocMapped
        | hipHostMallocWriteCombined
        | hipHostMallocUncached
        | hipHostMallocNumaUser;
    valid(flags & !(known | coherence) == 0 && flags & coherence != coherence)?;
    allocate::<B>(out, size, MemoryKind::Pinned(flags))
}

fn allocate_pitched<B: Backend>(extent: hipExtent) -> Result<hipPitchedPtr> {
    let hipExtent { width, height, depth } = extent;
    let pitch = width.checked_next_multiple_of(PITCH_ALIGNMENT).ok_or(hipErrorOutOfMemory)?;
    let ptr = allocate_or_null::<B>(
        pitch.saturating_mul(height).saturating_mul(depth),
        MemoryKind::Device,
    )?;
    Ok(hipPitchedPtr { ptr, pitch, xsize: width, ysize: height })
}

fn allocate_rows<B: Backend>(
    out: Out<Address>,
    pitch: Out<usize>,
    width: usize,
    height: usize,
) -> Result {
    let rows = allocate_pitched::<B>(hipExtent { width, height, depth: 1 })?;
    out.set(rows.ptr).and(pitch.set(rows.pitch))
}

fn allocate_slices<B: Backend>(out: Out<hipPitchedPtr>, extent: hipExtent) -> Result {
    out.set(allocate_pitched::<B>(extent)?)
}

fn pinned_flags<B: Backend>(address: Address) -> Result<c_uint> {
    match B::allocation(given(address)?) {
        Some(Allocation { kind: MemoryKind::Pinned(flags), .. }) => Ok(flags),
        _ => Err(hipErrorInvalidValue),
    }
}

fn describe<B: Backend>(address: Address) -> Result<hipPointerAttribute_t> {
    let Some(found) = B::allocation(address) else {
        return Ok(hipPointerAttribute_t { device: hipInvalidDeviceId, ..Default::default() });
    };
    let (type_, devicePointer, hostPointer, allocationFlags) = match found.kind {
        MemoryKind::Device => (hipMemoryTypeDevice, address, null_mut(), 0),
        MemoryKind::Pinned(flags) => {
            (hipMemoryTypeHost, B::mapped_address(address)?, address, flags)
        }
        MemoryKind::Managed(flags) => (hipMemoryTypeManaged, address, address, flags),
    };
    let (device, isManaged) = (found.device, (type_ == hipMemoryTypeManaged).into());
    Ok(hipPointerAttribute_t {
        type_,
        device,
        devicePointer,
        hostPointer,
        isManaged,
        allocationFlags,
    })
}

fn pointer_attribute<B: Backend>(
    out: Out<c_void>,
    attribute: hipPointer_attribute,
    address: Address,
) -> Result {
    let found = B::allocation(given(address)?).ok_or(hipErrorInvalidValue)?;
    let described = describe::<B>(address)?;
    match attribute {
        HIP_POINTER_ATTRIBUTE_CONTEXT => out.cast().set(contexts::context(found.device)),
        HIP_POINTER_ATTRIBUTE_MEMORY_TYPE => out.cast().set(described.type_),
        HIP_POINTER_ATTRIBUTE_DEVICE_POINTER => out.cast().set(described.devicePointer),
        HIP_POINTER_ATTRIBUTE_HOST_POINTER => out.cast().set(given(described.hostPointer)?),
        HIP_POINTER_ATTRIBUTE_IS_MANAGED => out.cast().set(described.isManaged),
        HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL => out.cast().set(found.device),
        HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR => out.cast().set(found.base),
        HIP_POINTER_ATTRIBUTE_RANGE_SIZE => out.cast().set(found.size),
        HIP_POINTER_ATTRIBUTE_MAPPED => out.cast::<c_int>().set(1),
        hipPointer_attribute(1..=17) => Err(hipErrorNotSupported),
        _ => Err(hipErrorInvalidValue),
    }
}

fn check_hint<B: Backend>(address: *const c_void, size: usize, device: c_int) -> Result {
    valid(!address.is_null() && size > 0)?;
    if let Some(found) = B::allocation(address) {
        valid(size <= found.size - (address.addr() - found.base.addr()))?;
    }
    if device == hipCpuDeviceId { Ok(()) } else { ordinal::<B>(device).map(drop) }
}

fn advise<B: Backend>(
    address: *const c_void,
    size: usize,
    advice: hipMemoryAdvise,
    device: c_int,
) -> Result {
    let device = match advice {
        hipMemAdviseSetPreferredLocation
        | hipMemAdviseSetAccessedBy
        | hipMemAdviseUnsetAccessedBy => device,
        hipMemAdviseSetReadMostly
        | hipMemAdviseUnsetReadMostly
        | hipMemAdviseUnsetPreferredLocation => hipCpuDeviceId,
        // Only AMD can trade coherence for speed.
        hipMemAdviseSetCoarseGrain | hipMemAdviseUnsetCoarseGrain => {
            return check_hint::<B>(address, size, hipCpuDeviceId);
        }
        _ => return Err(hipErrorInvalidValue),
    };
    check_hint::<B>(address, size, device)?;
    B::advise(address, size, advice, device)
}
