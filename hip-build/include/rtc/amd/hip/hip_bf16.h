// __hip_bfloat16 for the releases of hipRTC that do not build it in. Arithmetic is done in float
// and rounded to nearest even.
#pragma once
#ifndef _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_

struct __hip_bfloat16 {
    unsigned short __x;

    __hip_bfloat16() = default;
    __device__ __hip_bfloat16(float value) : __x(round(value)) {}
    __device__ __hip_bfloat16(double value) : __x(round(to_odd(value))) {}
    __device__ __hip_bfloat16(int value) : __hip_bfloat16(double(value)) {}
    __device__ __hip_bfloat16(unsigned value) : __hip_bfloat16(double(value)) {}
    __device__ operator float() const { return __uint_as_float(unsigned(__x) << 16); }

private:
    __device__ static unsigned short round(float value) {
        unsigned bits = __float_as_uint(value);
        return value != value ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
    }

    // An inexact result is made odd, so that rounding twice is the same as rounding once.
    __device__ static float to_odd(double value) {
        float near = float(value);
        if (near == value || value != value) return near;
        return __uint_as_float((__float_as_uint(near) - (__builtin_fabs(near) > __builtin_fabs(value))) | 1);
    }
};

struct alignas(4) __hip_bfloat162 {
    __hip_bfloat16 x, y;
};

__device__ inline __hip_bfloat16 __float2bfloat16(float value) { return value; }
__device__ inline __hip_bfloat16 __double2bfloat16(double value) { return value; }
__device__ inline float __bfloat162float(__hip_bfloat16 value) { return value; }
__device__ inline float2 __bfloat1622float2(__hip_bfloat162 pair) { return {float(pair.x), float(pair.y)}; }
__device__ inline __hip_bfloat162 __float22bfloat162_rn(float2 pair) { return {pair.x, pair.y}; }
__device__ inline unsigned short __bfloat16_as_ushort(__hip_bfloat16 value) { return value.__x; }
__device__ inline __hip_bfloat16 __ushort_as_bfloat16(unsigned short bits) {
    return __builtin_bit_cast(__hip_bfloat16, bits);
}

__device__ inline __hip_bfloat16 operator-(__hip_bfloat16 a) { return -float(a); }
#define HIP_BF16_OPERATOR(op, name)                                                                          \
    __device__ inline __hip_bfloat16 name(__hip_bfloat16 a, __hip_bfloat16 b) { return float(a) op float(b); } \
    __device__ inline __hip_bfloat16 operator op(__hip_bfloat16 a, __hip_bfloat16 b) { return name(a, b); }    \
    __device__ inline __hip_bfloat16& operator op##=(__hip_bfloat16& a, __hip_bfloat16 b) { return a = name(a, b); }
HIP_BF16_OPERATOR(+, __hadd)
HIP_BF16_OPERATOR(-, __hsub)
HIP_BF16_OPERATOR(*, __hmul)
HIP_BF16_OPERATOR(/, __hdiv)
#undef HIP_BF16_OPERATOR

#endif
