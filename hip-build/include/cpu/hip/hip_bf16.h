// bfloat16: the upper half of a float.
#pragma once
#pragma GCC system_header

#include <hip/hip_runtime.h>

namespace __hip_cpu {

struct Brain16 {
    static __HIP_INLINE float widen(unsigned short bits) {
        return __uint_as_float(unsigned(bits) << 16);
    }

    static __HIP_INLINE unsigned short narrow(float value) {
        const unsigned bits = __float_as_uint(value);
        return value != value ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
    }
};

} // namespace __hip_cpu

#define __HIP_FORMAT __hip_cpu::Brain16
#define __HIP_ONE __hip_bfloat16
#define __HIP_TWO __hip_bfloat162
#define __HIP_NAME(before, after) before##bfloat16##after
#include <hip/cpu/float16.inc>

inline __hip_bfloat162 __bfloat162bfloat162(__hip_bfloat16 a) { return {a, a}; }
