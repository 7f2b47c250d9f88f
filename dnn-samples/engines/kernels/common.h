// What all the kernels share. `src/common.rs` mirrors each structure.
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

// An element type that is chosen at run time.
enum class Type : int { Float, Half, BFloat16 };

__device__ inline float widen(float value) { return value; }
__device__ inline float widen(__half value) { return __half2float(value); }
__device__ inline float widen(__hip_bfloat16 value) { return __bfloat162float(value); }

__device__ inline void narrow(float& target, float value) { target = value; }
__device__ inline void narrow(__half& target, float value) { target = __float2half(value); }
__device__ inline void narrow(__hip_bfloat16& target, float value) {
    target = __float2bfloat16(value);
}

__device__ inline float load(const void* data, Type type, unsigned index) {
    if (type == Type::Float) return static_cast<const float*>(data)[index];
    if (type == Type::Half) return widen(static_cast<const __half*>(data)[index]);
    return widen(static_cast<const __hip_bfloat16*>(data)[index]);
}

__device__ inline void store(void* data, Type type, unsigned index, float value) {
    if (type == Type::Float) static_cast<float*>(data)[index] = value;
    else if (type == Type::Half) narrow(static_cast<__half*>(data)[index], value);
    else narrow(static_cast<__hip_bfloat16*>(data)[index], value);
}

__device__ inline unsigned lesser(unsigned a, unsigned b) { return a < b ? a : b; }

// Infinite clips make it the identity. A NaN passes through.
struct Relu {
    float lower, upper, slope;

    __device__ float forward(float x) const {
        // Both sides are computed first, so that compilers select rather than branch.
        const float below = lower + slope * (x - lower), above = x > upper ? upper : x;
        return x < lower ? below : above;
    }

    __device__ float backward(float dy, float x) const {
        const float below = dy * slope, above = x > upper ? 0.0f : dy;
        return x <= lower ? below : above;
    }
};

// Divides numbers below 2^31 with a multiplication and a shift.
struct Divisor {
    unsigned value, multiplier, shift;

    __device__ unsigned quotient(unsigned n) const {
        return (unsigned((static_cast<unsigned long long>(n) * multiplier) >> 32) + n) >> shift;
    }
};
