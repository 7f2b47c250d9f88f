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

/// Each field, with the name and number of its `CU_DEVICE_ATTRIBUTE_*`.
macro_rules! attributes {
    ($($field:ident $([$index:literal])? = $name:ident($number:literal),)*) => {
        fn read_attributes(it: &mut hipDeviceProp_t, device: c_int) -> Result {
            let read = |number| output(|out| cuDeviceGetAttribute(out, number, device));
            $(it.$field$([$index])? = read($number)? as _;)*
            Ok(())
        }

        #[cfg(test)]
        pub(super) const ATTRIBUTES: &[(&str, c_uint)] = &[$((stringify!($name), $number)),*];
    };
}

attributes! {
    sharedMemPerBlock = MAX_SHARED_MEMORY_PER_BLOCK(8),
    regsPerBlock = MAX_REGISTERS_PER_BLOCK(12),
    warpSize = WARP_SIZE(10),
    memPitch = MAX_PITCH(11),
    maxThreadsPerBlock = MAX_THREADS_PER_BLOCK(1),
    maxThreadsDim[0] = MAX_BLOCK_DIM_X(2),
    maxThreadsDim[1] = MAX_BLOCK_DIM_Y(3),
    maxThreadsDim[2] = MAX_BLOCK_DIM_Z(4),
    maxGridSize[0] = MAX_GRID_DIM_X(5),
    maxGridSize[1] = MAX_GRID_DIM_Y(6),
    maxGridSize[2] = MAX_GRID_DIM_Z(7),
    clockRate = CLOCK_RATE(13),
    totalConstMem = TOTAL_CONSTANT_MEMORY(9),
    major = COMPUTE_CAPABILITY_MAJOR(75),
    minor = COMPUTE_CAPABILITY_MINOR(76),
    textureAlignment = TEXTURE_ALIGNMENT(14),
    texturePitchAlignment = TEXTURE_PITCH_ALIGNMENT(51),
    deviceOverlap = GPU_OVERLAP(15),
    multiProcessorCount = MULTIPROCESSOR_COUNT(16),
    kernelExecTimeoutEnabled = KERNEL_EXEC_TIMEOUT(17),
    integrated = INTEGRATED(18),
    canMapHostMemory = CAN_MAP_HOST_MEMORY(19),
    computeMode = COMPUTE_MODE(20),
    maxTexture1D = MAXIMUM_TEXTURE1D_WIDTH(21),
    maxTexture1DMipmap = MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH(77),
    maxTexture1DLinear = MAXIMUM_TEXTURE1D_LINEAR_WIDTH(69),
    maxTexture2D[0] = MAXIMUM_TEXTURE2D_WIDTH(22),
    maxTexture2D[1] = MAXIMUM_TEXTURE2D_HEIGHT(23),
    maxTexture2DMipmap[0] = MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH(73),
    maxTexture2DMipmap[1] = MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT(74),
    maxTexture2DLinear[0] = MAXIMUM_TEXTURE2D_LINEAR_WIDTH(70),
    maxTexture2DLinear[1] = MAXIMUM_TEXTURE2D_LINEAR_HEIGHT(71),
    maxTexture2DLinear[2] = MAXIMUM_TEXTURE2D_LINEAR_PITCH(72),
    maxTexture2DGather[0] = MAXIMUM_TEXTURE2D_GATHER_WIDTH(45),
    maxTexture2DGather[1] = MAXIMUM_TEXTURE2D_GATHER_HEIGHT(46),
    maxTexture3D[0] = MAXIMUM_TEXTURE3D_WIDTH(24),
    maxTexture3D[1] = MAXIMUM_TEXTURE3D_HEIGHT(25),
    maxTexture3D[2] = MAXIMUM_TEXTURE3D_DEPTH(26),
    maxTexture3DAlt[0] = MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE(47),
    maxTexture3DAlt[1] = MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE(48),
    maxTexture3DAlt[2] = MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE(49),
    maxTextureCubemap = MAXIMUM_TEXTURECUBEMAP_WIDTH(52),
    maxTexture1DLayered[0] = MAXIMUM_TEXTURE1D_LAYERED_WIDTH(42),
    maxTexture1DLayered[1] = MAXIMUM_TEXTURE1D_LAYERED_LAYERS(43),
    maxTexture2DLayered[0] = MAXIMUM_TEXTURE2D_LAYERED_WIDTH(27),
    maxTexture2DLayered[1] = MAXIMUM_TEXTURE2D_LAYERED_HEIGHT(28),
    maxTexture2DLayered[2] = MAXIMUM_TEXTURE2D_LAYERED_LAYERS(29),
    maxTextureCubemapLayered[0] = MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH(53),
    maxTextureCubemapLayered[1] = MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS(54),
    maxSurface1D = MAXIMUM_SURFACE1D_WIDTH(55),
    maxSurface2D[0] = MAXIMUM_SURFACE2D_WIDTH(56),
    maxSurface2D[1] = MAXIMUM_SURFACE2D_HEIGHT(57),
    maxSurface3D[0] = MAXIMUM_SURFACE3D_WIDTH(58),
    maxSurface3D[1] = MAXIMUM_SURFACE3D_HEIGHT(59),
    maxSurface3D[2] = MAXIMUM_SURFACE3D_DEPTH(60),
    maxSurface1DLayered[0] = MAXIMUM_SURFACE1D_LAYERED_WIDTH(61),
    maxSurface1DLayered[1] = MAXIMUM_SURFACE1D_LAYERED_LAYERS(62),
    maxSurface2DLayered[0] = MAXIMUM_SURFACE2D_LAYERED_WIDTH(63),
    maxSurface2DLayered[1] = MAXIMUM_SURFACE2D_LAYERED_HEIGHT(64),
    maxSurface2DLayered[2] = MAXIMUM_SURFACE2D_LAYERED_LAYERS(65),
    maxSurfaceCubemap = MAXIMUM_SURFACECUBEMAP_WIDTH(66),
    maxSurfaceCubemapLayered[0] = MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH(67),
    maxSurfaceCubemapLayered[1] = MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS(68),
    surfaceAlignment = SURFACE_ALIGNMENT(30),
    concurrentKernels = CONCURRENT_KERNELS(31),
    ECCEnabled = ECC_ENABLED(32),
    pciBusID = PCI_BUS_ID(33),
    pciDeviceID = PCI_DEVICE_ID(34),
    pciDomainID = PCI_DOMAIN_ID(50),
    tccDriver = TCC_DRIVER(35),
    asyncEngineCount = ASYNC_ENGINE_COUNT(40),
    unifiedAddressing = UNIFIED_ADDRESSING(41),
    memoryClockRate = MEMORY_CLOCK_RATE(36),
    memoryBusWidth = GLOBAL_MEMORY_BUS_WIDTH(37),
    l2CacheSize = L2_CACHE_SIZE(38),
    persistingL2CacheMaxSize = MAX_PERSISTING_L2_CACHE_SIZE(108),
    maxThreadsPerMultiProcessor = MAX_THREADS_PER_MULTIPROCESSOR(39),
    streamPrioritiesSupported = STREAM_PRIORITIES_SUPPORTED(78),
    globalL1CacheSupported = GLOBAL_L1_CACHE_SUPPORTED(79),
    localL1CacheSupported = LOCAL_L1_CACHE_SUPPORTED(80),
    sharedMemPerMultiprocessor = MAX_SHARED_MEMORY_PER_MULTIPROCESSOR(81),
    regsPerMultiprocessor = MAX_REGISTERS_PER_MULTIPROCESSOR(82),
    managedMemory = MANAGED_MEMORY(83),
    isMultiGpuBoard = MULTI_GPU_BOARD(84),
    multiGpuBoardGroupID = MULTI_GPU_BOARD_GROUP_ID(85),
    hostNativeAtomicSupported = HOST_NATIVE_ATOMIC_SUPPORTED(86),
    singleToDoublePrecisionPerfRatio = SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO(87),
    pageableMemoryAccess = PAGEABLE_MEMORY_ACCESS(88),
    concurrentManagedAccess = CONCURRENT_MANAGED_ACCESS(89),
    computePreemptionSupported = COMPUTE_PREEMPTION_SUPPORTED(90),
    canUseHostPointerForRegisteredMem = CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM(91),
    cooperativeLaunch = COOPERATIVE_LAUNCH(95),
    sharedMemPerBlockOptin = MAX_SHARED_MEMORY_PER_BLOCK_OPTIN(97),
    pageableMemoryAccessUsesHostPageTables = PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES(100),
    directManagedMemAccessFromHost = DIRECT_MANAGED_MEM_ACCESS_FROM_HOST(101),
    maxBlocksPerMultiProcessor = MAX_BLOCKS_PER_MULTIPROCESSOR(106),
    accessPolicyMaxWindowSize = MAX_ACCESS_POLICY_WINDOW_SIZE(109),
    reservedSharedMemPerBlock = RESERVED_SHARED_MEMORY_PER_BLOCK(111),
    hostRegisterSupported = HOST_REGISTER_SUPPORTED(99),
    memoryPoolsSupported = MEMORY_POOLS_SUPPORTED(115),
    gpuDirectRDMASupported = GPU_DIRECT_RDMA_SUPPORTED(116),
    memoryPoolSupportedHandleTypes = MEMPOOL_SUPPORTED_HANDLE_TYPES(119),
    ipcEventSupported = IPC_EVENT_SUPPORTED(125),
    unifiedFunctionPointers = UNIFIED_FUNCTION_POINTERS(129),
}
