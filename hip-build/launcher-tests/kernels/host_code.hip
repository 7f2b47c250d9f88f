#include <hip/hip_runtime.h>

__global__ void beside_host_code(int* out) {
#ifdef __HIP_DEVICE_COMPILE__
    *out = 1;
#endif
}

// hipRTC has no host API, and the compilers that do are optional on AMD.
#ifndef __HIP_PLATFORM_AMD__
hipError_t launch_from_cpp(int* out) {
    beside_host_code<<<1, 1>>>(out);
    return hipDeviceSynchronize();
}
#endif
