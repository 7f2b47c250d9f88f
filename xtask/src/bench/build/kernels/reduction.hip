#include "common.h"

__global__ void reduce_NUMBER(const double* in, double* sums, unsigned n) {
    __shared__ double partial[256];
    partial[threadIdx.x] = global_index() < n ? in[global_index()] : NUMBER;
    for (unsigned half = 128; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    if (threadIdx.x == 0) sums[blockIdx.x] = partial[0];
}
