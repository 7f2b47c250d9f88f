// HIP's device language on NVIDIA, where nearly all of it is CUDA's own.
#pragma once

#ifndef __HIP_PLATFORM_NVIDIA__
#define __HIP_PLATFORM_NVIDIA__
#endif

#ifdef __CUDACC__
#ifndef __HIPCC__
#define __HIPCC__
#endif
#ifdef __CUDA_ARCH__
#define __HIP_DEVICE_COMPILE__ 1
#endif

#include <hip/detail/indices.h>
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

// HIP keeps the warp functions that CUDA dropped. They name the whole warp. CUDA's headers still
// declare some of these names, and use others for types, so ours are renamed and not expanded.
#define __HIP_WHOLE_WARP(name)                                                                     \
    template <class... A> __device__ inline auto __hip_##name(A... arguments) {                    \
        return __##name##_sync(0xffffffffu, arguments...);                                         \
    }
__HIP_WHOLE_WARP(shfl)
__HIP_WHOLE_WARP(shfl_up)
__HIP_WHOLE_WARP(shfl_down)
__HIP_WHOLE_WARP(shfl_xor)
__HIP_WHOLE_WARP(all)
__HIP_WHOLE_WARP(any)
__HIP_WHOLE_WARP(ballot)
#undef __HIP_WHOLE_WARP
#define __shfl __hip_shfl
#define __shfl_up __hip_shfl_up
#define __shfl_down __hip_shfl_down
#define __shfl_xor __hip_shfl_xor
#define __all __hip_all
#define __any __hip_any
#define __ballot __hip_ballot
#endif

#ifdef __HIP_DEVICE_ONLY__
typedef unsigned long long hipTextureObject_t, hipSurfaceObject_t;
#else
#include <hip/detail/host.h>
#endif

// Kernels pass these to CUDA's surface functions.
#define hipSurfaceBoundaryMode cudaSurfaceBoundaryMode
#define hipBoundaryModeZero cudaBoundaryModeZero
#define hipBoundaryModeTrap cudaBoundaryModeTrap
#define hipBoundaryModeClamp cudaBoundaryModeClamp
