/* HIT_START
 * BUILD_CMD: %t %hc -fgpu-rdc %T/caller.o %T/callee.o %S/../check.c -o %T/%t DEPENDS caller.o callee.o
 * BUILD_CMD: caller.o %hc -fgpu-rdc -c %S/%s -o %T/caller.o
 * BUILD_CMD: callee.o %hc -fgpu-rdc -c -DCALLEE %S/%s -o %T/callee.o
 * TEST: %t
 * HIT_END
 */
#include "check.h"

__device__ int answer();

#ifdef CALLEE
__device__ int answer() { return 42; }
#else
__global__ void ask(int* out) { *out = answer(); }

int main() {
    int* out = shared_array<int>(1);
    ask<<<1, 1>>>(out);
    finish_kernels();
    REQUIRE(*out == 42);
    return passed();
}
#endif
