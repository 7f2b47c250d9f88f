/* HIT_START
 * // Host code needs no HIP compiler.
 * BUILD_CMD: as_c %cc -I%hip-path/include %S/%s %S/../check.c -o %T/as_c EXCLUDE_HIP_LIB_TYPE static
 * BUILD_CMD: as_cxx %cxx -std=c++11 -I%rocm-path/include %S/%s %S/../check.c -o %T/%t EXCLUDE_HIP_LIB_TYPE static
 * TEST: as_c
 * TEST: %t EXCLUDE_HIP_LIB_TYPE static
 * HIT_END
 */
#include "check.h"

int main(void) {
    void* memory;
    unsigned char byte = 0;
    HIP(hipMalloc(&memory, 1));
    HIP(hipMemset(memory, 42, 1));
    HIP(hipMemcpy(&byte, memory, 1, hipMemcpyDeviceToHost));
    REQUIRE(byte == 42);
    return passed();
}
