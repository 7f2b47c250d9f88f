/* HIT_START
 * // Each test is told which vendor it may run as, so a missed exclusion fails.
 * BUILD: %t %s ../check.c HIPCC_OPTIONS -DCOMMON CLANG_OPTIONS -DVENDOR=amd NVCC_OPTIONS -DVENDOR=nvidia
 * TEST_NAMED: %t not-on-amd nvidia EXCLUDE_HIP_PLATFORM amd
 * TEST_NAMED: %t not-on-nvidia amd EXCLUDE_HIP_PLATFORM nvidia
 * TEST_NAMED: %t nowhere none EXCLUDE_HIP_PLATFORM all
 * TEST_NAMED: %t not-on-rocclr nvidia EXCLUDE_HIP_RUNTIME rocclr
 * TEST_NAMED: %t not-under-nvcc amd EXCLUDE_HIP_COMPILER nvcc
 * TEST_NAMED: %t not-on-the-pair nvidia EXCLUDE_HIP_RUNTIME rocclr EXCLUDE_HIP_COMPILER clang
 * TEST_NAMED: %t half-a-pair any EXCLUDE_HIP_RUNTIME rocclr EXCLUDE_HIP_COMPILER nvcc
 * TEST_NAMED: %t not-shared any EXCLUDE_HIP_LIB_TYPE shared
 * BUILD: unbuilt missing.cpp EXCLUDE_HIP_PLATFORM all
 * TEST: unbuilt
 * HIT_END
 */
#include <stdlib.h>
#include <string.h>

#include "check.h"

#ifndef COMMON
#error "HIPCC_OPTIONS applies everywhere"
#endif

#define QUOTE(word) #word
#define TEXT(macro) QUOTE(macro)

int main(int count, char** arguments) {
    REQUIRE(count == 2 && getenv("HIP_PATH"));
    REQUIRE(!strcmp(arguments[1], "any") || !strcmp(arguments[1], TEXT(VENDOR)));
    return passed();
}
