// A 16-bit floating-point type, its pair, and their functions. Included once for each format.
// Arithmetic goes through float, which has enough digits for the second rounding to be harmless.

#ifndef __HIP_RAW
#define __HIP_JOIN(a, b) a##b
#define __HIP_RAW(type) __HIP_JOIN(type, _raw)

namespace __hip_cpu {

// Rounds to the neighbour with an odd last bit, which a later rounding cannot mistake for a tie.
inline float round_to_odd(double value) {
    const float toward_zero = narrow<float, rz>(value);
    return __uint_as_float(__float_as_uint(toward_zero) | (toward_zero != value));
}

template <class Format, Rounding rounding> unsigned short narrow_to_bits(float value) {
    const unsigned short bits = Format::narrow(value);
    const float nearest = Format::widen(bits);
    const bool up = rounding == ru || (rounding == rz && value < 0);
    if (rounding == rn || !(up ? nearest < value : nearest > value)) return bits;
    return up == bool(bits >> 15) ? bits - 1 : bits + 1;
}

} // namespace __hip_cpu
#endif

struct __HIP_RAW(__HIP_ONE) { unsigned short x; };
struct alignas(4) __HIP_RAW(__HIP_TWO) { unsigned short x, y; };

struct __HIP_ONE {
    unsigned short __x;

    __HIP_ONE() = default;
    constexpr __HIP_ONE(__HIP_RAW(__HIP_ONE) raw) : __x(raw.x) {}
    __HIP_INLINE __HIP_ONE(float value) : __x(__HIP_FORMAT::narrow(value)) {}
    __HIP_ONE(double value) : __HIP_ONE(__hip_cpu::round_to_odd(value)) {}
    template <class T, class = decltype(T() % 2), __hip_cpu::If<!__is_class(T)> = 0>
    __HIP_INLINE __HIP_ONE(T value)
        : __HIP_ONE(value == T(short(value)) ? float(value) : __hip_cpu::round_to_odd(value)) {}
    __HIP_INLINE operator float() const { return __HIP_FORMAT::widen(__x); }
    constexpr operator __HIP_RAW(__HIP_ONE)() const { return {__x}; }
};

struct alignas(4) __HIP_TWO {
    __HIP_ONE x, y;

    __HIP_TWO() = default;
    constexpr __HIP_TWO(__HIP_ONE x, __HIP_ONE y) : x(x), y(y) {}
    constexpr __HIP_TWO(__HIP_RAW(__HIP_TWO) raw)
        : x(__HIP_RAW(__HIP_ONE){raw.x}), y(__HIP_RAW(__HIP_ONE){raw.y}) {}
    constexpr operator __HIP_RAW(__HIP_TWO)() const { return {x.__x, y.__x}; }
};

#define _H __HIP_ONE
#define _H2 __HIP_TWO
#define _N __HIP_NAME
#define _LAZY template <class T = float>

inline float _N(__, 2float)(_H a) { return a; }
inline _H _N(__float2, )(float a) { return a; }
inline _H _N(__double2, )(double a) { return a; }
inline unsigned short _N(__, _as_ushort)(_H a) { return a.__x; }
inline short _N(__, _as_short)(_H a) { return a.__x; }
inline _H _N(__ushort_as_, )(unsigned short a) { return __HIP_RAW(_H){a}; }
inline _H _N(__short_as_, )(short a) { return __HIP_RAW(_H){(unsigned short)a}; }

