#pragma once

#include <hip/hip_runtime.h>

#ifdef __cplusplus
extern "C" {
#endif
// Ends the program unless `holds`.
void require(int holds, const char* text, const char* file, int line);
// What `main` returns at its end.
int passed(void);
#ifdef __cplusplus
}
#endif

#define REQUIRE(...) require(!!(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define HIP(...) REQUIRE((__VA_ARGS__) == hipSuccess)

#ifdef __cplusplus
// Zeroed memory that the host and the device both reach.
template <class T> T* shared_array(size_t count) {
    T* array;
    HIP(hipHostMalloc(&array, count * sizeof(T)));
    memset((void*)array, 0, count * sizeof(T));
    return array;
}

inline void finish_kernels() {
    HIP(hipGetLastError());
    HIP(hipDeviceSynchronize());
}
#endif
