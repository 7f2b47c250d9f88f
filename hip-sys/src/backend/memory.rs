//! Allocation, copies, pools, arrays and textures.

use super::Result;
use crate::*;
use std::ffi::{c_int, c_uint, c_void};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MemoryKind {
    Device,
    /// Host memory, allocated or registered, with its `hipHostMalloc*` flags.
    Pinned(c_uint),
    /// With its `hipMemAttach*` flag.
    Managed(c_uint),
}

/// The allocation around an address.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allocation {
    pub(crate) kind: MemoryKind,
    pub(crate) device: c_int,
    pub(crate) base: *mut c_void,
    pub(crate) size: usize,
}

/// When a transfer happens.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Order {
    /// On the null stream, with the waiting that `hipMemcpy` and `hipMemset` promise.
    Blocking,
    /// Pageable host memory has been read, or written, when the call returns.
    Stream(hipStream_t),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Storage {
    /// Host or device memory, in slices of `rows` rows that are `pitch` bytes apart.
    Linear {
        address: *mut c_void,
        pitch: usize,
        rows: usize,
    },
    Array(hipArray_t),
}

/// One side of a [`BoxCopy`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) storage: Storage,
    /// Bytes, rows and slices.
    pub(crate) origin: [usize; 3],
}

/// A copy of up to three dimensions that fits both sides' pitches and arrays.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoxCopy {
    pub(crate) to: Place,
    pub(crate) from: Place,
    /// Bytes, rows and slices; none is zero.
    pub(crate) extent: [usize; 3],
}

/// An array's shape. A height or depth of zero means that it lacks that dimension.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ArrayLayout {
    /// 1, 2 or 4 channels of one width.
    pub(crate) format: hipChannelFormatDesc,
    pub(crate) extent: hipExtent,
    pub(crate) flags: c_uint,
}

/// Sizes are never zero and addresses are never null. Addresses are unified, so a copy has no
/// direction.
pub(crate) trait Memory {
    /// Free and total bytes.
    fn memory_info() -> Result<(usize, usize)>;
    fn allocate(size: usize, kind: MemoryKind) -> Result<*mut c_void>;
    /// Frees device, managed or pool memory, once the device is done with it.
    fn free(address: *mut c_void) -> Result;
    fn free_pinned(address: *mut c_void) -> Result;
    fn register_host(address: *mut c_void, size: usize, flags: c_uint) -> Result;
    fn unregister_host(address: *mut c_void) -> Result;
    /// `None` for ordinary host memory.
    fn allocation(address: *const c_void) -> Option<Allocation>;

    /// The address by which kernels reach pinned memory.
    fn mapped_address(host: *mut c_void) -> Result<*mut c_void> {
        Ok(host)
    }

    fn copy(to: *mut c_void, from: *const c_void, size: usize, order: Order) -> Result;
    fn copy_box(copy: &BoxCopy, order: Order) -> Result;
    /// `width` counts elements of 1, 2 or 4 bytes, and `dst` is aligned to one.
    fn fill(fill: &hipMemsetParams, order: Order) -> Result;

    fn create_array(layout: &ArrayLayout) -> Result<hipArray_t>;
    fn destroy_array(array: hipArray_t) -> Result;
    fn array_layout(array: hipArray_t) -> Result<ArrayLayout>;

    /// A hint. `device` may be `hipCpuDeviceId`.
    fn prefetch(_at: *const c_void, _size: usize, _device: c_int, _on: hipStream_t) -> Result {
        Ok(())
    }

    /// A hint. `device` may be `hipCpuDeviceId`.
    fn advise(_at: *const c_void, _size: usize, _what: hipMemoryAdvise, _device: c_int) -> Result {
        Ok(())
    }
}

/// Stream-ordered allocation.
pub(crate) trait Pools {
    /// From `pool`, or else from the current pool of the stream's device.
    fn allocate_async(
        size: usize,
        pool: Option<hipMemPool_t>,
        stream: hipStream_t,
    ) -> Result<*mut c_void>;
    fn free_async(address: *mut c_void, stream: hipStream_t) -> Result;

    fn default_pool(device: c_int) -> Result<hipMemPool_t>;
    fn current_pool(device: c_int) -> Result<hipMemPool_t>;
    fn set_current_pool(device: c_int, pool: hipMemPool_t) -> Result;
    fn create_pool(properties: &hipMemPoolProps) -> Result<hipMemPool_t>;
    fn destroy_pool(pool: hipMemPool_t) -> Result;
    fn trim_pool(pool: hipMemPool_t, keep: usize) -> Result;
    /// The front converts to and from each attribute's own width.
    fn pool_attribute(pool: hipMemPool_t, attribute: hipMemPoolAttr) -> Result<u64>;
    fn set_pool_attribute(pool: hipMemPool_t, attribute: hipMemPoolAttr, value: u64) -> Result;
    fn pool_access(pool: hipMemPool_t, device: c_int) -> Result<hipMemAccessFlags>;
    fn set_pool_access(pool: hipMemPool_t, device: c_int, access: hipMemAccessFlags) -> Result;
}

/// Pools shared between processes, by file descriptor.
pub(crate) trait SharedPools {
    /// The caller owns the descriptor.
    fn export_pool(pool: hipMemPool_t) -> Result<c_int>;
    /// The caller keeps the descriptor.
    fn import_pool(descriptor: c_int) -> Result<hipMemPool_t>;
    fn export_pointer(address: *mut c_void) -> Result<hipMemPoolPtrExportData>;
    fn import_pointer(pool: hipMemPool_t, data: &hipMemPoolPtrExportData) -> Result<*mut c_void>;
}

/// `hipMalloc` memory and events shared between processes.
pub(crate) trait Ipc {
    fn export_memory(address: *mut c_void) -> Result<hipIpcMemHandle_t>;
    fn open_memory(handle: hipIpcMemHandle_t) -> Result<*mut c_void>;
    fn close_memory(address: *mut c_void) -> Result;
    fn export_event(event: hipEvent_t) -> Result<hipIpcEventHandle_t>;
    fn open_event(handle: hipIpcEventHandle_t) -> Result<hipEvent_t>;
}

/// Texture and surface objects. The front remembers their descriptions, and builds texture
/// references on them.
pub(crate) trait Textures {
    /// The resource is an array, linear memory or pitched memory.
    fn create_texture(
        resource: &hipResourceDesc,
        sampling: &hipTextureDesc,
        view: Option<&hipResourceViewDesc>,
    ) -> Result<hipTextureObject_t>;
    fn destroy_texture(texture: hipTextureObject_t) -> Result;
    fn create_surface(array: hipArray_t) -> Result<hipSurfaceObject_t>;
    fn destroy_surface(surface: hipSurfaceObject_t) -> Result;
}
