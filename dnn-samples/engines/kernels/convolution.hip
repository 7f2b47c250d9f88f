// A convolution and its two gradients as one matrix product, C = A B, with A gathered from an image.
//
// The host tabulates what each row and each step of depth adds to the position in that image, so
// the kernels know nothing of padding, strides, dilation or layout. Offsets wrap around: a part
// may be negative, but the sum for a pixel inside the image is right.
#include "common.h"

struct alignas(16) Entry {
    unsigned a;     // Offset into the image.
    unsigned h, w;  // Position in it, to detect padding.
    unsigned other;  // Offset into C for a row, into B for a step of depth.
};

struct Product {
    const float *a, *b, *bias;
    void* c;
    float* partials;  // splits x groups x columns x rows
    const Entry *row_table, *depth_table;
    unsigned rows, columns, depth;
    unsigned splits, split_depth;
    unsigned height, width;
    unsigned b_column, c_column;         // Strides between columns.
    unsigned a_group, b_group, c_group;  // Strides between groups; blockIdx.z is the group.
    // Which way each matrix is contiguous, and so which way neighbouring threads go.
    unsigned a_along_depth, b_along_depth, c_along_rows;
    Type type;
    Relu relu;

    __device__ bool inside(const Entry& row, const Entry& step) const {
        return (row.h + step.h < height) & (row.w + step.w < width);
    }

    __device__ float& partial(unsigned split, unsigned row, unsigned column) const {
        return partials[((size_t(split) * gridDim.z + blockIdx.z) * columns + column) * rows + row];
    }

    __device__ float bias_of(unsigned column) const {
        return bias ? bias[blockIdx.z * columns + column] : 0.0f;
    }

    // `start` is the row's offset into C.
    __device__ void finish(unsigned start, unsigned column, float value) const {
        store(c, type, blockIdx.z * c_group + start + column * c_column, relu.forward(value));
    }
};

struct alignas(16) Four {
    float at[4];
};

constexpr int kThreads = 256, kTileRows = 128, kTileDepth = 8;
// Padded so that threads which go along the depth store to different banks.
constexpr int kPitch = kTileRows + 4;
constexpr int kStage = kTileDepth * kPitch;
constexpr int kQuadrant = 64;
#ifdef __HIP_PLATFORM_AMD__
constexpr int kResidentBlocks = 1;  // 64 KiB of shared memory hold only one tile.
#else
constexpr int kResidentBlocks = 2;
#endif

// Where a thread works in a tile 8 deep: at one depth, on every 32nd line from its first.
struct Loader {
    unsigned depth, line;

    __device__ explicit Loader(bool along_depth)
        : depth(along_depth ? threadIdx.x % kTileDepth : threadIdx.x / 32),
          line(along_depth ? threadIdx.x / kTileDepth : threadIdx.x % 32) {}
};

