#include "window.h"

__constant__ float window[3];

__device__ float apply_window(const float* center) {
    return window[0] * center[-1] + window[1] * center[0] + window[2] * center[1];
}

hipError_t set_window(const float weights[3], hipStream_t stream) {
    return hipMemcpyToSymbolAsync(HIP_SYMBOL(window), weights, sizeof window, 0,
                                  hipMemcpyHostToDevice, stream);
}
