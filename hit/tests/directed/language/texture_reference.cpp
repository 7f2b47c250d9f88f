/* HIT_START
 * BUILD: %t %s ../check.c
 * TEST: %t
 * HIT_END
 */
#include "check.h"

texture<unsigned char, hipTextureType1D, hipReadModeNormalizedFloat> levels;

__global__ void fetch(float* out) { out[threadIdx.x] = tex1Dfetch(levels, threadIdx.x); }

int main() {
    const unsigned char bytes[] = {0, 255};
    void* memory;
    HIP(hipMalloc(&memory, sizeof bytes));
    HIP(hipMemcpy(memory, bytes, sizeof bytes, hipMemcpyHostToDevice));
    HIP(hipBindTexture(nullptr, levels, memory, sizeof bytes));
    float* out = shared_array<float>(2);
    fetch<<<1, 2>>>(out);
    finish_kernels();
    REQUIRE(out[0] == 0 && out[1] == 1);
    return passed();
}
