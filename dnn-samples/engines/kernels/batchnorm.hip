// Batch normalization of a dense outer x channels x plane tensor; channels-last is a plane of one.
//
// A block takes a tile of channels (blockIdx.x) and a slice of their elements (blockIdx.y). It sums,
// and then applies. With several slices the blocks swap partial sums in between: across two
// launches, or at a grid-wide barrier. The second way lets a block hold its inputs in shared memory
// meanwhile, and its grid then takes the tiles in rounds, as many at a time as it can hold. Sums
// always run in the same order, so results are reproducible.
//
// A thread moves V elements at a time, which belong to K channels: one, or V for channels-last.
#include <hip/hip_cooperative_groups.h>
#include <type_traits>

#include "common.h"

constexpr unsigned kMaxBlock = 1024;
constexpr unsigned kGroup = 32;  // Threads that add by shuffles: a warp, or half a wide one.
constexpr unsigned kSum = 1;  // A bit of `phases`; the other asks to apply.

struct Batchnorm {
    const void *x, *dy;
    void* result;
    const float *scale, *bias;
    const float *mean, *spread;  // Given statistics; in training, the previous running ones.
    float* summaries[4];         // Saved mean and spread, next running ones; or dscale and dbias.
    float* partials;             // slices x 2 x channels sums, then one pivot a channel.
    unsigned channels, plane;
    unsigned items, slice_items;  // Groups of V in a channel, and in a slice of one.
    unsigned held_items, held_bytes;  // The start of a slice that stays in shared memory.
    Divisor plane_items;
    unsigned lane_bits;  // 1 << lane_bits threads, at most 32, go side by side across channels.
    unsigned phases;
    unsigned spread_is_variance;
    float population, weight, unbiasing;  // n, 1 / n and n / (n - 1), for a channel of n elements.
    float epsilon, momentum;
    Relu relu;
};

template <class T, int V>
struct alignas(sizeof(T) * V) Pack {
    T at[V];
};

// A pack as it was read. Were it split into 16-bit elements at once, each load would wait for the last.
template <class T, int V>
struct alignas(sizeof(T) * V) Loaded {
    using Word = typename std::conditional<sizeof(T) * V == 2, unsigned short, unsigned>::type;
    Word words[sizeof(T) * V / sizeof(Word)];

    __device__ float operator[](int v) const {
        const Word word = words[v * sizeof(T) / sizeof(Word)] >> 8 * (v * sizeof(T) % sizeof(Word));
        T element;
        memcpy(static_cast<void*>(&element), &word, sizeof element);
        return widen(element);
    }
};

template <class T, int V>
struct Pair {
    Loaded<T, V> x, dy;
};

enum class Pass { Only, First, Second };

// The held items, then the sums of the block, then those of each group of threads.
extern __shared__ float4 shared[];

// The part of the tensor that one thread walks in one round.
template <class T, int V, int K>
struct Share {
    // One value for each of the thread's channels.
    using Channels = Pack<float, K>;

    struct Sums {
        Channels first, second;
    };

    const Batchnorm& p;
    unsigned lanes, lane, row, rows, channel, begin, end;
    bool active;

    __device__ Share(const Batchnorm& p, unsigned first_channel) : p(p) {
        lanes = 1u << p.lane_bits;
        lane = threadIdx.x & (lanes - 1);
        row = threadIdx.x >> p.lane_bits;
        rows = blockDim.x >> p.lane_bits;
        channel = first_channel + (blockIdx.x * lanes + lane) * K;
        active = channel < p.channels;
        if (!active) channel = 0;
        begin = blockIdx.y * p.slice_items;
        end = active ? lesser(begin + p.slice_items, p.items) : begin;
    }

    __device__ static unsigned round_channels(const Batchnorm& p) {
        return (gridDim.x << p.lane_bits) * K;
    }

    // Whether this thread reports its channels for the block, and for the whole grid.
    __device__ bool leads_block() const { return active && row == 0; }
    __device__ bool leads_grid() const { return leads_block() && blockIdx.y == 0; }

    __device__ Channels get(const float* values) const {
        return *reinterpret_cast<const Channels*>(values + channel);
    }