// A block computes 128 x Columns results over one split of the depth (blockIdx.y). A thread keeps
// 4 x 4 of each 64 x 64 quadrant in registers, and fetches the next stage while it multiplies.
template <int Columns>
__global__ void __launch_bounds__(kThreads, kResidentBlocks) convolution_tiled(Product p) {
    constexpr int kALoads = kTileRows / 32, kBLoads = Columns / 32, kAcross = Columns / kQuadrant;
    // Two stages each of A and B; afterwards, 64 columns of results.
    __shared__ Four memory[kQuadrant * kPitch / 4];
    float* const tile = reinterpret_cast<float*>(memory);

    const unsigned column_tiles = (p.columns + Columns - 1) / Columns;
    const unsigned first_row = blockIdx.x / column_tiles * kTileRows;
    const unsigned first_column = blockIdx.x % column_tiles * Columns;
    const unsigned begin = blockIdx.y * p.split_depth, end = lesser(begin + p.split_depth, p.depth);

    // Lines past the edge repeat the last one, and are never stored.
    const Loader a_loader(p.a_along_depth), b_loader(p.b_along_depth);
    Entry rows[kALoads];
    unsigned columns[kBLoads];
#pragma unroll
    for (int i = 0; i < kALoads; ++i) {
        rows[i] = p.row_table[lesser(first_row + a_loader.line + 32 * i, p.rows - 1)];
        rows[i].a += blockIdx.z * p.a_group;
    }
#pragma unroll
    for (int i = 0; i < kBLoads; ++i) {
        const unsigned column = lesser(first_column + b_loader.line + 32 * i, p.columns - 1);
        columns[i] = blockIdx.z * p.b_group + column * p.b_column;
    }

    // The table is read a stage before the data. It ends in steps that lie outside the image.
    Entry a_step = p.depth_table[begin + a_loader.depth];
    unsigned b_step = p.depth_table[begin + b_loader.depth].other;
    float a_next[kALoads], b_next[kBLoads];
    const auto fetch = [&](unsigned depth) {
#pragma unroll
        for (int i = 0; i < kALoads; ++i)
            a_next[i] = p.inside(rows[i], a_step) ? p.a[rows[i].a + a_step.a] : 0.0f;
#pragma unroll
        for (int i = 0; i < kBLoads; ++i) b_next[i] = p.b[columns[i] + b_step];
        a_step = p.depth_table[depth + kTileDepth + a_loader.depth];
        b_step = p.depth_table[depth + kTileDepth + b_loader.depth].other;
    };

    // A warp covers 4 x 8 threads, so that it reads few distinct values of each operand.
    const unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    const unsigned my_row = warp % 2 * 8 + lane / 2 % 8, my_column = warp / 2 * 4 + lane / 16 * 2 + lane % 2;
    float sums[4 * kAcross][8] = {};
    fetch(begin);
    for (unsigned depth = begin, stage = 0; depth < end; depth += kTileDepth, stage ^= 2 * kStage) {
#pragma unroll
        for (int i = 0; i < kALoads; ++i)
            tile[stage + a_loader.depth * kPitch + a_loader.line + 32 * i] = a_next[i];
#pragma unroll
        for (int i = 0; i < kBLoads; ++i)
            tile[stage + kStage + b_loader.depth * kPitch + b_loader.line + 32 * i] = b_next[i];
        // Before the barrier, so that the compiler cannot put off the loads.
        fetch(depth + kTileDepth);
        __syncthreads();
#pragma unroll
        for (int k = 0; k < kTileDepth; ++k) {
            const Four* const line = memory + (stage + k * kPitch) / 4;
            const Four a[2] = {line[my_row], line[my_row + kQuadrant / 4]};
#pragma unroll
            for (int across = 0; across < kAcross; ++across) {
                const Four b = line[(kStage + across * kQuadrant) / 4 + my_column];
#pragma unroll
                for (int j = 0; j < 4; ++j) {
#pragma unroll
                    for (int i = 0; i < 8; ++i) sums[4 * across + j][i] += a[i / 4].at[i % 4] * b.at[j];
                }
            }
        }
    }

    // Results pass through shared memory, so that stores are coalesced in either layout.
    const Loader storer(!p.c_along_rows && p.splits == 1);
    unsigned starts[kALoads];
#pragma unroll
    for (int i = 0; i < kALoads; ++i)
        starts[i] = p.row_table[lesser(first_row + storer.line + 32 * i, p.rows - 1)].other;
#pragma unroll
    for (int across = 0; across < kAcross; ++across) {
        __syncthreads();
#pragma unroll
        for (int j = 0; j < 4; ++j) {
#pragma unroll
            for (int i = 0; i < 8; ++i)
                memory[((4 * my_column + j) * kPitch + i / 4 * kQuadrant) / 4 + my_row].at[i % 4] =
                    sums[4 * across + j][i];
        }
        __syncthreads();
#pragma unroll 1
        for (unsigned j = storer.depth; j < kQuadrant; j += kTileDepth) {
            const unsigned column = first_column + across * kQuadrant + j;
            if (column >= p.columns) break;
            const float bias = p.bias_of(column);
            float values[kALoads];
#pragma unroll
            for (int i = 0; i < kALoads; ++i) values[i] = tile[j * kPitch + storer.line + 32 * i];
#pragma unroll
            for (int i = 0; i < kALoads; ++i) {
                const unsigned row = first_row + storer.line + 32 * i;
                if (row >= p.rows) break;
                if (p.splits > 1) p.partial(blockIdx.y, row, column) = values[i];
                else p.finish(starts[i], column, values[i] + bias);
            }
        }
    }
}

// One thread for each result. It adds up the splits of the tiled kernel, in order.
__global__ void convolution_merge(Product p) {
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned row = index % p.rows, column = index / p.rows;
    if (column >= p.columns) return;
    float sum = 0;
    for (unsigned split = 0; split < p.splits; ++split) sum += p.partial(split, row, column);
    p.finish(p.row_table[row].other, column, sum + p.bias_of(column));
}

constexpr unsigned kDirectColumns = 4;

// One thread for four columns of a row, summing in an order that depends on nothing but the graph.
__global__ void convolution_direct(Product p) {
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned row = index % p.rows, first = index / p.rows * kDirectColumns;
    if (first >= p.columns) return;
    const Entry start = p.row_table[row];
    const unsigned count = lesser(kDirectColumns, p.columns - first);
    const unsigned a = blockIdx.z * p.a_group + start.a, b = blockIdx.z * p.b_group + first * p.b_column;
    float sums[kDirectColumns] = {};
#pragma unroll 4
    for (unsigned depth = 0; depth < p.depth; ++depth) {
        const Entry step = p.depth_table[depth];
        const float pixel = p.inside(start, step) ? p.a[a + step.a] : 0.0f;
#pragma unroll
        for (unsigned j = 0; j < kDirectColumns; ++j)
            sums[j] += pixel * (j < count ? p.b[b + j * p.b_column + step.other] : 0.0f);
    }
#pragma unroll
    for (unsigned j = 0; j < kDirectColumns; ++j)
        if (j < count) p.finish(start.other, first + j, sums[j] + p.bias_of(first + j));
}
