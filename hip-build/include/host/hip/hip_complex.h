// Complex numbers, as the vector types that CUDA and AMD both use for them.
#pragma once

#include <hip/hip_runtime.h>

typedef float2 hipFloatComplex;
typedef double2 hipDoubleComplex;
typedef hipFloatComplex hipComplex;

// Division and magnitude are scaled, so that they overflow only when the result does.
#define __HIP_COMPLEX(Complex, Real, f)                                                            \
    __HIP_BOTH Complex make_##Complex(Real x, Real y) { return {x, y}; }                           \
    __HIP_BOTH Real hipCreal##f(Complex z) { return z.x; }                                         \
    __HIP_BOTH Real hipCimag##f(Complex z) { return z.y; }                                         \
    __HIP_BOTH Complex hipConj##f(Complex z) { return {z.x, -z.y}; }                               \
    __HIP_BOTH Real hipCsqabs##f(Complex z) { return z.x * z.x + z.y * z.y; }                      \
    __HIP_BOTH Real hipCabs##f(Complex z) { return hypot##f(z.x, z.y); }                           \
    __HIP_BOTH Complex hipCadd##f(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; }         \
    __HIP_BOTH Complex hipCsub##f(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; }         \
    __HIP_BOTH Complex hipCmul##f(Complex a, Complex b) {                                          \
        return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                                     \
    }                                                                                              \
    __HIP_BOTH Complex hipCfma##f(Complex a, Complex b, Complex c) {                               \
        return hipCadd##f(hipCmul##f(a, b), c);                                                    \
    }                                                                                              \
    __HIP_BOTH Complex hipCdiv##f(Complex a, Complex b) {                                          \
        const Real scale = fabs##f(b.x) + fabs##f(b.y);                                            \
        const Complex unit = {b.x / scale, b.y / scale};                                           \
        const Complex product = hipCmul##f({a.x / scale, a.y / scale}, hipConj##f(unit));          \
        return {product.x / hipCsqabs##f(unit), product.y / hipCsqabs##f(unit)};                   \
    }

#define __HIP_BOTH __host__ __device__ inline
__HIP_COMPLEX(hipFloatComplex, float, f)
__HIP_COMPLEX(hipDoubleComplex, double, )

__HIP_BOTH hipComplex make_hipComplex(float x, float y) { return {x, y}; }
__HIP_BOTH hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) {
    return {float(z.x), float(z.y)};
}
__HIP_BOTH hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) { return {z.x, z.y}; }
#undef __HIP_BOTH
#undef __HIP_COMPLEX