    __device__ void put(float* target, const Channels& values) const {
        *reinterpret_cast<Channels*>(target + channel) = values;
    }

    // The two rows of a slice's sums. After the last slice's come the pivots.
    __device__ float* partial(unsigned slice, unsigned which) const {
        return p.partials + (size_t(slice) * 2 + which) * p.channels;
    }

    __device__ unsigned offset(unsigned item) const {
        if (K > 1) return item * p.channels + channel;
        const unsigned outer = p.plane_items.quotient(item);
        return (outer * p.channels + channel) * p.plane + (item - outer * p.plane_items.value) * V;
    }

    __device__ static Loaded<T, V> read(const void* tensor, unsigned offset) {
        return *reinterpret_cast<const Loaded<T, V>*>(static_cast<const T*>(tensor) + offset);
    }

    // Stores `value(element, its channel)` for each of the V elements.
    template <class Value>
    __device__ void write(unsigned offset, Value value) const {
        Pack<T, V> pack;
#pragma unroll
        for (int v = 0; v < V; ++v) narrow(pack.at[v], value(v, v % K));
        *reinterpret_cast<Pack<T, V>*>(static_cast<T*>(p.result) + offset) = pack;
    }

    // Calls `use(offset, fetch(offset))` for each item, with several fetches in flight, and
    // `meanwhile()` once while the first are. A second pass goes backwards, to start on what the
    // first left in cache, and to end on what it held.
    template <Pass P, class Fetch, class Meanwhile, class Use>
    __device__ void walk(Fetch fetch, Meanwhile meanwhile, Use use) const {
        using Item = decltype(fetch(0u));
        constexpr unsigned kDepth = sizeof(Item) < 8 ? 8 : 64 / sizeof(Item);
        Item items[kDepth];
        const auto held = [&](unsigned item) -> Item& {
            return reinterpret_cast<Item*>(shared)[((item - row) << p.lane_bits) + threadIdx.x];
        };
        const unsigned skipped = P == Pass::Second ? lesser(p.held_items, end - begin) : 0;
        const unsigned count = end - begin - skipped;
        // A step starts `done` items from the end at which the walk began.
        const auto distance = [&](unsigned done, unsigned i) { return done + i * rows + row; };
        const auto place = [&](unsigned distance) {
            return offset(P == Pass::Second ? end - 1 - distance : begin + distance);
        };
        const auto start_step = [&](unsigned done) {
#pragma unroll
            for (unsigned i = 0; i < kDepth; ++i)
                items[i] = distance(done, i) < count ? fetch(place(distance(done, i))) : Item{};
        };
        start_step(0);
        meanwhile();
        for (unsigned done = 0; done < count; start_step(done += rows * kDepth)) {
#pragma unroll
            for (unsigned i = 0; i < kDepth; ++i) {
                const unsigned at = distance(done, i);
                if (at >= count) continue;
                if (P == Pass::First && at < p.held_items) held(at) = items[i];
                use(place(at), items[i]);
            }
        }
        if constexpr (P == Pass::Second) {
#pragma unroll 2
            for (unsigned at = row; at < skipped; at += rows) use(offset(begin + at), Item(held(at)));
        }
    }

    // Replaces each thread's sums by their totals over the block's threads of the same lane.
    __device__ void add_across_block(Sums& sums) const {
        float* staged = reinterpret_cast<float*>(shared + p.held_bytes / sizeof *shared);
        const unsigned set = 2 * K * lanes, groups = blockDim.x / kGroup;
        const auto sum = [&](int i) -> float& { return i < K ? sums.first.at[i % K] : sums.second.at[i % K]; };
        for (unsigned distance = kGroup / 2; distance >= lanes; distance /= 2) {
#pragma unroll
            for (int i = 0; i < 2 * K; ++i) sum(i) += __shfl_xor(sum(i), distance);
        }
        if (threadIdx.x % kGroup < lanes) {
#pragma unroll
            for (int i = 0; i < 2 * K; ++i)
                staged[(1 + threadIdx.x / kGroup) * set + lane * 2 * K + i] = sum(i);
        }
        __syncthreads();
        for (unsigned i = threadIdx.x; i < set; i += blockDim.x) {
            float even = 0, odd = 0;
#pragma unroll 4
            for (unsigned group = 1; group < groups; group += 2) {
                even += staged[group * set + i];
                odd += staged[(group + 1) * set + i];
            }
            staged[i] = even + odd;
        }
        __syncthreads();
#pragma unroll
        for (int i = 0; i < 2 * K; ++i) sum(i) = staged[lane * 2 * K + i];
    }

