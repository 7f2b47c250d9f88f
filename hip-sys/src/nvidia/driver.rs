//! The driver's functions, declared with HIP's types wherever those have CUDA's layout and values.
//!
//! Like a backend's methods they are not marked `unsafe`: this platform's modules pass them only
//! their own locals, and what HIP's caller vouched for.

use super::*;
use crate::memset_node::MemsetNode;
use libloading::Library;
use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::sync::OnceLock;

/// A `CUresult`.
type Status = c_uint;
type Address = *mut c_void;
type GraphNode = hipGraphNode_t;

/// Zero for a symbol that this driver lacks.
static ADDRESSES: OnceLock<Vec<usize>> = OnceLock::new();

thread_local! {
    /// The last status that says more than the HIP error which stood in for it.
    static UNTRANSLATED: Cell<Option<Status>> = const { Cell::new(None) };
}

/// HIP took its numbers from CUDA, but has fewer.
#[cold]
pub(super) fn translate(status: Status) -> hipError_t {
    let nearest = match status {
        // A toolkit's link-time stub.
        34 => hipErrorNoDevice,
        36 | 803 | 804 => hipErrorInsufficientDriver,
        221..=223 => hipErrorInvalidKernelFile,
        714..=718 => hipErrorLaunchFailure,
        // HIP uses these two for something else.
        911 | 912 => hipErrorUnknown,
        _ if hipError_t(status).texts().is_some() => hipError_t(status),
        _ => hipErrorUnknown,
    };
    UNTRANSLATED.set((nearest.0 != status).then_some(status));
    nearest
}

pub(super) fn take_detail() -> Option<String> {
    let status = UNTRANSLATED.take()?;
    let text = output(|text| cuGetErrorString(status, text)).ok()?;
    // SAFETY: on success the driver gives one of its static strings.
    Some(format!("{} (CUDA error {status})", unsafe { CStr::from_ptr(text) }.to_string_lossy()))
}

/// The library is never closed.
pub(super) fn resolve(library: Library) {
    let library = ManuallyDrop::new(library);
    ADDRESSES.get_or_init(|| {
        NAMES.iter().map(|name| library::symbol(&library, name) as usize).collect()
    });
}

/// Gives `call` the symbol's address.
#[inline(always)]
fn without_context(symbol: Symbol, call: &dyn Fn(*const c_void) -> Status) -> Result {
    match ADDRESSES.get().map_or(0, |addresses| addresses[symbol as usize]) {
        0 => Err(hipErrorNotSupported),
        address => match call(address as *const c_void) {
            0 => Ok(()),
            status => Err(translate(status)),
        },
    }
}

/// Compiled once, for all the calls that take too long for one more level to show.
#[inline(never)]
fn with_context(symbol: Symbol, call: &dyn Fn(*const c_void) -> Status) -> Result {
    with_context_inline(symbol, call)
}

#[inline(always)]
fn with_context_inline(symbol: Symbol, call: &dyn Fn(*const c_void) -> Status) -> Result {
    context::bind_once()?;
    match without_context(symbol, call) {
        // CUDA code has taken the thread's context away since, and the call did nothing.
        Err(hipErrorInvalidContext) => context::bind().and_then(|()| without_context(symbol, call)),
        result => result,
    }
}

