// In AMD's own headers for NVIDIA some HIP types are CUDA's, so portable programs fill them with
// CUDA's constants under `#ifdef __HIP_PLATFORM_NVIDIA__`. Here the types are always HIP's, so each
// such constant converts to whichever type is wanted.
#pragma once

#if defined(__CUDACC__) && !defined(__HIP_PLATFORM_CPU__)
#include <cuda.h>

namespace __hip {

template <class Hip, class Cuda> struct Either {
    Hip hip;
    Cuda cuda;
    constexpr operator Hip() const { return hip; }
    constexpr operator Cuda() const { return cuda; }
};

} // namespace __hip

#define __HIP_EITHER(hip, cuda) (::__hip::Either<decltype(hip), decltype(cuda)>{hip, cuda})
#else
#define __HIP_EITHER(hip, cuda) hip
#define CU_TRSA_OVERRIDE_FORMAT HIP_TRSA_OVERRIDE_FORMAT
#define CU_TRSF_READ_AS_INTEGER HIP_TRSF_READ_AS_INTEGER
#define CU_TRSF_NORMALIZED_COORDINATES HIP_TRSF_NORMALIZED_COORDINATES
#endif

#define hipMemcpyKindToCudaMemcpyKind(kind) __HIP_EITHER(hipMemcpyKind(kind), cudaMemcpyKind(kind))

inline hipError_t hipTexRefSetFilterMode(textureReference* reference, HIPfilter_mode mode) {
    return hipTexRefSetFilterMode(reference, hipTextureFilterMode(mode));
}

#define cudaMemcpyHostToHost __HIP_EITHER(hipMemcpyHostToHost, cudaMemcpyHostToHost)
#define cudaMemcpyHostToDevice __HIP_EITHER(hipMemcpyHostToDevice, cudaMemcpyHostToDevice)
#define cudaMemcpyDeviceToHost __HIP_EITHER(hipMemcpyDeviceToHost, cudaMemcpyDeviceToHost)
#define cudaMemcpyDeviceToDevice __HIP_EITHER(hipMemcpyDeviceToDevice, cudaMemcpyDeviceToDevice)
#define cudaMemcpyDefault __HIP_EITHER(hipMemcpyDefault, cudaMemcpyDefault)
#define CU_MEMORYTYPE_HOST __HIP_EITHER(hipMemoryTypeHost, CU_MEMORYTYPE_HOST)
#define CU_MEMORYTYPE_DEVICE __HIP_EITHER(hipMemoryTypeDevice, CU_MEMORYTYPE_DEVICE)
#define CU_MEMORYTYPE_ARRAY __HIP_EITHER(hipMemoryTypeArray, CU_MEMORYTYPE_ARRAY)
#define CU_TR_ADDRESS_MODE_WRAP __HIP_EITHER(hipAddressModeWrap, CU_TR_ADDRESS_MODE_WRAP)
#define CU_TR_ADDRESS_MODE_CLAMP __HIP_EITHER(hipAddressModeClamp, CU_TR_ADDRESS_MODE_CLAMP)
#define CU_TR_ADDRESS_MODE_MIRROR __HIP_EITHER(hipAddressModeMirror, CU_TR_ADDRESS_MODE_MIRROR)
#define CU_TR_ADDRESS_MODE_BORDER __HIP_EITHER(hipAddressModeBorder, CU_TR_ADDRESS_MODE_BORDER)