    // Leaves the sums for the other slices.
    __device__ void leave(Sums& sums) const {
        add_across_block(sums);
        if (!leads_block()) return;
        put(partial(blockIdx.y, 0), sums.first);
        put(partial(blockIdx.y, 1), sums.second);
    }

    // Turns this thread's sums, or those that the first launch left, into the channels' means.
    __device__ void average(Sums& sums) const {
        if (const unsigned slices = gridDim.y; slices > 1) {
            if (p.phases & kSum) {
                leave(sums);
                sums = {};
                cooperative_groups::this_grid().sync();
            }
#pragma unroll 2
            for (unsigned slice = row; slice < slices; slice += rows) {
                const Channels first = get(partial(slice, 0)), second = get(partial(slice, 1));
#pragma unroll
                for (int k = 0; k < K; ++k) {
                    sums.first.at[k] += first.at[k];
                    sums.second.at[k] += second.at[k];
                }
            }
        }
        add_across_block(sums);
#pragma unroll
        for (int k = 0; k < K; ++k) {
            sums.first.at[k] *= p.weight;
            sums.second.at[k] *= p.weight;
        }
    }

    // `prepare(mean, inverse)` supplies the statistics.
    template <Pass P, class Prepare>
    __device__ void normalize(Prepare prepare) const {
        Channels mean, gain = get(p.scale);
        const Channels bias = get(p.bias);
        const auto fetch = [&](unsigned at) { return read(p.x, at); };
        const auto meanwhile = [&] {
            Channels inverse;
            prepare(mean, inverse);
#pragma unroll
            for (int k = 0; k < K; ++k) gain.at[k] *= inverse.at[k];
        };
        walk<P>(fetch, meanwhile, [&](unsigned at, const Loaded<T, V>& x) {
            write(at, [&](int v, int k) {
                return p.relu.forward((x[v] - mean.at[k]) * gain.at[k] + bias.at[k]);
            });
        });
    }
};

template <class T, int V, int K>
__global__ void __launch_bounds__(kMaxBlock) batchnorm_inference(Batchnorm p) {
    const Share<T, V, K> share(p, 0);
    share.template normalize<Pass::Only>([&](Pack<float, K>& mean, Pack<float, K>& inverse) {
        mean = share.get(p.mean);
        inverse = share.get(p.spread);
        if (!p.spread_is_variance) return;
#pragma unroll
        for (int k = 0; k < K; ++k) inverse.at[k] = rsqrtf(inverse.at[k] + p.epsilon);
    });
}

template <class T, int V, int K>
__device__ inline void train(const Batchnorm& p, const Share<T, V, K>& share) {
    using Channels = Pack<float, K>;
    typename Share<T, V, K>::Sums sums = {};
    // Summing distances from a channel's first element keeps a large mean from swamping the variance.
    Channels pivot;
    if (p.phases & kSum) {
        const auto fetch = [&](unsigned at) { return share.read(p.x, at); };
        const auto find_pivot = [&] {
            const Loaded<T, V> first = fetch(share.offset(0));
#pragma unroll
            for (int k = 0; k < K; ++k) pivot.at[k] = first[k];
        };
        share.template walk<Pass::First>(fetch, find_pivot, [&](unsigned, const Loaded<T, V>& x) {
#pragma unroll
            for (int v = 0; v < V; ++v) {
                const float distance = x[v] - pivot.at[v % K];
                sums.first.at[v % K] += distance;
                sums.second.at[v % K] += distance * distance;
            }
        });
    } else {
        // Not from x, which this launch may be overwriting.
        pivot = share.get(share.partial(gridDim.y, 0));
    }
    if (p.phases == kSum) {
        if (share.leads_grid()) share.put(share.partial(gridDim.y, 0), pivot);
        return share.leave(sums);
    }

    share.template normalize<Pass::Second>([&](Channels& mean, Channels& inverse) {
        share.average(sums);
        Channels variance;
#pragma unroll
        for (int k = 0; k < K; ++k) {
            const float shift = sums.first.at[k], excess = sums.second.at[k] - shift * shift;
            variance.at[k] = excess < 0 ? 0 : excess;
            mean.at[k] = pivot.at[k] + shift;
            inverse.at[k] = rsqrtf(variance.at[k] + p.epsilon);
        }
        if (!share.leads_grid()) return;
        if (p.summaries[0]) share.put(p.summaries[0], mean);
        if (p.summaries[1]) share.put(p.summaries[1], inverse);
        if (!p.summaries[2]) return;
        Channels running_mean = share.get(p.mean), running_variance = share.get(p.spread);
#pragma unroll
        for (int k = 0; k < K; ++k) {
            running_mean.at[k] = (1 - p.momentum) * running_mean.at[k] + p.momentum * mean.at[k];
            running_variance.at[k] =
                (1 - p.momentum) * running_variance.at[k] + p.momentum * p.unbiasing * variance.at[k];
        }
        share.put(p.summaries[2], running_mean);
        share.put(p.summaries[3], running_variance);
    });
}

