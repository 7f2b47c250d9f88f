/* HIT_START
 * // No DEPENDS: the string literal below is enough to have triple.code built.
 * BUILD: %t %s ../check.c LINK_OPTIONS m CLANG_OPTIONS -lhiprtc
 * TEST: %t file
 * TEST: %t hiprtc EXCLUDE_HIP_LIB_TYPE static
 * HIT_END
 */
#include <hip/hiprtc.h>

#include "check.h"

static hipModule_t compile() {
    const char* source = "extern \"C\" __global__ void triple(int* value) { *value *= 3; }";
    hiprtcProgram program;
    size_t size = 0;
    REQUIRE(hiprtcCreateProgram(&program, source, "a.hip", 0, nullptr, nullptr) == HIPRTC_SUCCESS);
    REQUIRE(hiprtcCompileProgram(program, 0, nullptr) == HIPRTC_SUCCESS);
    REQUIRE(hiprtcGetCodeSize(program, &size) == HIPRTC_SUCCESS);
    char* code = shared_array<char>(size);
    REQUIRE(hiprtcGetCode(program, code) == HIPRTC_SUCCESS);
    hipModule_t module;
    HIP(hipModuleLoadData(&module, code));
    return module;
}

int main(int, char** arguments) {
    hipModule_t module;
    if (!strcmp(arguments[1], "file")) {
        HIP(hipModuleLoad(&module, "triple.code"));
    } else {
        module = compile();
    }
    hipFunction_t triple;
    HIP(hipModuleGetFunction(&triple, module, "triple"));
    int* value = shared_array<int>(1);
    *value = 5;
    void* parameters[] = {&value};
    HIP(hipModuleLaunchKernel(triple, 1, 1, 1, 1, 1, 1, 0, nullptr, parameters, nullptr));
    finish_kernels();
    REQUIRE(*value == 15);
    return passed();
}
