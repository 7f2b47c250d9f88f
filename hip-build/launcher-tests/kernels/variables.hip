__constant__ float weights[2][2];

namespace state {
__device__ unsigned calls = 5;
}

__global__ void weigh(float* x) {
    x[threadIdx.x] *= weights[threadIdx.x / 2][threadIdx.x % 2];
    atomicAdd(&state::calls, 1u);
}
