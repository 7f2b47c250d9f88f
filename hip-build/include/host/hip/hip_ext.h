// AMD's launch with events around the kernel.
#pragma once

#include <hip/hip_runtime.h>

#ifdef __cplusplus
template <class... P, class... A>
void hipExtLaunchKernelGGL(void (*kernel)(P...), dim3 grid, dim3 block, unsigned shared_bytes,
                           hipStream_t stream, hipEvent_t start, hipEvent_t stop, unsigned flags,
                           A&&... arguments) {
    // The call converts each argument to its parameter's type.
    [&](P... converted) {
        void* addresses[] = {(void*)__builtin_addressof(converted)..., nullptr};
        (void)hipExtLaunchKernel((const void*)kernel, grid, block, addresses, shared_bytes, stream,
                                 start, stop, flags);
    }(static_cast<A&&>(arguments)...);
}
#endif
