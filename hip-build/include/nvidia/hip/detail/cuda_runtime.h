// Joins CUDA's runtime, which owns what nvcc compiles and makes its `<<<…>>>` launches, to ours.
// Both work in the device's primary context, so they share streams and memory.
#pragma once

#ifdef __HIP_TEXTURE_REFERENCES__
#include <hip/detail/texture_references.h>
#endif

#define HIP_KERNEL_NAME(...) __VA_ARGS__
// In two steps, because an argument may be a macro that stands for several.
#define hipLaunchKernelGGL(kernel, ...) __HIP_LAUNCH((kernel), __VA_ARGS__)
#define __HIP_LAUNCH(kernel, grid, block, shared_bytes, stream, ...)                               \
    kernel<<<grid, block, shared_bytes, stream>>>(__VA_ARGS__)

__device__ inline long long __clock() { return clock(); }
__device__ inline long long __clock64() { return clock64(); }

// Each program or shared library has its own copy of CUDA's runtime, and so of these.
#pragma GCC visibility push(hidden)
namespace __hip {

// Every binary is asked in turn, so a symbol that this one lacks must leave no error behind.
template <class Lookup> hipError_t look_up(Lookup lookup) {
    const bool had_error = cudaPeekAtLastError() != cudaSuccess;
    const cudaError_t status = lookup();
    if (!had_error) (void)cudaGetLastError();
    return hipError_t(status);
}

inline hipError_t find_function(hipFunction_t* function, const void* host) {
    return look_up([&] { return cudaGetFuncBySymbol((cudaFunction_t*)function, host); });
}

inline hipError_t find_variable(void** address, size_t* size, const void* symbol) {
    return look_up([&] {
        const cudaError_t status = cudaGetSymbolAddress(address, symbol);
        return status == cudaSuccess ? cudaGetSymbolSize(size, symbol) : status;
    });
}

// The codes that a launch can give have the same numbers in CUDA and HIP.
inline hipError_t either(hipError_t ours, cudaError_t launch) {
    return ours != hipSuccess ? ours : hipError_t(launch);
}
inline hipError_t get_last_error() { return either(hipGetLastError(), cudaGetLastError()); }
inline hipError_t peek_at_last_error() {
    return either(hipPeekAtLastError(), cudaPeekAtLastError());
}

} // namespace __hip
#pragma GCC visibility pop

#define hipGetLastError __hip::get_last_error
#define hipPeekAtLastError __hip::peek_at_last_error

__attribute__((constructor(101))) static void __hip_add_resolver() {
    (void)hipExtAddSymbolResolver(__hip::find_function, __hip::find_variable);
}
