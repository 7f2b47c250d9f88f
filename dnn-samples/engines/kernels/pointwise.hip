// Any pointwise function on any types and strides. As the identity it also converts and repacks.
#include "common.h"

constexpr int kMaxRank = 8;

// hipDNN's numbers.
enum class Mode : int {
    Abs = 1, Add = 2, Div = 12, Exp = 16, Identity = 23, Log = 24, Max = 28, Min = 29, Mul = 30,
    Neg = 31, ReluBwd = 33, ReluFwd = 34, Rsqrt = 35, SigmoidBwd = 36, SigmoidFwd = 37, Sqrt = 41,
    Sub = 42, TanhBwd = 46, TanhFwd = 47,
};

struct Operand {
    void* data;  // Null for a scalar.
    float scalar;
    Type type;
    unsigned strides[kMaxRank];

    __device__ float at(unsigned offset) const { return data ? load(data, type, offset) : scalar; }
};

struct Pointwise {
    Operand a, b, result;
    Divisor dims[kMaxRank];  // The fastest first.
    unsigned rank, elements;
    Mode mode;
    Relu relu;
};

__device__ inline float sigmoid(float x) { return 1.0f / (1.0f + expf(-x)); }

__device__ inline float apply(Mode mode, Relu relu, float a, float b) {
    switch (mode) {
        case Mode::Abs: return fabsf(a);
        case Mode::Add: return a + b;
        case Mode::Div: return a / b;
        case Mode::Exp: return expf(a);
        case Mode::Identity: break;
        case Mode::Log: return logf(a);
        case Mode::Max: return fmaxf(a, b);
        case Mode::Min: return fminf(a, b);
        case Mode::Mul: return a * b;
        case Mode::Neg: return -a;
        case Mode::ReluBwd: return relu.backward(a, b);
        case Mode::ReluFwd: return relu.forward(a);
        case Mode::Rsqrt: return 1.0f / sqrtf(a);
        case Mode::SigmoidBwd: return a * sigmoid(b) * sigmoid(-b);
        case Mode::SigmoidFwd: return sigmoid(a);
        case Mode::Sqrt: return sqrtf(a);
        case Mode::Sub: return a - b;
        case Mode::TanhBwd: return a * (1.0f - tanhf(b) * tanhf(b));
        case Mode::TanhFwd: return tanhf(a);
    }
    return a;
}

__global__ void pointwise(Pointwise p) {
    unsigned rest = blockIdx.x * blockDim.x + threadIdx.x;
    if (rest >= p.elements) return;
    unsigned a = 0, b = 0, result = 0;
#pragma unroll
    for (unsigned axis = 0; axis < kMaxRank; ++axis) {
        if (axis == p.rank) break;
        const unsigned outer = p.dims[axis].quotient(rest);
        const unsigned index = rest - outer * p.dims[axis].value;
        a += index * p.a.strides[axis];
        b += index * p.b.strides[axis];
        result += index * p.result.strides[axis];
        rest = outer;
    }
    store(p.result.data, p.result.type, result, apply(p.mode, p.relu, p.a.at(a), p.b.at(b)));
}
