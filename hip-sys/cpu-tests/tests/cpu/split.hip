// Simple kernels, written in ways that could trip their splitting. Each thread writes 1.
#define KERNEL(name) extern "C" __global__ void name(int* out)

__device__ __forceinline__ unsigned own() { return blockIdx.x * blockDim.x + threadIdx.x; }

struct Counter {
    int *target, count, history[2][2];
    __device__ void step() { ++count; }
};

__device__ int stage;
__device__ void twice(int& value) { value *= 2; }

KERNEL(members) {
    Counter stepped = {out, 1}, aliased = {out, 2}, plain = {out + own(), 3};
    int* row = aliased.history[1];
    __syncthreads();
    stepped.step();
    row[1] = threadIdx.x;
    __syncthreads();
    plain.target[0] = stepped.count == 2 && aliased.history[1][1] == threadIdx.x &&
                      plain.count == 3;
}

KERNEL(changed_in_passing) {
    int a = threadIdx.x, b = a, c = b, d = c, e = blockDim.x, f = 0;
    int& alias = b;
    twice(a), (alias) += 1, (threadIdx.x % 2 ? c : d) = -1, e--, f <<= 1;
    out += own();
    __syncthreads();
    const int t = threadIdx.x;
    *out = a == 2 * t && b == t + 1 && c + d == t - 1 && e + 1 == blockDim.x && f == 0;
}

KERNEL(read_before_written) {
    __shared__ int value;
    if (threadIdx.x == 0) value = 1;
    __syncthreads();
    const int before = value, staged = stage, loaded = *(out + own());
    __syncthreads();
    value = out[own()] = 2;
    __syncthreads();
    out[own()] = before == 1 && staged == 0 && loaded == 0;
}

KERNEL(hidden_names) {
    const int n = threadIdx.x;
    int sum = n;
    for (int i = 0; i < blockDim.x; i += 50) {
        const int n = 1000;
        sum += n;
        __syncthreads();
    }
    out[own()] = sum == n + (blockDim.x + 49) / 50 * 1000;
}

KERNEL(guarded_division) {
    const int zero = gridDim.y - 1;
    out[own()] = 1;
    if (zero == 0) return;
    const int never = 7 / zero;
    __syncthreads();
    out[own()] = never;
}

KERNEL(loops) {
    using Sum = unsigned long;
    constexpr int kTurns = 3;
    Sum sum = 0;
    float4 lanes[kTurns] = {};
    for (int i = threadIdx.x; i < 2 * blockDim.x; i += blockDim.x) sum += i;
    for (int i = 0, j = blockDim.x; i < j; i++, j -= 2) {
        if (i == 2) continue;
        lanes[i % kTurns].y += 1;
    }
    __syncthreads();
    const float turns = lanes[0].y + lanes[1].y + lanes[2].y;
    out[own()] = sum == 2 * threadIdx.x + blockDim.x && turns == (blockDim.x + 2) / 3 - 1;
}

// Here `out` is not the kernel's parameter, and 257 does not fit in a `T`.
constexpr int out = 5;

template <class T, int Extra>
__device__ void wrapped(int* target, const T given, unsigned count) {
    __shared__ int values[70];
    values[threadIdx.x] = given + Extra + out;
    __syncthreads();
    if (threadIdx.x >= count) return;
    target[blockIdx.x * blockDim.x + threadIdx.x] = values[count - 1 - threadIdx.x] == 8;
}

KERNEL(wrapper) {
    wrapped<unsigned char, 1 + 1>(out, 187 + blockDim.x, blockDim.x);
}
