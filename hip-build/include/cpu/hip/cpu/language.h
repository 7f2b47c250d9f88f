// HIP's keywords, and the few type traits that these headers need.
#pragma once

#ifdef __HIP_CPU_SYNTAX_ONLY__
// For editors and linters, which read the source as it is.
#define __global__
#define __device__
#define __constant__
#define __shared__ thread_local
#define __host__
#define __launch_bounds__(...)
#else
// These are notes to the translation, which removes them.
#define __global__ __global__
#define __device__ __device__
#define __constant__ __constant__
#ifdef __HIP_CPU_GUARD_SHARED__
#define __shared__ __shared__ __attribute__((__hip_guarded__))
#else
#define __shared__ __shared__
#endif
#define __host__ __attribute__((__hip_host__))
#define __launch_bounds__(threads, ...) __attribute__((__hip_bounds__(threads)))
#endif
#define __managed__ __device__
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __grid_constant__
#ifndef __clang__
#define __builtin_assume(condition) ((void)0)
#endif

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#define __HIP_INLINE inline __attribute__((always_inline))

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;

namespace __hip_cpu {

using u64 = unsigned long long;

template <bool, class T = int> struct Enable {};
template <class T> struct Enable<true, T> { using type = T; };
template <bool Condition, class T = int> using If = typename Enable<Condition, T>::type;
// Keeps a parameter out of template argument deduction.
template <class T> using Given = If<true, T>;

template <class T> constexpr bool is_real = __is_same(T, float) || __is_same(T, double);

template <class To, class From> __HIP_INLINE To bit_cast(const From& from) {
    To to{};
    __builtin_memcpy(&to, &from, sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
    return to;
}

} // namespace __hip_cpu
