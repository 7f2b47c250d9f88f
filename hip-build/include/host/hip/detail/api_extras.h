// What hip_runtime_api.h offers beyond the C functions. That header includes this one last.
#pragma once

#define HIP_VERSION_MAJOR 7
#define HIP_VERSION_MINOR 0
#define HIP_VERSION_PATCH 0
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH)

// The names that ROCm 5 also had for its platforms.
#if defined(__HIP_PLATFORM_NVIDIA__) && !defined(__HIP_PLATFORM_NVCC__)
#define __HIP_PLATFORM_NVCC__
#endif
#if defined(__HIP_PLATFORM_AMD__) && !defined(__HIP_PLATFORM_HCC__)
#define __HIP_PLATFORM_HCC__
#endif

#define HIP_SUCCESS hipSuccess
#define HIPRT_CB
#define HIP_SYMBOL(variable) variable
typedef hipArray_t hiparray;
typedef textureReference* hipTexRef;

#ifdef __cplusplus
// Programs include the runtime's header inside `extern "C"` too.
extern "C++" {
#include <hip/detail/overloads.h>
#include <hip/detail/textures.h>
#ifdef __HIP_PLATFORM_NVIDIA__
#include <hip/detail/cuda_names.h>
#endif
}
#endif
