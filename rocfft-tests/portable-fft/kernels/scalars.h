// Numbers in device memory, in the working precision or in half.
#pragma once

#include <hip/hip_fp16.h>

#include "butterfly.h"
#include "pass.h"

struct alignas(4) HalfPair {
    __half re, im;
};

template <class Real>
struct Scalars {
    void* array;
    bool half;

    INLINE Scalars(void* array, const Side& side) : array(array), half(sizeof(Real) == 4 && side.half) {}

    INLINE Real get(u64 at) const {
        return half ? __half2float(static_cast<__half*>(array)[at]) : static_cast<Real*>(array)[at];
    }

    INLINE void set(u64 at, Real value) const {
        if (half) {
            static_cast<__half*>(array)[at] = __float2half(float(value));
        } else {
            static_cast<Real*>(array)[at] = value;
        }
    }

    // Whether the number at `at` and the next can be moved as one.
    INLINE bool starts_pair(u64 at) const {
        return (reinterpret_cast<u64>(array) / (half ? sizeof(__half) : sizeof(Real)) + at) % 2 == 0;
    }

    INLINE Complex<Real> get_pair(u64 at) const {
        if (!half) return *reinterpret_cast<Complex<Real>*>(static_cast<Real*>(array) + at);
        const HalfPair pair = *reinterpret_cast<HalfPair*>(static_cast<__half*>(array) + at);
        return {__half2float(pair.re), __half2float(pair.im)};
    }

    INLINE void set_pair(u64 at, Complex<Real> value) const {
        if (half) {
            const HalfPair pair = {__float2half(float(value.re)), __float2half(float(value.im))};
            *reinterpret_cast<HalfPair*>(static_cast<__half*>(array) + at) = pair;
        } else {
            *reinterpret_cast<Complex<Real>*>(static_cast<Real*>(array) + at) = value;
        }
    }
};
