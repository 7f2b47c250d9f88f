// Barriers, fences and warp operations. Each passes on its caller's line, by which the executor
// tells one barrier from another and words its reports.
#pragma once

#define __HIP_LINE unsigned line = __builtin_LINE()

namespace __hip_cpu {

// In place of a mask: whichever lanes reach the same line together.
constexpr u64 converged = 0;

__HIP_INLINE unsigned lane() { return thread().rank() & (warpSize - 1); }

__attribute__((noinline)) inline void yield() {
    if (thread().block().threads >= 8) thread().suspend(Yield, 0);
}

// Ends each turn of a grid-stride loop. Every few turns the neighbouring threads get to use the
// cache lines that this one has fetched.
__HIP_INLINE void end_stride(unsigned turn) {
    if (__builtin_expect(turn % 8 == 0, 0)) yield();
}

__HIP_INLINE unsigned tally(int predicate, unsigned line) {
    const Thread self = thread();
    self.block().offered[self.slot()] = predicate != 0;
    self.suspend(Tally, line);
    return thread().block().tally;
}

// What a lane knows after a warp operation.
struct Answers {
    const u64* by_lane;
    unsigned own;
};

// Waits for the lanes in `mask`.
__HIP_INLINE Answers offer(Wait operation, u64 mask, u64 value, unsigned line) {
    const Thread before = thread();
    before.block().mask[before.slot()] = mask;
    before.block().offered[before.slot()] = value;
    before.suspend(operation, line);
    const Thread after = thread();
    const unsigned rank = after.rank(), own = rank & (warpSize - 1);
    return {after.block().received + (rank - own), own};
}

__HIP_INLINE u64 vote(u64 mask, bool predicate, unsigned line) {
    const Answers answers = offer(Vote, mask, predicate, line);
    return answers.by_lane[answers.own];
}

// `source` maps a lane to the one that it reads.
template <class T, class Source>
__HIP_INLINE T shuffle(u64 mask, T value, unsigned line, Source source) {
    static_assert(sizeof(T) <= sizeof(u64), "a shuffle moves at most 8 bytes");
    const Answers answers = offer(Exchange, mask, bit_cast<u64>(value), line);
    return bit_cast<T>(answers.by_lane[source(answers.own) & (warpSize - 1)]);
}

// Folds the values of the lanes in `mask` with `step(result, value, lane)`.
template <class Result, class T, class Step>
Result fold(u64 mask, T value, Result result, unsigned line, Step step) {
    u64 lanes = vote(mask, true, line);
    for (const u64* values = offer(Exchange, lanes, bit_cast<u64>(value), line).by_lane; lanes;
         lanes &= lanes - 1) {
        const unsigned other = __builtin_ctzll(lanes);
        result = step(result, bit_cast<T>(values[other]), other);
    }
    return result;
}

} // namespace __hip_cpu

__HIP_INLINE void __syncthreads(__HIP_LINE) {
    __hip_cpu::thread().suspend(__hip_cpu::Barrier, line);
}
__HIP_INLINE int __syncthreads_count(int predicate, __HIP_LINE) {
    return __hip_cpu::tally(predicate, line);
}
__HIP_INLINE int __syncthreads_or(int predicate, __HIP_LINE) {
    return __hip_cpu::tally(predicate, line) != 0;
}
__HIP_INLINE int __syncthreads_and(int predicate, __HIP_LINE) {
    return __hip_cpu::tally(!predicate, line) == 0;
}

// A block's threads share a core, so only the compiler could reorder their accesses.
__HIP_INLINE void __threadfence_block() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
__HIP_INLINE void __threadfence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
__HIP_INLINE void __threadfence_system() { __threadfence(); }
__HIP_INLINE void __nanosleep(unsigned) { __hip_cpu::thread().suspend(__hip_cpu::Yield, 0); }

__HIP_INLINE unsigned __lane_id() { return __hip_cpu::lane(); }

