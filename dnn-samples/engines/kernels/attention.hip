// Attention with a running softmax, so that the matrix of scores is never stored.
#include "common.h"

constexpr unsigned kThreads = 128, kQueries = 8;

// A batch x heads x sequence x depth tensor.
struct Sequence {
    void* data;
    unsigned strides[4];
    unsigned sharing;  // Heads of the queries that share one of its own.

    __device__ unsigned offset(unsigned batch, unsigned head, unsigned position) const {
        return batch * strides[0] + head / sharing * strides[1] + position * strides[2];
    }

    __device__ float at(unsigned row, unsigned element) const {
        return static_cast<const float*>(data)[row + element * strides[3]];
    }
};

struct Attention {
    Sequence q, k, v, o;
    unsigned heads, queries, keys, depth, width;
    unsigned first_visible;  // Keys that the first query sees; each later one sees one more.
    float scale;
    Type type;
};

// A block takes 8 queries of one head, and 128 elements of their results (blockIdx.y). For each run
// of 128 keys, a thread first scores one key, and then sums one element of the values.
__global__ void __launch_bounds__(kThreads) attention(Attention p) {
    __shared__ float weights[kQueries][kThreads];
    __shared__ float highest[kQueries], decay[kQueries];

    const unsigned tiles = (p.queries + kQueries - 1) / kQueries;
    const unsigned first = blockIdx.x % tiles * kQueries, count = lesser(kQueries, p.queries - first);
    const unsigned head = blockIdx.x / tiles % p.heads, batch = blockIdx.x / tiles / p.heads;
    const unsigned keys = lesser(p.keys, p.first_visible + first + count - 1);
    const unsigned element = lesser(blockIdx.y * kThreads + threadIdx.x, p.width - 1);
    const float hidden = __uint_as_float(0xff800000u);  // Minus infinity.

    unsigned queries[kQueries];
    for (unsigned i = 0; i < kQueries; ++i) queries[i] = p.q.offset(batch, head, first + lesser(i, count - 1));
    if (threadIdx.x < kQueries) highest[threadIdx.x] = hidden;

    float sums[kQueries] = {}, totals[kQueries] = {};
    for (unsigned start = 0; start < keys; start += kThreads) {
        const unsigned run = lesser(kThreads, keys - start), key = start + threadIdx.x;
        float scores[kQueries] = {};
        if (key < keys) {
            const unsigned row = p.k.offset(batch, head, key);
            for (unsigned d = 0; d < p.depth; ++d) {
                const float k = p.k.at(row, d);
                for (unsigned i = 0; i < kQueries; ++i) scores[i] += p.q.at(queries[i], d) * k;
            }
        }
        for (unsigned i = 0; i < kQueries; ++i) {
            scores[i] = key < p.first_visible + first + i ? scores[i] * p.scale : hidden;
            weights[i][threadIdx.x] = scores[i];
        }
        __syncthreads();
        if (threadIdx.x < kQueries) {
            float top = highest[threadIdx.x];
            for (unsigned j = 0; j < run; ++j) top = fmaxf(top, weights[threadIdx.x][j]);
            decay[threadIdx.x] = expf(highest[threadIdx.x] - top);
            highest[threadIdx.x] = top;
        }
        __syncthreads();
        for (unsigned i = 0; i < kQueries; ++i) {
            weights[i][threadIdx.x] = expf(scores[i] - highest[i]);
            sums[i] *= decay[i];
            totals[i] *= decay[i];
        }
        __syncthreads();
        const unsigned values = p.v.offset(batch, head, start);
        for (unsigned j = 0; j < run; ++j) {
            const float v = p.v.at(values + j * p.v.strides[2], element);
            for (unsigned i = 0; i < kQueries; ++i) {
                sums[i] += weights[i][j] * v;
                totals[i] += weights[i][j];
            }
        }
        __syncthreads();
    }

    if (blockIdx.y * kThreads + threadIdx.x >= p.width) return;
    for (unsigned i = 0; i < kQueries; ++i) {
        const unsigned offset = p.o.offset(batch, head, first + i) + element * p.o.strides[3];
        if (i < count) store(p.o.data, p.type, offset, sums[i] / totals[i]);
    }
}
