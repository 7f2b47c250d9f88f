#include <hip/hip_runtime.h>

extern "C" {

__global__ void sample_2d(float* out, hipTextureObject_t texture, const float2* points) {
    out[threadIdx.x] = tex2D<float>(texture, points[threadIdx.x].x, points[threadIdx.x].y);
}

__global__ void fetch_pairs(float2* out, hipTextureObject_t texture) {
    out[threadIdx.x] = tex1Dfetch<float2>(texture, threadIdx.x);
}

__global__ void shift_left(hipSurfaceObject_t to, hipSurfaceObject_t from) {
    float value;
    surf2Dread(&value, from, 4 * (threadIdx.x + 1), blockIdx.x, hipBoundaryModeZero);
    surf2Dwrite(value, to, 4 * threadIdx.x, blockIdx.x, hipBoundaryModeZero);
}

}
