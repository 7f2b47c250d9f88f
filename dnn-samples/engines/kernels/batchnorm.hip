// Batch normalization of a dense outer x channels x plane tensor; channels-last is a plane of one.
//
// A block takes a tile of channels (blockIdx.x) and a slice of their elements (blockIdx.y). With one
// slice it sums and applies in one launch, and finds its data in cache the second time. With
// several, one launch leaves partial sums and a second adds them up and applies. Sums always run in
// the same order, so results are reproducible.
//
// A thread moves V elements at a time, which belong to K channels: one, or V for channels-last.
#include "common.h"

constexpr unsigned kMaxBlock = 1024;
constexpr unsigned kSum = 1, kApply = 2;

struct Batchnorm {
    const void *x, *dy;
    void* result;
    const float *scale, *bias;
    const float *mean, *spread;  // Given statistics; in training, the previous running ones.
    float* summaries[4];         // Saved mean and spread, next running ones; or dscale and dbias.
    float* partials;             // slices x 2 x channels sums, then one pivot a channel.
    unsigned channels, plane;
    unsigned items, slice_items;  // Groups of V in a channel, and in a slice of one.
    Divisor plane_items;
    unsigned lanes;  // Threads side by side across channels; a power of two, at most 32.
    unsigned phases;
    unsigned spread_is_variance;
    float population, epsilon, momentum;
    Relu relu;
};

template <class T, int V>
struct alignas(sizeof(T) * V) Pack {
    T at[V];
};

template <class T, int V>
struct Pair {
    Pack<T, V> x, dy;
};

// The part of the tensor that one thread walks.
template <class T, int V, int K>
struct Share {
    const Batchnorm& p;
    unsigned row, rows, channel, begin, end;
    bool active;

    __device__ explicit Share(const Batchnorm& p) : p(p) {
        row = threadIdx.x / p.lanes;
        rows = blockDim.x / p.lanes;
        channel = (blockIdx.x * p.lanes + threadIdx.x % p.lanes) * K;
        active = channel < p.channels;
        if (!active) channel = 0;
        begin = blockIdx.y * p.slice_items;
        end = active ? lesser(begin + p.slice_items, p.items) : begin;
    }

    // Whether this thread reports its channels for the block.
    __device__ bool leads() const { return active && row == 0; }

    __device__ unsigned offset(unsigned item) const {
        if (K > 1) return item * p.channels + channel;
        const unsigned outer = p.plane_items.quotient(item);
        return (outer * p.channels + channel) * p.plane + (item - outer * p.plane_items.value) * V;
    }

    __device__ static Pack<T, V> read(const void* tensor, unsigned offset) {
        return *reinterpret_cast<const Pack<T, V>*>(static_cast<const T*>(tensor) + offset);
    }

    // Stores `value(element, its channel)` for each of the V elements.
    template <class Value>
    __device__ void write(unsigned offset, Value value) const {
        Pack<T, V> pack;
#pragma unroll
        for (int v = 0; v < V; ++v) narrow(pack.at[v], value(v, v % K));
        *reinterpret_cast<Pack<T, V>*>(static_cast<T*>(p.result) + offset) = pack;
    }

    // Calls `use(offset, fetch(offset))` for each item, with several fetches in flight. A second
    // pass goes backwards, to start on what the first left in cache.
    template <bool Backwards, class Fetch, class Use>
    __device__ void walk(Fetch fetch, Use use) const {
        using Item = decltype(fetch(0u));
        constexpr unsigned kDepth = sizeof(Item) < 8 ? 8 : 64 / sizeof(Item);
        const unsigned step = rows * kDepth, rounds = (end - begin + step - 1) / step;
        for (unsigned round = 0; round < rounds; ++round) {
            const unsigned first = begin + (Backwards ? rounds - 1 - round : round) * step + row;
            Item items[kDepth];
#pragma unroll
            for (unsigned i = 0; i < kDepth; ++i)
                if (first + i * rows < end) items[i] = fetch(offset(first + i * rows));
#pragma unroll
            for (unsigned i = 0; i < kDepth; ++i)
                if (first + i * rows < end) use(offset(first + i * rows), items[i]);
        }
    }

