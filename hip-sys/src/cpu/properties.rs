//! What a virtual device says about itself: the limits that today's GPUs share.

use std::ffi::{c_char, c_int};

use super::executor;
use crate::*;

pub(super) const MAX_THREADS_PER_CORE: u32 = 2048;

/// `clock64` counts nanoseconds.
const CLOCK_KILOHERTZ: c_int = 1_000_000;

/// `number` tells the device from the others, hidden ones included.
pub(super) fn describe(number: usize, memory_bytes: usize) -> hipDeviceProp_t {
    let cores = executor::cores();
    let shared_bytes = executor::MAX_SHARED_BYTES;
    let name = format!("CPU ({}, {cores} cores)", std::env::consts::ARCH);
    hipDeviceProp_t {
        name: c_text(&name),
        gcnArchName: c_text("cpu"),
        uuid: hipUUID { bytes: c_text(&format!("hip-cpu-{number}")) },
        pciBusID: number as c_int + 1,
        // Programs gate features on these, and find everything that they gate.
        major: 9,
        minor: 0,
        arch: features(),

        totalGlobalMem: memory_bytes,
        totalConstMem: 64 << 10,
        memPitch: c_int::MAX as usize,
        l2CacheSize: 1 << 20,
        memoryBusWidth: 128,
        memoryClockRate: CLOCK_KILOHERTZ,
        clockRate: CLOCK_KILOHERTZ,
        clockInstructionRate: CLOCK_KILOHERTZ,
        singleToDoublePrecisionPerfRatio: 2,

        multiProcessorCount: cores as c_int,
        warpSize: executor::warp_size() as c_int,
        maxThreadsPerBlock: executor::MAX_THREADS_PER_BLOCK as c_int,
        maxThreadsDim: executor::MAX_BLOCK.map(|size| size as c_int),
        maxGridSize: executor::MAX_GRID.map(|size| size as c_int),
        maxThreadsPerMultiProcessor: MAX_THREADS_PER_CORE as c_int,
        maxBlocksPerMultiProcessor: executor::COOPERATIVE_BLOCKS_PER_CORE as c_int,
        regsPerBlock: 64 << 10,
        regsPerMultiprocessor: 64 << 10,
        sharedMemPerBlock: shared_bytes,
        sharedMemPerBlockOptin: shared_bytes,
        sharedMemPerMultiprocessor: shared_bytes,
        maxSharedMemoryPerMultiProcessor: shared_bytes,

        textureAlignment: 256,
        texturePitchAlignment: 32,
        surfaceAlignment: 256,
        maxTexture1D: 1 << 17,
        maxTexture1DLinear: 1 << 28,
        maxTexture1DLayered: [1 << 15, 2048],
        maxTexture2D: [1 << 17, 1 << 16],
        maxTexture2DLinear: [1 << 17, 65000, 2_097_120],
        maxTexture2DGather: [1 << 15; 2],
        maxTexture2DLayered: [1 << 15, 1 << 15, 2048],
        maxTexture3D: [1 << 14; 3],
        maxSurface1D: 1 << 15,
        maxSurface1DLayered: [1 << 15, 2048],
        maxSurface2D: [1 << 17, 1 << 16],
        maxSurface2DLayered: [1 << 15, 1 << 15, 2048],
        maxSurface3D: [1 << 14; 3],

        asyncEngineCount: 2,
        canMapHostMemory: 1,
        canUseHostPointerForRegisteredMem: 1,
        computePreemptionSupported: 1,
        concurrentKernels: 1,
        concurrentManagedAccess: 1,
        cooperativeLaunch: 1,
        deviceOverlap: 1,
        directManagedMemAccessFromHost: 1,
        globalL1CacheSupported: 1,
        hostNativeAtomicSupported: 1,
        hostRegisterSupported: 1,
        ipcEventSupported: 1,
        isLargeBar: 1,
        localL1CacheSupported: 1,
        managedMemory: 1,
        memoryPoolsSupported: 1,
        memoryPoolSupportedHandleTypes: hipMemHandleTypePosixFileDescriptor.0,
        pageableMemoryAccess: 1,
        pageableMemoryAccessUsesHostPageTables: 1,
        streamPrioritiesSupported: 1,
        unifiedAddressing: 1,
        ..Default::default()
    }
}

fn features() -> hipDeviceArch_t {
    let mut features = hipDeviceArch_t::default();
    // Every one-bit field but the last, `hasDynamicParallelism`.
    features._bitfield_1.set(0, 16, u64::from(u16::MAX));
    features
}

fn c_text<const N: usize>(text: &str) -> [c_char; N] {
    let mut bytes = text.bytes().take(N - 1);
    [0; N].map(|nul| bytes.next().map_or(nul, |byte| byte as c_char))
}
