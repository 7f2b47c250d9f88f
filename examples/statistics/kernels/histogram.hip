struct Bins {
    float start, width;
    unsigned count;
};

// Needs one `unsigned` of dynamic shared memory for each bin.
__global__ void histogram(const float* values, size_t count, Bins bins, unsigned* counts) {
    extern __shared__ unsigned local[];
    for (unsigned bin = threadIdx.x; bin < bins.count; bin += blockDim.x) local[bin] = 0;
    __syncthreads();
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        float position = (values[i] - bins.start) / bins.width;
        if (position >= 0 && position < bins.count) atomicAdd(&local[unsigned(position)], 1u);
    }
    __syncthreads();
    for (unsigned bin = threadIdx.x; bin < bins.count; bin += blockDim.x) atomicAdd(&counts[bin], local[bin]);
}