    // Replaces each thread's sums by their totals over the block's threads of the same lane.
    __device__ void add_across_block(float (&sums)[2 * K]) const {
        extern __shared__ float staged[];  // Totals, then one set for each warp.
        const unsigned set = 2 * K * p.lanes, lane = threadIdx.x % p.lanes;
        for (unsigned distance = warpSize / 2; distance >= p.lanes; distance /= 2) {
#pragma unroll
            for (int i = 0; i < 2 * K; ++i) sums[i] += __shfl_xor(sums[i], distance);
        }
        if (threadIdx.x % warpSize < p.lanes) {
#pragma unroll
            for (int i = 0; i < 2 * K; ++i)
                staged[(1 + threadIdx.x / warpSize) * set + i * p.lanes + lane] = sums[i];
        }
        __syncthreads();
        for (unsigned i = threadIdx.x; i < set; i += blockDim.x) {
            float total = 0;
            for (unsigned warp = 1; warp <= blockDim.x / warpSize; ++warp)
                total += staged[warp * set + i];
            staged[i] = total;
        }
        __syncthreads();
#pragma unroll
        for (int i = 0; i < 2 * K; ++i) sums[i] = staged[i * p.lanes + lane];
    }

    __device__ float& partial(unsigned slice, int i) const {
        return p.partials[(size_t(slice) * 2 + i / K) * p.channels + channel + i % K];
    }

    // Turns this thread's two sums for each channel into the whole channels' totals. Returns false
    // in the first of two launches, which only leaves its slice's part.
    __device__ bool total(float (&sums)[2 * K]) const {
        if (!(p.phases & kSum)) {
            for (unsigned slice = row; slice < gridDim.y; slice += rows) {
#pragma unroll
                for (int i = 0; i < 2 * K; ++i) sums[i] += partial(slice, i);
            }
        }
        add_across_block(sums);
        if (p.phases & kApply) return true;
        if (leads()) {
#pragma unroll
            for (int i = 0; i < 2 * K; ++i) partial(blockIdx.y, i) = sums[i];
        }
        return false;
    }

    template <bool Backwards>
    __device__ void normalize(const float (&mean)[K], const float (&inverse)[K]) const {
        float gain[K], bias[K];
#pragma unroll
        for (int k = 0; k < K; ++k) {
            gain[k] = p.scale[channel + k] * inverse[k];
            bias[k] = p.bias[channel + k];
        }
        walk<Backwards>([&](unsigned at) { return read(p.x, at); },
                        [&](unsigned at, const Pack<T, V>& x) {
                            write(at, [&](int v, int k) {
                                return p.relu.forward((widen(x.at[v]) - mean[k]) * gain[k] + bias[k]);
                            });
                        });
    }
};

template <class T, int V, int K>
__global__ void __launch_bounds__(kMaxBlock) batchnorm_inference(Batchnorm p) {
    const Share<T, V, K> share(p);
    float mean[K], inverse[K];
#pragma unroll
    for (int k = 0; k < K; ++k) {
        mean[k] = p.mean[share.channel + k];
        inverse[k] = p.spread[share.channel + k];
        if (p.spread_is_variance) inverse[k] = rsqrtf(inverse[k] + p.epsilon);
    }
    share.template normalize<false>(mean, inverse);
}

