#include "common.h"

__global__ void stencil_NUMBER(const float* in, float* out, int width, int height) {
    int x = global_index(), y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
    int i = y * width + x;
    out[i] = in[i - 1] + in[i + 1] + in[i - width] + in[i + width] - NUMBER * in[i];
}
