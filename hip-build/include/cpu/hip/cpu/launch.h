// Launches from host code. `k<<<grid, block>>>(a)` becomes `(Launch(grid, block), k(a))`, so that
// the compiler picks the overload, deduces template arguments and converts `a` as in any call.
#pragma once

namespace __hip_cpu {

// A kernel whose one argument is the closure of another kernel.
static void forward(const Closure* closure) { sink->accept(sink, closure); }
static const Export forward_export{"", forward};

class Launch : Sink {
public:
    Launch(dim3 grid, dim3 block, size_t shared_bytes = 0, hipStream_t stream = nullptr)
        : Sink{enqueue}, grid(grid), block(block), shared_bytes(shared_bytes), stream(stream) {
        sink = this;
    }
    ~Launch() { sink = outer; }

private:
    static void enqueue(Sink* base, const Closure* closure) {
        const Launch& self = *static_cast<Launch*>(base);
        void* arguments[] = {&closure};
        (void)hipLaunchKernel((const void*)forward, self.grid, self.block, arguments,
                              self.shared_bytes, self.stream);
    }

    dim3 grid, block;
    size_t shared_bytes;
    hipStream_t stream;
    Sink* outer = sink;
};

} // namespace __hip_cpu

// In two steps, because one argument may be a macro for several.
#define hipLaunchKernelGGL(kernel, ...) __HIP_LAUNCH((kernel), __VA_ARGS__)
#define __HIP_LAUNCH(kernel, grid, block, shared_bytes, stream, ...)                               \
    (__hip_cpu::Launch(grid, block, shared_bytes, stream), kernel(__VA_ARGS__))
