// What a split kernel runs on. Its body is cut at barriers and loops into regions, and each region
// is a loop over threads that the compiler can vectorize. hip-build/src/cpu/split makes the cuts.
#pragma once

extern "C" void* aligned_alloc(size_t, size_t) noexcept;

namespace __hip_cpu {

const int* find_int(const int* among, int value, size_t count) noexcept asm("wmemchr");

// How long a row of the grid may be, if it is run in blocks.
constexpr unsigned max_split_blocks = 1 << 20;

// Which threads go through the regions together.
enum class Grouping {
    Blocks,
    // Stretches of a row of the grid, for kernels that cannot tell its blocks apart.
    Strips,
};

// Some of a group's threads, as runs of consecutive x.
template <Grouping grouping> class Threads {
public:
    struct Run {
        int begin, end;
        unsigned y, z;
        // Added to x, it gives a thread's number in the group.
        int offset;
    };

    // Where the group is. Its `threadIdx` means nothing.
    Position position;
    unsigned count;
    Run runs[max_threads];

    Threads() {}
    __HIP_INLINE Threads(const Threads& other) : position(other.position), count(other.count) {
        __builtin_memcpy(runs, other.runs, count * sizeof(Run));
    }

    template <class Region> __HIP_INLINE void each(Region region) const {
        // g++ vectorizes only if it can tell that the arithmetic on indices does not wrap.
        constexpr bool in_strips = grouping == Grouping::Strips;
        constexpr int x_mask = in_strips ? __INT_MAX__ : 2 * max_threads - 1;
        Position at = position;
        at.blockIdx.x = in_strips ? 0 : at.blockIdx.x & (max_split_blocks - 1);
        at.blockDim.x &= 2 * max_threads - 1;
        for (unsigned index = 0, last = count; index < last; ++index) {
            const Run run = runs[index];
#ifdef __clang__
            // Were this computed from x, clang would do all arithmetic on x in 64 bits.
            long rank = run.begin + run.offset;
#pragma clang loop interleave_count(1)
#endif
            for (int x = run.begin & x_mask, end = run.end & x_mask; x < end; ++x) {
                at.threadIdx = {unsigned(x), run.y, run.z};
#ifdef __clang__
                region(at, rank++);
#else
                region(at, long(x) + run.offset);
#endif
            }
        }
    }

    // Keeps the threads for which `region` sets `reached_end`, and says whether any are left.
    template <class Region> __HIP_INLINE bool keep(Region region) {
        alignas(64) int kept[max_threads];
        int all = 1;
        each([&] [[gnu::always_inline]] (Position at, long rank) {
            at.reached_end = false;
            region(at, rank);
            all &= kept[rank] = at.reached_end;
        });
        if (!all) drop_others(kept);
        return count != 0;
    }

private:
    __attribute__((noinline)) void drop_others(const int* kept) {
        const Threads before = *this;
        count = 0;
        for (unsigned index = 0; index < before.count; ++index) {
            const Run run = before.runs[index];
            const auto next = [&](int from, int flag) {
                const int* found = find_int(kept + (from + run.offset), flag, run.end - from);
                return found ? int(found - kept) - run.offset : run.end;
            };
            for (int begin, end = run.begin; end < run.end && (begin = next(end, 1)) < run.end;) {
                end = next(begin, 0);
                runs[count++] = {begin, end, run.y, run.z, run.offset};
            }
        }
    }
};

// A variable that outlives its region, once for each thread.
template <class T> class Stored {
public:
    __HIP_INLINE Stored() {
        if constexpr (!is_small) large = (T*)aligned_alloc(alignof(T), bytes);
    }
    __HIP_INLINE ~Stored() {
        if constexpr (!is_small) __builtin_free(large);
    }

    __HIP_INLINE T& operator[](long rank) { return (is_small ? (T*)small : large)[rank]; }

    __HIP_INLINE T& set(long rank, const T& value) {
        if constexpr (is_real<T>) return (*this)[rank] = value;
        __builtin_memcpy((void*)__builtin_addressof((*this)[rank]), __builtin_addressof(value),
                         sizeof(T));
        return (*this)[rank];
    }

    __HIP_INLINE T& set_default(long rank) {
        if constexpr (__is_trivially_constructible(T)) return (*this)[rank];
        T value;
        return set(rank, value);
    }

private:
    static constexpr bool is_small = sizeof(T) <= 16;
    static constexpr size_t bytes = max_threads * sizeof(T);
    alignas(64) char small[is_small ? bytes : 1];
    T* large;
};

// Runs the worker's row of blocks, from `start` on.
template <Grouping grouping, class Split>
__HIP_INLINE void run_row(const Split& captures, const Block& block, uint3 start) {
    // The compiler knows that no store changes a local copy.
    alignas(Split) char copy[sizeof(Split)];
    __builtin_memcpy(copy, (const void*)&captures, sizeof(Split));
    const dim3 size = block.block_dim;
    const unsigned row_end = block.row_end;
    Threads<grouping> threads;
    threads.position = {{}, start, size, block.grid_dim};
    if constexpr (grouping == Grouping::Strips) {
        for (unsigned z = 0; z < size.z; ++z)
            for (unsigned y = 0; y < size.y; ++y)
                for (unsigned x = start.x * size.x, end = row_end * size.x; x < end;) {
                    const int begin = x;
                    x += end - x < max_threads ? end - x : max_threads;
                    threads.count = 1;
                    threads.runs[0] = {begin, int(x), y, z, -begin};
                    (*(const Split*)copy)(threads);
                }
    } else {
        for (unsigned x = start.x; x < row_end; ++x) {
            threads.position.blockIdx.x = x;
            int rows = 0;
            for (unsigned z = 0; z < size.z; ++z)
                for (unsigned y = 0; y < size.y; ++y, ++rows)
                    threads.runs[rows] = {0, int(size.x), y, z, rows * int(size.x)};
            threads.count = rows;
            (*(const Split*)copy)(threads);
        }
    }
}

#ifdef __x86_64__
template <Grouping grouping, class Split>
__attribute__((target("avx2,fma,bmi,bmi2"))) void run_row_avx2(const Split& split,
                                                               const Block& block, uint3 start) {
    run_row<grouping>(split, block, start);
}

template <Grouping grouping, class Split>
__attribute__((target("avx2,fma,bmi,bmi2,avx512f,avx512vl,avx512bw,avx512dq"))) void
run_row_avx512(const Split& split, const Block& block, uint3 start) {
    run_row<grouping>(split, block, start);
}
#endif

template <Grouping grouping, class Split> [[noreturn]] void run_split(const Split& split) {
    Block& block = thread().block();
    const uint3* const block_index = block.block_index;
    block.thread_indices = block.block_index = nullptr;
    for (;; thread().suspend(Exit, 0)) {
#ifdef __x86_64__
        (block.vector_level == 1 ? run_row_avx2<grouping, Split>
                                 : run_row_avx512<grouping, Split>)(split, block, *block_index);
#else
        run_row<grouping>(split, block, *block_index);
#endif
        block.row_done = true;
    }
}

} // namespace __hip_cpu
