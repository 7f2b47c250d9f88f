// Shared by the benchmark's kernels. Each file is a copy of one shape, with its own NUMBER.
#pragma once

#ifdef __HIP__
#include <hip/hip_runtime.h>
#define shuffle_down(value, offset) __shfl_down(value, offset)
#else
#define shuffle_down(value, offset) __shfl_down_sync(0xffffffffu, value, offset)
#endif

#include <cstdint>

__device__ inline unsigned global_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <class T> __device__ T warp_sum(T value) {
    for (int offset = warpSize / 2; offset > 0; offset /= 2) value += shuffle_down(value, offset);
    return value;
}
