// Reading and writing one line of a pass in device memory, in any format.
#pragma once

#include <hip/hip_fp16.h>

#include "butterfly.h"
#include "pass.h"

struct alignas(4) HalfPair {
    __half re, im;
};

// Where a line starts, and which part of a longer transform it is.
struct Origin {
    u64 offset = 0, part = 0;

    INLINE Origin(const Lines& lines, const Side& side, u64 line) {
#pragma unroll
        for (unsigned d = 0; d < 4; ++d) {
            if (d >= lines.rank) break;
            u64 index = line;
            if (d + 1 < lines.rank) {
                line /= lines.counts[d];
                index -= line * lines.counts[d];
            }
            offset += index * side.line_strides[d];
            if (d == lines.part_dimension) part = index;
        }
    }
};

template <class Real>
struct Reader {
    const Lines& lines;
    const Arguments& arguments;
    const Origin origin;

    INLINE Reader(const Lines& lines, const Arguments& arguments, u64 line)
        : lines(lines), arguments(arguments), origin(lines, lines.input, line) {}

    // The element that lies `step` after element `first` of the line. Two terms, so that a
    // constant step folds into the address.
    INLINE Complex<Real> read(unsigned first, unsigned step = 0) const {
        const Side& side = lines.input;
        const u64 n = origin.part + first * lines.parts + step * lines.parts;
        if (side.limit && n >= side.limit) return {0, 0};

        const bool mirrored = side.mirror && 2 * n > side.mirror;
        Complex<Real> value = fetch(origin.offset + (mirrored ? side.mirror - n : n) * side.stride);
        if (side.mirror && (n == 0 || 2 * n == side.mirror)) value.im = 0;
        if (mirrored != bool(side.conjugate)) value = value.conjugate();
        if (side.weighted) value = value * static_cast<const Complex<Real>*>(arguments.input_weights)[n];
        return value;
    }

private:
    INLINE Complex<Real> fetch(u64 at) const {
        const Side& side = lines.input;
        if (side.format != INTERLEAVED) {
            const Real re = scalar(arguments.input, at);
            return {re, side.format == PLANAR ? scalar(arguments.input_imaginary, at) : Real(0)};
        }
        if (sizeof(Real) == 4 && side.half) {
            const HalfPair pair = static_cast<const HalfPair*>(arguments.input)[at];
            return {__half2float(pair.re), __half2float(pair.im)};
        }
        return static_cast<const Complex<Real>*>(arguments.input)[at];
    }

    INLINE Real scalar(const void* array, u64 at) const {
        if (sizeof(Real) == 4 && lines.input.half) {
            return __half2float(static_cast<const __half*>(array)[at]);
        }
        return static_cast<const Real*>(array)[at];
    }
};

template <class Real>
struct Writer {
    const Lines& lines;
    const Arguments& arguments;
    u64 offset;
    u64 start;     // Index of the line's first output along the whole axis.
    u64 rotation;  // Output k turns by k times this many roots before the next pass.

    INLINE Writer(const Pass& pass, const Arguments& arguments, u64 line)
        : lines(pass.lines), arguments(arguments) {
        const Origin origin(lines, lines.output, line);
        const u64 within = lines.fine_bits ? origin.part % lines.done : origin.part;
        offset = origin.offset;
        rotation = origin.part - within;
        start = rotation * pass.tile.length + within;
    }

    // Writes outputs `first`, `first + step`, and so on. Every table is read before the first
    // store, which the compiler must assume could change it.
    template <unsigned R>
    INLINE void write(unsigned first, unsigned step, Complex<Real> (&v)[R]) const {
        const Side& side = lines.output;
        if (lines.fine_bits) rotate(first, step, v);
        const u64 k = start + first * lines.done, k_step = step * lines.done;
        const auto* weights = static_cast<const Complex<Real>*>(arguments.output_weights);
#pragma unroll
        for (unsigned r = 0; r < R; ++r) {
            if (side.weighted && wanted(k + r * k_step)) v[r] = v[r] * weights[k + r * k_step].conjugate();
        }
#pragma unroll
        for (unsigned r = 0; r < R; ++r) {
            const Complex<Real> value = (side.conjugate ? v[r].conjugate() : v[r]) * Real(arguments.scale);
            if (wanted(k + r * k_step)) put(offset + (k + r * k_step) * side.stride, value);
        }
    }

private:
    INLINE bool wanted(u64 k) const { return !lines.output.limit || k < lines.output.limit; }

    // A root of the whole axis, from two tables of about the square root of its length.
    INLINE Complex<Real> root(u64 power) const {
        const auto* coarse = static_cast<const Complex<Real>*>(arguments.coarse_roots);
        const auto* fine = static_cast<const Complex<Real>*>(arguments.fine_roots);
        return coarse[power >> lines.fine_bits] * fine[power & ((1ull << lines.fine_bits) - 1)];
    }

    // Looks up one root for each bit of r, so no factor is more than log R products deep.
    template <unsigned R>
    INLINE void rotate(unsigned first, unsigned step, Complex<Real> (&v)[R]) const {
        constexpr int BITS = ceiling_log2(R);
        Complex<Real> factors[R];
        factors[0] = root(rotation * first);
#pragma unroll
        for (int bit = 0; bit < BITS; ++bit) {
            const Complex<Real> turn = root(rotation * (step << bit));
#pragma unroll
            for (unsigned r = 0; r < R; ++r) {
                if (r >> bit == 1) factors[r] = factors[r - (1 << bit)] * turn;
            }
        }
#pragma unroll
        for (unsigned r = 0; r < R; ++r) v[r] = v[r] * factors[r];
    }

    INLINE void put(u64 at, Complex<Real> value) const {
        const Side& side = lines.output;
        if (side.format != INTERLEAVED) {
            put_scalar(arguments.output, at, value.re);
            if (side.format == PLANAR) put_scalar(arguments.output_imaginary, at, value.im);
        } else if (sizeof(Real) == 4 && side.half) {
            const HalfPair pair = {__float2half(float(value.re)), __float2half(float(value.im))};
            static_cast<HalfPair*>(arguments.output)[at] = pair;
        } else {
            static_cast<Complex<Real>*>(arguments.output)[at] = value;
        }
    }

    INLINE void put_scalar(void* array, u64 at, Real value) const {
        if (sizeof(Real) == 4 && lines.output.half) {
            static_cast<__half*>(array)[at] = __float2half(float(value));
        } else {
            static_cast<Real*>(array)[at] = value;
        }
    }
};
