// float4 and its kin, and dim3. They are aggregates, as in CUDA, with AMD's operators. The
// operators are templates, so those that a program defines itself take precedence.
#pragma once
#pragma GCC system_header

#include <hip/cpu/language.h>

template <class T, unsigned N> struct HIP_vector_type;
template <class T> struct HIP_vector_type<T, 1> { T x; };
template <class T> struct alignas(2 * sizeof(T)) HIP_vector_type<T, 2> { T x, y; };
template <class T> struct HIP_vector_type<T, 3> { T x, y, z; };
template <class T> struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) HIP_vector_type<T, 4> {
    T x, y, z, w;
};

#define __HIP_VECTOR(name, T, N, parameters, ...)                                                  \
    typedef HIP_vector_type<T, N> name##N;                                                         \
    template <class U = T>                                                                         \
    __HIP_INLINE constexpr HIP_vector_type<U, N> make_##name##N parameters {                       \
        return {__VA_ARGS__};                                                                      \
    }
#define __HIP_VECTORS(name, T)                                                                     \
    __HIP_VECTOR(name, T, 1, (T x), x)                                                             \
    __HIP_VECTOR(name, T, 2, (T x, T y), x, y)                                                     \
    __HIP_VECTOR(name, T, 3, (T x, T y, T z), x, y, z)                                             \
    __HIP_VECTOR(name, T, 4, (T x, T y, T z, T w), x, y, z, w)
__HIP_VECTORS(char, signed char)
__HIP_VECTORS(uchar, unsigned char)
__HIP_VECTORS(short, short)
__HIP_VECTORS(ushort, unsigned short)
__HIP_VECTORS(int, int)
__HIP_VECTORS(uint, unsigned)
__HIP_VECTORS(long, long)
__HIP_VECTORS(ulong, unsigned long)
__HIP_VECTORS(longlong, long long)
__HIP_VECTORS(ulonglong, unsigned long long)
__HIP_VECTORS(float, float)
__HIP_VECTORS(double, double)

#ifndef __HIP_DIM3_DEFINED__
#define __HIP_DIM3_DEFINED__
struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
};
#endif

namespace __hip_cpu {

template <class T, unsigned N, class F>
__HIP_INLINE constexpr HIP_vector_type<T, N> zip(HIP_vector_type<T, N> a, HIP_vector_type<T, N> b,
                                                 F f) {
    a.x = f(a.x, b.x);
    if constexpr (N > 1) a.y = f(a.y, b.y);
    if constexpr (N > 2) a.z = f(a.z, b.z);
    if constexpr (N > 3) a.w = f(a.w, b.w);
    return a;
}

template <class T, unsigned N> __HIP_INLINE constexpr HIP_vector_type<T, N> splat(T value) {
    return zip<T, N>({}, {}, [=](T, T) { return value; });
}

} // namespace __hip_cpu

#define __HIP_V HIP_vector_type<T, N>
#define __HIP_FOR_VECTORS template <class T, unsigned N> __HIP_INLINE constexpr
#define __HIP_VECTOR_OPERATOR(op)                                                                  \
    __HIP_FOR_VECTORS __HIP_V operator op(const __HIP_V& a, const __HIP_V& b) {                    \
        return __hip_cpu::zip(a, b, [](T x, T y) { return x op y; });                              \
    }                                                                                              \
    __HIP_FOR_VECTORS __HIP_V operator op(const __HIP_V& a, __hip_cpu::Given<T> b) {               \
        return a op __hip_cpu::splat<T, N>(b);                                                     \
    }                                                                                              \
    __HIP_FOR_VECTORS __HIP_V operator op(__hip_cpu::Given<T> a, const __HIP_V& b) {               \
        return __hip_cpu::splat<T, N>(a) op b;                                                     \
    }                                                                                              \
    __HIP_FOR_VECTORS __HIP_V& operator op##=(__HIP_V& a, const __HIP_V& b) { return a = a op b; } \
    __HIP_FOR_VECTORS __HIP_V& operator op##=(__HIP_V& a, __hip_cpu::Given<T> b) {                 \
        return a = a op b;                                                                         \
    }
// clang-format off
__HIP_VECTOR_OPERATOR(+) __HIP_VECTOR_OPERATOR(-) __HIP_VECTOR_OPERATOR(*) __HIP_VECTOR_OPERATOR(/)
__HIP_VECTOR_OPERATOR(%) __HIP_VECTOR_OPERATOR(&) __HIP_VECTOR_OPERATOR(|) __HIP_VECTOR_OPERATOR(^)
__HIP_VECTOR_OPERATOR(<<) __HIP_VECTOR_OPERATOR(>>)
// clang-format on

__HIP_FOR_VECTORS __HIP_V operator-(const __HIP_V& a) { return a * T(-1); }
__HIP_FOR_VECTORS __HIP_V operator~(const __HIP_V& a) { return a ^ T(-1); }
__HIP_FOR_VECTORS __HIP_V& operator++(__HIP_V& a) { return a += T(1); }
__HIP_FOR_VECTORS __HIP_V& operator--(__HIP_V& a) { return a -= T(1); }
__HIP_FOR_VECTORS __HIP_V operator++(__HIP_V& a, int) { const __HIP_V old = a; return ++a, old; }
__HIP_FOR_VECTORS __HIP_V operator--(__HIP_V& a, int) { const __HIP_V old = a; return --a, old; }
__HIP_FOR_VECTORS bool operator==(const __HIP_V& a, const __HIP_V& b) {
    bool equal = true;
    __hip_cpu::zip(a, b, [&](T x, T y) { return equal &= x == y; });
    return equal;
}
__HIP_FOR_VECTORS bool operator!=(const __HIP_V& a, const __HIP_V& b) { return !(a == b); }
