#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include "real.h"

enum class Sign : short { Minus = -1, Plus = 1 };

struct Affine {
    float scale;
    double shift;
};

__global__ void saxpy(real a, const real* __restrict__ x, real* y, unsigned n) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] += a * x[i];
}

__global__ void scalars(bool b, signed char c, unsigned short s, long long l, size_t z, Sign sign,
                        float2 pair, double* out) {
    double values[] = {double(b), double(c), double(s), double(l), double(z), double(short(sign)), pair.x, pair.y};
    for (int i = 0; i < 8; i++) out[i] = values[i];
}

__global__ void widen(__half h, const __hip_bfloat16* b, float4* out) {
    *out = make_float4(__half2float(h), __bfloat162float(*b), 3, 4);
}

__global__ void apply(Affine first, const Affine* second, double* x) {
    *x = (*x * first.scale + first.shift) * second->scale + second->shift;
}

__global__ void is_null(const void* pointer, int* out) { *out = pointer == nullptr; }

// Names that Rust or the launcher have a use for.
__global__ void match(int type, int stream, int, int* self) { *self = type - stream; }

static __global__ void twin(int* out) { *out = 1; }
