//! Device attributes, read from the properties so that the two always agree.

use super::*;

pub(super) fn value(device: &hipDeviceProp_t, attribute: hipDeviceAttribute_t) -> Result<c_int> {
    let size = |bytes: usize| c_int::try_from(bytes).unwrap_or(c_int::MAX);
    Ok(match attribute {
        hipDeviceAttributeEccEnabled => device.ECCEnabled,
        hipDeviceAttributeAccessPolicyMaxWindowSize => device.accessPolicyMaxWindowSize,
        hipDeviceAttributeAsyncEngineCount => device.asyncEngineCount,
        hipDeviceAttributeCanMapHostMemory => device.canMapHostMemory,
        hipDeviceAttributeCanUseHostPointerForRegisteredMem => {
            device.canUseHostPointerForRegisteredMem
        }
        hipDeviceAttributeClockRate => device.clockRate,
        hipDeviceAttributeComputeMode => device.computeMode,
        hipDeviceAttributeComputePreemptionSupported => device.computePreemptionSupported,
        hipDeviceAttributeConcurrentKernels => device.concurrentKernels,
        hipDeviceAttributeConcurrentManagedAccess => device.concurrentManagedAccess,
        hipDeviceAttributeCooperativeLaunch => device.cooperativeLaunch,
        hipDeviceAttributeCooperativeMultiDeviceLaunch => device.cooperativeMultiDeviceLaunch,
        hipDeviceAttributeDeviceOverlap => device.deviceOverlap,
        hipDeviceAttributeDirectManagedMemAccessFromHost => device.directManagedMemAccessFromHost,
        hipDeviceAttributeGlobalL1CacheSupported => device.globalL1CacheSupported,
        hipDeviceAttributeHostNativeAtomicSupported => device.hostNativeAtomicSupported,
        hipDeviceAttributeIntegrated => device.integrated,
        hipDeviceAttributeIsMultiGpuBoard => device.isMultiGpuBoard,
        hipDeviceAttributeKernelExecTimeout => device.kernelExecTimeoutEnabled,
        hipDeviceAttributeL2CacheSize => device.l2CacheSize,
        hipDeviceAttributeLocalL1CacheSupported => device.localL1CacheSupported,
        hipDeviceAttributeComputeCapabilityMajor => device.major,
        hipDeviceAttributeComputeCapabilityMinor => device.minor,
        hipDeviceAttributeManagedMemory => device.managedMemory,
        hipDeviceAttributeMaxBlocksPerMultiProcessor => device.maxBlocksPerMultiProcessor,
        hipDeviceAttributeMaxBlockDimX => device.maxThreadsDim[0],
        hipDeviceAttributeMaxBlockDimY => device.maxThreadsDim[1],
        hipDeviceAttributeMaxBlockDimZ => device.maxThreadsDim[2],
        hipDeviceAttributeMaxGridDimX => device.maxGridSize[0],
        hipDeviceAttributeMaxGridDimY => device.maxGridSize[1],
        hipDeviceAttributeMaxGridDimZ => device.maxGridSize[2],
        hipDeviceAttributeMaxSurface1D => device.maxSurface1D,
        hipDeviceAttributeMaxSurface1DLayered => device.maxSurface1DLayered[0],
        hipDeviceAttributeMaxSurface2D => device.maxSurface2D[0],
        hipDeviceAttributeMaxSurface2DLayered => device.maxSurface2DLayered[0],
        hipDeviceAttributeMaxSurface3D => device.maxSurface3D[0],
        hipDeviceAttributeMaxSurfaceCubemap => device.maxSurfaceCubemap,
        hipDeviceAttributeMaxSurfaceCubemapLayered => device.maxSurfaceCubemapLayered[0],
        hipDeviceAttributeMaxTexture1DWidth => device.maxTexture1D,
        hipDeviceAttributeMaxTexture1DLayered => device.maxTexture1DLayered[0],
        hipDeviceAttributeMaxTexture1DLinear => device.maxTexture1DLinear,
        hipDeviceAttributeMaxTexture1DMipmap => device.maxTexture1DMipmap,
        hipDeviceAttributeMaxTexture2DWidth => device.maxTexture2D[0],
        hipDeviceAttributeMaxTexture2DHeight => device.maxTexture2D[1],
        hipDeviceAttributeMaxTexture2DGather => device.maxTexture2DGather[0],
        hipDeviceAttributeMaxTexture2DLayered => device.maxTexture2DLayered[0],
        hipDeviceAttributeMaxTexture2DLinear => device.maxTexture2DLinear[0],
        hipDeviceAttributeMaxTexture2DMipmap => device.maxTexture2DMipmap[0],
        hipDeviceAttributeMaxTexture3DWidth => device.maxTexture3D[0],
        hipDeviceAttributeMaxTexture3DHeight => device.maxTexture3D[1],
        hipDeviceAttributeMaxTexture3DDepth => device.maxTexture3D[2],
        hipDeviceAttributeMaxTexture3DAlt => device.maxTexture3DAlt[0],
        hipDeviceAttributeMaxTextureCubemap => device.maxTextureCubemap,
        hipDeviceAttributeMaxTextureCubemapLayered => device.maxTextureCubemapLayered[0],
        hipDeviceAttributeMaxThreadsDim => device.maxThreadsDim[0],
        hipDeviceAttributeMaxThreadsPerBlock => device.maxThreadsPerBlock,
        hipDeviceAttributeMaxThreadsPerMultiProcessor => device.maxThreadsPerMultiProcessor,
        hipDeviceAttributeMaxPitch => size(device.memPitch),
        hipDeviceAttributeMemoryBusWidth => device.memoryBusWidth,
        hipDeviceAttributeMemoryClockRate => device.memoryClockRate,
        hipDeviceAttributeMultiGpuBoardGroupID => device.multiGpuBoardGroupID,
        hipDeviceAttributeMultiprocessorCount => device.multiProcessorCount,
        hipDeviceAttributePhysicalMultiProcessorCount => device.multiProcessorCount,
        hipDeviceAttributePageableMemoryAccess => device.pageableMemoryAccess,
        hipDeviceAttributePageableMemoryAccessUsesHostPageTables => {
            device.pageableMemoryAccessUsesHostPageTables
        }
        hipDeviceAttributePciBusId => device.pciBusID,
        hipDeviceAttributePciDeviceId => device.pciDeviceID,
        hipDeviceAttributePciDomainId => device.pciDomainID,
        hipDeviceAttributePersistingL2CacheMaxSize => device.persistingL2CacheMaxSize,
        hipDeviceAttributeMaxRegistersPerBlock => device.regsPerBlock,
        hipDeviceAttributeMaxRegistersPerMultiprocessor => device.regsPerMultiprocessor,
        hipDeviceAttributeReservedSharedMemPerBlock => size(device.reservedSharedMemPerBlock),
        hipDeviceAttributeMaxSharedMemoryPerBlock => size(device.sharedMemPerBlock),
        hipDeviceAttributeSharedMemPerBlockOptin => size(device.sharedMemPerBlockOptin),
        hipDeviceAttributeSharedMemPerMultiprocessor => size(device.sharedMemPerMultiprocessor),
        hipDeviceAttributeMaxSharedMemoryPerMultiprocessor => {
            size(device.maxSharedMemoryPerMultiProcessor)
        }
        hipDeviceAttributeSingleToDoublePrecisionPerfRatio => {
            device.singleToDoublePrecisionPerfRatio
        }
        hipDeviceAttributeStreamPrioritiesSupported => device.streamPrioritiesSupported,
        hipDeviceAttributeSurfaceAlignment => size(device.surfaceAlignment),
        hipDeviceAttributeTccDriver => device.tccDriver,
        hipDeviceAttributeTextureAlignment => size(device.textureAlignment),
        hipDeviceAttributeTexturePitchAlignment => size(device.texturePitchAlignment),
        hipDeviceAttributeTotalConstantMemory => size(device.totalConstMem),
        hipDeviceAttributeTotalGlobalMem => size(device.totalGlobalMem),
        hipDeviceAttributeUnifiedAddressing => device.unifiedAddressing,
        hipDeviceAttributeWarpSize => device.warpSize,
        hipDeviceAttributeMemoryPoolsSupported => device.memoryPoolsSupported,
        hipDeviceAttributeHostRegisterSupported => device.hostRegisterSupported,
        hipDeviceAttributeClockInstructionRate => device.clockInstructionRate,
        hipDeviceAttributeCooperativeMultiDeviceUnmatchedFunc => {
            device.cooperativeMultiDeviceUnmatchedFunc
        }
        hipDeviceAttributeCooperativeMultiDeviceUnmatchedGridDim => {
            device.cooperativeMultiDeviceUnmatchedGridDim
        }
        hipDeviceAttributeCooperativeMultiDeviceUnmatchedBlockDim => {
            device.cooperativeMultiDeviceUnmatchedBlockDim
        }
        hipDeviceAttributeCooperativeMultiDeviceUnmatchedSharedMem => {
            device.cooperativeMultiDeviceUnmatchedSharedMem
        }
        hipDeviceAttributeIsLargeBar => device.isLargeBar,
        hipDeviceAttributeAsicRevision => device.asicRevision,
        hipDeviceAttributeMemoryPoolSupportedHandleTypes => {
            device.memoryPoolSupportedHandleTypes as c_int
        }
        hipDeviceAttributeCanUseStreamWaitValue => 1,
        hipDeviceAttributeImageSupport => supports("hipCreateTextureObject").into(),
        hipDeviceAttributeVirtualMemoryManagementSupported => supports("hipMemMap").into(),
        hipDeviceAttributeFineGrainSupport => device.hostNativeAtomicSupported,
        // In kHz: `wall_clock64` counts nanoseconds.
        hipDeviceAttributeWallClockRate => 1_000_000,
        _ => return Err(hipErrorInvalidValue),
    })
}
