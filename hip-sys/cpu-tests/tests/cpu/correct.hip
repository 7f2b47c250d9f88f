// Kernels with no bug. Each thread that ends as it should writes 1.
#include <hip/hip_bf16.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
namespace cg = cooperative_groups;

#define KERNEL(name) extern "C" __global__ void name(int* out)
#define PASS(condition) out[blockIdx.x * blockDim.x + threadIdx.x] = (condition)

__device__ int lanes_in_warp() {
    return min(warpSize, int(blockDim.x - threadIdx.x / warpSize * warpSize));
}

KERNEL(predicate_barriers) {
    const int t = threadIdx.x, n = blockDim.x;
    const int count = __syncthreads_count(t % 3 == 0), all = __syncthreads_and(t < n);
    const int not_all = __syncthreads_and(t != 7), any = __syncthreads_or(t == n - 1);
    PASS(count == (n + 2) / 3 && all && !not_all && any && !__syncthreads_or(0));
}

// The first threads are gone before any waits, and more leave between barriers.
KERNEL(early_returns) {
    __shared__ int seen[1024];
    const int t = threadIdx.x, n = blockDim.x;
    PASS(1);
    if (t < 5) return;
    seen[t] = t;
    const int first = __syncthreads_count(1), neighbour = __shfl_up(t, 1);
    if (t % 2) return;
    const int second = __syncthreads_count(1);
    PASS(first == n - 5 && second == (n - 5) / 2 && seen[n - 1] == n - 1 &&
         neighbour == (t % warpSize ? t - 1 : t));
}

KERNEL(partial_warps) {
    const int lane = threadIdx.x % warpSize, lanes = lanes_in_warp();
    const unsigned long long present = ~0ull >> (64 - lanes);
    const bool votes = __all(1) & (__ballot(1) == present) & (__activemask() == present);
    const double last = __shfl(0.5 * lane, lanes - 1);
    const int within_four = __shfl(lane, 0, 4), sum = __reduce_add_sync(present, 1);
    PASS(votes && last == 0.5 * (lanes - 1) && within_four == lane / 4 * 4 && sum == lanes);
}

KERNEL(reconvergence) {
    const int lane = threadIdx.x % warpSize;
    int inside = 0;
    if (lane < 3) inside = __popcll(__activemask());
    const int after = __popcll(__activemask());
    PASS(inside == (lane < 3 ? 3 : 0) && after == lanes_in_warp());
}

// Lanes with more turns hand the core on within the loop, and must still be waited for.
KERNEL(uneven_loop) {
    int turns = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < gridDim.x * blockDim.x * 7 + 3;
         i += gridDim.x * blockDim.x)
        ++turns;
    PASS(__popcll(__ballot(turns >= 7)) == lanes_in_warp());
}

extern __shared__ int outer[];
template <class T> __device__ T* inner() {
    extern __shared__ __align__(16) unsigned char bytes[];
    return reinterpret_cast<T*>(bytes);
}

KERNEL(dynamic_shared) {
    __shared__ int fixed;
    if (threadIdx.x == 0) fixed = blockIdx.x;
    outer[threadIdx.x] = threadIdx.x;
    __syncthreads();
    const int other = blockDim.x - 1 - threadIdx.x;
    PASS(inner<int>()[other] == other && fixed == blockIdx.x);
}

KERNEL(atomics) {
    __shared__ unsigned wrapping;
    __shared__ float total[2];
    if (threadIdx.x == 0) wrapping = total[1] = 0;
    __syncthreads();
    atomicInc(&wrapping, 6);
    atomicAdd(total + 1, 0.5f);
    __syncthreads();
    PASS(wrapping == blockDim.x % 7 && total[1] == 0.5f * blockDim.x);
}

// The first thread spins until the last, which has not started, raises a flag.
KERNEL(spin_within_block) {
    __shared__ int flag;
    if (threadIdx.x == 0) flag = 0;
    __syncthreads();
    if (threadIdx.x == 0)
        while (atomicAdd(&flag, 0) == 0) {}
    if (threadIdx.x == blockDim.x - 1) atomicExch(&flag, 1);
    PASS(1);
}

