/* HIT_START
 * BUILD: %t %s ../check.c
 * TEST: %t
 * HIT_END
 */
#include "check.h"

__global__ void sample(hipTextureObject_t image, float* out) {
    out[0] = tex2D<float>(image, 1.0f, 1.0f);
    out[1] = tex2D<float>(image, 9.0f, 0.5f);
}

int main() {
    const float pixels[2][2] = {{1, 2}, {3, 6}};
    const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
    hipResourceDesc resource = {};
    resource.resType = hipResourceTypeArray;
    HIP(hipMallocArray(&resource.res.array.array, &format, 2, 2));
    HIP(hipMemcpy2DToArray(resource.res.array.array, 0, 0, pixels, 8, 8, 2, hipMemcpyHostToDevice));
    hipTextureDesc sampling = {};
    sampling.filterMode = hipFilterModeLinear;
    sampling.addressMode[0] = sampling.addressMode[1] = hipAddressModeClamp;
    hipTextureObject_t image;
    HIP(hipCreateTextureObject(&image, &resource, &sampling, nullptr));

    float* out = shared_array<float>(2);
    sample<<<1, 1>>>(image, out);
    finish_kernels();
    REQUIRE(out[0] == 3 && out[1] == 2);
    return passed();
}
