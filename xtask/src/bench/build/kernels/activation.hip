#include <cmath>

#include "common.h"

struct Shape_NUMBER {
    float scale, floor;
};

__global__ void activation_NUMBER(float* x, Shape_NUMBER shape, unsigned n) {
    if (global_index() >= n) return;
    float v = x[global_index()] * shape.scale;
    x[global_index()] = fmaxf(shape.floor, 0.5f * v * (1 + tanhf(0.8f * v)) + expf(-v * v));
}