KERNEL(tiles) {
    const auto tile = cg::tiled_partition<2>(cg::this_thread_block());
    const unsigned partner = tile.shfl_xor(threadIdx.x, 1), votes = tile.ballot(threadIdx.x % 2);
    bool odd_ones = true;
    if (threadIdx.x % 2) {
        const cg::coalesced_group group = cg::coalesced_threads();
        odd_ones = (group.size() == lanes_in_warp() / 2) & (group.shfl(__lane_id(), 0) == 1);
    }
    PASS(partner == (threadIdx.x ^ 1) && votes == 2 && odd_ones);
}

__device__ int arrivals;
KERNEL(grid_sync) {
    const cg::grid_group grid = cg::this_grid();
    bool whole = true;
    for (int round = 1; round <= 3; ++round) {
        atomicAdd(&arrivals, 1);
        grid.sync();
        whole &= arrivals == round * grid.size();
        grid.sync();
    }
    PASS(whole);
}

// Every 16-bit value survives a round trip, and a value halfway to the next rounds to even.
template <class T> __device__ bool rounds_well(unsigned short bits, T (*from)(unsigned short)) {
    const float value = from(bits), next = from(bits + 1);
    if (!isfinite(value) || !isfinite(next)) return true;
    return float(T(value)) == value &&
           float(T(value + (next - value) / 2)) == (bits % 2 ? next : value);
}

KERNEL(small_floats) {
    bool right = __half_as_ushort(1.0f) == 0x3c00 &&
                 __half2float(__ushort_as_half(1)) == 0x1p-24f &&
                 __half_as_ushort(65520.0f) == 0x7c00 && __bfloat16_as_ushort(-2.0f) == 0xc000 &&
                 __half_as_ushort(__float2half_ru(1.0001f)) == 0x3c01;
    for (unsigned bits = threadIdx.x; bits < 65536; bits += blockDim.x)
        right &= rounds_well(bits, __ushort_as_half) & rounds_well(bits, __ushort_as_bfloat16);
    PASS(right);
}

__device__ bool near(double got, double want) { return fabs(got - want) <= 1e-13 * fabs(want); }

KERNEL(math) {
    const double x = (threadIdx.x + 0.5) / blockDim.x, pi = 3.14159265358979323846;
    PASS(near(erf(erfinv(x)), x) && near(erfc(erfcinv(x * 1e-30)), x * 1e-30) &&
         near(normcdf(normcdfinv(x)), x) &&
         near(erfcx(9 + x), exp((9 + x) * (9 + x)) * erfc(9 + x)) &&
         fabs(sinpi(7 * x) - sin(7 * pi * x)) < 1e-14 &&
         fabs(cospi(-7 * x) - cos(7 * pi * x)) < 1e-14 &&
         sinpi(1e15) == 0 && sizeof(sqrt(2.0f)) == 4 && __float2int_rn(3e9f) == 2147483647 &&
         __int2float_ru(16777217) == 16777218.0f && __brev(1) == 1u << 31 &&
         __byte_perm(0x33221100, 0x77665544, 0x0527) == 0x00552277 &&
         make_int2(1, 2) * 3 + make_int2(1, 1) == make_int2(4, 7));
}

// Functions that need the running thread, but that the kernel reaches by no call of their name.
struct Where {
    __device__ operator unsigned() const { return threadIdx.x; }
};
template <class F> __device__ unsigned value_of(F f) { return f; }

KERNEL(hidden_index) { PASS(value_of(Where()) == threadIdx.x); }

KERNEL(prints) {
    if (threadIdx.x == 3 && blockIdx.x == 1) printf("%s %.1f\n", "hello", 2.5f);
    PASS(1);
}

KERNEL(warp_size) { PASS(warpSize); }

extern "C" __global__ void __launch_bounds__(64) bounded(int* out) { PASS(1); }
