// Reading and writing one line of a pass in device memory, in any format.
#pragma once

#include "scalars.h"

// What the even and the odd elements of a real line add to one bin, doubled.
template <class Real>
struct Halves {
    Complex<Real> even, odd;
};

// A real line, taken as pairs, has a spectrum in which the two halves are tangled. Bin k and the
// conjugate of bin -k tell them apart. On conjugates, the same steps tangle them again.
template <class Real>
INLINE Halves<Real> untangle(Complex<Real> bin, Complex<Real> mirror, Complex<Real> root) {
    return {bin + mirror, (bin - mirror).times_minus_i() * root};
}

template <class Real>
INLINE const Complex<Real>* table(const void* address) {
    return static_cast<const Complex<Real>*>(address);
}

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
    const Pass& pass;
    const Side& side;
    const Arguments& arguments;
    const Origin origin;

    INLINE Reader(const Pass& pass, const Arguments& arguments, u64 line)
        : pass(pass),
          side(pass.lines.input),
          arguments(arguments),
          origin(pass.lines, side, line) {}

    // The element that lies `step` after element `first` of the line. Two terms, so that a
    // constant step folds into the address.
    INLINE Complex<Real> read(unsigned first, unsigned step = 0) const {
        const u64 n = origin.part + first * pass.lines.parts + step * pass.lines.parts;
        if (pass.tile.fusion == FOLD) return side.format == REAL ? pair(n) : folded_bin(n);
        if (side.limit && n >= side.limit) return {0, 0};

        const bool mirrored = side.mirror && 2 * n > side.mirror;
        Complex<Real> value = element(mirrored ? side.mirror - n : n);
        if (side.mirror && (n == 0 || 2 * n == side.mirror)) value.im = 0;
        if (mirrored != bool(side.conjugate)) value = value.conjugate();
        return side.weighted ? value * table<Real>(arguments.input_weights)[n] : value;
    }

private:
    INLINE Scalars<Real> plane(int index) const { return {arguments.input[index], side}; }

    INLINE Complex<Real> element(u64 n) const {
        const u64 at = origin.offset + n * side.stride;
        if (side.format == INTERLEAVED) return plane(0).get_pair(at);
        return {plane(0).get(at), side.format == PLANAR ? plane(1).get(at) : Real(0)};
    }

    INLINE Complex<Real> pair(u64 n) const {
        const Scalars<Real> line = plane(0).from(origin.offset);
        if (side.stride == 1 && line.has_pairs()) return line.get_pair(n);
        return {line.get(2 * n * side.stride), line.get((2 * n + 1) * side.stride)};
    }

    // The conjugate of bin n of the pairs' spectrum, from that of the real line.
    INLINE Complex<Real> folded_bin(u64 n) const {
        Complex<Real> bin = element(n), mirror = element(pass.tile.length - n);
        if (n == 0) bin.im = mirror.im = 0;
        const auto halves = untangle(bin.conjugate(), mirror, table<Real>(arguments.fused)[n]);
        return halves.even + halves.odd;
    }
};

template <class Real>
struct Writer {
    const Lines& lines;
    const Arguments& arguments;
    const bool pairs;  // Whether each output is two numbers of a real line.
    u64 offset;
    u64 start;     // Index of the line's first output along the whole axis.
    u64 rotation;  // Output k turns by k times this many roots before the next pass.

    INLINE Writer(const Pass& pass, const Arguments& arguments, u64 line)
        : lines(pass.lines),
          arguments(arguments),
          pairs(pass.tile.fusion == FOLD && lines.output.format == REAL) {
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
        const auto* weights = table<Real>(arguments.output_weights);
#pragma unroll
        for (unsigned r = 0; r < R; ++r) {
            if (side.weighted && wanted(k + r * k_step))
                v[r] = v[r] * weights[k + r * k_step].conjugate();
        }
#pragma unroll
        for (unsigned r = 0; r < R; ++r) {
            const Complex<Real> value =
                (side.conjugate ? v[r].conjugate() : v[r]) * Real(arguments.scale);
            if (wanted(k + r * k_step)) put(k + r * k_step, value);
        }
    }

    INLINE void write(unsigned k, Complex<Real> value) const {
        Complex<Real> one[1] = {value};
        write(k, 0, one);
    }

private:
    INLINE bool wanted(u64 k) const { return !lines.output.limit || k < lines.output.limit; }

    // A root of the whole axis, from two tables of about the square root of its length.
    INLINE Complex<Real> root(u64 power) const {
        const auto* coarse = table<Real>(arguments.coarse_roots);
        const auto* fine = table<Real>(arguments.fine_roots);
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

    INLINE void put(u64 k, Complex<Real> value) const {
        const Side& side = lines.output;
        const Scalars<Real> first(arguments.output[0], side), second(arguments.output[1], side);
        const u64 at = offset + (pairs ? 2 * k : k) * side.stride;
        if (side.format == INTERLEAVED) return first.set_pair(at, value);
        const Scalars<Real> line = first.from(offset);
        if (pairs && side.stride == 1 && line.has_pairs()) return line.set_pair(k, value);
        first.set(at, value.re);
        if (pairs) first.set(at + side.stride, value.im);
        if (side.format == PLANAR) second.set(at, value.im);
    }
};
