// What compiled kernels share with the executor. hip-sys/src/cpu/executor/abi.rs is its mirror.
#pragma once

namespace __hip_cpu {

constexpr unsigned abi_version = 1;
constexpr unsigned max_threads = 1024;
constexpr size_t max_shared_bytes = 65536;
// Each thread's stack lies in a slot of 1 MiB. The slots fill an aligned GiB, and `Block` follows
// them, so the stack pointer alone finds the thread and its block.
constexpr unsigned slot_shift = 20;

// Why a thread is suspended: the low byte of its wait word. The rest is the source line.
enum Wait : unsigned { Exit, Yield, Barrier, Tally, GridBarrier, Exchange, Vote };
enum Failure : unsigned { Assertion, Trap };

struct Context {
    void *stack, *resume, *frame, *base;
};

struct Block {
    // By slot.
    Context context[max_threads + 1];
    unsigned wait[max_threads];
    u64 mask[max_threads];
    u64 offered[max_threads];
    // By thread.
    u64 received[max_threads];

    // Both are null while a split kernel runs, since it keeps its indices in registers.
    const uint3* thread_indices;
    const uint3* block_index;
    void* dynamic_shared;
    void (*fail)(Failure, const char* message);
    void (*poison_shared)(const volatile void* address, size_t bytes);
    dim3 block_dim, grid_dim;
    unsigned threads;
    // The thread in slot 0. Those before it ran to their end without waiting.
    unsigned first;
    // Until a thread waits, slot 0 runs one thread after another.
    unsigned alone;
    // Blocks up to this x are the worker's too. A kernel that runs them all sets `row_done`.
    unsigned row_end, row_done;
    // How many threads passed a true predicate to the last barrier.
    unsigned tally;
    unsigned polls;
    unsigned checking, cooperative;
    // 0: none, 1: AVX2, 2: AVX-512.
    unsigned vector_level;
};

// A kernel bound to its arguments.
struct Closure {
    void (*run)(const void* captures);
    const void* captures;
    size_t size, align;
    const char* name;
    unsigned max_threads;
};

// Receives the closure that a call of a kernel makes.
struct Sink {
    void (*accept)(Sink*, const Closure*);
};

struct Parameter {
    unsigned size, align;
};

struct Signature {
    void (*bind)(const void* kernel, void* const* arguments, Sink*);
    const Parameter* parameters;
    size_t count;
};

// What a binary tells the executor about itself.
struct Image {
    unsigned abi_version;
    // Whether the code was built for one warp size. If not, the executor stores its own.
    unsigned fixed_warp_size;
    int* warp_size;
};

// A kernel, or a variable if it has no signature.
struct Symbol {
    const Image* image;
    const char* name;
    const volatile void* address;
    size_t size;
    const Signature* signature;
    const Symbol* next;
};

} // namespace __hip_cpu
