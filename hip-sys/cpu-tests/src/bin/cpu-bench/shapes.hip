// The benchmark's kernels. PoCL compiles this same text, after the definitions in `opencl.rs`.
#ifndef __OPENCL_VERSION__
#define KERNEL(name) \
    extern "C" __global__ void name(const float* a, const float* b, float* out, int n)
#define GLOBAL
#define GLOBAL_X blockIdx.x * blockDim.x + threadIdx.x
#define GLOBAL_Y blockIdx.y * blockDim.y + threadIdx.y
#endif

KERNEL(elementwise) {
    int i = GLOBAL_X;
    if (i < n) out[i] = 2.0f * a[i] + b[i];
}

KERNEL(stencil) {
    int x = GLOBAL_X, y = GLOBAL_Y;
    if (x > 0 && y > 0 && x < n - 1 && y < n - 1) {
        int i = y * n + x;
        out[i] = 0.25f * (a[i - 1] + a[i + 1] + a[i - n] + a[i + n]);
    }
}

KERNEL(polynomial) {
    int i = GLOBAL_X;
    if (i >= n) return;
    float x = a[i] * 0.125f, sum = 0;
    for (int k = 0; k < 16; ++k) sum = sum * x + k;
    out[i] = sum;
}

KERNEL(grid_stride) {
    for (int i = GLOBAL_X; i < n; i += blockDim.x * gridDim.x) out[i] = a[i] * b[i];
}

// The same inside a function.
__device__ void multiply(GLOBAL const float* a, GLOBAL const float* b, GLOBAL float* out, int n) {
    for (int i = GLOBAL_X; i < n; i += blockDim.x * gridDim.x) out[i] = a[i] * b[i];
}

KERNEL(grid_stride_call) { multiply(a, b, out, n); }

KERNEL(gather) {
    int i = GLOBAL_X;
    if (i < n) out[i] = a[(i * 33) & (n - 1)];
}

KERNEL(naive_product) {
    int x = GLOBAL_X, y = GLOBAL_Y;
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[y * n + k] * b[k * n + x];
    out[y * n + x] = sum;
}

KERNEL(block_reduction) {
    __shared__ float partial[256];
    int t = threadIdx.x;
    partial[t] = a[GLOBAL_X];
    __syncthreads();
    for (int step = blockDim.x / 2; step > 0; step /= 2) {
        if (t < step) partial[t] += partial[t + step];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = partial[0];
}

KERNEL(tiled_product) {
    __shared__ float left[16][16];
    __shared__ float right[16][16];
    int tx = threadIdx.x, ty = threadIdx.y, x = GLOBAL_X, y = GLOBAL_Y;
    float sum = 0;
    for (int tile = 0; tile < n; tile += 16) {
        left[ty][tx] = a[y * n + tile + tx];
        right[ty][tx] = b[(tile + ty) * n + x];
        __syncthreads();
        for (int k = 0; k < 16; ++k) sum += left[ty][k] * right[k][tx];
        __syncthreads();
    }
    out[y * n + x] = sum;
}

KERNEL(transpose) {
    __shared__ float tile[16][17];
    int tx = threadIdx.x, ty = threadIdx.y;
    tile[ty][tx] = a[(blockIdx.y * 16 + ty) * n + blockIdx.x * 16 + tx];
    __syncthreads();
    out[(blockIdx.x * 16 + ty) * n + blockIdx.y * 16 + tx] = tile[tx][ty];
}

KERNEL(block_scan) {
    __shared__ float sums[256];
    int t = threadIdx.x, i = GLOBAL_X;
    sums[t] = a[i];
    __syncthreads();
    for (int step = 1; step < 256; step *= 2) {
        float before = t >= step ? sums[t - step] : 0;
        __syncthreads();
        sums[t] += before;
        __syncthreads();
    }
    out[i] = sums[t];
}

KERNEL(histogram) {
    __shared__ int counts[8];
    int t = threadIdx.x;
    if (t < 8) counts[t] = 0;
    __syncthreads();
    atomicAdd(&counts[(int)a[GLOBAL_X]], 1);
    __syncthreads();
    if (t < 8) out[blockIdx.x * 8 + t] = counts[t];
}

#ifndef __OPENCL_VERSION__
KERNEL(warp_reduction) {
    int i = GLOBAL_X;
    float sum = a[i];
    for (int step = 16; step > 0; step /= 2) sum += __shfl_xor(sum, step);
    if (i % 32 == 0) out[i / 32] = sum;
}

KERNEL(empty) {}
#endif
