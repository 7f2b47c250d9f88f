// Integer, conversion and rounding intrinsics.
#pragma once

__HIP_INLINE int __popc(unsigned x) { return __builtin_popcount(x); }
__HIP_INLINE int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__HIP_INLINE int __clz(int x) { return x ? __builtin_clz(x) : 32; }
__HIP_INLINE int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
__HIP_INLINE int __ffs(int x) { return __builtin_ffs(x); }
__HIP_INLINE int __ffsll(long long x) { return __builtin_ffsll(x); }

inline unsigned long long __brevll(unsigned long long x) {
    x = (x >> 1 & 0x5555555555555555) | (x & 0x5555555555555555) << 1;
    x = (x >> 2 & 0x3333333333333333) | (x & 0x3333333333333333) << 2;
    return __builtin_bswap64((x >> 4 & 0x0f0f0f0f0f0f0f0f) | (x & 0x0f0f0f0f0f0f0f0f) << 4);
}
inline unsigned __brev(unsigned x) { return __brevll(x) >> 32; }

inline int __mulhi(int a, int b) { return (long long)a * b >> 32; }
inline unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long long)a * b >> 32; }
inline long long __mul64hi(long long a, long long b) { return (__int128)a * b >> 64; }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
    return (unsigned __int128)a * b >> 64;
}
inline int __mul24(int a, int b) {
    return unsigned(int(unsigned(a) << 8) >> 8) * unsigned(int(unsigned(b) << 8) >> 8);
}
inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
inline int __hadd(int a, int b) { return ((long long)a + b) >> 1; }
inline int __rhadd(int a, int b) { return ((long long)a + b + 1) >> 1; }
inline unsigned __uhadd(unsigned a, unsigned b) { return ((long long)a + b) >> 1; }
inline unsigned __urhadd(unsigned a, unsigned b) { return ((long long)a + b + 1) >> 1; }
inline unsigned __usad(unsigned a, unsigned b, unsigned c) { return (a > b ? a - b : b - a) + c; }
inline unsigned __sad(int a, int b, unsigned c) { return __usad(a ^ 1u << 31, b ^ 1u << 31, c); }

inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned by) {
    return ((unsigned long long)high << 32 | low) << (by < 32 ? by : 32) >> 32;
}
inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned by) {
    return ((unsigned long long)high << 32 | low) >> (by < 32 ? by : 32);
}
inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) {
    return __funnelshift_lc(low, high, by & 31);
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) {
    return __funnelshift_rc(low, high, by & 31);
}
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selectors) {
    unsigned result = 0;
    for (int i = 0; i < 4; ++i) {
        const unsigned pick = selectors >> 4 * i;
        result |= ((pick & 4 ? high : low) >> 8 * (pick & 3) & 0xff) << 8 * i;
    }
    return result;
}

namespace __hip_cpu {

template <class T> T bit_field(T source, unsigned offset, unsigned width) {
    constexpr unsigned last = sizeof(T) * 8 - 1;
    return source >> (offset & last) & ((T(1) << (width & last)) - 1);
}
template <class T> T with_bit_field(T into, T field, unsigned offset, unsigned width) {
    const unsigned shift = offset & (sizeof(T) * 8 - 1);
    const T mask = bit_field(~T(0), 0, width);
    return (into & ~(mask << shift)) | (field & mask) << shift;
}

// GPUs saturate, and turn NaN into 0.
template <class Integer, class Real> __HIP_INLINE Integer saturate(Real x) {
    constexpr bool is_signed = Integer(-1) < 0;
    constexpr Integer most = ~0ull >> (64 - 8 * sizeof(Integer) + is_signed), least = ~most;
    return x >= Real(most) ? most : x <= Real(least) ? least : x == x ? Integer(x) : 0;
}

enum Rounding { rn, rz, ru, rd };

// Rounds a value that `exact` holds to more digits than `Real` has.
template <class Real, Rounding rounding, class Wide> Real narrow(Wide exact) {
    const Real nearest = Real(exact);
    const bool up = rounding == ru || (rounding == rz && exact < 0);
    if (rounding == rn || !(up ? nearest < exact : nearest > exact)) return nearest;
    if constexpr (sizeof(Real) == 4) return __builtin_nextafterf(nearest, (up ? 1 : -1) / 0.0f);
    else return __builtin_nextafter(nearest, (up ? 1 : -1) / 0.0);
}

} // namespace __hip_cpu