__HIP_INLINE void __syncwarp(unsigned long long mask = ~0ull, __HIP_LINE) {
    __hip_cpu::vote(mask, true, line);
}
__HIP_INLINE unsigned long long __activemask(__HIP_LINE) {
    return __hip_cpu::vote(__hip_cpu::converged, true, line);
}

__HIP_INLINE unsigned long long __ballot_sync(unsigned long long mask, int predicate, __HIP_LINE) {
    return __hip_cpu::vote(mask, predicate, line);
}
__HIP_INLINE int __any_sync(unsigned long long mask, int predicate, __HIP_LINE) {
    return __hip_cpu::vote(mask, predicate, line) != 0;
}
__HIP_INLINE int __all_sync(unsigned long long mask, int predicate, __HIP_LINE) {
    return __hip_cpu::vote(mask, !predicate, line) == 0;
}
__HIP_INLINE unsigned long long __ballot(int predicate, __HIP_LINE) {
    return __ballot_sync(__hip_cpu::converged, predicate, line);
}
__HIP_INLINE unsigned long long __ballot64(int predicate, __HIP_LINE) {
    return __ballot(predicate, line);
}
__HIP_INLINE int __any(int predicate, __HIP_LINE) { return __ballot(predicate, line) != 0; }
__HIP_INLINE int __all(int predicate, __HIP_LINE) { return __ballot(!predicate, line) == 0; }

#define __HIP_SHUFFLE(name, Operand, source)                                                       \
    template <class T>                                                                             \
    __HIP_INLINE T name##_sync(unsigned long long mask, T value, Operand by, int width = warpSize, \
                               __HIP_LINE) {                                                       \
        const unsigned n = by, last = width - 1;                                                   \
        return __hip_cpu::shuffle(mask, value, line, [=](unsigned lane) { return source; });       \
    }                                                                                              \
    template <class T>                                                                             \
    __HIP_INLINE T name(T value, Operand by, int width = warpSize, __HIP_LINE) {                   \
        return name##_sync(__hip_cpu::converged, value, by, width, line);                          \
    }
__HIP_SHUFFLE(__shfl, int, (lane & ~last) | (n & last))
__HIP_SHUFFLE(__shfl_up, unsigned, n <= (lane & last) ? lane - n : lane)
__HIP_SHUFFLE(__shfl_down, unsigned, n <= (~lane & last) ? lane + n : lane)
// A lane may read from an earlier group of `width` lanes, but not from a later one.
__HIP_SHUFFLE(__shfl_xor, int, (lane ^ n) <= (lane | last) ? lane ^ n : lane)

template <class T> unsigned long long __match_any_sync(unsigned long long mask, T v, __HIP_LINE) {
    using __hip_cpu::u64;
    const u64 own = __hip_cpu::bit_cast<u64>(v);
    return __hip_cpu::fold(mask, own, u64(0), line, [=](u64 same, u64 other, unsigned lane) {
        return same | u64(other == own) << lane;
    });
}
template <class T>
unsigned long long __match_all_sync(unsigned long long mask, T value, int* all, __HIP_LINE) {
    const unsigned long long lanes = __hip_cpu::vote(mask, true, line);
    *all = __match_any_sync(lanes, value, line) == lanes;
    return *all ? lanes : 0;
}
template <class T> unsigned long long __match_any(T value, __HIP_LINE) {
    return __match_any_sync(__hip_cpu::converged, value, line);
}
template <class T> unsigned long long __match_all(T value, int* all, __HIP_LINE) {
    return __match_all_sync(__hip_cpu::converged, value, all, line);
}

#define __HIP_REDUCE(name, start, step)                                                            \
    template <class T> T __reduce_##name##_sync(unsigned long long mask, T value, __HIP_LINE) {    \
        return __hip_cpu::fold(mask, value, start, line, [](T a, T b, unsigned) { return step; }); \
    }
__HIP_REDUCE(add, T(0), a + b)
__HIP_REDUCE(min, value, b < a ? b : a)
__HIP_REDUCE(max, value, b > a ? b : a)
__HIP_REDUCE(and, value, a & b)
__HIP_REDUCE(or, value, a | b)
__HIP_REDUCE(xor, T(0), a ^ b)
