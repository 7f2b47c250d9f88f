__device__ int offset = 100;

static __device__ int own(int x) { return x * 3; }

__device__ int tripled(int x) { return own(x); }

__global__ void set_offset(int value) { offset = value; }
