// How the suite's kernels walk an array. Every layout is a strided array of real numbers, paired
// with its place in the packed array that holds the input or the reference.
#pragma once

#include <cstdint>
#include <hip/hip_fp16.h>

// Mirrors `View` in src/data/launch.rs. Axes are fastest first.
struct View {
    uint64_t length[5], stride[5], packed_stride[5];
    uint64_t rank, count, offset, packed_offset;
};

struct Place {
    uint64_t buffer, packed;
};

__device__ inline Place locate(const View& view, uint64_t index) {
    Place place = {view.offset, view.packed_offset};
#pragma unroll
    for (unsigned axis = 0; axis < 5; ++axis) {
        const bool slowest = axis + 1 >= view.rank;
        const uint64_t rest = slowest ? 0 : index / view.length[axis];
        const uint64_t step = index - rest * view.length[axis];
        place.buffer += step * view.stride[axis];
        place.packed += step * view.packed_stride[axis];
        if (slowest) break;
        index = rest;
    }
    return place;
}

// Calls `use(place, load(place))` once for each number of `view`. Each block takes one
// contiguous share, so the walk suits a CPU's caches as well as a GPU's coalescing.
template <class Load, class Use>
__device__ inline void walk(const View& view, Load load, Use use) {
    // A thread loads this many times before it uses any, which keeps the memory system full.
    constexpr unsigned DEPTH = sizeof(load(Place{})) > 8 ? 8 : 16;
    const uint64_t tile = uint64_t(blockDim.x) * DEPTH;
    const uint64_t share = (view.count + gridDim.x * tile - 1) / (gridDim.x * tile) * tile;
    const uint64_t start = blockIdx.x * share;
    const uint64_t end = start + share < view.count ? start + share : view.count;
    const unsigned threads = blockDim.x;
    uint64_t index = start + threadIdx.x;
    if (view.rank == 1 && view.stride[0] == 1 && view.packed_stride[0] == 1) {
        for (; index + tile - threads < end; index += tile) {
            const auto place = [&](unsigned i) {
                const uint64_t at = index + i * threads;
                return Place{view.offset + at, view.packed_offset + at};
            };
            decltype(load(Place{})) loaded[DEPTH];
#pragma unroll
            for (unsigned i = 0; i < DEPTH; ++i) loaded[i] = load(place(i));
#pragma unroll
            for (unsigned i = 0; i < DEPTH; ++i) use(place(i), loaded[i]);
        }
    }
    for (; index < end; index += threads) {
        const Place place = locate(view, index);
        use(place, load(place));
    }
}

// The finalizer of splitmix64: every bit of the result depends on every bit of `x`.
__device__ inline uint64_t mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ull;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebull;
    return x ^ (x >> 31);
}

// Output `index` of the splitmix64 sequence.
__device__ inline uint64_t random_word(uint64_t index) {
    return mix((index + 1) * 0x9e3779b97f4a7c15ull);
}
