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

// If the pass is a constant, SHARE is the most elements that a thread moves; if not, it is zero.
template <class Real, unsigned SHARE>
struct Block {
    const Pass& pass;
    const Arguments& arguments;
    Complex<Real>* const memory;

    // A thread's place in one phase: a line, and the first element or butterfly that it takes
    // there.
    struct Seat {
        u64 line;
        unsigned index;
        Complex<Real>* slots;
    };

    INLINE Seat seat_at(unsigned line, unsigned index) const {
        const u64 first = arguments.first_line + u64(blockIdx.x) * pass.tile.lines;
        return {first + line, index, memory + line * pass.tile.pitch};
    }

    // Neighbouring threads take neighbouring lines if `across`, else neighbouring elements.
    INLINE Seat seat(bool across) const {
        const unsigned thread = threadIdx.x, lines = pass.tile.lines, workers = pass.tile.workers;
        return across ? seat_at(thread % lines, thread / lines)
                      : seat_at(thread / workers, thread % workers);
    }

    // Padding after each row spreads digit-reversed reads over the banks.
    INLINE unsigned slot(unsigned position) const {
        return pass.tile.padded_row ? position + position / pass.tile.padded_row : position;
    }

    // Moves `count` elements of every line from `get` to `put`. Both take the line's `Access`.
    template <class Access, class Get, class Put>
    INLINE void sweep(const Phase& phase, unsigned count, Get get, Put put) const {
        if constexpr (SHARE > 0) {
            const bool full = seat_at(pass.tile.lines, 0).line <= arguments.line_count;
            if (full && !phase.across) return sweep_flat<Access>(count, get, put);
        }
        Seat at = seat(phase.across);
        if (at.line >= arguments.line_count) return;
        const Access access(pass, arguments, at.line);
        for (; at.index < count; at.index += pass.tile.workers) put(access, at, get(access, at));
    }

    // Warps run on from one line into the next, so that short lines still fill whole sectors.
    // The tile is full, so no branch comes between a group's reads, and all are in flight at once.
    template <class Access, class Get, class Put>
    INLINE void sweep_flat(unsigned count, Get get, Put put) const {
        const unsigned threads = pass.tile.lines * pass.tile.workers,
                       total = pass.tile.lines * count;
        constexpr unsigned GROUP = 10;
#pragma unroll
        for (unsigned first = 0; first < SHARE; first += GROUP) {
            const auto each = [&](auto visit) {
#pragma unroll
                for (unsigned turn = 0; turn < GROUP; ++turn) {
                    const unsigned start = (first + turn) * threads, element = start + threadIdx.x;
                    if (start >= total || (start + threads > total && element >= total)) break;
                    const Seat at = seat_at(element / count, element % count);
                    visit(Access(pass, arguments, at.line), at, turn);
                }
            };
            decltype(get(Access(pass, arguments, 0), Seat{})) values[GROUP];
            each(
                [&](const Access& line, const Seat& at, unsigned i) { values[i] = get(line, at); });
            each([&](const Access& line, const Seat& at, unsigned i) { put(line, at, values[i]); });
        }
    }

    INLINE void load() const {
        sweep<Reader<Real>>(
            pass.tile.load, pass.tile.length,
            [](const auto& reader, const Seat& at) { return reader.read(at.index); },
            [&](const auto&, const Seat& at, auto value) { at.slots[slot(at.index)] = value; });
    }

    INLINE void store() const {
        if (pass.tile.fusion == FOLD && pass.lines.input.format == REAL) return unfold();
        const bool in_order = pass.tile.fusion == CONVOLUTION;
        sweep<Writer<Real>>(
            pass.tile.store, pass.tile.length,
            [&](const auto&, const Seat& at) {
                return at.slots[in_order ? slot(at.index) : arguments.order[at.index]];
            },
            [](const auto& writer, const Seat& at, auto value) { writer.write(at.index, value); });
    }

    // Stores the spectrum of a real line, from that of its pairs, from both ends at once.
    INLINE void unfold() const {
        const unsigned length = pass.tile.length;
        sweep<Writer<Real>>(
            pass.tile.store, length / 2 + 1,
            [&](const auto&, const Seat& at) {
                const unsigned k = at.index;
                const Complex<Real> bin = at.slots[arguments.order[k]];
                const Complex<Real> mirror = at.slots[arguments.order[k == 0 ? 0 : length - k]];
                return untangle(bin, mirror.conjugate(), table<Real>(arguments.fused)[k]);
            },
            [&](const auto& writer, const Seat& at, Halves<Real> halves) {
                writer.write(length - at.index, (halves.even - halves.odd).conjugate() * Real(0.5));
                writer.write(at.index, (halves.even + halves.odd) * Real(0.5));
            });
    }

    // One stage. The first may take the load's place, and the last the store's.
    template <unsigned R, Way way = DOWN, bool loads = false, bool stores = false>
    INLINE void run(const Stage& stage) const {
        const Tile& tile = pass.tile;
        const Seat at = seat(loads    ? tile.load.across
                             : stores ? tile.store.across
                                      : tile.compute_across);
        if (at.line >= arguments.line_count) return;
        const unsigned count = tile.length / R;
        for (unsigned b = at.index; b < count; b += tile.workers) {
            // Where it matters, butterfly b is the one that makes outputs b, b + count, and so on.
            constexpr bool by_output = way == TURN || (way == DOWN && stores && !loads);
            const unsigned j = b % stage.span;
            Complex<Real>* const legs =
                at.slots + (by_output ? arguments.order[b] : slot((b - j) * R + j));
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
                if (r >> bit == 1)
                    factors[r] = r == 1u << bit ? turn : factors[r - (1 << bit)] * turn;
            }
        }
#pragma unroll
        for (unsigned r = 1; r < R; ++r) v[r] = v[r] * factors[r];
    }
};