template <class T, int V, int K>
__global__ void __launch_bounds__(kMaxBlock) batchnorm_training(Batchnorm p) {
    const Share<T, V, K> share(p);
    // Summing distances from a channel's first element keeps a large mean from swamping the variance.
    float pivot[K], sums[2 * K] = {};
    if (p.phases & kSum) {
#pragma unroll
        for (int k = 0; k < K; ++k) {
            pivot[k] = widen(static_cast<const T*>(p.x)[share.offset(0) + k]);
            // The second launch cannot read it from x, which it may be overwriting.
            if (p.phases == kSum && blockIdx.y == 0 && share.leads())
                share.partial(gridDim.y, k) = pivot[k];
        }
        share.template walk<false>([&](unsigned at) { return share.read(p.x, at); },
                                   [&](unsigned, const Pack<T, V>& x) {
#pragma unroll
                                       for (int v = 0; v < V; ++v) {
                                           const float distance = widen(x.at[v]) - pivot[v % K];
                                           sums[v % K] += distance;
                                           sums[K + v % K] += distance * distance;
                                       }
                                   });
    } else {
#pragma unroll
        for (int k = 0; k < K; ++k) pivot[k] = share.partial(gridDim.y, k);
    }
    if (!share.total(sums)) return;

    float mean[K], inverse[K];
    const float weight = 1.0f / p.population;
#pragma unroll
    for (int k = 0; k < K; ++k) {
        const float shift = sums[k] * weight, excess = sums[K + k] * weight - shift * shift;
        const float variance = excess < 0 ? 0 : excess;
        mean[k] = pivot[k] + shift;
        inverse[k] = rsqrtf(variance + p.epsilon);
        if (blockIdx.y != 0 || !share.leads()) continue;
        const unsigned c = share.channel + k;
        if (p.summaries[0]) p.summaries[0][c] = mean[k];
        if (p.summaries[1]) p.summaries[1][c] = inverse[k];
        if (p.summaries[2]) {
            const float unbiased = variance * p.population / fmaxf(p.population - 1, 1);
            p.summaries[2][c] = (1 - p.momentum) * p.mean[c] + p.momentum * mean[k];
            p.summaries[3][c] = (1 - p.momentum) * p.spread[c] + p.momentum * unbiased;
        }
    }
    share.template normalize<true>(mean, inverse);
}

// With a bias, dy first goes back through the ReLU that followed the forward normalization.
template <class T, int V, int K>
__global__ void __launch_bounds__(kMaxBlock) batchnorm_backward(Batchnorm p) {
    const Share<T, V, K> share(p);
    float mean[K], gain[K], bias[K], sums[2 * K] = {};
#pragma unroll
    for (int k = 0; k < K; ++k) {
        const unsigned c = share.channel + k;
        mean[k] = p.mean[c];
        gain[k] = p.scale[c] * p.spread[c];
        bias[k] = p.bias ? p.bias[c] : 0;
    }
    const auto fetch = [&](unsigned at) {
        return Pair<T, V>{share.read(p.x, at), share.read(p.dy, at)};
    };
    const auto centred = [&](const Pair<T, V>& in, int v) { return widen(in.x.at[v]) - mean[v % K]; };
    const auto gradient = [&](const Pair<T, V>& in, int v) {
        return p.relu.backward(widen(in.dy.at[v]), centred(in, v) * gain[v % K] + bias[v % K]);
    };
    if (p.phases & kSum) {
        share.template walk<false>(fetch, [&](unsigned, const Pair<T, V>& in) {
#pragma unroll
            for (int v = 0; v < V; ++v) {
                sums[v % K] += gradient(in, v);
                sums[K + v % K] += gradient(in, v) * centred(in, v);
            }
        });
    }
    if (!share.total(sums)) return;

    const float weight = 1.0f / p.population;
#pragma unroll
    for (int k = 0; k < K; ++k) {
        const unsigned c = share.channel + k;
        const float inverse = p.spread[c];
        if (blockIdx.y == 0 && share.leads()) {
            p.summaries[0][c] = sums[K + k] * inverse;
            p.summaries[1][c] = sums[k];
        }
        sums[k] *= weight;
        sums[K + k] *= weight * inverse * inverse;
    }
    share.template walk<true>(fetch, [&](unsigned at, const Pair<T, V>& in) {
        share.write(at, [&](int v, int k) {
            return gain[k] * (gradient(in, v) - sums[k] - centred(in, v) * sums[K + k]);
        });
    });
}
