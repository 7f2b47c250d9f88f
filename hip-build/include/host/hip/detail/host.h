// The host's part of hip_runtime.h on NVIDIA and the CPU.
#pragma once

// Programs rely on AMD's header to bring these.
#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <thread>
#endif

#include <hip/hip_runtime_api.h>

#if defined(__CUDACC__) && !defined(__HIP_PLATFORM_CPU__)
#include <hip/detail/cuda_runtime.h>
#define __HIP_BUILT_FOR "nvidia"
#elif defined(__HIP_PLATFORM_CPU__) && !defined(__HIP_CPU_MODULE__)
#define __HIP_BUILT_FOR "cpu"
#endif

#if defined(__HIP_BUILT_FOR) && defined(__cplusplus)
extern "C" void hipExtRequirePlatform(const char* name);

// This file's kernels exist for one platform, so the process must not take another.
__attribute__((constructor(101))) static void __hip_require_platform() {
    hipExtRequirePlatform(__HIP_BUILT_FOR);
}

#if defined(__CUDA_ARCH__) || defined(__HIP_PLATFORM_CPU__)
#define __HIP_IN_DEVICE_CODE 1
#else
#define __HIP_IN_DEVICE_CODE 0
#endif
#define __HIP_ARCH_HAS_GLOBAL_INT32_ATOMICS__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_GLOBAL_FLOAT_ATOMIC_EXCH__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_SHARED_INT32_ATOMICS__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_SHARED_FLOAT_ATOMIC_EXCH__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_FLOAT_ATOMIC_ADD__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_GLOBAL_INT64_ATOMICS__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_SHARED_INT64_ATOMICS__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_DOUBLES__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_WARP_VOTE__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_WARP_BALLOT__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_WARP_SHUFFLE__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_WARP_FUNNEL_SHIFT__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_THREAD_FENCE_SYSTEM__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_SYNC_THREAD_EXT__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_SURFACE_FUNCS__ __HIP_IN_DEVICE_CODE
#define __HIP_ARCH_HAS_3DGRID__ __HIP_IN_DEVICE_CODE
#ifdef __CUDA_ARCH__
#define __HIP_ARCH_HAS_DYNAMIC_PARALLEL__ 1
#else
#define __HIP_ARCH_HAS_DYNAMIC_PARALLEL__ 0
#endif
#endif
