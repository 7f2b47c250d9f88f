#include <hip/hip_runtime.h>

struct Mixed {
    char small;
    double wide;
};

extern "C" {

__device__ int counter = 7;
__constant__ int factors[4];

__global__ void nothing() {}

__global__ void append_digit(unsigned long long* number, unsigned digit) {
    *number = *number * 10 + digit;
}

__global__ void add(int* values, int amount) {
    atomicAdd(&values[blockIdx.x * blockDim.x + threadIdx.x], amount);
}

// One hexadecimal digit for each coordinate, at the thread's place in the whole grid.
__global__ void coordinates(unsigned* out) {
    unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    out[block * blockDim.x * blockDim.y * blockDim.z + thread] =
        blockIdx.z << 20 | blockIdx.y << 16 | blockIdx.x << 12 |
        threadIdx.z << 8 | threadIdx.y << 4 | threadIdx.x;
}

__global__ void sum_arguments(char a, double* out, short b, Mixed c, float d) {
    *out = a + b + c.small + c.wide + d;
}

__global__ void reverse(int* values) {
    extern __shared__ int staged[];
    staged[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}

__global__ void __launch_bounds__(64) bounded(int* values) {
    values[threadIdx.x] = 1;
}

__global__ void use_variables() {
    counter = counter * factors[1] + factors[3];
}

// Ends only if all its blocks run at once.
__global__ void meet(unsigned* arrived) {
    if (threadIdx.x == 0) {
        atomicAdd(arrived, 1u);
        while (atomicAdd(arrived, 0u) < gridDim.x) {}
    }
}

__global__ void await_second(unsigned* arrived) {
    atomicAdd(arrived, 1u);
    while (atomicAdd(arrived, 0u) < 2) {}
}

__global__ void require_positive(int value) {
    assert(value > 0);
}

}
