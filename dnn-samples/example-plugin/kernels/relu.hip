extern "C" __global__ void relu_forward_kernel(const float* x, float* y, unsigned count, float slope) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) y[i] = x[i] < 0 ? slope * x[i] : x[i];
}