inline unsigned __bitextract_u32(unsigned x, unsigned offset, unsigned width) {
    return __hip_cpu::bit_field(x, offset, width);
}
inline __UINT64_TYPE__ __bitextract_u64(__UINT64_TYPE__ x, unsigned offset, unsigned width) {
    return __hip_cpu::bit_field(x, offset, width);
}
inline unsigned __bitinsert_u32(unsigned x, unsigned field, unsigned offset, unsigned width) {
    return __hip_cpu::with_bit_field(x, field, offset, width);
}
inline __UINT64_TYPE__ __bitinsert_u64(__UINT64_TYPE__ x, __UINT64_TYPE__ field, unsigned offset,
                                       unsigned width) {
    return __hip_cpu::with_bit_field(x, field, offset, width);
}

template <class T> __HIP_INLINE T __ldg(const T* address) { return *address; }

#define __HIP_REINTERPRET(name, To, From)                                                          \
    __HIP_INLINE To name(From x) { return __builtin_bit_cast(To, x); }
__HIP_REINTERPRET(__float_as_int, int, float)
__HIP_REINTERPRET(__float_as_uint, unsigned, float)
__HIP_REINTERPRET(__int_as_float, float, int)
__HIP_REINTERPRET(__uint_as_float, float, unsigned)
__HIP_REINTERPRET(__double_as_longlong, long long, double)
__HIP_REINTERPRET(__longlong_as_double, double, long long)
inline int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
inline int __double2loint(double x) { return __double_as_longlong(x); }
inline double __hiloint2double(int high, int low) {
    return __longlong_as_double((unsigned long long)high << 32 | unsigned(low));
}

// These are templates only so that the compiler skips the unused ones.
#define __HIP_TO_INTEGER_AS(name, Integer, Real, round)                                            \
    template <class T = Real> Integer name(__hip_cpu::Given<T> x) {                                \
        return __hip_cpu::saturate<Integer>(T(__builtin_##round(x)));                              \
    }
#define __HIP_TO_REAL_AS(name, Real, From, rounding)                                               \
    template <class T = Real> T name(From x) {                                                     \
        return __hip_cpu::rounding == __hip_cpu::rn                                                \
                   ? T(x)                                                                          \
                   : __hip_cpu::narrow<T, __hip_cpu::rounding>((long double)x);                    \
    }
#define __HIP_TO_REAL(name, Real, From)                                                            \
    __HIP_TO_REAL_AS(name##_rn, Real, From, rn) __HIP_TO_REAL_AS(name##_rz, Real, From, rz)        \
    __HIP_TO_REAL_AS(name##_ru, Real, From, ru) __HIP_TO_REAL_AS(name##_rd, Real, From, rd)
#define __HIP_CONVERT(Real, word, Integer)                                                         \
    __HIP_TO_INTEGER_AS(__##Real##2##word##_rn, Integer, Real, rint)                               \
    __HIP_TO_INTEGER_AS(__##Real##2##word##_rz, Integer, Real, trunc)                              \
    __HIP_TO_INTEGER_AS(__##Real##2##word##_ru, Integer, Real, ceil)                               \
    __HIP_TO_INTEGER_AS(__##Real##2##word##_rd, Integer, Real, floor)                              \
    __HIP_TO_REAL(__##word##2##Real, Real, Integer)
#define __HIP_CONVERT_ALL(Real)                                                                    \
    __HIP_CONVERT(Real, int, int) __HIP_CONVERT(Real, uint, unsigned)                              \
    __HIP_CONVERT(Real, ll, long long) __HIP_CONVERT(Real, ull, unsigned long long)
__HIP_CONVERT_ALL(float)
__HIP_CONVERT_ALL(double)
__HIP_TO_REAL(__double2float, float, double)

#define __HIP_ARITHMETIC(p, T, f)                                                                  \
    __HIP_INLINE T __##p##add_rn(T x, T y) { return x + y; }                                       \
    __HIP_INLINE T __##p##sub_rn(T x, T y) { return x - y; }                                       \
    __HIP_INLINE T __##p##mul_rn(T x, T y) { return x * y; }                                       \
    __HIP_INLINE T __##p##div_rn(T x, T y) { return x / y; }                                       \
    __HIP_INLINE T __##p##rcp_rn(T x) { return 1 / x; }                                            \
    __HIP_INLINE T __##p##sqrt_rn(T x) { return __builtin_sqrt##f(x); }                            \
    __HIP_INLINE T __fma##f##_rn(T x, T y, T z) { return __builtin_fma##f(x, y, z); }
__HIP_ARITHMETIC(f, float, f)
__HIP_ARITHMETIC(d, double, )
__HIP_INLINE float __frsqrt_rn(float x) { return 1 / __builtin_sqrt(x); }
