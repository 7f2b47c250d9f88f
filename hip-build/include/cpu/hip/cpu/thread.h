// The running thread: where it is in the grid, and how it hands the core to the next one.
#pragma once

#if defined(__x86_64__)
#define __HIP_READ_STACK_POINTER "mov %%rsp, %0"
#elif defined(__aarch64__)
#define __HIP_READ_STACK_POINTER "mov %0, sp"
#else
#error "the CPU platform supports x86-64 and aarch64"
#endif

namespace __hip_cpu {

// Saves this thread in `context[0]` and resumes `context[1]`. Naming every register as clobbered
// leaves the compiler to save just the live ones.
__HIP_INLINE void switch_to_next(Context* context) {
#if defined(__x86_64__)
    asm volatile inline(
        "lea 1f(%%rip), %%rax\n mov %%rsp, (%0)\n mov %%rax, 8(%0)\n"
        "mov %%rbp, 16(%0)\n mov %%rbx, 24(%0)\n"
        "mov 32(%0), %%rsp\n mov 48(%0), %%rbp\n mov 56(%0), %%rbx\n jmp *40(%0)\n1:"
        : "+D"(context)
        :
        : "memory", "cc", "rax", "rcx", "rdx", "rsi", "r8", "r9", "r10", "r11", "r12", "r13", "r14",
          "r15", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9",
          "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15",
#ifdef __AVX512F__
          "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25",
          "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31", "k0", "k1", "k2", "k3", "k4", "k5",
          "k6", "k7",
#endif
          "st", "st(1)", "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)");
#else
    register Context* x0 asm("x0") = context;
    asm volatile inline(
        "mov x1, sp\n adr x2, 1f\n stp x1, x2, [%0]\n stp x29, x19, [%0, 16]\n"
        "ldp x1, x2, [%0, 32]\n ldp x29, x19, [%0, 48]\n mov sp, x1\n br x2\n1: hint 36"
        : "+r"(x0)
        :
        : "memory", "cc", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12",
          "x13", "x14", "x15", "x16", "x17", "x18", "x20", "x21", "x22", "x23", "x24", "x25", "x26",
          "x27", "x28", "x30", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10",
          "v11", "v12", "v13", "v14", "v15", "v16", "v17", "v18", "v19", "v20", "v21", "v22", "v23",
          "v24", "v25", "v26", "v27", "v28", "v29", "v30", "v31");
#endif
}

struct Thread {
    size_t stack_pointer;

    __HIP_INLINE Block& block() const {
        return *(Block*)((stack_pointer | ((size_t(max_threads) << slot_shift) - 1)) + 1);
    }
    __HIP_INLINE size_t slot() const { return (stack_pointer >> slot_shift) & (max_threads - 1); }
    // Its number in the block.
    __HIP_INLINE unsigned rank() const { return slot() + block().first; }

    __HIP_INLINE void suspend(Wait reason, unsigned line) const {
        block().wait[slot()] = reason | line << 8;
        switch_to_next(&block().context[slot()]);
    }
};

// Volatile, because reading the register again is faster than reloading a spilled copy.
__HIP_INLINE Thread thread() {
    size_t stack_pointer;
    asm volatile(__HIP_READ_STACK_POINTER : "=r"(stack_pointer));
    return {stack_pointer};
}

// The built-in variables, as a kernel's own body sees them.
struct Position {
    uint3 threadIdx, blockIdx;
    dim3 blockDim, gridDim;
    // Whether the thread left by the kernel's closing brace rather than by `return`.
    bool reached_end;
};

__HIP_INLINE uint3 thread_index() { return thread().block().thread_indices[thread().rank()]; }
__HIP_INLINE uint3 block_index() { return *thread().block().block_index; }
__HIP_INLINE dim3 block_dim() { return thread().block().block_dim; }
__HIP_INLINE dim3 grid_dim() { return thread().block().grid_dim; }

template <class T, T read()> struct Builtin {
#ifdef __HIP_CPU_SYNTAX_ONLY__
    static const unsigned x, y, z;
#endif
    __HIP_INLINE operator uint3() const { return read(); }
    __HIP_INLINE operator dim3() const { return read(); }
};

// Elsewhere `blockDim.x` becomes `resolve(blockDim).x`. Macros would not do, because host code
// often has variables of the same names.
template <class T, T read()> __HIP_INLINE T resolve(const Builtin<T, read>&) { return read(); }
template <class T> __HIP_INLINE constexpr T& resolve(T& variable) { return variable; }

#if defined(__HIP_PLATFORM_AMD__)
#define __HIP_FIXED_WARP_SIZE 64
#elif defined(__HIP_PLATFORM_NVIDIA__)
#define __HIP_FIXED_WARP_SIZE 32
#else
#define __HIP_FIXED_WARP_SIZE 0
#endif
__attribute__((visibility("hidden"))) inline int warp_size = __HIP_FIXED_WARP_SIZE;

} // namespace __hip_cpu

constexpr __hip_cpu::Builtin<uint3, __hip_cpu::thread_index> threadIdx;
constexpr __hip_cpu::Builtin<uint3, __hip_cpu::block_index> blockIdx;
constexpr __hip_cpu::Builtin<dim3, __hip_cpu::block_dim> blockDim;
constexpr __hip_cpu::Builtin<dim3, __hip_cpu::grid_dim> gridDim;
#if __HIP_FIXED_WARP_SIZE
constexpr int warpSize = __HIP_FIXED_WARP_SIZE;
#else
static constexpr const int& warpSize = __hip_cpu::warp_size;
#endif

#include <hip/detail/indices.h>
