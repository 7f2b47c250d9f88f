// The kernels that the graph test captures around two transforms.

__global__ void scale_and_shift(float* data, unsigned count, float gain, float bias) {
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count) data[index] = data[index] * gain + bias;
}

__global__ void count_launch(unsigned* launches) {
    if (blockIdx.x == 0 && threadIdx.x == 0) ++*launches;
}
