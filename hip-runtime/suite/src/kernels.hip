#include <hip/hip_cooperative_groups.h>

extern "C" __global__ void saxpy(float a, const float* x, float* y, unsigned n) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] += a * x[i];
}

extern "C" __global__ void add(unsigned* values, unsigned step, unsigned n) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) values[i] += step;
}

// One block reverses `values` by way of dynamic shared memory.
extern "C" __global__ void reverse(unsigned* values, unsigned n) {
    extern __shared__ unsigned staged[];
    for (unsigned i = threadIdx.x; i < n; i += blockDim.x) staged[i] = values[i];
    __syncthreads();
    for (unsigned i = threadIdx.x; i < n; i += blockDim.x) values[i] = staged[n - 1 - i];
}

// Each thread stores its position in the grid, on top of `*optional` or else of `missing`.
extern "C" __global__ void locate(const unsigned* optional, unsigned missing, unsigned* out) {
    unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
    out[y * gridDim.x * blockDim.x + x] = (optional ? *optional : missing) + 10 * y + x;
}

// Each block counts itself, and then reads the count of all.
extern "C" __global__ void census(unsigned* count, unsigned* seen) {
    atomicAdd(count, 1u);
    cooperative_groups::this_grid().sync();
    seen[blockIdx.x] = *count;
}

__constant__ unsigned weights[4];
__device__ unsigned total = 5;

extern "C" __global__ void weigh(const unsigned* values) {
    atomicAdd(&total, weights[threadIdx.x] * values[threadIdx.x]);
}
