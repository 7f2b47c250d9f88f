#include <cuda_fp16.h>
#include <cuda_runtime.h>

// Only nvcc has this header, and accepts host code.
#include <vector>
void host_side() { std::vector<int> unused(1); }

__global__ void from_cuda(half* x) { *x = __hadd(*x, *x); }
