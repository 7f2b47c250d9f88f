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

// The driver API's names, where CUDA's own header does not supply them.
#ifdef __HIP_PLATFORM_CPU__
#define CU_MEMORYTYPE_HOST hipMemoryTypeHost
#define CU_MEMORYTYPE_DEVICE hipMemoryTypeDevice
#define CU_MEMORYTYPE_ARRAY hipMemoryTypeArray
#define CU_TR_ADDRESS_MODE_WRAP hipAddressModeWrap
#define CU_TR_ADDRESS_MODE_CLAMP hipAddressModeClamp
#define CU_TR_ADDRESS_MODE_MIRROR hipAddressModeMirror
#define CU_TR_ADDRESS_MODE_BORDER hipAddressModeBorder
#define CU_TRSA_OVERRIDE_FORMAT HIP_TRSA_OVERRIDE_FORMAT
#define CU_TRSF_READ_AS_INTEGER HIP_TRSF_READ_AS_INTEGER
#define CU_TRSF_NORMALIZED_COORDINATES HIP_TRSF_NORMALIZED_COORDINATES

inline hipError_t hipTexRefSetFilterMode(textureReference* reference, HIPfilter_mode mode) {
    return hipTexRefSetFilterMode(reference, hipTextureFilterMode(mode));
}
#endif
