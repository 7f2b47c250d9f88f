// Atomic functions. They are sequentially consistent, which costs nothing more on x86-64.
#pragma once

namespace __hip_cpu {

template <class T> __HIP_INLINE bool compare_exchange(T* address, T& expected, T desired) {
    return __atomic_compare_exchange(address, &expected, &desired, false, __ATOMIC_SEQ_CST,
                                     __ATOMIC_SEQ_CST);
}

template <class T, class Next> __HIP_INLINE T update(T* address, Next next) {
    T old;
    __atomic_load(address, &old, __ATOMIC_RELAXED);
    while (!compare_exchange(address, old, T(next(old)))) {}
    return old;
}

// A thread whose atomic changed nothing may be waiting for another thread of its block, which
// cannot run until this one lets go of the core.
__attribute__((noinline)) inline void poll() {
    Block& block = thread().block();
    if (block.thread_indices && ++block.polls % 1024 == 0) thread().suspend(Yield, 0);
}

template <class T> __HIP_INLINE T polled(T value, bool unchanged) {
    if (__builtin_expect(unchanged, 0)) poll();
    return value;
}

// A block's threads share a core, and take turns only where they wait.
template <class T, class Next> __HIP_INLINE T update_in_block(T* address, Next next) {
    const T old = *address, updated = *address = next(old);
    return polled(old, updated == old);
}

template <class T> __HIP_INLINE T add(T* address, T value) {
    if constexpr (is_real<T> || __is_class(T))
        return update(address, [=](T old) { return old + value; });
    else
        return polled(__atomic_fetch_add(address, value, __ATOMIC_SEQ_CST), value == 0);
}

template <class T> __HIP_INLINE T exchange(T* address, T value) {
    T old;
    __atomic_exchange(address, &value, &old, __ATOMIC_SEQ_CST);
    return polled(old, old == value);
}

template <class T> __HIP_INLINE T compare_and_swap(T* address, T expected, T desired) {
    const bool swapped = compare_exchange(address, expected, desired);
    return polled(expected, !swapped || expected == desired);
}

} // namespace __hip_cpu

#define __HIP_ATOMIC_AS(name, ...)                                                                 \
    template <class T> __HIP_INLINE T name(T* address, __hip_cpu::Given<T> value) {                \
        return __hip_cpu::__VA_ARGS__;                                                             \
    }
// `next` is the new value, in terms of `old` and `value`.
#define __HIP_ATOMIC(name, next, ...)                                                              \
    __HIP_ATOMIC_AS(name, __VA_ARGS__)                                                             \
    __HIP_ATOMIC_AS(name##_system, __VA_ARGS__)                                                    \
    __HIP_ATOMIC_AS(name##_block, update_in_block(address, [=](T old) { return next; }))
#define __HIP_ATOMIC_UPDATE(name, next)                                                            \
    __HIP_ATOMIC(name, next, update(address, [=](T old) { return next; }))
#define __HIP_FETCH(operation) __atomic_fetch_##operation(address, value, __ATOMIC_SEQ_CST)

__HIP_ATOMIC(atomicAdd, old + value, add(address, value))
__HIP_ATOMIC(atomicSub, old - value, add(address, T(-value)))
__HIP_ATOMIC(atomicExch, value, exchange(address, value))
__HIP_ATOMIC(atomicAnd, old & value, polled(__HIP_FETCH(and), false))
__HIP_ATOMIC(atomicOr, old | value, polled(__HIP_FETCH(or), value == 0))
__HIP_ATOMIC(atomicXor, old ^ value, polled(__HIP_FETCH(xor), false))
__HIP_ATOMIC_UPDATE(atomicMin, value < old ? value : old)
__HIP_ATOMIC_UPDATE(atomicMax, value > old ? value : old)
__HIP_ATOMIC_UPDATE(atomicInc, old >= value ? 0 : old + 1)
__HIP_ATOMIC_UPDATE(atomicDec, old == 0 || old > value ? value : old - 1)
__HIP_ATOMIC_AS(atomicAddNoRet, add(address, value))
__HIP_ATOMIC_AS(safeAtomicAdd, add(address, value))
__HIP_ATOMIC_AS(unsafeAtomicAdd, add(address, value))

#define __HIP_ATOMIC_CAS(name)                                                                     \
    template <class T>                                                                             \
    __HIP_INLINE T name(T* address, __hip_cpu::Given<T> expected, __hip_cpu::Given<T> desired) {   \
        return __hip_cpu::compare_and_swap(address, expected, desired);                            \
    }
__HIP_ATOMIC_CAS(atomicCAS)
__HIP_ATOMIC_CAS(atomicCAS_block)
__HIP_ATOMIC_CAS(atomicCAS_system)
