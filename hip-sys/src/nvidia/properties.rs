//! A device's properties, from the driver's attributes.

use super::*;

pub(super) fn read(device: c_int) -> Result<hipDeviceProp_t> {
    let mut it = hipDeviceProp_t::default();
    cuDeviceGetName(it.name.as_mut_ptr(), it.name.len() as c_int, device)?;
    cuDeviceGetUuid_v2(&mut it.uuid, device)?;
    cuDeviceTotalMem_v2(&mut it.totalGlobalMem, device)?;
    read_attributes(&mut it, device)?;

    let architecture = format!("sm_{}{}", it.major, it.minor);
    it.gcnArchName.iter_mut().zip(architecture.bytes()).for_each(|(to, byte)| *to = byte as c_char);
    it.clockInstructionRate = it.clockRate;
    it.maxSharedMemoryPerMultiProcessor = it.sharedMemPerMultiprocessor;
    it.memoryPoolSupportedHandleTypes &= hipMemHandleTypePosixFileDescriptor.0;
    // Every device that CUDA 12 supports has all 17 features.
    it.arch._bitfield_1.set(0, 17, u64::MAX);
    Ok(it)
}

fn read_all<const N: usize>(attributes: [c_uint; N], device: c_int) -> Result<[c_int; N]> {
    let mut values = [0; N];
    for (value, attribute) in values.iter_mut().zip(attributes) {
        cuDeviceGetAttribute(value, attribute, device)?;
    }
    Ok(values)
}

/// Each field, with its attribute's name and number. A test build checks them against cudarc's.
macro_rules! attributes {
    ($($field:ident $([$index:literal])? = $name:ident($number:literal),)*) => {
        fn read_attributes(it: &mut hipDeviceProp_t, device: c_int) -> Result {
            let [$($name),*] = read_all([$($number),*], device)?;
            $(it.$field$([$index])? = $name as _;)*
            Ok(())
        }

        #[cfg(test)]
        const _: () = {
            $(assert!(cudarc::driver::sys::CUdevice_attribute::$name as c_uint == $number);)*
        };
    };
}

