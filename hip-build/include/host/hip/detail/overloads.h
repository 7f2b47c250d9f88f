// C++ overloads that take typed pointers, kernels and device variables where C takes `void*`.
#pragma once

template <class T> hipError_t hipMalloc(T** pointer, size_t size) {
    return hipMalloc((void**)pointer, size);
}
template <class T> hipError_t hipMallocHost(T** pointer, size_t size) {
    return hipMallocHost((void**)pointer, size);
}
template <class T> hipError_t hipHostMalloc(T** pointer, size_t size, unsigned flags = 0) {
    return hipHostMalloc((void**)pointer, size, flags);
}
template <class T> hipError_t hipHostAlloc(T** pointer, size_t size, unsigned flags = 0) {
    return hipHostAlloc((void**)pointer, size, flags);
}
template <class T>
hipError_t hipMallocManaged(T** pointer, size_t size, unsigned flags = hipMemAttachGlobal) {
    return hipMallocManaged((void**)pointer, size, flags);
}
template <class T>
hipError_t hipMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
    return hipMallocPitch((void**)pointer, pitch, width, height);
}
template <class T> hipError_t hipMallocAsync(T** pointer, size_t size, hipStream_t stream) {
    return hipMallocAsync((void**)pointer, size, stream);
}
template <class T>
hipError_t hipMallocFromPoolAsync(T** pointer, size_t size, hipMemPool_t pool, hipStream_t stream) {
    return hipMallocFromPoolAsync((void**)pointer, size, pool, stream);
}
template <class T>
hipError_t hipMallocAsync(T** pointer, size_t size, hipMemPool_t pool, hipStream_t stream) {
    return hipMallocFromPoolAsync(pointer, size, pool, stream);
}
template <class T> hipError_t hipHostGetDevicePointer(T** pointer, void* host, unsigned flags) {
    return hipHostGetDevicePointer((void**)pointer, host, flags);
}

namespace __hip {

// A variable stands for itself, and any other expression is already an address.
template <class T> const void* symbol(T& variable) {
    return (const void*)__builtin_addressof(variable);
}
template <class T> const void* symbol(const T&& address) { return (const void*)address; }
inline const void* symbol(const decltype(nullptr)&&) { return nullptr; }

} // namespace __hip

#define __HIP_SYMBOL_ADDRESS __hip::symbol(static_cast<T&&>(symbol))

template <class T> hipError_t hipGetSymbolAddress(void** address, T&& symbol) {
    return hipGetSymbolAddress(address, __HIP_SYMBOL_ADDRESS);
}
template <class T> hipError_t hipGetSymbolSize(size_t* size, T&& symbol) {
    return hipGetSymbolSize(size, __HIP_SYMBOL_ADDRESS);
}
template <class T>
hipError_t hipMemcpyToSymbol(T&& symbol, const void* source, size_t size, size_t offset = 0,
                             hipMemcpyKind kind = hipMemcpyHostToDevice) {
    return hipMemcpyToSymbol(__HIP_SYMBOL_ADDRESS, source, size, offset, kind);
}
template <class T>
hipError_t hipMemcpyToSymbolAsync(T&& symbol, const void* source, size_t size, size_t offset,
                                  hipMemcpyKind kind, hipStream_t stream = 0) {
    return hipMemcpyToSymbolAsync(__HIP_SYMBOL_ADDRESS, source, size, offset, kind, stream);
}
template <class T>
hipError_t hipMemcpyFromSymbol(void* target, T&& symbol, size_t size, size_t offset = 0,
                               hipMemcpyKind kind = hipMemcpyDeviceToHost) {
    return hipMemcpyFromSymbol(target, __HIP_SYMBOL_ADDRESS, size, offset, kind);
}
template <class T>
hipError_t hipMemcpyFromSymbolAsync(void* target, T&& symbol, size_t size, size_t offset,
                                    hipMemcpyKind kind, hipStream_t stream = 0) {
    return hipMemcpyFromSymbolAsync(target, __HIP_SYMBOL_ADDRESS, size, offset, kind, stream);
}

#undef __HIP_SYMBOL_ADDRESS

template <class... P>
hipError_t hipFuncGetAttributes(hipFuncAttributes* out, void (*kernel)(P...)) {
    return hipFuncGetAttributes(out, (const void*)kernel);
}
template <class... P>
hipError_t hipFuncSetAttribute(void (*kernel)(P...), hipFuncAttribute attribute, int value) {
    return hipFuncSetAttribute((const void*)kernel, attribute, value);
}
template <class... P>
hipError_t hipFuncSetCacheConfig(void (*kernel)(P...), hipFuncCache_t config) {
    return hipFuncSetCacheConfig((const void*)kernel, config);
}
template <class... P>
hipError_t hipLaunchKernel(void (*kernel)(P...), dim3 grid, dim3 block, void** arguments,
                           size_t shared_bytes = 0, hipStream_t stream = 0) {
    return hipLaunchKernel((const void*)kernel, grid, block, arguments, shared_bytes, stream);
}
template <class... P>
hipError_t hipLaunchCooperativeKernel(void (*kernel)(P...), dim3 grid, dim3 block, void** arguments,
                                      unsigned shared_bytes = 0, hipStream_t stream = 0) {
    return hipLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, shared_bytes,
                                      stream);
}
template <class Kernel>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel, int block_size,
                                                        size_t shared_bytes) {
    return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, block_size,
                                                        shared_bytes);
}
template <class Kernel>
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* blocks, Kernel kernel, int block_size, size_t shared_bytes,
    unsigned flags = hipOccupancyDefault) {
    return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void*)kernel,
                                                                 block_size, shared_bytes, flags);
}
template <class Kernel>
hipError_t hipOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, Kernel kernel,
                                             size_t shared_bytes = 0, int block_size_limit = 0) {
    return hipOccupancyMaxPotentialBlockSize(grid_size, block_size, (const void*)kernel,
                                             shared_bytes, block_size_limit);
}
