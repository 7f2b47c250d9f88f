// IEEE half precision.
#pragma once
#pragma GCC system_header

#include <hip/hip_runtime.h>

namespace __hip_cpu {

// Without branches or special instructions, so that loops over halves vectorize anywhere.
struct Binary16 {
    static __HIP_INLINE float widen(unsigned short bits) {
        const unsigned magnitude = (bits & 0x7fffu) << 13, exponent = bits & 0x7c00u;
        const unsigned normal = magnitude + (exponent == 0x7c00 ? 224u << 23 : 112u << 23);
        const float small = __uint_as_float(magnitude + (113u << 23)) - 0x1p-14f;
        const unsigned sign = (bits & 0x8000u) << 16;
        return __uint_as_float((exponent ? normal : __float_as_uint(small)) | sign);
    }

    static __HIP_INLINE unsigned short narrow(float value) {
        const unsigned bits = __float_as_uint(value), magnitude = bits & 0x7fffffff;
        const unsigned normal = (magnitude - (112u << 23) + 0xfff + (magnitude >> 13 & 1)) >> 13;
        const unsigned small = __float_as_uint(__uint_as_float(magnitude) + 0.5f) - (126u << 23);
        const unsigned huge = magnitude > 0x7f800000 ? 0x7fff : 0x7c00;
        const unsigned finite = magnitude < 113u << 23 ? small : normal;
        return (magnitude >= 143u << 23 ? huge : finite) | (bits >> 16 & 0x8000);
    }
};

} // namespace __hip_cpu

#define __HIP_FORMAT __hip_cpu::Binary16
#define __HIP_ONE __half
#define __HIP_TWO __half2
#define __HIP_NAME(before, after) before##half##after
#include <hip/cpu/float16.inc>

typedef __half half;
typedef __half2 half2;
inline __half2 __half2half2(__half a) { return {a, a}; }
