// Has the device compiler describe a kernel's parameters, one 64-bit word each. hip-build stores
// the words in the code object and reads them back; src/compile/signature.rs decodes them.
#pragma once

struct __half;
struct __half2;
#if defined(__CUDACC__)
struct __nv_bfloat16;
struct __nv_bfloat162;
#pragma nv_diagnostic push
#pragma nv_diag_suppress 1444  // CUDA 13 deprecates some vector types.
#else
struct __hip_bfloat16;
struct __hip_bfloat162;
struct hip_bfloat16;
#endif

namespace hip_signature {

using Word = unsigned long long;

enum Kind { Opaque, Struct, Bool, Signed, Unsigned, Float, BrainFloat };
enum Access { Value, Reads, Writes };

template <Kind K, int N = 1> struct Is { static constexpr Word word = K | N << 4; };

template <class T, bool = __is_enum(T)> struct Element : Is<Struct> {};
template <class T> struct Element<T, true> : Element<__underlying_type(T)> {};
template <> struct Element<bool> : Is<Bool> {};
template <> struct Element<char> : Is<(char(-1) < 0 ? Signed : Unsigned)> {};

#define HIP_ELEMENTS(scalar, vector, kind)             \
    template <> struct Element<scalar> : Is<kind> {};       \
    template <> struct Element<vector##1> : Is<kind> {};    \
    template <> struct Element<vector##2> : Is<kind, 2> {}; \
    template <> struct Element<vector##3> : Is<kind, 3> {}; \
    template <> struct Element<vector##4> : Is<kind, 4> {};
HIP_ELEMENTS(signed char, char, Signed)
HIP_ELEMENTS(short, short, Signed)
HIP_ELEMENTS(int, int, Signed)
HIP_ELEMENTS(long, long, Signed)
HIP_ELEMENTS(long long, longlong, Signed)
HIP_ELEMENTS(unsigned char, uchar, Unsigned)
HIP_ELEMENTS(unsigned short, ushort, Unsigned)
HIP_ELEMENTS(unsigned int, uint, Unsigned)
HIP_ELEMENTS(unsigned long, ulong, Unsigned)
HIP_ELEMENTS(unsigned long long, ulonglong, Unsigned)
HIP_ELEMENTS(float, float, Float)
HIP_ELEMENTS(double, double, Float)
#undef HIP_ELEMENTS

template <> struct Element<__half> : Is<Float> {};
template <> struct Element<__half2> : Is<Float, 2> {};
#if defined(__CUDACC__)
template <> struct Element<__nv_bfloat16> : Is<BrainFloat> {};
template <> struct Element<__nv_bfloat162> : Is<BrainFloat, 2> {};
#pragma nv_diagnostic pop
#else
template <> struct Element<__hip_bfloat16> : Is<BrainFloat> {};
template <> struct Element<__hip_bfloat162> : Is<BrainFloat, 2> {};
template <> struct Element<hip_bfloat16> : Is<BrainFloat> {};
#ifdef __FLT16_MAX__
template <> struct Element<_Float16> : Is<Float> {};
#endif
#endif

template <class T> struct Bare { using Type = T; static constexpr Access access = Writes; };
template <class T> struct Bare<const T> { using Type = T; static constexpr Access access = Reads; };
template <class T> struct Bare<volatile T> : Bare<T> {};
template <class T> struct Bare<const volatile T> : Bare<const T> {};

// void, functions and incomplete types have no size.
template <class T, class = void> struct Layout : Is<Opaque> {};
template <class T> struct Layout<T, decltype(void(sizeof(T[1])))> {
    static constexpr Word word = Element<T>::word | Word(alignof(T)) << 12 | Word(sizeof(T)) << 28;
};

template <class T> struct Parameter : Layout<T> {};
template <class T> struct Parameter<T*> {
    static constexpr Word word = Layout<typename Bare<T>::Type>::word | Bare<T>::access << 8;
};
template <class T> struct Parameter<T&> : Parameter<T*> {};

// A variable is described by its innermost element, and its length.
template <class T> struct Variable : Layout<typename Bare<T>::Type> { static constexpr Word length = 0; };
template <class T, decltype(sizeof 0) N> struct Variable<T[N]> : Variable<T> {
    static constexpr Word length = N * (Variable<T>::length ? Variable<T>::length : 1);
};

// The first word is never zero, which keeps a record out of the sections that hold no data.
template <int N> struct Record { Word words[N + 1]; };

template <class... A> __host__ __device__ constexpr Record<sizeof...(A)> kernel(void (*)(A...)) {
    return {{1, Parameter<A>::word...}};
}

template <class T> __host__ __device__ constexpr Record<2> variable() {
    return {{1, Variable<T>::word, Variable<T>::length}};
}

}  // namespace hip_signature

#ifndef __HIP_PLATFORM_CPU__
// Instantiates a kernel template, and spells the instance's symbol inside its own. The padding is
// given twice; src/compile/mangling.rs says why.
using __hip_padding = struct __hip_pointee************************************;
template <int, class, class, auto> __device__ __attribute__((used)) char __hip_instance = 1;
#endif
