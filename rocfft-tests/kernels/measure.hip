// Reduces an array to a few numbers. Each block writes its own total and the host adds them in
// order, so the result is the same on every run.
#include <limits>

#include "view.h"

constexpr unsigned MAX_THREADS = 256;

// Mirrors `Norms` in src/bounds.rs.
struct Norms {
    double error_squares, expected_squares, error_max, expected_max;
    uint64_t worst;

    __device__ void add(const Norms& other) {
        error_squares += other.error_squares;
        expected_squares += other.expected_squares;
        if (other.expected_max > expected_max) expected_max = other.expected_max;
        if (other.error_max > error_max) error_max = other.error_max, worst = other.worst;
    }
};

// Mirrors `Fingerprint` in src/data/arrays.rs.
struct Fingerprint {
    uint64_t real, imaginary, written;

    __device__ void add(const Fingerprint& other) {
        real += other.real, imaginary += other.imaginary, written += other.written;
    }
};

// The block's size is a power of two.
template <class Total>
__device__ inline void reduce(Total* shared, const Total& own, void* totals) {
    shared[threadIdx.x] = own;
    for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) shared[threadIdx.x].add(shared[threadIdx.x + half]);
    }
    if (threadIdx.x == 0) static_cast<Total*>(totals)[blockIdx.x] = shared[0];
}

__device__ inline float magnitude(float x) { return fabsf(x); }
__device__ inline double magnitude(double x) { return fabs(x); }

template <class Stored, class Working>
__device__ inline Norms norms_as(const View& view, const void* buffer, const void* packed,
                                 Working gain, Working bias) {
    struct Pair {
        Stored actual;
        Working expected;
    };
    Norms norms = {};
    const auto load = [&](Place place) {
        return Pair{static_cast<const Stored*>(buffer)[place.buffer],
                    static_cast<const Working*>(packed)[place.packed]};
    };
    Working error_max = 0, expected_max = 0;
    walk(view, load, [&](Place place, Pair pair) {
        const Working expected = pair.expected * gain + bias;
        const Working error = Working(pair.actual) - expected;
        norms.error_squares += double(error) * double(error);
        norms.expected_squares += double(expected) * double(expected);
        if (magnitude(expected) > expected_max) expected_max = magnitude(expected);
        if (!(magnitude(error) <= error_max)) {
            error_max = error == error ? magnitude(error) : std::numeric_limits<Working>::infinity();
            norms.worst = place.packed;
        }
    });
    norms.error_max = error_max, norms.expected_max = expected_max;
    return norms;
}

// Compares one of the library's buffers with `packed * gain + bias`.
__global__ void compare(View view, unsigned bytes, const void* buffer, const void* packed,
                        double gain, double bias, void* totals) {
    __shared__ Norms shared[MAX_THREADS];
    const Norms own = bytes == 8   ? norms_as<double, double>(view, buffer, packed, gain, bias)
                      : bytes == 4 ? norms_as<float, float>(view, buffer, packed, gain, bias)
                                   : norms_as<__half, float>(view, buffer, packed, gain, bias);
    reduce(shared, own, totals);
}

template <class Bits>
__device__ inline Fingerprint fingerprint_as(const View& view, const void* buffer,
                                             unsigned components, uint64_t poison) {
    Fingerprint print = {};
    walk(view, [&](Place place) { return static_cast<const Bits*>(buffer)[place.buffer]; },
         [&](Place place, Bits bits) {
             const uint64_t hash = mix(bits + random_word(place.packed));
             const bool imaginary = place.packed & (components - 1);
             print.add({imaginary ? 0 : hash, imaginary ? hash : 0, bits != Bits(poison)});
         });
    return print;
}

// Hashes each number with its logical position, and counts those that are no longer `poison`.
__global__ void fingerprint(View view, unsigned bytes, const void* buffer, unsigned components,
                            uint64_t poison, void* totals) {
    __shared__ Fingerprint shared[MAX_THREADS];
    const Fingerprint own = bytes == 8   ? fingerprint_as<uint64_t>(view, buffer, components, poison)
                            : bytes == 4 ? fingerprint_as<uint32_t>(view, buffer, components, poison)
                                         : fingerprint_as<uint16_t>(view, buffer, components, poison);
    reduce(shared, own, totals);
}
