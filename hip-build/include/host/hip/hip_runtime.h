// For a plain C or C++ compiler: the runtime API, without the device language. Under a HIP compiler
// the platform's own header of this name is found first.
#pragma once

#include <hip/detail/host.h>

// Enough for headers that mix kernels with host code to parse.
#define __host__
#define __device__
#define __global__
#define __constant__
#define __shared__
#define __forceinline__ inline
#define __launch_bounds__(...)

#ifdef __cplusplus
extern const dim3 threadIdx, blockIdx, blockDim, gridDim;
#endif
