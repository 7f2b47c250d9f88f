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

    INLINE Scalars(void* array, const Side& side)
        : array(array), half(sizeof(Real) == 4 && side.half) {}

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

    INLINE u64 bytes() const { return half ? sizeof(__half) : sizeof(Real); }

    // The array from number `at` on.
    INLINE Scalars from(u64 at) const {
        Scalars rest = *this;
        rest.array = static_cast<char*>(array) + at * bytes();
        return rest;
    }

    // Whether the numbers can be moved two at a time.
    INLINE bool has_pairs() const { return reinterpret_cast<u64>(array) % (2 * bytes()) == 0; }

    INLINE Complex<Real> get_pair(u64 index) const {
        if (!half) return static_cast<Complex<Real>*>(array)[index];
        const HalfPair pair = static_cast<HalfPair*>(array)[index];
        return {__half2float(pair.re), __half2float(pair.im)};
    }

    INLINE void set_pair(u64 index, Complex<Real> value) const {
        if (half) {
            const HalfPair pair = {__float2half(float(value.re)), __float2half(float(value.im))};
            static_cast<HalfPair*>(array)[index] = pair;
        } else {
            static_cast<Complex<Real>*>(array)[index] = value;
        }
    }
};
