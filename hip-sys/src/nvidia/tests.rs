//! What we pass to the driver, against the bindings that cudarc generated from `cuda.h`. Signatures
//! and device attributes are compared where they are declared.

use super::*;
use crate::memset_node::MemsetNode;
use cudarc::driver::sys as cu;
use std::mem::offset_of;

macro_rules! same_layout {
    ($($ours:ty = $theirs:ident { $($($our:ident).+ $(= $($their:ident).+)?),* })*) => {$(
        assert_eq!(size_of::<$ours>(), size_of::<cu::$theirs>(), stringify!($ours));
        assert!(align_of::<$ours>() >= align_of::<cu::$theirs>(), stringify!($ours));
        $(same_layout!(@field $ours, $theirs, $($our).+ $(= $($their).+)?);)*
    )*};
    (@field $ours:ty, $theirs:ident, $($our:ident).+) => {
        same_layout!(@field $ours, $theirs, $($our).+ = $($our).+)
    };
    (@field $ours:ty, $theirs:ident, $($our:ident).+ = $($their:ident).+) => {
        assert_eq!(offset_of!($ours, $($our).+), offset_of!(cu::$theirs, $($their).+), stringify!($($our).+))
    };
}

macro_rules! same_value {
    ($($kind:ident { $($ours:expr => $theirs:ident),* $(,)? })*) => {$($(
        assert_eq!($ours, cu::$kind::$theirs as c_uint, stringify!($theirs));
    )*)*};
}

#[test]
fn layouts_are_the_drivers() {
    same_layout! {
        Memcpy3D = CUDA_MEMCPY3D {
            from.origin = srcXInBytes, from.level = srcLOD, from.memory_type = srcMemoryType,
            from.device = srcDevice, from.array = srcArray, from.pitch = srcPitch,
            from.rows = srcHeight, to.origin = dstXInBytes, to.rows = dstHeight,
            extent = WidthInBytes
        }
        KernelNode = CUDA_KERNEL_NODE_PARAMS {
            function = func, grid = gridDimX, block = blockDimX, shared_bytes = sharedMemBytes,
            pointers = kernelParams, extra, kernel = kern, context = ctx
        }
        MemsetNode = CUDA_MEMSET_NODE_PARAMS { dst, pitch, value, elementSize, width, height }
        hipHostNodeParams = CUDA_HOST_NODE_PARAMS { fn_, userData }
        UpdateVerdict = CUgraphExecUpdateResultInfo { result, nodes = errorNode }
        Multiprocessors = CUdevResource { kind = type_, count = __bindgen_anon_1.sm.smCount }
        HIP_ARRAY3D_DESCRIPTOR = CUDA_ARRAY3D_DESCRIPTOR {
            Width, Height, Depth, Format, NumChannels, Flags
        }
        HIP_RESOURCE_DESC = CUDA_RESOURCE_DESC {
            resType, flags, res.array.hArray, res.linear.devPtr, res.linear.format,
            res.linear.numChannels, res.linear.sizeInBytes, res.pitch2D.devPtr, res.pitch2D.format,
            res.pitch2D.numChannels, res.pitch2D.width, res.pitch2D.height, res.pitch2D.pitchInBytes
        }
        HIP_TEXTURE_DESC = CUDA_TEXTURE_DESC {
            addressMode, filterMode, flags, maxAnisotropy, borderColor
        }
        HIP_RESOURCE_VIEW_DESC = CUDA_RESOURCE_VIEW_DESC {
            format, width, height, depth, firstLayer, lastLayer
        }
        hipMemPoolProps = CUmemPoolProps { allocType, handleTypes, location.type_, location.id, maxSize }
        hipMemAllocNodeParams = CUDA_MEM_ALLOC_NODE_PARAMS {
            poolProps, accessDescs, accessDescCount, bytesize, dptr
        }
        hipMemAccessDesc = CUmemAccessDesc { location, flags }
        hipMemPoolPtrExportData = CUmemPoolPtrExportData {}
        hipIpcMemHandle_t = CUipcMemHandle {}
        hipIpcEventHandle_t = CUipcEventHandle {}
        hipUUID = CUuuid {}
    }
}

