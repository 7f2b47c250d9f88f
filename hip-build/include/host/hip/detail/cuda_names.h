// In AMD's own headers for NVIDIA some HIP structs are CUDA's, so portable programs fill them with
// CUDA's constants under `#ifdef __HIP_PLATFORM_NVIDIA__`. Here the structs are always HIP's.
#pragma once

#if defined(__CUDACC__) && !defined(__HIP_PLATFORM_CPU__)
namespace __hip {

struct CopyKind {
    hipMemcpyKind kind;
    constexpr operator hipMemcpyKind() const { return kind; }
    constexpr operator cudaMemcpyKind() const { return cudaMemcpyKind(kind); }
};

} // namespace __hip
#else
namespace __hip {
using CopyKind = hipMemcpyKind;
}
#endif

#define cudaMemcpyHostToHost (__hip::CopyKind{hipMemcpyHostToHost})
#define cudaMemcpyHostToDevice (__hip::CopyKind{hipMemcpyHostToDevice})
#define cudaMemcpyDeviceToHost (__hip::CopyKind{hipMemcpyDeviceToHost})
#define cudaMemcpyDeviceToDevice (__hip::CopyKind{hipMemcpyDeviceToDevice})
#define cudaMemcpyDefault (__hip::CopyKind{hipMemcpyDefault})

inline __hip::CopyKind hipMemcpyKindToCudaMemcpyKind(hipMemcpyKind kind) { return __hip::CopyKind{kind}; }
