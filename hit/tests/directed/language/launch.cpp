/* HIT_START
 * BUILD: %t %s ../check.c
 * TEST_NAMED: %t launch-spellings spellings
 * TEST_NAMED: %t launch-error error
 * TEST_NAMED: %t launch-after-reset reset
 * HIT_END
 */
#include <hip/hip_ext.h>

#include "check.h"

template <class T, int Step> __global__ void add(T* total, T amount) {
    if (hipThreadIdx_x == 0) atomicAdd(total, amount * Step);
}

static void spellings() {
    int* total = shared_array<int>(1);
    hipStream_t stream;
    HIP(hipStreamCreate(&stream));
    add<int, 1><<<2, 32, 0, stream>>>(total, 1);
    hipLaunchKernelGGL(HIP_KERNEL_NAME(add<int, 10>), dim3(2), dim3(32), 0, stream, total, 1);
    hipExtLaunchKernelGGL(add<int, 100>, 2, 32, 0, stream, nullptr, nullptr, 0, total, short(1));
    int amount = 1;
    void* arguments[] = {&total, &amount};
    HIP(hipLaunchKernel((const void*)add<int, 1000>, 2, 32, arguments, 0, stream));
    finish_kernels();
    REQUIRE(*total == 2222);
    HIP(hipStreamDestroy(stream));
}

static void error() {
    add<int, 1><<<1, 100000>>>(nullptr, 0);
    REQUIRE(hipPeekAtLastError() != hipSuccess);
    REQUIRE(hipGetLastError() != hipSuccess);
    HIP(hipGetLastError());
}

int main(int, char** arguments) {
    if (!strcmp(arguments[1], "error")) {
        error();
    } else {
        spellings();
    }
    if (!strcmp(arguments[1], "reset")) {
        HIP(hipDeviceReset());
        spellings();
    }
    return passed();
}
