#include "common.h"

__global__ void histogram_NUMBER(const uint8_t* bytes, size_t n, unsigned* counts) {
    extern __shared__ unsigned bins[];
    bins[threadIdx.x] = 0;
    __syncthreads();
    for (size_t i = global_index(); i < n; i += gridDim.x * blockDim.x) atomicAdd(&bins[(bytes[i] + NUMBER) & 255], 1u);
    __syncthreads();
    atomicAdd(&counts[threadIdx.x], bins[threadIdx.x]);
}
