#include "common.h"

__global__ void dot_NUMBER(const float4* a, const float4* b, float* total) {
    float4 u = a[global_index()], v = b[global_index()];
    float sum = warp_sum(u.x * v.x + u.y * v.y + u.z * v.z + u.w * v.w + NUMBER);
    if (threadIdx.x % warpSize == 0) atomicAdd(total, sum);
}