/// Declares functions by their symbols' names, in groups that are called through `$around`.
macro_rules! driver {
    ($($around:ident { $($name:ident($($argument:ident: $type:ty),*);)* })*) => {
        /// An index into [`NAMES`] and [`ADDRESSES`].
        #[derive(Clone, Copy)]
        enum Symbol { $($($name,)*)* }

        const NAMES: &[&str] = &[$($(stringify!($name),)*)*];

        $($(
            #[inline]
            #[allow(clippy::too_many_arguments)]
            pub(super) fn $name($($argument: $type),*) -> Result {
                type Function = unsafe extern "C" fn($($type),*) -> Status;
                // SAFETY: a symbol's signature never changes, as CUDA adds a suffix instead. For
                // the arguments, see the module's comment.
                $around(Symbol::$name, &move |address| unsafe {
                    std::mem::transmute::<*const c_void, Function>(address)($($argument),*)
                })
            }
        )*)*

        // These compile only if cudarc has each symbol, with as many parameters of the same sizes.
        $($(
            #[cfg(test)]
            #[allow(integer_to_ptr_transmutes, clippy::all)]
            // SAFETY: it is never called.
            const _: fn($($type),*) = |$($argument),*| unsafe {
                cudarc::driver::sys::$name($(std::mem::transmute($argument)),*);
            };
        )*)*
    };
}

