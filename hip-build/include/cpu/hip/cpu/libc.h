// The part of the C library that kernels may call.
#pragma once

#ifdef __HIP_DEVICE_ONLY__
typedef __INT8_TYPE__ int8_t;
typedef __INT16_TYPE__ int16_t;
typedef __INT32_TYPE__ int32_t;
typedef __INT64_TYPE__ int64_t;
typedef __UINT8_TYPE__ uint8_t;
typedef __UINT16_TYPE__ uint16_t;
typedef __UINT32_TYPE__ uint32_t;
typedef __UINT64_TYPE__ uint64_t;
typedef __UINTPTR_TYPE__ uintptr_t;
typedef long clock_t;

extern "C" {
int printf(const char*, ...);
void* malloc(size_t) noexcept;
void free(void*) noexcept;
void* memcpy(void*, const void*, size_t) noexcept;
void* memset(void*, int, size_t) noexcept;
}

#ifndef NULL
#define NULL __null
#endif
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...)                                                                                \
    ((__VA_ARGS__) ? (void)0 : __hip_cpu::__assert_fail(#__VA_ARGS__, __FILE__, __LINE__, ""))
#endif
#endif

// In device functions the translation sends `assert`, `abort`, `clock` and `printf` here.
namespace __hip_cpu {

[[noreturn]] __attribute__((cold)) inline void
__assert_fail(const char* condition, const char* file, unsigned line, const char*) {
    char message[1024];
    __builtin_snprintf(message, sizeof message, "%s:%u: Assertion `%s' failed", file, line,
                       condition);
    thread().block().fail(Assertion, message);
    __builtin_unreachable();
}

[[noreturn]] inline void abort() {
    thread().block().fail(Trap, "the kernel aborted");
    __builtin_unreachable();
}

// By another name, so that compilers do not turn it into `puts`, which rejects a null string.
int print(const char* format, ...) asm("printf");

template <class... Arguments> int printf(const char* format, Arguments... arguments) {
    const int characters = print(format, arguments...);
#ifdef __HIP_PLATFORM_NVIDIA__
    return characters < 0 ? characters : sizeof...(arguments);
#else
    return characters;
#endif
}

struct Time {
    long seconds, nanoseconds;
};
int read_clock(int id, Time*) asm("clock_gettime");

// Nanoseconds of the monotonic clock.
inline long clock() {
    Time now;
    read_clock(1, &now);
    return now.seconds * 1000000000 + now.nanoseconds;
}

} // namespace __hip_cpu

inline long long clock64() { return __hip_cpu::clock(); }
inline long long __clock() { return __hip_cpu::clock(); }
inline long long __clock64() { return __hip_cpu::clock(); }
inline long long wall_clock64() { return __hip_cpu::clock(); }
[[noreturn]] inline void __trap() { __hip_cpu::abort(); }
