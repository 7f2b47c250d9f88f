// The math library: the C library's functions, their overloads, and those that only GPUs have.
//
// The overloads are templates, so that they give way to those of <cmath> if it is included too.
#pragma once

#ifdef __HIP_DEVICE_ONLY__
#define __HIP_LIBM(declarations) extern "C" { declarations }
#else
#define __HIP_LIBM(declarations)
#endif
#define __HIP_IF_FLOAT(T) template <class T, __hip_cpu::If<__is_same(T, float)> = 0> __HIP_INLINE
#define __HIP_IF_REAL(T) template <class T, __hip_cpu::If<__hip_cpu::is_real<T>> = 0> __HIP_INLINE
#define __HIP_OVERLOAD(name, Result, parameters, arguments)                                        \
    __HIP_LIBM(Result(double) name parameters(double) noexcept;                                    \
               Result(float) name##f parameters(float) noexcept;)                                  \
    __HIP_IF_FLOAT(T) Result(T) name parameters(T) { return name##f arguments; }

#define __HIP_SAME(T) T
#define __HIP_INT(T) int
#define __HIP_LONG(T) long
#define __HIP_LONG_LONG(T) long long
#define __HIP_X(T) (T x)
#define __HIP_XY(T) (T x, T y)
#define __HIP_XYZ(T) (T x, T y, T z)
#define __HIP_X_INT(T) (T x, int y)
#define __HIP_X_LONG(T) (T x, long y)
#define __HIP_X_INT_OUT(T) (T x, int* y)
#define __HIP_X_OUT(T) (T x, T* y)
#define __HIP_XY_INT_OUT(T) (T x, T y, int* z)
#define __HIP_INT_X(T) (int x, T y)
#define __HIP_1(name) __HIP_OVERLOAD(name, __HIP_SAME, __HIP_X, (x))
#define __HIP_2(name) __HIP_OVERLOAD(name, __HIP_SAME, __HIP_XY, (x, y))

// clang-format off
__HIP_1(acos) __HIP_1(acosh) __HIP_1(asin) __HIP_1(asinh) __HIP_1(atan) __HIP_1(atanh)
__HIP_1(cbrt) __HIP_1(ceil) __HIP_1(cos) __HIP_1(cosh) __HIP_1(erf) __HIP_1(erfc) __HIP_1(exp)
__HIP_1(exp10) __HIP_1(exp2) __HIP_1(expm1) __HIP_1(fabs) __HIP_1(floor) __HIP_1(j0) __HIP_1(j1)
__HIP_1(lgamma) __HIP_1(log) __HIP_1(log10) __HIP_1(log1p) __HIP_1(log2) __HIP_1(logb)
__HIP_1(nearbyint) __HIP_1(rint) __HIP_1(round) __HIP_1(sin) __HIP_1(sinh) __HIP_1(sqrt)
__HIP_1(tan) __HIP_1(tanh) __HIP_1(tgamma) __HIP_1(trunc) __HIP_1(y0) __HIP_1(y1)
__HIP_2(atan2) __HIP_2(copysign) __HIP_2(fdim) __HIP_2(fmax) __HIP_2(fmin) __HIP_2(fmod)
__HIP_2(hypot) __HIP_2(nextafter) __HIP_2(pow) __HIP_2(remainder)
// clang-format on
__HIP_OVERLOAD(fma, __HIP_SAME, __HIP_XYZ, (x, y, z))
__HIP_OVERLOAD(frexp, __HIP_SAME, __HIP_X_INT_OUT, (x, y))
__HIP_OVERLOAD(ilogb, __HIP_INT, __HIP_X, (x))
__HIP_OVERLOAD(jn, __HIP_SAME, __HIP_INT_X, (x, y))
__HIP_OVERLOAD(ldexp, __HIP_SAME, __HIP_X_INT, (x, y))
__HIP_OVERLOAD(llrint, __HIP_LONG_LONG, __HIP_X, (x))
__HIP_OVERLOAD(llround, __HIP_LONG_LONG, __HIP_X, (x))
__HIP_OVERLOAD(lrint, __HIP_LONG, __HIP_X, (x))
__HIP_OVERLOAD(lround, __HIP_LONG, __HIP_X, (x))
__HIP_OVERLOAD(modf, __HIP_SAME, __HIP_X_OUT, (x, y))
__HIP_OVERLOAD(remquo, __HIP_SAME, __HIP_XY_INT_OUT, (x, y, z))
__HIP_OVERLOAD(scalbln, __HIP_SAME, __HIP_X_LONG, (x, y))
__HIP_OVERLOAD(scalbn, __HIP_SAME, __HIP_X_INT, (x, y))
__HIP_OVERLOAD(yn, __HIP_SAME, __HIP_INT_X, (x, y))

#ifdef __HIP_DEVICE_ONLY__
extern "C" {
void sincos(double, double*, double*) noexcept;
void sincosf(float, float*, float*) noexcept;
double nan(const char*) noexcept;
float nanf(const char*) noexcept;
int abs(int) noexcept;
long labs(long) noexcept;
long long llabs(long long) noexcept;
}
template <class T, __hip_cpu::If<(sizeof(T) == 8 || __is_same(T, float)) && !__is_class(T)> = 0>
__HIP_INLINE T abs(T x) {
    if constexpr (__hip_cpu::is_real<T>) return fabs(x);
    else return x < 0 ? -x : x;
}
__HIP_IF_REAL(T) bool isnan(T x) { return __builtin_isnan(x); }
__HIP_IF_REAL(T) bool isinf(T x) { return __builtin_isinf(x); }
__HIP_IF_REAL(T) bool isfinite(T x) { return __builtin_isfinite(x); }
__HIP_IF_REAL(T) bool signbit(T x) { return __builtin_signbit(x); }
#endif
__HIP_IF_FLOAT(T) void sincos(T x, T* sine, T* cosine) { sincosf(x, sine, cosine); }

// A NaN loses to a number, as in `fmin`.
#define __HIP_MIN_MAX(Result, A, B)                                                                \
    __HIP_INLINE constexpr Result min(A a, B b) { return b < a || a != a ? b : a; }                \
    __HIP_INLINE constexpr Result max(A a, B b) { return b > a || a != a ? b : a; }
#define __HIP_MIN_MAX_MIXED(Wide, Other)                                                           \
    __HIP_MIN_MAX(Wide, Wide, Wide) __HIP_MIN_MAX(Other, Other, Other)                             \
    __HIP_MIN_MAX(Wide, Wide, Other) __HIP_MIN_MAX(Wide, Other, Wide)
__HIP_MIN_MAX_MIXED(unsigned, int)
__HIP_MIN_MAX_MIXED(unsigned long, long)
__HIP_MIN_MAX_MIXED(unsigned long long, long long)
__HIP_MIN_MAX_MIXED(double, float)

namespace __hip_cpu {

constexpr double pi = 3.14159265358979323846, sqrt_pi = 1.77245385090551602730;
constexpr double sqrt_2 = 1.41421356237309504880;

// Reduces the argument before multiplying by pi, so that the reduction is exact.
inline void sincospi(double x, double* sine, double* cosine) {
    const double turn = x - 2 * __builtin_rint(x / 2), quadrant = __builtin_rint(2 * turn);
    double s, c;
    ::sincos(pi * (turn - quadrant / 2), &s, &c);
    const int q = x == x ? int(quadrant) : 0;
    *sine = (q & 1 ? c : s) * (q & 2 ? -1 : 1) + 0.0;
    *cosine = (q & 1 ? s : c) * ((q + 1) & 2 ? -1 : 1) + 0.0;
}
inline double sinpi(double x) { double s, c; sincospi(x, &s, &c); return s; }
inline double cospi(double x) { double s, c; sincospi(x, &s, &c); return c; }

inline double erfcx(double x) {
    if (x < 8) return ::exp(x * x) * (1 + ::fma(x, x, -x * x)) * ::erfc(x);
    double fraction = x;
    for (int k = 24; k > 0; --k) fraction = x + 0.5 * k / fraction;
    return 1 / (sqrt_pi * fraction);
}

// Newton's method. In the tail it works on the logarithm of erfc, which is nearly a parabola.
inline double erfcinv(double y) {
    if (y > 1) return -erfcinv(2 - y);
    if (y <= 0 || y == 1) return y == 1 ? 0 : y == 0 ? __builtin_inf() : __builtin_nan("");
    double x = ::sqrt(-::log(y));
    for (int i = 0; i < 8; ++i) x += (::log(erfcx(x)) - x * x - ::log(y)) * erfcx(x) * sqrt_pi / 2;
    return x;
}
inline double erfinv(double y) {
    if (::fabs(y) > 0.5) return ::copysign(erfcinv(1 - ::fabs(y)), y);
    double x = y;
    for (int i = 0; i < 6; ++i) x -= (::erf(x) - y) * ::exp(x * x) * sqrt_pi / 2;
    return x;
}

inline double bessel_i(int order, double x) {
    double term = order ? x / 2 : 1, sum = term;
    for (int k = 1; ::fabs(term) > ::fabs(sum) * 1e-17; ++k)
        sum += term *= x * x / (4.0 * k * (k + order));
    return sum;
}

template <class T> T length(int count, const T* values) {
    double result = 0;
    for (int i = 0; i < count; ++i) result = ::hypot(result, double(values[i]));
    return result;
}

} // namespace __hip_cpu

// `extern "C"` and `noexcept`, because newer C libraries declare some of these too.
#define __HIP_DEFINE(name, parameters, arguments, ...)                                             \
    extern "C" inline double name parameters(double) noexcept { return __VA_ARGS__; }              \
    extern "C" inline float name##f parameters(float) noexcept { return __VA_ARGS__; }             \
    __HIP_IF_FLOAT(T) T name parameters(T) { return name##f arguments; }
#define __HIP_XYZW(T) (T x, T y, T z, T w)
#define __HIP_ARRAY(T) (int x, const T* y)

__HIP_DEFINE(rsqrt, __HIP_X, (x), 1 / sqrt(x))
__HIP_DEFINE(rcbrt, __HIP_X, (x), 1 / cbrt(x))
__HIP_DEFINE(sinpi, __HIP_X, (x), __hip_cpu::sinpi(x))
__HIP_DEFINE(cospi, __HIP_X, (x), __hip_cpu::cospi(x))
__HIP_DEFINE(erfcx, __HIP_X, (x), __hip_cpu::erfcx(x))
__HIP_DEFINE(erfinv, __HIP_X, (x), __hip_cpu::erfinv(x))
__HIP_DEFINE(erfcinv, __HIP_X, (x), __hip_cpu::erfcinv(x))
__HIP_DEFINE(normcdf, __HIP_X, (x), erfc(-x / __hip_cpu::sqrt_2) / 2)
__HIP_DEFINE(normcdfinv, __HIP_X, (x), -__hip_cpu::sqrt_2 * __hip_cpu::erfcinv(2.0 * x))
__HIP_DEFINE(cyl_bessel_i0, __HIP_X, (x), __hip_cpu::bessel_i(0, x))
__HIP_DEFINE(cyl_bessel_i1, __HIP_X, (x), __hip_cpu::bessel_i(1, x))
__HIP_DEFINE(rhypot, __HIP_XY, (x, y), 1 / hypot(x, y))
__HIP_DEFINE(fdivide, __HIP_XY, (x, y), x / y)
__HIP_DEFINE(powi, __HIP_X_INT, (x, y), pow(double(x), double(y)))
__HIP_DEFINE(norm3d, __HIP_XYZ, (x, y, z), hypot(hypot(x, y), z))
__HIP_DEFINE(rnorm3d, __HIP_XYZ, (x, y, z), 1 / hypot(hypot(x, y), z))
__HIP_DEFINE(norm4d, __HIP_XYZW, (x, y, z, w), hypot(hypot(x, y), hypot(z, w)))
__HIP_DEFINE(rnorm4d, __HIP_XYZW, (x, y, z, w), 1 / hypot(hypot(x, y), hypot(z, w)))
__HIP_DEFINE(norm, __HIP_ARRAY, (x, y), __hip_cpu::length(x, y))
__HIP_DEFINE(rnorm, __HIP_ARRAY, (x, y), 1 / __hip_cpu::length(x, y))

inline void sincospi(double x, double* sine, double* cosine) {
    __hip_cpu::sincospi(x, sine, cosine);
}
inline void sincospif(float x, float* sine, float* cosine) {
    double s, c;
    __hip_cpu::sincospi(x, &s, &c);
    *sine = s, *cosine = c;
}
inline void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }

// The fast forms are the exact ones.
#define __HIP_FAST(name)                                                                           \
    extern "C" __HIP_INLINE float __##name(float x) noexcept { return name(x); }
// clang-format off
__HIP_FAST(cosf) __HIP_FAST(exp10f) __HIP_FAST(expf) __HIP_FAST(log10f) __HIP_FAST(log2f)
__HIP_FAST(logf) __HIP_FAST(sinf) __HIP_FAST(tanf)
// clang-format on
extern "C" __HIP_INLINE float __powf(float x, float y) noexcept { return powf(x, y); }
extern "C" __HIP_INLINE void __sincosf(float x, float* s, float* c) noexcept { sincosf(x, s, c); }
__HIP_INLINE float __fdividef(float x, float y) { return x / y; }
__HIP_INLINE float __saturatef(float x) { return x >= 1 ? 1 : x > 0 ? x : 0; }
