//! Allocation, copies and fills.

use super::*;
use crate::front::lock;
use std::collections::BTreeMap;
use std::sync::Mutex;

/// The flags that each pinned allocation was asked for with, of which the driver knows only some.
static PINNED_FLAGS: Mutex<BTreeMap<usize, usize>> = Mutex::new(BTreeMap::new());

impl Memory for Nvidia {
    fn memory_info() -> Result<(usize, usize)> {
        output_pair(cuMemGetInfo_v2)
    }

    fn allocate(size: usize, kind: MemoryKind) -> Result<*mut c_void> {
        match kind {
            MemoryKind::Device => output(|out| cuMemAlloc_v2(out, size)),
            MemoryKind::Managed(flags) => output(|out| cuMemAllocManaged(out, size, flags)),
            MemoryKind::Pinned(flags) => {
                let known =
                    hipHostMallocPortable | hipHostMallocMapped | hipHostMallocWriteCombined;
                let address = output(|out| cuMemHostAlloc(out, size, flags & known))?;
                lock(&PINNED_FLAGS).insert(address.addr(), flags as usize);
                Ok(address)
            }
        }
    }

    fn free(address: *mut c_void) -> Result {
        cuMemFree_v2(address)
    }

    fn free_pinned(address: *mut c_void) -> Result {
        lock(&PINNED_FLAGS).remove(&address.addr());
        cuMemFreeHost(address)
    }

    fn register_host(address: *mut c_void, size: usize, flags: c_uint) -> Result {
        cuMemHostRegister_v2(address, size, flags)?;
        lock(&PINNED_FLAGS).insert(address.addr(), flags as usize);
        Ok(())
    }

    fn unregister_host(address: *mut c_void) -> Result {
        cuMemHostUnregister(address)?;
        lock(&PINNED_FLAGS).remove(&address.addr());
        Ok(())
    }

    fn allocation(address: *const c_void) -> Option<Allocation> {
        let (mut memory_type, mut managed): (c_uint, c_uint) = (0, 0);
        let mut it = Allocation { kind: MemoryKind::Device, device: 0, base: null_mut(), size: 0 };
        let which = [
            HIP_POINTER_ATTRIBUTE_MEMORY_TYPE,
            HIP_POINTER_ATTRIBUTE_IS_MANAGED,
            HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
            HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR,
            HIP_POINTER_ATTRIBUTE_RANGE_SIZE,
        ];
        let out = [
            (&raw mut memory_type).cast(),
            (&raw mut managed).cast(),
            (&raw mut it.device).cast(),
            (&raw mut it.base).cast(),
            (&raw mut it.size).cast(),
        ];
        cuPointerGetAttributes(which.len() as c_uint, which.as_ptr(), out.as_ptr(), address)
            .ok()?;
        if managed != 0 {
            it.kind = MemoryKind::Managed(hipMemAttachGlobal);
        } else if memory_type == CU_MEMORYTYPE_HOST {
            let flags = lock(&PINNED_FLAGS).get(&it.base.addr()).map(|&flags| flags as c_uint);
            it.kind = MemoryKind::Pinned(flags.unwrap_or(hipHostMallocMapped));
        }
        (memory_type != 0).then_some(it)
    }

    fn mapped_address(host: *mut c_void) -> Result<*mut c_void> {
        output(|out| cuMemHostGetDevicePointer_v2(out, host, 0))
    }

    #[inline]
    fn copy(to: *mut c_void, from: *const c_void, size: usize, order: Order) -> Result {
        match order {
            Order::Blocking => cuMemcpy(to, from, size),
            Order::Stream(stream) => cuMemcpyAsync(to, from, size, stream),
        }
    }

    fn copy_box(copy: &BoxCopy, order: Order) -> Result {
        match order {
            Order::Blocking => cuMemcpy3D_v2(&copy.into()),
            Order::Stream(stream) => cuMemcpy3DAsync_v2(&copy.into(), stream),
        }
    }

    #[inline]
    fn fill(fill: &hipMemsetParams, order: Order) -> Result {
        let hipMemsetParams { dst, pitch, value, elementSize, width, height } = *fill;
        let Order::Stream(stream) = order else {
            Self::fill(fill, Order::Stream(null_mut()))?;
            // As on AMD, the host waits only for memory that it can read.
            let hidden = Self::allocation(dst).is_some_and(|it| it.kind == MemoryKind::Device);
            return if hidden { Ok(()) } else { cuStreamSynchronize(null_mut()) };
        };
        match (elementSize, height) {
            (1, 1) => cuMemsetD8Async(dst, value as u8, width, stream),
            (2, 1) => cuMemsetD16Async(dst, value as u16, width, stream),
            (_, 1) => cuMemsetD32Async(dst, value, width, stream),
            (1, _) => cuMemsetD2D8Async(dst, pitch, value as u8, width, height, stream),
            (2, _) => cuMemsetD2D16Async(dst, pitch, value as u16, width, height, stream),
            (_, _) => cuMemsetD2D32Async(dst, pitch, value, width, height, stream),
        }
    }

    fn create_array(layout: &ArrayLayout) -> Result<hipArray_t> {
        let shape = layout.descriptor()?;
        output(|out| cuArray3DCreate_v2(out, &shape))
    }

    fn destroy_array(array: hipArray_t) -> Result {
        cuArrayDestroy(array)
    }

    fn array_layout(array: hipArray_t) -> Result<ArrayLayout> {
        ArrayLayout::from_descriptor(&output(|out| cuArray3DGetDescriptor_v2(out, array))?)
    }

    fn prefetch(at: *const c_void, size: usize, device: c_int, on: hipStream_t) -> Result {
        cuMemPrefetchAsync(at, size, device, on)
    }

    fn advise(at: *const c_void, size: usize, what: hipMemoryAdvise, device: c_int) -> Result {
        cuMemAdvise(at, size, what, device)
    }
}

impl From<&BoxCopy> for Memcpy3D {
    fn from(copy: &BoxCopy) -> Self {
        let side = |Place { storage, origin }| {
            let side = Memcpy3DSide { origin, ..Default::default() };
            match storage {
                Storage::Array(array) => {
                    Memcpy3DSide { memory_type: CU_MEMORYTYPE_ARRAY, array, ..side }
                }
                Storage::Linear { address: device, pitch, rows } => {
                    Memcpy3DSide { memory_type: CU_MEMORYTYPE_UNIFIED, device, pitch, rows, ..side }
                }
            }
        };
        Self { from: side(copy.from), to: side(copy.to), extent: copy.extent }
    }
}
