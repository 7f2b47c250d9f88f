//! Memory pools, and what is shared between processes.

use super::*;

impl Pools for Nvidia {
    #[inline]
    fn allocate_async(
        size: usize,
        pool: Option<hipMemPool_t>,
        stream: hipStream_t,
    ) -> Result<*mut c_void> {
        output(|out| match pool {
            Some(pool) => cuMemAllocFromPoolAsync(out, size, pool, stream),
            None => cuMemAllocAsync(out, size, stream),
        })
    }

    #[inline]
    fn free_async(address: *mut c_void, stream: hipStream_t) -> Result {
        cuMemFreeAsync(address, stream)
    }

    fn default_pool(device: c_int) -> Result<hipMemPool_t> {
        output(|out| cuDeviceGetDefaultMemPool(out, device))
    }

    fn current_pool(device: c_int) -> Result<hipMemPool_t> {
        output(|out| cuDeviceGetMemPool(out, device))
    }

    fn set_current_pool(device: c_int, pool: hipMemPool_t) -> Result {
        cuDeviceSetMemPool(device, pool)
    }

    fn create_pool(properties: &hipMemPoolProps) -> Result<hipMemPool_t> {
        // The driver has given some of these bytes a meaning.
        let properties = hipMemPoolProps { reserved: [0; _], ..*properties };
        output(|out| cuMemPoolCreate(out, &properties))
    }

    fn destroy_pool(pool: hipMemPool_t) -> Result {
        cuMemPoolDestroy(pool)
    }

    fn trim_pool(pool: hipMemPool_t, keep: usize) -> Result {
        cuMemPoolTrimTo(pool, keep)
    }

    // CUDA's hosts are little-endian, so an attribute that is an `int` is the start of a `u64`.
    fn pool_attribute(pool: hipMemPool_t, attribute: hipMemPoolAttr) -> Result<u64> {
        output(|out| cuMemPoolGetAttribute(pool, attribute, out))
    }

    fn set_pool_attribute(pool: hipMemPool_t, attribute: hipMemPoolAttr, value: u64) -> Result {
        cuMemPoolSetAttribute(pool, attribute, &value)
    }

    fn pool_access(pool: hipMemPool_t, device: c_int) -> Result<hipMemAccessFlags> {
        let mut access = hipMemAccessFlagsProtNone;
        cuMemPoolGetAccess(&mut access, pool, &location(device)).map(|()| access)
    }

    fn set_pool_access(pool: hipMemPool_t, device: c_int, flags: hipMemAccessFlags) -> Result {
        cuMemPoolSetAccess(pool, &hipMemAccessDesc { location: location(device), flags }, 1)
    }
}

fn location(id: c_int) -> hipMemLocation {
    hipMemLocation { type_: hipMemLocationTypeDevice, id }
}

const DESCRIPTOR: hipMemAllocationHandleType = hipMemHandleTypePosixFileDescriptor;

impl SharedPools for Nvidia {
    fn export_pool(pool: hipMemPool_t) -> Result<c_int> {
        output(|out| cuMemPoolExportToShareableHandle(out, pool, DESCRIPTOR, 0))
    }

    fn import_pool(descriptor: c_int) -> Result<hipMemPool_t> {
        output(|out| cuMemPoolImportFromShareableHandle(out, descriptor as usize, DESCRIPTOR, 0))
    }

    fn export_pointer(address: *mut c_void) -> Result<hipMemPoolPtrExportData> {
        output(|out| cuMemPoolExportPointer(out, address))
    }

    fn import_pointer(pool: hipMemPool_t, data: &hipMemPoolPtrExportData) -> Result<*mut c_void> {
        output(|out| cuMemPoolImportPointer(out, pool, data))
    }
}

impl Ipc for Nvidia {
    fn export_memory(address: *mut c_void) -> Result<hipIpcMemHandle_t> {
        output(|out| cuIpcGetMemHandle(out, address))
    }

    fn open_memory(handle: hipIpcMemHandle_t) -> Result<*mut c_void> {
        output(|out| cuIpcOpenMemHandle_v2(out, handle, hipIpcMemLazyEnablePeerAccess))
    }

    fn close_memory(address: *mut c_void) -> Result {
        cuIpcCloseMemHandle(address)
    }

    fn export_event(event: hipEvent_t) -> Result<hipIpcEventHandle_t> {
        output(|out| cuIpcGetEventHandle(out, event))
    }

    fn open_event(handle: hipIpcEventHandle_t) -> Result<hipEvent_t> {
        output(|out| cuIpcOpenEventHandle(out, handle))
    }
}
