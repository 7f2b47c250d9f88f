// Forward transforms of any short length, in registers.
#pragma once

#define INLINE __device__ __forceinline__

template <class Real>
struct alignas(2 * sizeof(Real)) Complex {
    Real re, im;

    INLINE Complex operator+(Complex b) const { return {re + b.re, im + b.im}; }
    INLINE Complex operator-(Complex b) const { return {re - b.re, im - b.im}; }
    INLINE Complex operator*(Real b) const { return {re * b, im * b}; }
    INLINE Complex operator*(Complex b) const {
        return {re * b.re - im * b.im, re * b.im + im * b.re};
    }
    INLINE Complex conjugate() const { return {re, -im}; }
    INLINE Complex times_minus_i() const { return {im, -re}; }
};

// exp(-2 pi i k / R) for every k, at compile time.
template <unsigned R>
struct Roots {
    double re[R] = {}, im[R] = {};

    __device__ constexpr Roots() {
        for (unsigned k = 0; k < R; ++k) {
            // The nearest quarter turn is split off exactly, so the series sees at most pi / 4.
            const int quarters = (8 * k + R) / (2 * R);
            const double x = 1.5707963267948966 * (int(4 * k) - quarters * int(R)) / R;
            double c = 1, s = 1;
            for (int n = 20; n > 0; n -= 2) {
                c = 1 - c * x * x / (n * (n - 1));
                s = 1 - s * x * x / (n * (n + 1));
            }
            s *= x;
            const double cosines[4] = {c, -s, -c, s};
            re[k] = cosines[quarters % 4];
            im[k] = cosines[(quarters + 1) % 4];
        }
    }
};

__device__ constexpr unsigned ceiling_log2(unsigned n) {
    unsigned bits = 0;
    while (1u << bits < n) ++bits;
    return bits;
}

__device__ constexpr unsigned first_factor(unsigned n) {
    if (n % 4 == 0 && n > 4) return 4;
    unsigned factor = 2;
    while (n % factor != 0) ++factor;
    return factor;
}

template <unsigned R, class Real>
INLINE void butterfly(Complex<Real> (&v)[R]);

// Outputs k and R - k share their products, which halves the work.
template <unsigned R, class Real>
INLINE void odd_prime_butterfly(Complex<Real> (&v)[R]) {
    constexpr Roots<R> roots;
    const Complex<Real> first = v[0];
    Complex<Real> sums[R / 2], differences[R / 2];
#pragma unroll
    for (unsigned n = 1; n <= R / 2; ++n) {
        sums[n - 1] = v[n] + v[R - n];
        differences[n - 1] = (v[R - n] - v[n]).times_minus_i();
        v[0] = v[0] + sums[n - 1];
    }
#pragma unroll
    for (unsigned k = 1; k <= R / 2; ++k) {
        Complex<Real> even = first + sums[0] * Real(roots.re[k]);
        Complex<Real> odd = differences[0] * Real(roots.im[k]);
#pragma unroll
        for (unsigned n = 2; n <= R / 2; ++n) {
            even = even + sums[n - 1] * Real(roots.re[n * k % R]);
            odd = odd + differences[n - 1] * Real(roots.im[n * k % R]);
        }
        v[k] = even + odd;
        v[R - k] = even - odd;
    }
}

// One Cooley-Tukey step: B transforms of length A, then A of length B.
template <unsigned A, unsigned B, class Real>
INLINE void composite_butterfly(Complex<Real> (&v)[A * B]) {
    constexpr Roots<A * B> roots;
    Complex<Real> rows[A][B];
#pragma unroll
    for (unsigned b = 0; b < B; ++b) {
        Complex<Real> column[A];
#pragma unroll
        for (unsigned a = 0; a < A; ++a) column[a] = v[a * B + b];
        butterfly(column);
#pragma unroll
        for (unsigned a = 0; a < A; ++a) {
            const Complex<Real> root = {Real(roots.re[a * b]), Real(roots.im[a * b])};
            rows[a][b] = a * b == 0           ? column[a]
                         : 4 * a * b == A * B ? column[a].times_minus_i()
                                              : column[a] * root;
        }
    }
#pragma unroll
    for (unsigned a = 0; a < A; ++a) {
        butterfly(rows[a]);
#pragma unroll
        for (unsigned b = 0; b < B; ++b) v[b * A + a] = rows[a][b];
    }
}

template <unsigned R, class Real>
INLINE void butterfly(Complex<Real> (&v)[R]) {
    constexpr unsigned factor = first_factor(R);
    if constexpr (R == 2) {
        const Complex<Real> first = v[0];
        v[0] = first + v[1];
        v[1] = first - v[1];
    } else if constexpr (factor == R) {
        odd_prime_butterfly(v);
    } else {
        composite_butterfly<factor, R / factor>(v);
    }
}
