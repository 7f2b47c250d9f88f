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
template <class Body> [[noreturn]] void run_threads(const void* captures) {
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

template <class Body, class Split> struct Both {
    Body body;
    Split split;
};

// Runs a kernel that has a split form too, which is the faster unless rows are very short.
template <Grouping grouping, class Body, class Split> void run_either(const void* captures) {
    const auto& both = *(const Both<Body, Split>*)captures;
    const Block& block = thread().block();
    const bool suits = grouping == Grouping::Strips
                           ? block.block_dim.x * block.grid_dim.x >= 4
                           : block.block_dim.x >= 4 && block.grid_dim.x <= max_split_blocks;
    if (block.vector_level == 0 || !suits) run_threads<Body>(&both.body);
    run_split<grouping>(both.split);
}

// Where the next call of a kernel on this host thread goes. A launch in one binary may call a
// kernel in another, so it is shared among them. The alignment keeps a module's thread-local
// block off byte 16 of a page, where older sanitizers read a size that is not there and hang.
__attribute__((visibility("default"), aligned(64))) inline __thread Sink* sink;

template <class Captures>
void deliver(void (*run)(const void*), const Captures& captures, const char* name,
             unsigned bounds) {
    const Closure closure{run, &captures, sizeof(Captures), alignof(Captures), name, bounds};
    sink->accept(sink, &closure);
}

template <class Body> void submit(const char* name, unsigned bounds, const Body& body) {
    deliver(run_threads<Body>, body, name, bounds);
}

template <Grouping grouping> struct By {};

template <class Body, Grouping grouping, class Split>
void submit(const char* name, unsigned bounds, const Body& body, By<grouping>, const Split& split) {
// Debuggers, sanitizers and line counts should see the kernel as it was written.
#if defined(__OPTIMIZE__) && !defined(__HIP_CPU_INSTRUMENTED__)
    deliver(run_either<grouping, Body, Split>, Both<Body, Split>{body, split}, name, bounds);
#else
    submit(name, bounds, body);
#endif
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
