// The older of HIP's two bfloat16 types. It computes in float.
#pragma once

#include <hip/hip_runtime.h>

struct hip_bfloat16 {
    enum truncate_t { truncate };

    unsigned short data;

    hip_bfloat16() = default;
    // Rounds to nearest, ties to even.
    __host__ __device__ explicit hip_bfloat16(float value) : hip_bfloat16(value, truncate) {
        const unsigned bits = bits_of(value);
        if (value == value) data = (bits + 0x7fff + (data & 1)) >> 16;
    }
    // A NaN stays one, even if only its low bits were set.
    __host__ __device__ hip_bfloat16(float value, truncate_t)
        : data(bits_of(value) >> 16 | (value == value ? 0 : 0x40)) {}

    __host__ __device__ static hip_bfloat16 round_to_bfloat16(float value) {
        return hip_bfloat16(value);
    }
    __host__ __device__ hip_bfloat16& operator=(float value) { return *this = hip_bfloat16(value); }
    __host__ __device__ operator float() const {
        const unsigned bits = unsigned(data) << 16;
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }

#define __HIP_OPERATOR(op)                                                                         \
    __host__ __device__ friend hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b) {          \
        return hip_bfloat16(float(a) op float(b));                                                 \
    }                                                                                              \
    __host__ __device__ hip_bfloat16& operator op##=(hip_bfloat16 b) { return *this = *this op b; }
    __HIP_OPERATOR(+)
    __HIP_OPERATOR(-)
    __HIP_OPERATOR(*)
    __HIP_OPERATOR(/)
#undef __HIP_OPERATOR
    __host__ __device__ hip_bfloat16 operator+() const { return *this; }
    __host__ __device__ hip_bfloat16 operator-() const { return hip_bfloat16(-float(*this)); }
    __host__ __device__ hip_bfloat16& operator++() { return *this += hip_bfloat16(1.0f); }
    __host__ __device__ hip_bfloat16& operator--() { return *this -= hip_bfloat16(1.0f); }
    __host__ __device__ hip_bfloat16 operator++(int) {
        const hip_bfloat16 old = *this;
        return ++*this, old;
    }
    __host__ __device__ hip_bfloat16 operator--(int) {
        const hip_bfloat16 old = *this;
        return --*this, old;
    }

private:
    __host__ __device__ static unsigned bits_of(float value) {
        unsigned bits;
        memcpy(&bits, &value, sizeof bits);
        return bits;
    }
};
