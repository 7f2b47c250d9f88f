// Shared memory. A block stays on one host thread, so `__shared__` becomes `thread_local`.
#pragma once

#ifdef __HIP_CPU_GUARD_SHARED__
extern "C" void __asan_poison_memory_region(const volatile void*, size_t);
extern "C" void __lsan_ignore_object(const void*);
#endif

namespace __hip_cpu {

// Follows each declaration in a function.
template <class T> __HIP_INLINE void declare_shared(T& variable) {
    static_assert(sizeof(T) <= max_shared_bytes, "a block has at most 64 KiB of shared memory");
    const Block& block = thread().block();
    if (__builtin_expect(block.checking, 0))
        block.poison_shared(__builtin_addressof(variable), sizeof(T));
}

// Compilers would look a thread-local address up again at each use, by a call.
template <class T> __HIP_INLINE T& located(T& variable) {
    T* address = __builtin_addressof(variable);
    asm("" : "+r"(address));
    return *address;
}

// `extern __shared__ float name[]` becomes `typedef float T[]; auto&& name = dynamic_shared<T>()`.
template <class T> struct Dynamic { using type = T&; static T& at(void* p) { return *(T*)p; } };
template <class T> struct Dynamic<T[]> { using type = T*; static T* at(void* p) { return (T*)p; } };
template <class T> __HIP_INLINE typename Dynamic<T>::type dynamic_shared() {
    return Dynamic<T>::at(thread().block().dynamic_shared);
}

#ifdef __HIP_CPU_GUARD_SHARED__
// AddressSanitizer does not watch thread-local arrays, so under it each variable is a heap block.
template <class T> T& guarded_shared() {
    constexpr size_t margin = 1024, bytes = (sizeof(T) / margin + 3) * margin;
    char* const memory = (char*)aligned_alloc(margin, bytes);
    __lsan_ignore_object(memory);
    __asan_poison_memory_region(memory, margin);
    __asan_poison_memory_region(memory + margin + sizeof(T), bytes - margin - sizeof(T));
    return *(T*)(memory + margin);
}
#endif

} // namespace __hip_cpu
