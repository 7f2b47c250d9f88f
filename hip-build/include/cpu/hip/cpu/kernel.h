// What a kernel becomes. Its body turns into a lambda that captures the parameters, and calling
// the kernel only hands that closure to a sink. The executor then runs it on each thread's stack.
#pragma once

extern "C" void hipCpuRegister(const void* symbol);

namespace __hip_cpu {

// Each thread has its own parameters, copied bytewise as on a GPU.
template <class Body> __HIP_INLINE void run_body(const Body& body, Position& position) {
    if constexpr (__is_trivially_constructible(Body, const Body&)) {
        Body copy = body;
        copy(position);
    } else {
        alignas(Body) char copy[sizeof(Body)];
        __builtin_memcpy(copy, (const void*)&body, sizeof(Body));
        (*(Body*)copy)(position);
    }
}

// Right for any kernel. A block's threads run as a plain loop until one of them waits, and only
// then do the others get stacks of their own.
template <class Body> void run_threads(const void* captures) {
    for (;;) {
        const Thread self = thread();
        Block& block = self.block();
        Position position{block.thread_indices[self.rank()], *block.block_index, block.block_dim,
                          block.grid_dim, false};
        run_body(*(const Body*)captures, position);
        if (block.alone && ++block.first < block.threads) continue;
        thread().suspend(Exit, position.reached_end & block.checking);
    }
}

// How the translation found that a kernel uses its indices.
enum class Form {
    // In any way, or it may wait for other threads.
    General,
    // Only in its own body, and it never waits.
    Independent,
    // Likewise, and in x only as `blockIdx.x * blockDim.x + threadIdx.x`.
    Flat,
};

// Runs a row of blocks as loops that the compiler can vectorize. It checks for aliasing at run
// time, so the result is that of the plain loop.
template <Form form, class Body>
__HIP_INLINE void run_row(const Body& captures, const Block& block, uint3 start) {
    alignas(Body) char storage[sizeof(Body)];
    __builtin_memcpy(storage, (const void*)&captures, sizeof(Body));
    const dim3 size = block.block_dim, grid = block.grid_dim;
    const bool flat = form == Form::Flat;
    const int begin = flat ? start.x * size.x : 0, end = (flat ? block.row_end : 1) * size.x;
    if (begin < 0) __builtin_unreachable();
    for (unsigned b = flat ? 0 : start.x, last = flat ? 1 : block.row_end; b < last; ++b)
        for (unsigned z = 0; z < size.z; ++z)
            for (unsigned y = 0; y < size.y; ++y)
                for (int x = begin; x < end; ++x) {
                    Position position{{unsigned(x), y, z}, {b, start.y, start.z}, size, grid};
                    run_body(*(const Body*)storage, position);
                }
}

#ifdef __x86_64__
template <Form form, class Body>
__attribute__((target("avx2,fma,bmi,bmi2"))) void run_row_avx2(const Body& body, const Block& block,
                                                               uint3 start) {
    run_row<form>(body, block, start);
}

template <Form form, class Body>
__attribute__((target("avx2,fma,bmi,bmi2,avx512f,avx512vl,avx512bw,avx512dq"))) void
run_row_avx512(const Body& body, const Block& block, uint3 start) {
    run_row<form>(body, block, start);
}
#endif

template <Form form, class Body> void run_rows(const void* captures) {
    Block& block = thread().block();
    // The executor gives level 0 to launches that the loops above cannot express.
    if (block.vector_level == 0) run_threads<Body>(captures);
    const uint3* const block_index = block.block_index;
    block.thread_indices = block.block_index = nullptr;
    for (const Body& body = *(const Body*)captures;; thread().suspend(Exit, 0)) {
#ifdef __x86_64__
        (block.vector_level == 1 ? run_row_avx2<form, Body>
                                 : run_row_avx512<form, Body>)(body, block, *block_index);
#else
        run_row<form>(body, block, *block_index);
#endif
        block.row_done = true;
    }
}

// Where the next call of a kernel on this host thread goes. A launch in one binary may call a
// kernel in another, so it is shared among them.
__attribute__((visibility("default"))) inline __thread Sink* sink;

template <Form form, class Body> void submit(const char* name, unsigned bounds, const Body& body) {
    Closure closure{nullptr, &body, sizeof(Body), alignof(Body), name, bounds};
    if constexpr (form == Form::General) closure.run = run_threads<Body>;
    else closure.run = run_rows<form, Body>;
    sink->accept(sink, &closure);
}

template <class T> struct Referred { using type = T; };
template <class T> struct Referred<T&> { using type = T; };

template <class... Parameters> struct SignatureOf {
    template <size_t... I> struct Indices {
        static void bind(const void* kernel, void* const* arguments, Sink* to) {
            Sink* const outer = sink;
            sink = to;
            ((void (*)(Parameters...))kernel)(
                *(typename Referred<Parameters>::type*)arguments[I]...);
            sink = outer;
        }
    };
#ifdef __clang__
    template <class, size_t... I> struct Sequence : Indices<I...> {};
    using Binder = __make_integer_seq<Sequence, size_t, sizeof...(Parameters)>;
#else
    using Binder = Indices<__integer_pack(sizeof...(Parameters))...>;
#endif
    static constexpr Parameter parameters[] = {{sizeof(Parameters), alignof(Parameters)}..., {}};
    static constexpr Signature value{Binder::bind, parameters, sizeof...(Parameters)};
};

__attribute__((visibility("hidden"))) inline constexpr Image image{
    abi_version, __HIP_FIXED_WARP_SIZE != 0, &warp_size};

#if defined(__HIP_DEVICE_ONLY__) || defined(__HIP_CPU_MODULE__)
extern "C" {
// The loader of a code object walks this list.
__attribute__((used, visibility("default"))) inline const Symbol* hipCpuSymbols;
}

inline void publish(Symbol& symbol) {
    symbol.next = hipCpuSymbols;
    hipCpuSymbols = &symbol;
}
#else
inline void publish(Symbol& symbol) { hipCpuRegister(&symbol); }
#endif

// Makes a kernel or a variable known by its name and its address.
struct Export : Symbol {
    template <class... Parameters>
    Export(const char* name, void (*kernel)(Parameters...))
        : Symbol{&__hip_cpu::image, name, (void*)kernel, 0, &SignatureOf<Parameters...>::value} {
        publish(*this);
    }
    template <class T, class = decltype((const volatile void*){(T*)0})>
    Export(const char* name, T* variable) : Symbol{&__hip_cpu::image, name, variable, sizeof(T)} {
        publish(*this);
    }
};

// Lets each instance of a kernel template export itself from within its body.
template <class Function, Function* kernel> struct Instance {
    __attribute__((visibility("hidden"))) static inline const Export exported{"", kernel};
};

} // namespace __hip_cpu
