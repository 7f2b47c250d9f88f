// A block transforms a tile of lines in shared memory.
//
// Stages decimate in frequency, in place: a butterfly writes the slots that it read. A stage
// therefore needs one barrier and works with any number of threads, down to one. The results end
// in digit-reversed order, which the store undoes.
#pragma once

#include "line.h"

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
        const Tile& tile = pass.tile;
        return tile.row_padding ? position + position / tile.row * tile.row_padding : position;
    }

    INLINE void load() const {
        const Seat at = seat(pass.tile.load.across);
        if (at.line >= arguments.line_count) return;
        const Reader<Real> reader(pass.lines, arguments, at.line);
        for (unsigned n = at.worker; n < pass.tile.length; n += pass.tile.workers) {
            at.slots[slot(n)] = reader.read(n);
        }
    }

    INLINE void store() const {
        const Seat at = seat(pass.tile.store.across);
        if (at.line >= arguments.line_count) return;
        const Writer<Real> writer(pass, arguments, at.line);
        for (unsigned k = at.worker; k < pass.tile.length; k += pass.tile.workers) {
            Complex<Real> value[1] = {at.slots[arguments.order[k]]};
            writer.write(k, 0, value);
        }
    }

    // One stage. The first may take the load's place, and the last the store's.
    template <unsigned R, bool loads = false, bool stores = false>
    INLINE void run(const Stage& stage) const {
        const Tile& tile = pass.tile;
        const Seat at = seat(loads ? tile.load.across : stores ? tile.store.across : tile.compute_across);
        if (at.line >= arguments.line_count) return;
        const unsigned count = tile.length / R;
        for (unsigned b = at.worker; b < count; b += tile.workers) {
            const unsigned j = b % stage.span;
            Complex<Real>* const legs = at.slots + (stores && !loads ? arguments.order[b] : slot((b - j) * R + j));
            Complex<Real> v[R];
            if constexpr (loads) {
                const Reader<Real> reader(pass.lines, arguments, at.line);
#pragma unroll
                for (unsigned r = 0; r < R; ++r) v[r] = reader.read(b, r * count);
            } else {
#pragma unroll
                for (unsigned r = 0; r < R; ++r) v[r] = legs[r * stage.leg];
            }
            butterfly(v);
            if constexpr (stores) {
                Writer<Real>(pass, arguments, at.line).write(b, count, v);
            } else {
                if (stage.span > 1) twiddle(stage, j, v);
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
        const auto* table = static_cast<const Complex<Real>*>(arguments.twiddles) + stage.twiddles + j;
        Complex<Real> factors[R];
#pragma unroll
        for (int bit = 0; bit < BITS; ++bit) {
            const Complex<Real> turn = table[bit * stage.span];
#pragma unroll
            for (unsigned r = 1; r < R; ++r) {
                if (r >> bit == 1) factors[r] = r == 1u << bit ? turn : factors[r - (1 << bit)] * turn;
            }
        }
#pragma unroll
        for (unsigned r = 1; r < R; ++r) v[r] = v[r] * factors[r];
    }
};
