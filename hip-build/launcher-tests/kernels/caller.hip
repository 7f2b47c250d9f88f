__device__ int tripled(int x);
extern __device__ int offset;

static __device__ int own(int x) { return x + 1; }

__global__ void call_across(int* x) { *x = tripled(own(*x)) + offset; }