attributes! {
    sharedMemPerBlock = CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK(8),
    regsPerBlock = CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK(12),
    warpSize = CU_DEVICE_ATTRIBUTE_WARP_SIZE(10),
    memPitch = CU_DEVICE_ATTRIBUTE_MAX_PITCH(11),
    maxThreadsPerBlock = CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK(1),
    maxThreadsDim[0] = CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X(2),
    maxThreadsDim[1] = CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y(3),
    maxThreadsDim[2] = CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z(4),
    maxGridSize[0] = CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X(5),
    maxGridSize[1] = CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y(6),
    maxGridSize[2] = CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z(7),
    clockRate = CU_DEVICE_ATTRIBUTE_CLOCK_RATE(13),
    totalConstMem = CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY(9),
    major = CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR(75),
    minor = CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR(76),
    textureAlignment = CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT(14),
    texturePitchAlignment = CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT(51),
    deviceOverlap = CU_DEVICE_ATTRIBUTE_GPU_OVERLAP(15),
    multiProcessorCount = CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT(16),
    kernelExecTimeoutEnabled = CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT(17),
    integrated = CU_DEVICE_ATTRIBUTE_INTEGRATED(18),
    canMapHostMemory = CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY(19),
    computeMode = CU_DEVICE_ATTRIBUTE_COMPUTE_MODE(20),
    maxTexture1D = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH(21),
    maxTexture1DMipmap = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH(77),
    maxTexture1DLinear = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH(69),
    maxTexture2D[0] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH(22),
    maxTexture2D[1] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT(23),
    maxTexture2DMipmap[0] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH(73),
    maxTexture2DMipmap[1] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT(74),
    maxTexture2DLinear[0] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH(70),
    maxTexture2DLinear[1] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_HEIGHT(71),
    maxTexture2DLinear[2] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH(72),
    maxTexture2DGather[0] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_WIDTH(45),
    maxTexture2DGather[1] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_HEIGHT(46),
    maxTexture3D[0] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH(24),
    maxTexture3D[1] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT(25),
    maxTexture3D[2] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH(26),
    maxTexture3DAlt[0] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE(47),
    maxTexture3DAlt[1] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE(48),
    maxTexture3DAlt[2] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE(49),
    maxTextureCubemap = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_WIDTH(52),
    maxTexture1DLayered[0] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH(42),
    maxTexture1DLayered[1] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_LAYERS(43),
    maxTexture2DLayered[0] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH(27),
    maxTexture2DLayered[1] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_HEIGHT(28),
    maxTexture2DLayered[2] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS(29),
    maxTextureCubemapLayered[0] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH(53),
    maxTextureCubemapLayered[1] = CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS(54),
    maxSurface1D = CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH(55),
    maxSurface2D[0] = CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH(56),
    maxSurface2D[1] = CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT(57),
    maxSurface3D[0] = CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH(58),
    maxSurface3D[1] = CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_HEIGHT(59),
    maxSurface3D[2] = CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH(60),
    maxSurface1DLayered[0] = CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_WIDTH(61),
    maxSurface1DLayered[1] = CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_LAYERS(62),
    maxSurface2DLayered[0] = CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_WIDTH(63),
    maxSurface2DLayered[1] = CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_HEIGHT(64),
    maxSurface2DLayered[2] = CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_LAYERS(65),
    maxSurfaceCubemap = CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_WIDTH(66),
    maxSurfaceCubemapLayered[0] = CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH(67),
    maxSurfaceCubemapLayered[1] = CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS(68),
    surfaceAlignment = CU_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT(30),
    concurrentKernels = CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS(31),
    ECCEnabled = CU_DEVICE_ATTRIBUTE_ECC_ENABLED(32),
    pciBusID = CU_DEVICE_ATTRIBUTE_PCI_BUS_ID(33),
    pciDeviceID = CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID(34),
    pciDomainID = CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID(50),
    tccDriver = CU_DEVICE_ATTRIBUTE_TCC_DRIVER(35),
    asyncEngineCount = CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT(40),
    unifiedAddressing = CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING(41),
    memoryClockRate = CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE(36),
    memoryBusWidth = CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH(37),
    l2CacheSize = CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE(38),
    persistingL2CacheMaxSize = CU_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE(108),
    maxThreadsPerMultiProcessor = CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR(39),
    streamPrioritiesSupported = CU_DEVICE_ATTRIBUTE_STREAM_PRIORITIES_SUPPORTED(78),
    globalL1CacheSupported = CU_DEVICE_ATTRIBUTE_GLOBAL_L1_CACHE_SUPPORTED(79),
    localL1CacheSupported = CU_DEVICE_ATTRIBUTE_LOCAL_L1_CACHE_SUPPORTED(80),
    sharedMemPerMultiprocessor = CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR(81),
    regsPerMultiprocessor = CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR(82),
    managedMemory = CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY(83),
    isMultiGpuBoard = CU_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD(84),
    multiGpuBoardGroupID = CU_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD_GROUP_ID(85),
    hostNativeAtomicSupported = CU_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED(86),
    singleToDoublePrecisionPerfRatio = CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO(87),
    pageableMemoryAccess = CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS(88),
    concurrentManagedAccess = CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS(89),
    computePreemptionSupported = CU_DEVICE_ATTRIBUTE_COMPUTE_PREEMPTION_SUPPORTED(90),
    canUseHostPointerForRegisteredMem = CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM(91),
    cooperativeLaunch = CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH(95),
    sharedMemPerBlockOptin = CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN(97),
    pageableMemoryAccessUsesHostPageTables = CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES(100),
    directManagedMemAccessFromHost = CU_DEVICE_ATTRIBUTE_DIRECT_MANAGED_MEM_ACCESS_FROM_HOST(101),
    maxBlocksPerMultiProcessor = CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR(106),
    accessPolicyMaxWindowSize = CU_DEVICE_ATTRIBUTE_MAX_ACCESS_POLICY_WINDOW_SIZE(109),
    reservedSharedMemPerBlock = CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK(111),
    hostRegisterSupported = CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED(99),
    memoryPoolsSupported = CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED(115),
    gpuDirectRDMASupported = CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_SUPPORTED(116),
    memoryPoolSupportedHandleTypes = CU_DEVICE_ATTRIBUTE_MEMPOOL_SUPPORTED_HANDLE_TYPES(119),
    ipcEventSupported = CU_DEVICE_ATTRIBUTE_IPC_EVENT_SUPPORTED(125),
    unifiedFunctionPointers = CU_DEVICE_ATTRIBUTE_UNIFIED_FUNCTION_POINTERS(129),
}