#[test]
fn constants_are_the_drivers() {
    same_value! {
        CUmemorytype {
            CU_MEMORYTYPE_HOST => CU_MEMORYTYPE_HOST,
            CU_MEMORYTYPE_ARRAY => CU_MEMORYTYPE_ARRAY,
            CU_MEMORYTYPE_UNIFIED => CU_MEMORYTYPE_UNIFIED,
        }
        CUdevResourceType { CU_DEV_RESOURCE_TYPE_SM => CU_DEV_RESOURCE_TYPE_SM }
        CUgreenCtxCreate_flags { CU_GREEN_CTX_DEFAULT_STREAM => CU_GREEN_CTX_DEFAULT_STREAM }
        CUstream_flags { hipStreamNonBlocking => CU_STREAM_NON_BLOCKING }
        CUevent_flags {
            hipEventBlockingSync => CU_EVENT_BLOCKING_SYNC,
            hipEventDisableTiming => CU_EVENT_DISABLE_TIMING,
            hipEventInterprocess => CU_EVENT_INTERPROCESS,
        }
        CUctx_flags {
            hipDeviceScheduleSpin => CU_CTX_SCHED_SPIN,
            hipDeviceScheduleYield => CU_CTX_SCHED_YIELD,
            hipDeviceScheduleBlockingSync => CU_CTX_SCHED_BLOCKING_SYNC,
        }
        CUlimit {
            hipLimitStackSize.0 => CU_LIMIT_STACK_SIZE,
            hipLimitPrintfFifoSize.0 => CU_LIMIT_PRINTF_FIFO_SIZE,
            hipLimitMallocHeapSize.0 => CU_LIMIT_MALLOC_HEAP_SIZE,
        }
        CUdevice_P2PAttribute {
            hipDevP2PAttrPerformanceRank.0 + 1 => CU_DEVICE_P2P_ATTRIBUTE_PERFORMANCE_RANK,
            hipDevP2PAttrAccessSupported.0 + 1 => CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED,
            hipDevP2PAttrNativeAtomicSupported.0 + 1 => CU_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED,
        }
        CUmemAttach_flags {
            hipMemAttachGlobal => CU_MEM_ATTACH_GLOBAL,
            hipMemAttachHost => CU_MEM_ATTACH_HOST,
            hipMemAttachSingle => CU_MEM_ATTACH_SINGLE,
        }
        CUmem_advise {
            hipMemAdviseSetReadMostly.0 => CU_MEM_ADVISE_SET_READ_MOSTLY,
            hipMemAdviseSetPreferredLocation.0 => CU_MEM_ADVISE_SET_PREFERRED_LOCATION,
            hipMemAdviseUnsetAccessedBy.0 => CU_MEM_ADVISE_UNSET_ACCESSED_BY,
        }
        CUmem_range_attribute {
            hipMemRangeAttributeReadMostly.0 => CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY,
            hipMemRangeAttributeLastPrefetchLocation.0 => CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION,
        }
        CUpointer_attribute {
            HIP_POINTER_ATTRIBUTE_MEMORY_TYPE.0 => CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
            HIP_POINTER_ATTRIBUTE_IS_MANAGED.0 => CU_POINTER_ATTRIBUTE_IS_MANAGED,
            HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL.0 => CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
            HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR.0 => CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
            HIP_POINTER_ATTRIBUTE_RANGE_SIZE.0 => CU_POINTER_ATTRIBUTE_RANGE_SIZE,
        }
        CUarray_format {
            HIP_AD_FORMAT_UNSIGNED_INT8.0 => CU_AD_FORMAT_UNSIGNED_INT8,
            HIP_AD_FORMAT_UNSIGNED_INT32.0 => CU_AD_FORMAT_UNSIGNED_INT32,
            HIP_AD_FORMAT_SIGNED_INT8.0 => CU_AD_FORMAT_SIGNED_INT8,
            HIP_AD_FORMAT_SIGNED_INT32.0 => CU_AD_FORMAT_SIGNED_INT32,
            HIP_AD_FORMAT_HALF.0 => CU_AD_FORMAT_HALF,
            HIP_AD_FORMAT_FLOAT.0 => CU_AD_FORMAT_FLOAT,
        }
        CUresourcetype {
            HIP_RESOURCE_TYPE_ARRAY.0 => CU_RESOURCE_TYPE_ARRAY,
            HIP_RESOURCE_TYPE_LINEAR.0 => CU_RESOURCE_TYPE_LINEAR,
            HIP_RESOURCE_TYPE_PITCH2D.0 => CU_RESOURCE_TYPE_PITCH2D,
        }
        CUaddress_mode {
            hipAddressModeClamp.0 => CU_TR_ADDRESS_MODE_CLAMP,
            hipAddressModeBorder.0 => CU_TR_ADDRESS_MODE_BORDER,
        }
        CUfilter_mode { hipFilterModeLinear.0 => CU_TR_FILTER_MODE_LINEAR }
        CUresourceViewFormat { hipResViewFormatFloat4.0 => CU_RES_VIEW_FORMAT_FLOAT_4X32 }
        CUmemPool_attribute {
            hipMemPoolReuseFollowEventDependencies.0 => CU_MEMPOOL_ATTR_REUSE_FOLLOW_EVENT_DEPENDENCIES,
            hipMemPoolAttrReleaseThreshold.0 => CU_MEMPOOL_ATTR_RELEASE_THRESHOLD,
            hipMemPoolAttrUsedMemHigh.0 => CU_MEMPOOL_ATTR_USED_MEM_HIGH,
        }
        CUmemAllocationType { hipMemAllocationTypePinned.0 => CU_MEM_ALLOCATION_TYPE_PINNED }
        CUmemLocationType { hipMemLocationTypeDevice.0 => CU_MEM_LOCATION_TYPE_DEVICE }
        CUmemAccess_flags { hipMemAccessFlagsProtReadWrite.0 => CU_MEM_ACCESS_FLAGS_PROT_READWRITE }
        CUipcMem_flags { hipIpcMemLazyEnablePeerAccess => CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS }
        CUstreamWaitValue_flags {
            hipStreamWaitValueGte => CU_STREAM_WAIT_VALUE_GEQ,
            hipStreamWaitValueEq => CU_STREAM_WAIT_VALUE_EQ,
            hipStreamWaitValueAnd => CU_STREAM_WAIT_VALUE_AND,
            hipStreamWaitValueNor => CU_STREAM_WAIT_VALUE_NOR,
        }
        CUfunction_attribute {
            HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES.0 => CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
            HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES.0 => CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES,
            HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES.0 => CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES,
            HIP_FUNC_ATTRIBUTE_NUM_REGS.0 => CU_FUNC_ATTRIBUTE_NUM_REGS,
            HIP_FUNC_ATTRIBUTE_PTX_VERSION.0 => CU_FUNC_ATTRIBUTE_PTX_VERSION,
            HIP_FUNC_ATTRIBUTE_BINARY_VERSION.0 => CU_FUNC_ATTRIBUTE_BINARY_VERSION,
            HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA.0 => CU_FUNC_ATTRIBUTE_CACHE_MODE_CA,
            hipFuncAttributeMaxDynamicSharedMemorySize.0 => CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
            hipFuncAttributePreferredSharedMemoryCarveout.0 => CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT,
        }
        CUstreamCaptureMode { hipStreamCaptureModeRelaxed.0 => CU_STREAM_CAPTURE_MODE_RELAXED }
        CUstreamCaptureStatus {
            hipStreamCaptureStatusInvalidated.0 => CU_STREAM_CAPTURE_STATUS_INVALIDATED,
        }
        CUgraphNodeType {
            hipGraphNodeTypeEmpty.0 => CU_GRAPH_NODE_TYPE_EMPTY,
            hipGraphNodeTypeMemFree.0 => CU_GRAPH_NODE_TYPE_MEM_FREE,
            CU_GRAPH_NODE_TYPE_BATCH_MEM_OP => CU_GRAPH_NODE_TYPE_BATCH_MEM_OP,
        }
        CUgraphMem_attribute {
            hipGraphMemAttrUsedMemHigh.0 => CU_GRAPH_MEM_ATTR_USED_MEM_HIGH,
            hipGraphMemAttrReservedMemCurrent.0 => CU_GRAPH_MEM_ATTR_RESERVED_MEM_CURRENT,
        }
        CUstreamUpdateCaptureDependencies_flags {
            hipStreamSetCaptureDependencies.0 => CU_STREAM_SET_CAPTURE_DEPENDENCIES,
        }
        CUgraphExecUpdateResult {
            hipGraphExecUpdateErrorTopologyChanged.0 => CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED,
            hipGraphExecUpdateErrorNotSupported.0 => CU_GRAPH_EXEC_UPDATE_ERROR_NOT_SUPPORTED,
        }
    }
    assert_eq!(
        hipMemHandleTypePosixFileDescriptor.0,
        cu::CUmemAllocationHandleType::CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR.0
    );
    assert_eq!(
        hipGraphInstantiateFlagAutoFreeOnLaunch.0,
        cu::CUgraphInstantiate_flags::CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH.0
    );
    assert_eq!(
        hipGraphInstantiateFlagUseNodePriority.0,
        cu::CUgraphInstantiate_flags::CUDA_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY.0
    );
    assert_eq!(
        [hipHostMallocPortable, hipHostMallocMapped, hipHostMallocWriteCombined],
        [
            cu::CU_MEMHOSTALLOC_PORTABLE,
            cu::CU_MEMHOSTALLOC_DEVICEMAP,
            cu::CU_MEMHOSTALLOC_WRITECOMBINED
        ]
    );
    assert_eq!(
        [hipHostRegisterPortable, hipHostRegisterMapped],
        [cu::CU_MEMHOSTREGISTER_PORTABLE, cu::CU_MEMHOSTREGISTER_DEVICEMAP]
    );
    assert_eq!(
        [hipArrayLayered, hipArraySurfaceLoadStore, hipArrayCubemap, hipArrayTextureGather],
        [
            cu::CUDA_ARRAY3D_LAYERED,
            cu::CUDA_ARRAY3D_SURFACE_LDST,
            cu::CUDA_ARRAY3D_CUBEMAP,
            cu::CUDA_ARRAY3D_TEXTURE_GATHER
        ]
    );
    assert_eq!(
        [HIP_TRSF_READ_AS_INTEGER, HIP_TRSF_NORMALIZED_COORDINATES, HIP_TRSF_SRGB],
        [cu::CU_TRSF_READ_AS_INTEGER, cu::CU_TRSF_NORMALIZED_COORDINATES, cu::CU_TRSF_SRGB]
    );
}

#[test]
fn statuses_keep_their_meaning() {
    use cu::CUresult::*;
    for (theirs, ours) in [
        (CUDA_ERROR_INVALID_VALUE, hipErrorInvalidValue),
        (CUDA_ERROR_OUT_OF_MEMORY, hipErrorOutOfMemory),
        (CUDA_ERROR_STUB_LIBRARY, hipErrorNoDevice),
        (CUDA_ERROR_NO_BINARY_FOR_GPU, hipErrorNoBinaryForGpu),
        (CUDA_ERROR_UNSUPPORTED_PTX_VERSION, hipErrorInvalidKernelFile),
        (CUDA_ERROR_NOT_READY, hipErrorNotReady),
        (CUDA_ERROR_MISALIGNED_ADDRESS, hipErrorLaunchFailure),
        (CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, hipErrorInsufficientDriver),
        (CUDA_ERROR_STREAM_CAPTURE_UNJOINED, hipErrorStreamCaptureUnjoined),
        (CUDA_ERROR_INVALID_CLUSTER_SIZE, hipErrorUnknown),
    ] {
        assert_eq!(translate(theirs as c_uint), ours, "{theirs:?}");
    }
}