// With a bias, dy first goes back through the ReLU that followed the forward normalization.
template <class T, int V, int K>
__device__ inline void backpropagate(const Batchnorm& p, const Share<T, V, K>& share) {
    using Channels = Pack<float, K>;
    using Item = Pair<T, V>;
    typename Share<T, V, K>::Sums sums = {};
    const Channels mean = share.get(p.mean), bias = p.bias ? share.get(p.bias) : Channels{};
    Channels gain;

    const auto find_gain = [&] {
        const Channels scale = share.get(p.scale), inverse = share.get(p.spread);
#pragma unroll
        for (int k = 0; k < K; ++k) gain.at[k] = scale.at[k] * inverse.at[k];
    };
    const auto fetch = [&](unsigned at) { return Item{share.read(p.x, at), share.read(p.dy, at)}; };
    const auto centred = [&](const Item& in, int v) { return in.x[v] - mean.at[v % K]; };
    const auto gradient = [&](const Item& in, int v) {
        return p.relu.backward(in.dy[v], centred(in, v) * gain.at[v % K] + bias.at[v % K]);
    };
    if (p.phases & kSum) {
        share.template walk<Pass::First>(fetch, find_gain, [&](unsigned, const Item& in) {
#pragma unroll
            for (int v = 0; v < V; ++v) {
                sums.first.at[v % K] += gradient(in, v);
                sums.second.at[v % K] += gradient(in, v) * centred(in, v);
            }
        });
    }
    if (p.phases == kSum) return share.leave(sums);

    const auto meanwhile = [&] {
        if (!(p.phases & kSum)) find_gain();
        share.average(sums);
        const Channels inverse = share.get(p.spread);
        Channels dscale, dbias;
#pragma unroll
        for (int k = 0; k < K; ++k) {
            dscale.at[k] = sums.second.at[k] * inverse.at[k] * p.population;
            dbias.at[k] = sums.first.at[k] * p.population;
            sums.second.at[k] *= inverse.at[k] * inverse.at[k];
        }
        if (!share.leads_grid()) return;
        share.put(p.summaries[0], dscale);
        share.put(p.summaries[1], dbias);
    };
    share.template walk<Pass::Second>(fetch, meanwhile, [&](unsigned at, const Item& in) {
        share.write(at, [&](int v, int k) {
            return gain.at[k] * (gradient(in, v) - sums.first.at[k] - centred(in, v) * sums.second.at[k]);
        });
    });
}

template <class T, int V, int K>
__global__ void __launch_bounds__(kMaxBlock) batchnorm_training(Batchnorm p) {
    for (unsigned first = 0; first < p.channels; first += Share<T, V, K>::round_channels(p))
        train(p, Share<T, V, K>(p, first));
}

template <class T, int V, int K>
__global__ void __launch_bounds__(kMaxBlock) batchnorm_backward(Batchnorm p) {
    for (unsigned first = 0; first < p.channels; first += Share<T, V, K>::round_channels(p))
        backpropagate(p, Share<T, V, K>(p, first));
}
