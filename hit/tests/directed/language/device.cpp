/* HIT_START
 * BUILD: %t %s ../check.c NVCC_OPTIONS -std=c++11 --gpu-architecture=sm_35
 * TEST: %t
 * HIT_END
 */
#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>

#include "check.h"

__constant__ float scale[2];
__device__ int launches;

__global__ void arithmetic(float* out) {
    out[0] = __half2float(__hadd(__float2half(1.5f), __float2half(scale[1])));
    out[1] = hipCrealf(hipCdivf(make_hipComplex(-5e30f, 1e31f), make_hipComplex(3e30f, 4e30f)));
    out[2] = hip_bfloat16(257.0f) + hip_bfloat16(259.0f);
    out[3] = sqrtf(make_float4(1, 4, 9, 16).z);
    ++launches;
    printf("a kernel prints %d\n", 7);
}

__global__ void reverse_and_sum(int* values, int* sums) {
    extern __shared__ int tile[];
    const auto block = cooperative_groups::this_thread_block();
    tile[block.thread_rank()] = values[threadIdx.x];
    block.sync();
    int sum = values[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
    for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down(sum, distance, 32);
    const int votes = __syncthreads_count(threadIdx.x < 5);
    if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = sum + votes;
}

int main() {
    const float two = 2;
    HIP(hipMemcpyToSymbol(HIP_SYMBOL(scale), &two, sizeof two, sizeof two));
    float* out = shared_array<float>(4);
    arithmetic<<<1, 1>>>(out);
    finish_kernels();
    REQUIRE(out[0] == 3.5f && fabsf(out[1] - 1) < 1e-6f && out[2] == 516 && out[3] == 3);
    int count = 0;
    HIP(hipMemcpyFromSymbol(&count, launches, sizeof count));
    REQUIRE(count == 1);

    int *values = shared_array<int>(64), *sums = shared_array<int>(2);
    for (int i = 0; i < 64; ++i) values[i] = i;
    reverse_and_sum<<<1, 64, 64 * sizeof(int)>>>(values, sums);
    finish_kernels();
    REQUIRE(values[0] == 63 && sums[0] == 1525 && sums[1] == 501);
    return passed();
}