#define _ROUNDED(word, Integer, mode, round)                                                       \
    _LAZY Integer _N(__, 2##word##_##mode)(_H a) {                                                 \
        return __hip_cpu::saturate<Integer>(round(T(a)));                                          \
    }                                                                                              \
    _LAZY _H _N(__##word##2, _##mode)(Integer a) {                                                 \
        return _N(__float2, _##mode)<T>(__hip_cpu::round_to_odd(a));                               \
    }
#define _ROUNDING(mode, round)                                                                     \
    _LAZY _H _N(__float2, _##mode)(__hip_cpu::Given<T> a) {                                        \
        return __HIP_RAW(_H){__hip_cpu::narrow_to_bits<__HIP_FORMAT, __hip_cpu::mode>(a)};         \
    }                                                                                              \
    _ROUNDED(short, short, mode, round) _ROUNDED(ushort, unsigned short, mode, round)              \
    _ROUNDED(int, int, mode, round) _ROUNDED(uint, unsigned, mode, round)                          \
    _ROUNDED(ll, long long, mode, round) _ROUNDED(ull, unsigned long long, mode, round)
_ROUNDING(rn, rintf) _ROUNDING(rz, truncf) _ROUNDING(ru, ceilf) _ROUNDING(rd, floorf)

inline _H2 _N(make_, 2)(_H x, _H y) { return {x, y}; }
inline _H2 _N(__halves2, 2)(_H x, _H y) { return {x, y}; }
inline _H2 _N(__floats2, 2_rn)(float x, float y) { return {x, y}; }
inline _H2 _N(__float2, 2_rn)(float a) { return {a, a}; }
inline _H2 _N(__float22, 2_rn)(float2 a) { return {a.x, a.y}; }
inline float2 _N(__, 22float2)(_H2 a) { return {a.x, a.y}; }
inline _H _N(__low2, )(_H2 a) { return a.x; }
inline _H _N(__high2, )(_H2 a) { return a.y; }
inline _H2 _N(__low2, 2)(_H2 a) { return {a.x, a.x}; }
inline _H2 _N(__high2, 2)(_H2 a) { return {a.y, a.y}; }
inline _H2 _N(__lows2, 2)(_H2 a, _H2 b) { return {a.x, b.x}; }
inline _H2 _N(__highs2, 2)(_H2 a, _H2 b) { return {a.y, b.y}; }
inline _H2 __lowhigh2highlow(_H2 a) { return {a.y, a.x}; }
inline float __low2float(_H2 a) { return a.x; }
inline float __high2float(_H2 a) { return a.y; }

#define _UNARY(one, two, result)                                                                   \
    inline _H one(_H a) { return result; }                                                         \
    inline _H2 two(_H2 a) { return {one(a.x), one(a.y)}; }
#define _BINARY(one, two, result)                                                                  \
    inline _H one(_H a, _H b) { return result; }                                                   \
    inline _H2 two(_H2 a, _H2 b) { return {one(a.x, b.x), one(a.y, b.y)}; }
#define _ARITHMETIC(name, op)                                                                      \
    _BINARY(operator op, operator op, float(a) op float(b))                                        \
    _BINARY(__h##name, __h##name##2, a op b)                                                       \
    _BINARY(__h##name##_sat, __h##name##2_sat, __saturatef(a op b))                                \
    inline _H& operator op##=(_H& a, _H b) { return a = a op b; }                                  \
    inline _H2& operator op##=(_H2& a, _H2 b) { return a = a op b; }
_ARITHMETIC(add, +) _ARITHMETIC(sub, -) _ARITHMETIC(mul, *) _ARITHMETIC(div, /)
inline _H2 __h2div(_H2 a, _H2 b) { return a / b; }
_UNARY(operator+, operator+, a)
_UNARY(operator-, operator-, _N(__ushort_as_, )(a.__x ^ 0x8000))
_UNARY(__hneg, __hneg2, -a)
_UNARY(__habs, __habs2, _N(__ushort_as_, )(a.__x & 0x7fff))
_BINARY(__hmin, __hmin2, min(float(a), float(b)))
_BINARY(__hmax, __hmax2, max(float(a), float(b)))
_BINARY(__hmin_nan, __hmin2_nan, float(a) != float(a) || float(a) < float(b) ? a : b)
_BINARY(__hmax_nan, __hmax2_nan, float(a) != float(a) || float(a) > float(b) ? a : b)
inline _H& operator++(_H& a) { return a += _H(1.0f); }
inline _H& operator--(_H& a) { return a -= _H(1.0f); }
inline _H operator++(_H& a, int) { const _H old = a; return ++a, old; }
inline _H operator--(_H& a, int) { const _H old = a; return --a, old; }

inline _H __hfma(_H a, _H b, _H c) { return double(a) * double(b) + double(c); }
inline _H __hfma_sat(_H a, _H b, _H c) { return __saturatef(__hfma(a, b, c)); }
inline _H2 __hfma2(_H2 a, _H2 b, _H2 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }
inline _H2 __hfma2_sat(_H2 a, _H2 b, _H2 c) {
    return {__hfma_sat(a.x, b.x, c.x), __hfma_sat(a.y, b.y, c.y)};
}

#define _FUNCTION(name) _UNARY(h##name, h2##name, name##f(a))
_FUNCTION(ceil) _FUNCTION(cos) _FUNCTION(exp) _FUNCTION(exp10) _FUNCTION(exp2) _FUNCTION(floor)
_FUNCTION(log) _FUNCTION(log10) _FUNCTION(log2) _FUNCTION(rint) _FUNCTION(rsqrt) _FUNCTION(sin)
_FUNCTION(sqrt) _FUNCTION(trunc)
_UNARY(hrcp, h2rcp, 1 / float(a))

inline bool __hisnan(_H a) { return float(a) != float(a); }
inline int __hisinf(_H a) { return __builtin_isinf(float(a)) ? (a.__x >> 15 ? -1 : 1) : 0; }
inline _H2 __hisnan2(_H2 a) { return {float(__hisnan(a.x)), float(__hisnan(a.y))}; }

#define _PREDICATE(name, result)                                                                   \
    inline bool __h##name(_H a, _H b) { return result; }                                           \
    inline bool __hb##name##2(_H2 a, _H2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); } \
    inline _H2 __h##name##2(_H2 a, _H2 b) {                                                        \
        return {float(__h##name(a.x, b.x)), float(__h##name(a.y, b.y))};                           \
    }
#define _COMPARISON(name, op)                                                                      \
    inline bool operator op(_H a, _H b) { return float(a) op float(b); }                           \
    inline bool operator op(_H2 a, _H2 b) { return a.x op b.x && a.y op b.y; }                     \
    _PREDICATE(name, a op b && !__builtin_isunordered(float(a), float(b)))                         \
    _PREDICATE(name##u, a op b || __builtin_isunordered(float(a), float(b)))
_COMPARISON(eq, ==) _COMPARISON(ne, !=) _COMPARISON(lt, <) _COMPARISON(le, <=) _COMPARISON(gt, >)
_COMPARISON(ge, >=)

#undef _H
#undef _H2
#undef _N
#undef _LAZY
#undef _ROUNDED
#undef _ROUNDING
#undef _UNARY
#undef _BINARY
#undef _ARITHMETIC
#undef _FUNCTION
#undef _PREDICATE
#undef _COMPARISON
#undef __HIP_FORMAT
#undef __HIP_ONE
#undef __HIP_TWO
#undef __HIP_NAME
