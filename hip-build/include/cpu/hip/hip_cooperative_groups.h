// Cooperative groups.
#pragma once
#pragma GCC system_header

#include <hip/hip_runtime.h>

namespace cooperative_groups {

// A grid, a block, or some lanes of a warp.
class thread_group {
public:
    enum class Scope { Lanes, Block, Grid };
    using Lanes = unsigned long long;

    explicit thread_group(Scope scope, Lanes lanes = 0) : scope(scope), lanes(lanes) {}

    __HIP_INLINE void sync(__HIP_LINE) const {
        if (scope == Scope::Lanes) __syncwarp(lanes, line);
        else if (scope == Scope::Block) __syncthreads(line);
        else __hip_cpu::thread().suspend(__hip_cpu::GridBarrier, line);
    }
    __HIP_INLINE unsigned size() const {
        if (scope == Scope::Lanes) return __popcll(lanes);
        const unsigned threads = __hip_cpu::thread().block().threads;
        const dim3 grid = gridDim;
        return scope == Scope::Block ? threads : threads * grid.x * grid.y * grid.z;
    }
    __HIP_INLINE unsigned thread_rank() const {
        if (scope == Scope::Lanes) return __popcll(lanes & ((1ull << __lane_id()) - 1));
        const __hip_cpu::Thread self = __hip_cpu::thread();
        return self.rank() + (scope == Scope::Block ? 0 : block_rank() * self.block().threads);
    }
    unsigned num_threads() const { return size(); }
    bool is_valid() const {
        return scope != Scope::Grid || __hip_cpu::thread().block().cooperative;
    }

    // The calling thread's part, when this group is cut into runs of `count` ranks.
    Lanes tile(unsigned count) const {
        if (count > unsigned(warpSize) || __popc(count) != 1)
            __hip_cpu::thread().block().fail(__hip_cpu::Trap,
                                             "a tile's size is not a power of two within a warp");
        if (scope != Scope::Lanes) return ~0ull >> (64 - count) << (__lane_id() & -count);
        Lanes part = 0, rest = lanes;
        for (unsigned rank = 0, own = thread_rank() / count; rest; ++rank, rest &= rest - 1)
            if (rank / count == own) part |= rest & -rest;
        return part;
    }

protected:
    static unsigned block_rank() {
        const dim3 grid = gridDim, index = blockIdx;
        return (index.z * grid.y + index.y) * grid.x + index.x;
    }

    Scope scope;
    Lanes lanes;
};

struct thread_block : thread_group {
    thread_block() : thread_group(Scope::Block) {}

    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 group_dim() { return blockDim; }
    static dim3 dim_threads() { return blockDim; }
};

struct grid_group : thread_group {
    grid_group() : thread_group(Scope::Grid) {}

    using thread_group::block_rank;
    static dim3 block_index() { return blockIdx; }
    static dim3 group_dim() { return gridDim; }
    static dim3 dim_blocks() { return gridDim; }
    static unsigned num_blocks() { return dim_blocks().x * dim_blocks().y * dim_blocks().z; }
};

// A launch spans one device.
struct multi_grid_group : thread_group {
    multi_grid_group() : thread_group(Scope::Grid) {}

    static unsigned num_grids() { return 1; }
    static unsigned grid_rank() { return 0; }
};

class coalesced_group;
inline coalesced_group labeled_partition(const coalesced_group& parent, int label, __HIP_LINE);

// Any lanes of a warp. Its operations go by rank in the group.
class coalesced_group : public thread_group {
public:
    explicit coalesced_group(Lanes lanes, unsigned index = 0, unsigned siblings = 1)
        : thread_group(Scope::Lanes, lanes), index(index), siblings(siblings) {}
    coalesced_group(const thread_group& parent, unsigned count)
        : coalesced_group(parent.tile(count), parent.thread_rank() / count,
                          (parent.size() + count - 1) / count) {}

    unsigned meta_group_rank() const { return index; }
    unsigned meta_group_size() const { return siblings; }