driver! {
    without_context {
        cuInit(flags: c_uint);
        cuDriverGetVersion(out: *mut c_int);
        cuGetErrorString(status: Status, out: *mut *const c_char);
        cuDeviceGetCount(out: *mut c_int);
        cuDeviceGetName(out: *mut c_char, capacity: c_int, device: c_int);
        cuDeviceGetUuid_v2(out: *mut hipUUID, device: c_int);
        cuDeviceTotalMem_v2(out: *mut usize, device: c_int);
        cuDeviceGetAttribute(out: *mut c_int, attribute: c_uint, device: c_int);
        cuDeviceGetP2PAttribute(out: *mut c_int, attribute: c_uint, from: c_int, to: c_int);
        cuDevicePrimaryCtxRetain(out: *mut CUcontext, device: c_int);
        cuDevicePrimaryCtxRelease_v2(device: c_int);
        cuDevicePrimaryCtxReset_v2(device: c_int);
        cuDevicePrimaryCtxSetFlags_v2(device: c_int, flags: c_uint);
        cuCtxGetCurrent(out: *mut CUcontext);
        cuCtxSetCurrent(context: CUcontext);
        cuCtxPushCurrent_v2(context: CUcontext);
        cuCtxPopCurrent_v2(out: *mut CUcontext);
        cuCtxGetDevice(out: *mut c_int);
    }

    with_context_inline {
        cuMemAllocAsync(out: *mut Address, size: usize, stream: hipStream_t);
        cuMemFreeAsync(address: Address, stream: hipStream_t);
        cuEventRecord(event: hipEvent_t, stream: hipStream_t);
        cuLaunchKernel(function: hipFunction_t, gx: c_uint, gy: c_uint, gz: c_uint, bx: c_uint, by: c_uint, bz: c_uint, shared_bytes: c_uint, stream: hipStream_t, pointers: *mut Address, extra: *mut Address);
    }
    with_context {
        cuCtxSynchronize();
        cuCtxGetLimit(out: *mut usize, limit: hipLimit_t);
        cuCtxSetLimit(limit: hipLimit_t, value: usize);
        cuCtxEnablePeerAccess(peer: CUcontext, flags: c_uint);
        cuCtxDisablePeerAccess(peer: CUcontext);
        cuCtxGetStreamPriorityRange(least: *mut c_int, greatest: *mut c_int);

        cuMemGetInfo_v2(free: *mut usize, total: *mut usize);
        cuMemAlloc_v2(out: *mut Address, size: usize);
        cuMemAllocManaged(out: *mut Address, size: usize, flags: c_uint);
        cuMemHostAlloc(out: *mut Address, size: usize, flags: c_uint);
        cuMemFree_v2(address: Address);
        cuMemFreeHost(address: Address);
        cuMemHostRegister_v2(address: Address, size: usize, flags: c_uint);
        cuMemHostUnregister(address: Address);
        cuMemHostGetDevicePointer_v2(out: *mut Address, host: Address, flags: c_uint);
        cuPointerGetAttributes(count: c_uint, which: *const hipPointer_attribute, out: *const Address, address: *const c_void);
        cuMemPrefetchAsync(address: *const c_void, size: usize, device: c_int, stream: hipStream_t);
        cuMemAdvise(address: *const c_void, size: usize, advice: hipMemoryAdvise, device: c_int);
        cuMemRangeGetAttribute(out: Address, capacity: usize, which: hipMemRangeAttribute, address: *const c_void, size: usize);
        cuMemRangeGetAttributes(out: *mut Address, capacities: *mut usize, which: *mut hipMemRangeAttribute, count: usize, address: *const c_void, size: usize);
        cuStreamAttachMemAsync(stream: hipStream_t, address: Address, size: usize, flags: c_uint);

        cuMemcpy(to: Address, from: *const c_void, size: usize);
        cuMemcpyAsync(to: Address, from: *const c_void, size: usize, stream: hipStream_t);
        cuMemcpy3D_v2(copy: *const Memcpy3D);
        cuMemcpy3DAsync_v2(copy: *const Memcpy3D, stream: hipStream_t);
        cuMemsetD8Async(to: Address, value: u8, count: usize, stream: hipStream_t);
        cuMemsetD16Async(to: Address, value: u16, count: usize, stream: hipStream_t);
        cuMemsetD32Async(to: Address, value: u32, count: usize, stream: hipStream_t);
        cuMemsetD2D8Async(to: Address, pitch: usize, value: u8, width: usize, height: usize, stream: hipStream_t);
        cuMemsetD2D16Async(to: Address, pitch: usize, value: u16, width: usize, height: usize, stream: hipStream_t);
        cuMemsetD2D32Async(to: Address, pitch: usize, value: u32, width: usize, height: usize, stream: hipStream_t);

        cuArray3DCreate_v2(out: *mut hipArray_t, shape: *const HIP_ARRAY3D_DESCRIPTOR);
        cuArray3DGetDescriptor_v2(out: *mut HIP_ARRAY3D_DESCRIPTOR, array: hipArray_t);
        cuArrayDestroy(array: hipArray_t);
        cuTexObjectCreate(out: *mut hipTextureObject_t, resource: *const HIP_RESOURCE_DESC, sampling: *const HIP_TEXTURE_DESC, view: *const HIP_RESOURCE_VIEW_DESC);
        cuTexObjectDestroy(texture: hipTextureObject_t);
        cuSurfObjectCreate(out: *mut hipSurfaceObject_t, resource: *const HIP_RESOURCE_DESC);
        cuSurfObjectDestroy(surface: hipSurfaceObject_t);

        cuMemAllocFromPoolAsync(out: *mut Address, size: usize, pool: hipMemPool_t, stream: hipStream_t);
        cuDeviceGetDefaultMemPool(out: *mut hipMemPool_t, device: c_int);
        cuDeviceGetMemPool(out: *mut hipMemPool_t, device: c_int);
        cuDeviceSetMemPool(device: c_int, pool: hipMemPool_t);
        cuMemPoolCreate(out: *mut hipMemPool_t, properties: *const hipMemPoolProps);
        cuMemPoolDestroy(pool: hipMemPool_t);
        cuMemPoolTrimTo(pool: hipMemPool_t, keep: usize);
        cuMemPoolGetAttribute(pool: hipMemPool_t, attribute: hipMemPoolAttr, out: *mut u64);
        cuMemPoolSetAttribute(pool: hipMemPool_t, attribute: hipMemPoolAttr, value: *const u64);
        cuMemPoolGetAccess(out: *mut hipMemAccessFlags, pool: hipMemPool_t, location: *const hipMemLocation);
        cuMemPoolSetAccess(pool: hipMemPool_t, list: *const hipMemAccessDesc, count: usize);
        cuMemPoolExportToShareableHandle(out: *mut c_int, pool: hipMemPool_t, kind: hipMemAllocationHandleType, flags: u64);
        cuMemPoolImportFromShareableHandle(out: *mut hipMemPool_t, descriptor: usize, kind: hipMemAllocationHandleType, flags: u64);
        cuMemPoolExportPointer(out: *mut hipMemPoolPtrExportData, address: Address);
        cuMemPoolImportPointer(out: *mut Address, pool: hipMemPool_t, data: *const hipMemPoolPtrExportData);
        cuIpcGetMemHandle(out: *mut hipIpcMemHandle_t, address: Address);
        cuIpcOpenMemHandle_v2(out: *mut Address, handle: hipIpcMemHandle_t, flags: c_uint);
        cuIpcCloseMemHandle(address: Address);
        cuIpcGetEventHandle(out: *mut hipIpcEventHandle_t, event: hipEvent_t);
        cuIpcOpenEventHandle(out: *mut hipEvent_t, handle: hipIpcEventHandle_t);

        cuStreamCreateWithPriority(out: *mut hipStream_t, flags: c_uint, priority: c_int);
        cuStreamDestroy_v2(stream: hipStream_t);
        cuStreamGetFlags(stream: hipStream_t, out: *mut c_uint);
        cuStreamGetPriority(stream: hipStream_t, out: *mut c_int);
        cuStreamGetCtx(stream: hipStream_t, out: *mut CUcontext);
        cuStreamSynchronize(stream: hipStream_t);
        cuStreamQuery(stream: hipStream_t);
        cuStreamWaitEvent(stream: hipStream_t, event: hipEvent_t, flags: c_uint);
        cuStreamWaitValue32_v2(stream: hipStream_t, at: *mut u32, value: u32, condition: c_uint);
        cuStreamWaitValue64_v2(stream: hipStream_t, at: *mut u64, value: u64, condition: c_uint);
        cuStreamWriteValue32_v2(stream: hipStream_t, at: *mut u32, value: u32, flags: c_uint);
        cuStreamWriteValue64_v2(stream: hipStream_t, at: *mut u64, value: u64, flags: c_uint);
        cuLaunchHostFunc(stream: hipStream_t, function: hipHostFn_t, data: Address);
        cuEventCreate(out: *mut hipEvent_t, flags: c_uint);
        cuEventDestroy_v2(event: hipEvent_t);
        cuEventSynchronize(event: hipEvent_t);
        cuEventQuery(event: hipEvent_t);
        cuEventElapsedTime(out: *mut f32, start: hipEvent_t, stop: hipEvent_t);

        cuDeviceGetDevResource(device: c_int, out: *mut Multiprocessors, kind: c_uint);
        cuDevSmResourceSplitByCount(out: *mut Multiprocessors, count: *mut c_uint, all: *const Multiprocessors, rest: *mut Multiprocessors, flags: c_uint, least: c_uint);
        cuDevResourceGenerateDesc(out: *mut CUdevResourceDesc, groups: *const Multiprocessors, count: c_uint);
        cuGreenCtxCreate(out: *mut CUgreenCtx, resources: CUdevResourceDesc, device: c_int, flags: c_uint);
        cuGreenCtxDestroy(context: CUgreenCtx);
        cuGreenCtxStreamCreate(out: *mut hipStream_t, context: CUgreenCtx, flags: c_uint, priority: c_int);
        cuStreamGetGreenCtx(stream: hipStream_t, out: *mut CUgreenCtx);

        cuModuleLoadData(out: *mut hipModule_t, image: *const c_void);
        cuModuleUnload(module: hipModule_t);
        cuModuleGetFunction(out: *mut hipFunction_t, module: hipModule_t, name: *const c_char);
        cuModuleGetGlobal_v2(address: *mut Address, size: *mut usize, module: hipModule_t, name: *const c_char);
        cuFuncGetAttribute(out: *mut c_int, attribute: hipFunction_attribute, function: hipFunction_t);
        cuFuncSetAttribute(function: hipFunction_t, attribute: hipFuncAttribute, value: c_int);
        cuOccupancyMaxActiveBlocksPerMultiprocessor(out: *mut c_int, function: hipFunction_t, threads: c_int, shared_bytes: usize);
        cuLaunchCooperativeKernel(function: hipFunction_t, gx: c_uint, gy: c_uint, gz: c_uint, bx: c_uint, by: c_uint, bz: c_uint, shared_bytes: c_uint, stream: hipStream_t, pointers: *mut Address);

        cuStreamBeginCapture_v2(stream: hipStream_t, mode: hipStreamCaptureMode);
        cuStreamEndCapture(stream: hipStream_t, out: *mut hipGraph_t);
        cuStreamGetCaptureInfo_v2(stream: hipStream_t, status: *mut hipStreamCaptureStatus, number: *mut u64, graph: *mut hipGraph_t, last: *mut *const GraphNode, count: *mut usize);
        cuThreadExchangeStreamCaptureMode(mode: *mut hipStreamCaptureMode);
        cuGraphCreate(out: *mut hipGraph_t, flags: c_uint);
        cuGraphClone(out: *mut hipGraph_t, graph: hipGraph_t);
        cuGraphDestroy(graph: hipGraph_t);
        cuGraphDestroyNode(node: GraphNode);
        cuGraphAddDependencies(graph: hipGraph_t, from: *const GraphNode, to: *const GraphNode, count: usize);
        cuGraphRemoveDependencies(graph: hipGraph_t, from: *const GraphNode, to: *const GraphNode, count: usize);
        cuGraphGetNodes(graph: hipGraph_t, out: *mut GraphNode, count: *mut usize);
        cuGraphNodeGetDependencies(node: GraphNode, out: *mut GraphNode, count: *mut usize);
        cuGraphNodeGetDependentNodes(node: GraphNode, out: *mut GraphNode, count: *mut usize);
        cuGraphNodeGetType(node: GraphNode, out: *mut c_uint);
        cuGraphInstantiateWithFlags(out: *mut hipGraphExec_t, graph: hipGraph_t, flags: u64);
        cuGraphLaunch(executable: hipGraphExec_t, stream: hipStream_t);
        cuGraphExecUpdate_v2(executable: hipGraphExec_t, graph: hipGraph_t, out: *mut UpdateVerdict);
        cuGraphExecDestroy(executable: hipGraphExec_t);
        cuGraphAddEmptyNode(out: *mut GraphNode, graph: hipGraph_t, after: *const GraphNode, count: usize);
        cuGraphAddKernelNode_v2(out: *mut GraphNode, graph: hipGraph_t, after: *const GraphNode, count: usize, work: *const KernelNode);
        cuGraphAddMemcpyNode(out: *mut GraphNode, graph: hipGraph_t, after: *const GraphNode, count: usize, work: *const Memcpy3D, context: CUcontext);
        cuGraphAddMemsetNode(out: *mut GraphNode, graph: hipGraph_t, after: *const GraphNode, count: usize, work: *const MemsetNode, context: CUcontext);
        cuGraphAddHostNode(out: *mut GraphNode, graph: hipGraph_t, after: *const GraphNode, count: usize, work: *const hipHostNodeParams);
        cuGraphAddChildGraphNode(out: *mut GraphNode, graph: hipGraph_t, after: *const GraphNode, count: usize, child: hipGraph_t);
        cuGraphAddEventRecordNode(out: *mut GraphNode, graph: hipGraph_t, after: *const GraphNode, count: usize, event: hipEvent_t);
        cuGraphAddEventWaitNode(out: *mut GraphNode, graph: hipGraph_t, after: *const GraphNode, count: usize, event: hipEvent_t);
        cuGraphKernelNodeSetParams_v2(node: GraphNode, work: *const KernelNode);
        cuGraphMemcpyNodeSetParams(node: GraphNode, work: *const Memcpy3D);
        cuGraphMemsetNodeSetParams(node: GraphNode, work: *const MemsetNode);
        cuGraphHostNodeSetParams(node: GraphNode, work: *const hipHostNodeParams);
        cuGraphEventRecordNodeSetEvent(node: GraphNode, event: hipEvent_t);
        cuGraphEventWaitNodeSetEvent(node: GraphNode, event: hipEvent_t);
        cuGraphExecKernelNodeSetParams_v2(executable: hipGraphExec_t, node: GraphNode, work: *const KernelNode);
        cuGraphExecMemcpyNodeSetParams(executable: hipGraphExec_t, node: GraphNode, work: *const Memcpy3D, context: CUcontext);
        cuGraphExecMemsetNodeSetParams(executable: hipGraphExec_t, node: GraphNode, work: *const MemsetNode, context: CUcontext);
        cuGraphExecHostNodeSetParams(executable: hipGraphExec_t, node: GraphNode, work: *const hipHostNodeParams);
        cuGraphExecChildGraphNodeSetParams(executable: hipGraphExec_t, node: GraphNode, child: hipGraph_t);
        cuGraphExecEventRecordNodeSetEvent(executable: hipGraphExec_t, node: GraphNode, event: hipEvent_t);
        cuGraphExecEventWaitNodeSetEvent(executable: hipGraphExec_t, node: GraphNode, event: hipEvent_t);
        cuGraphKernelNodeGetParams_v2(node: GraphNode, out: *mut KernelNode);
        cuGraphMemsetNodeGetParams(node: GraphNode, out: *mut MemsetNode);
        cuGraphHostNodeGetParams(node: GraphNode, out: *mut hipHostNodeParams);
        cuGraphChildGraphNodeGetGraph(node: GraphNode, out: *mut hipGraph_t);
        cuGraphEventRecordNodeGetEvent(node: GraphNode, out: *mut hipEvent_t);
        cuGraphEventWaitNodeGetEvent(node: GraphNode, out: *mut hipEvent_t);
        cuStreamUpdateCaptureDependencies(stream: hipStream_t, nodes: *mut GraphNode, count: usize, flags: c_uint);
        cuGraphUpload(executable: hipGraphExec_t, stream: hipStream_t);
        cuGraphDebugDotPrint(graph: hipGraph_t, path: *const c_char, flags: c_uint);
        cuGraphNodeFindInClone(out: *mut GraphNode, original: GraphNode, clone: hipGraph_t);
        cuGraphNodeSetEnabled(executable: hipGraphExec_t, node: GraphNode, enabled: c_uint);
        cuGraphNodeGetEnabled(executable: hipGraphExec_t, node: GraphNode, out: *mut c_uint);

        cuGraphAddMemAllocNode(out: *mut GraphNode, graph: hipGraph_t, after: *const GraphNode, count: usize, work: *mut hipMemAllocNodeParams);
        cuGraphAddMemFreeNode(out: *mut GraphNode, graph: hipGraph_t, after: *const GraphNode, count: usize, address: Address);
        cuGraphMemAllocNodeGetParams(node: GraphNode, out: *mut hipMemAllocNodeParams);
        cuGraphMemFreeNodeGetParams(node: GraphNode, out: Address);
        cuDeviceGetGraphMemAttribute(device: c_int, attribute: hipGraphMemAttributeType, out: Address);
        cuDeviceSetGraphMemAttribute(device: c_int, attribute: hipGraphMemAttributeType, value: Address);
        cuDeviceGraphMemTrim(device: c_int);
        cuUserObjectCreate(out: *mut hipUserObject_t, data: Address, destroy: hipHostFn_t, references: c_uint, flags: c_uint);
        cuUserObjectRetain(object: hipUserObject_t, count: c_uint);
        cuUserObjectRelease(object: hipUserObject_t, count: c_uint);
        cuGraphRetainUserObject(graph: hipGraph_t, object: hipUserObject_t, count: c_uint, flags: c_uint);
        cuGraphReleaseUserObject(graph: hipGraph_t, object: hipUserObject_t, count: c_uint);
    }
}
