// Adds all of `values` to `total`. Works for any warp size.
template <class T> __global__ void sum(const T* values, size_t count, T* total) {
    T partial = 0;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        partial += values[i];
    }
    for (int offset = warpSize / 2; offset > 0; offset /= 2) partial += __shfl_down(partial, offset);
    if (threadIdx.x % warpSize == 0) atomicAdd(total, partial);
}
