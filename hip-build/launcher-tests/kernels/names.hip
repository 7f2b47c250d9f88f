#define CONSTANT(type, value) \
    extern "C" __global__ void constant_##type(type* out) { *out = value; }
CONSTANT(int, 7)
CONSTANT(float, 0.5f)

namespace shapes {
template <class T, int N> __global__ void __launch_bounds__(64) fill(T* out) { out[threadIdx.x] = T(N); }
namespace {
__global__ void hidden(int* out) { *out = 11; }
}
}  // namespace shapes
template __global__ void shapes::fill<int, 9>(int*);

template <class... T> __global__ void sum(long long* out, T... terms) { *out = (terms + ...); }

// These instances' symbols differ only in a back reference.
struct Left { static constexpr int side = 1; };
struct Right { static constexpr int side = 2; };
template <class A, class B, class C> static __global__ void pick(int* out) { *out = C::side; }

static __global__ void twin(int* out) { *out = 2; }

__global__ void settings(int* number, unsigned char* text) {
    *number = PLATFORM_NUMBER;
    for (unsigned i = 0; i < sizeof GREETING - 1; i++) text[i] = GREETING[i];
}

#ifdef __HIP_PLATFORM_CPU__
__global__ void cpu_only(int* out) { *out = 1; }
#endif
