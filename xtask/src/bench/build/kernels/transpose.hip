#include "common.h"

template <class T> __global__ void transpose_NUMBER(const T* in, T* out, unsigned n) {
    __shared__ T tile[32][33];
    tile[threadIdx.y][threadIdx.x] = in[(blockIdx.y * 32 + threadIdx.y) * n + global_index()];
    __syncthreads();
    out[(blockIdx.x * 32 + threadIdx.y) * n + blockIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

template __global__ void transpose_NUMBER<float>(const float*, float*, unsigned);
template __global__ void transpose_NUMBER<uint16_t>(const uint16_t*, uint16_t*, unsigned);
