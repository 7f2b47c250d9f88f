#pragma once

#include <hip/hip_runtime.h>

// The weighted sum of `center[-1]`, `center[0]` and `center[1]`.
__device__ float apply_window(const float* center);

hipError_t set_window(const float weights[3], hipStream_t stream);
