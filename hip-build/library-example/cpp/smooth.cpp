#include "window.h"

__global__ void smooth_kernel(const float* in, float* out, size_t count) {
    // The block's elements, and one more at each end.
    extern __shared__ float tile[];
    const size_t first = size_t(blockIdx.x) * blockDim.x;
    for (unsigned slot = threadIdx.x; slot < blockDim.x + 2; slot += blockDim.x) {
        const size_t source = first + slot - 1;
        tile[slot] = source < count ? in[source] : 0.0f;
    }
    __syncthreads();
    const size_t index = first + threadIdx.x;
    if (index < count) out[index] = apply_window(&tile[threadIdx.x + 1]);
}

extern "C" hipError_t signal_smooth(hipStream_t stream, const float* in, float* out, size_t count) {
    static const float weights[] = {0.25f, 0.5f, 0.25f};
    const hipError_t status = set_window(weights, stream);
    if (status != hipSuccess || count == 0) return status;

    const unsigned threads = 128, blocks = (count + threads - 1) / threads;
    smooth_kernel<<<blocks, threads, (threads + 2) * sizeof(float), stream>>>(in, out, count);
    return hipGetLastError();
}
