// Kernels with one bug each. The tests look for the lines that end in a comment.
#include <hip/hip_cooperative_groups.h>

#define KERNEL(name) extern "C" __global__ void name(int* out)

KERNEL(barrier_in_each_branch) {
    if (blockIdx.x == 1 && threadIdx.x >= 40) {
        out[0] = 1;
        __syncthreads(); // other barrier
    } else {
        __syncthreads(); // one barrier
    }
}

KERNEL(barrier_that_some_skip) {
    if (threadIdx.x < 16) __syncthreads(); // skipped barrier
    out[threadIdx.x] = 1;
}

KERNEL(mask_names_a_waiting_lane) {
    if (threadIdx.x < 16) out[0] = __shfl_sync(~0ull, 1, 0); // half a warp
    __syncthreads();
}

KERNEL(mask_assumes_32_lanes) { out[threadIdx.x] = __ballot_sync(0xffffffff, 1); }

KERNEL(grid_sync_in_plain_launch) { cooperative_groups::this_grid().sync(); }

__device__ int depth(volatile int* above) {
    volatile int frame[64] = {*above};
    return depth(frame) + frame[1];
}

KERNEL(endless_recursion) {
    if (blockIdx.x == 1 && threadIdx.x == 9) *out = depth(out);
}

KERNEL(wild_pointer) {
    __syncthreads();
    if (blockIdx.x == 1 && threadIdx.x == 33) *(int*)(size_t)(*out + 64) = 1;
    if (__any(0)) *out = 1;
}

KERNEL(division_by_zero) { out[1] = 7 / out[threadIdx.x]; }

KERNEL(failed_assertion) {
    assert(blockIdx.x * 64 + threadIdx.x != 70); // assertion
}

KERNEL(too_much_shared) {
    __shared__ int first[9000], second[9000];
    out[0] = first[0] = second[0] = 0;
}

KERNEL(past_global) {
    out[blockIdx.x * blockDim.x + threadIdx.x + 1] = 1; // past global
}

KERNEL(past_static_shared) {
    __shared__ int row[64];
    row[threadIdx.x + 1] = 1; // past static
    __syncthreads();
    out[threadIdx.x] = row[1];
}

KERNEL(past_dynamic_shared) {
    extern __shared__ int row[];
    out[threadIdx.x] = row[threadIdx.x + 1]; // past dynamic
}

// Right by luck when threads run in order.
KERNEL(missing_barrier) {
    __shared__ int value;
    if (threadIdx.x == 0) value = 1;
    out[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

KERNEL(unset_shared) {
    __shared__ float value;
    out[blockIdx.x * blockDim.x + threadIdx.x] = isnan(value);
}

KERNEL(race_between_blocks) {
    out[0] += blockIdx.x; // race
}