    template <class T> T shfl(T value, unsigned rank, __HIP_LINE) const {
        Lanes from = lanes;
        for (rank %= size(); rank; --rank) from &= from - 1;
        return __shfl_sync(lanes, value, __builtin_ctzll(from), warpSize, line);
    }
    template <class T> T shfl_up(T value, unsigned by, __HIP_LINE) const {
        return shfl(value, thread_rank() - (by <= thread_rank() ? by : 0), line);
    }
    template <class T> T shfl_down(T value, unsigned by, __HIP_LINE) const {
        return shfl(value, thread_rank() + (by < size() - thread_rank() ? by : 0), line);
    }
    int any(int predicate, __HIP_LINE) const { return __any_sync(lanes, predicate, line); }
    int all(int predicate, __HIP_LINE) const { return __all_sync(lanes, predicate, line); }
    Lanes ballot(int predicate, __HIP_LINE) const {
        return by_rank(__ballot_sync(lanes, predicate, line));
    }
    template <class T> Lanes match_any(T value, __HIP_LINE) const {
        return by_rank(__match_any_sync(lanes, value, line));
    }
    template <class T> Lanes match_all(T value, int& same, __HIP_LINE) const {
        return by_rank(__match_all_sync(lanes, value, &same, line));
    }

    friend coalesced_group labeled_partition(const coalesced_group&, int, unsigned);

private:
    Lanes by_rank(Lanes some) const {
        Lanes ranks = 0, rest = lanes;
        for (unsigned rank = 0; rest; ++rank, rest &= rest - 1)
            ranks |= Lanes((some & rest & -rest) != 0) << rank;
        return ranks;
    }

    unsigned index, siblings;
};

template <unsigned Size, class Parent = void> struct thread_block_tile : coalesced_group {
    static_assert(Size <= 64 && Size && !(Size & (Size - 1)), "a tile's size is 1, 2, 4, ... 64");

    explicit thread_block_tile(const thread_group& parent) : coalesced_group(parent, Size) {}
    template <class Other>
    thread_block_tile(const thread_block_tile<Size, Other>& other) : coalesced_group(other) {}

    static constexpr unsigned size() { return Size; }
    static constexpr unsigned num_threads() { return Size; }
    static unsigned thread_rank() { return __lane_id() % Size; }

#define __HIP_TILE_SHUFFLE(name)                                                                   \
    template <class T> __HIP_INLINE T name(T value, unsigned by, __HIP_LINE) const {               \
        return __##name##_sync(lanes, value, by, Size, line);                                      \
    }
    __HIP_TILE_SHUFFLE(shfl)
    __HIP_TILE_SHUFFLE(shfl_up)
    __HIP_TILE_SHUFFLE(shfl_down)
    __HIP_TILE_SHUFFLE(shfl_xor)
};

inline thread_block this_thread_block() { return {}; }
inline grid_group this_grid() { return {}; }
inline multi_grid_group this_multi_grid() { return {}; }
inline thread_block_tile<1> this_thread() { return thread_block_tile<1>(thread_block()); }
inline coalesced_group coalesced_threads(__HIP_LINE) { return coalesced_group(__activemask(line)); }

inline coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
    return {parent, size};
}
template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
    return thread_block_tile<Size, Parent>(parent);
}
inline coalesced_group labeled_partition(const coalesced_group& parent, int label, unsigned line) {
    return coalesced_group(__match_any_sync(parent.lanes, label, line));
}
inline coalesced_group binary_partition(const coalesced_group& parent, bool side, __HIP_LINE) {
    return labeled_partition(parent, side, line);
}

__HIP_INLINE void sync(const thread_group& group, __HIP_LINE) { group.sync(line); }
inline unsigned group_size(const thread_group& group) { return group.size(); }
inline unsigned thread_rank(const thread_group& group) { return group.thread_rank(); }
inline bool is_valid(const thread_group& group) { return group.is_valid(); }

} // namespace cooperative_groups
