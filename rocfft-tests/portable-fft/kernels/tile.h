// A block transforms a tile of lines in shared memory.
//
// Stages decimate in frequency, in place: a butterfly writes the slots that it read. A stage
// therefore needs one barrier and works with any number of threads, down to one. The results end
// in digit-reversed order, which the store undoes.
#pragma once

#include "line.h"

// A convolution goes down the stages, turns in the last, and comes back up by decimation in time,
// which takes digit-reversed input and leaves its results in order.
enum Way { DOWN, TURN, UP };

template <class Real>
struct Block {
    const Pass& pass;
    const Arguments& arguments;
    Complex<Real>* const memory;

    // A thread's share of one phase: a line, and its rank among that line's workers.
    struct Seat {
        u64 line;
        unsigned worker;
        Complex<Real>* slots;
    };

    // Neighbouring threads take neighbouring lines if `across`, else neighbouring elements.
    INLINE Seat seat(bool across) const {
        const Tile& tile = pass.tile;
        const unsigned thread = threadIdx.x;
        const unsigned line = across ? thread % tile.lines : thread / tile.workers;
        const unsigned worker = across ? thread / tile.lines : thread % tile.workers;
        const u64 first = arguments.first_line + u64(blockIdx.x) * tile.lines;
        return {first + line, worker, memory + line * tile.pitch};
    }

    // Padding after each row spreads digit-reversed reads over the banks.
    INLINE unsigned slot(unsigned position) const {
        return pass.tile.padded_row ? position + position / pass.tile.padded_row : position;
    }

    INLINE void load() const {
        const Seat at = seat(pass.tile.load.across);
        if (at.line >= arguments.line_count) return;
        const Reader<Real> reader(pass, arguments, at.line);
        for (unsigned n = at.worker; n < pass.tile.length; n += pass.tile.workers) {
            at.slots[slot(n)] = reader.read(n);
        }
    }

    INLINE void store() const {
        const Tile& tile = pass.tile;
        const Seat at = seat(tile.store.across);
        if (at.line >= arguments.line_count) return;
        const Writer<Real> writer(pass, arguments, at.line);
        if (tile.fusion == FOLD && pass.lines.input.format == REAL) return unfold(at, writer);
        for (unsigned k = at.worker; k < tile.length; k += tile.workers) {
            writer.write(k, at.slots[tile.fusion == CONVOLUTION ? slot(k) : arguments.order[k]]);
        }
    }

    // Stores the spectrum of a real line, from that of its pairs.
    INLINE void unfold(const Seat& at, const Writer<Real>& writer) const {
        const unsigned length = pass.tile.length;
#pragma unroll 4
        for (unsigned k = at.worker; k <= length / 2; k += pass.tile.workers) {
            const Complex<Real> bin = at.slots[arguments.order[k]];
            const Complex<Real> mirror = at.slots[arguments.order[k == 0 ? 0 : length - k]];
            const Halves<Real> halves(bin, mirror.conjugate(), table<Real>(arguments.fused)[k]);
            writer.write(length - k, (halves.even - halves.odd).conjugate() * Real(0.5));
            writer.write(k, (halves.even + halves.odd) * Real(0.5));
        }
    }

    // One stage. The first may take the load's place, and the last the store's.
    template <unsigned R, Way way = DOWN, bool loads = false, bool stores = false>
    INLINE void run(const Stage& stage) const {
        const Tile& tile = pass.tile;
        const Seat at = seat(loads ? tile.load.across : stores ? tile.store.across : tile.compute_across);
        if (at.line >= arguments.line_count) return;
        const unsigned count = tile.length / R;
        for (unsigned b = at.worker; b < count; b += tile.workers) {
            // Where it matters, butterfly b is the one that makes outputs b, b + count, and so on.
            constexpr bool by_output = way == TURN || (way == DOWN && stores && !loads);
            const unsigned j = b % stage.span;
            Complex<Real>* const legs = at.slots + (by_output ? arguments.order[b] : slot((b - j) * R + j));
            Complex<Real> v[R];
            if constexpr (loads) {
                const Reader<Real> reader(pass, arguments, at.line);
#pragma unroll
                for (unsigned r = 0; r < R; ++r) v[r] = reader.read(b, r * count);
            } else {
#pragma unroll
                for (unsigned r = 0; r < R; ++r) v[r] = legs[r * stage.leg];
            }

            if constexpr (way == UP) twiddle(stage, j, v);
            butterfly(v);
            if constexpr (way == TURN) {
                const Complex<Real>* const weights = table<Real>(arguments.fused) + b;
#pragma unroll
                for (unsigned r = 0; r < R; ++r) v[r] = v[r].conjugate() * weights[r * count];
                butterfly(v);
            }
            if (way == DOWN && stage.span > 1) twiddle(stage, j, v);

            if constexpr (stores) {
                Writer<Real>(pass, arguments, at.line).write(b, count, v);
            } else {
#pragma unroll
                for (unsigned r = 0; r < R; ++r) legs[r * stage.leg] = v[r];
            }
        }
    }

    // The table holds the twiddles of legs 1, 2, 4, ...; products give the others, which keeps
    // it small enough to stay in the first-level cache.
    template <unsigned R>
    INLINE void twiddle(const Stage& stage, unsigned j, Complex<Real> (&v)[R]) const {
        constexpr int BITS = ceiling_log2(R);
        const Complex<Real>* const turns = table<Real>(arguments.twiddles) + stage.twiddles + j;
        Complex<Real> factors[R];
#pragma unroll
        for (int bit = 0; bit < BITS; ++bit) {
            const Complex<Real> turn = turns[bit * stage.span];
#pragma unroll
            for (unsigned r = 1; r < R; ++r) {
                if (r >> bit == 1) factors[r] = r == 1u << bit ? turn : factors[r - (1 << bit)] * turn;
            }
        }
#pragma unroll
        for (unsigned r = 1; r < R; ++r) v[r] = v[r] * factors[r];
    }
};
