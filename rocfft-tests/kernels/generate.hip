// Makes the input. Each number is a function of its index alone, so every platform, layout and
// launch shape sees the same values, and a smaller batch is a prefix of a larger one.
#include "view.h"

struct alignas(16) Words {
    uint64_t word[2];
};

template <class To, class From>
__device__ inline To bits_as(From from) {
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

// Random bits under the exponent of 1.0 are uniform in [1, 2); subtracting 1.5 is exact.
__device__ inline uint64_t uniform_double(uint64_t bits) {
    return bits_as<uint64_t>(bits_as<double>(bits >> 12 | 0x3ff0000000000000ull) - 1.5);
}

__device__ inline uint64_t uniform_float(uint32_t bits, uint32_t mantissa) {
    return bits_as<uint32_t>(bits_as<float>((bits & mantissa) | 0x3f800000u) - 1.5f);
}

// Fills `view.count` 16-byte chunks with numbers uniform in [-0.5, 0.5). Half inputs are floats
// that half holds exactly.
__global__ void generate_random(View view, unsigned bytes, void* packed) {
    const uint32_t mantissa = bytes == 2 ? 0x7ff000 : 0x7fffff;
    const auto numbers = [&](uint64_t index) {
        const uint64_t bits = random_word(index);
        if (bytes == 8) return uniform_double(bits);
        return uniform_float(uint32_t(bits), mantissa) | uniform_float(uint32_t(bits >> 32), mantissa) << 32;
    };
    walk(view, [](Place place) { return place.packed; },
         [&](Place, uint64_t chunk) {
             static_cast<Words*>(packed)[chunk] = Words{{numbers(2 * chunk), numbers(2 * chunk + 1)}};
         });
}

// Makes each transform of `period` numbers rise evenly from -0.5 towards 0.5.
__global__ void generate_ramp(View view, unsigned bytes, uint64_t period, void* packed) {
    walk(view, [&](Place place) { return double(place.packed % period) / double(period); },
         [&](Place place, double rise) {
             if (bytes == 2) rise = unsigned(rise * 2048) / 2048.0;
             if (bytes == 8) static_cast<double*>(packed)[place.packed] = rise - 0.5;
             else static_cast<float*>(packed)[place.packed] = float(rise - 0.5);
         });
}

template <class Real>
__device__ inline void conjugate(Real* packed, uint64_t element, uint64_t mirror) {
    if (element == mirror) {
        packed[2 * element + 1] = 0;
    } else if (element > mirror) {
        packed[2 * element] = packed[2 * mirror];
        packed[2 * element + 1] = -packed[2 * mirror + 1];
    }
}

// Makes half a spectrum that of a real array of `slow` x `middle` x `fast`. Only the zero and
// Nyquist planes of the fastest axis hold both bin k and bin -k. `view.count` is the rows.
__global__ void symmetrize(View view, unsigned bytes, uint64_t slow, uint64_t middle, uint64_t fast,
                           void* packed) {
    walk(view, [](Place place) { return place.packed; },
         [&](Place, uint64_t row) {
             const uint64_t y = row % middle, z = row / middle % slow, batch = row / middle / slow;
             const uint64_t mirror = (batch * slow + (slow - z) % slow) * middle + (middle - y) % middle;
             const uint64_t width = fast / 2 + 1;
             for (unsigned nyquist = 0; nyquist < 2 - fast % 2; ++nyquist) {
                 const uint64_t x = nyquist * (width - 1);
                 if (bytes == 8) conjugate(static_cast<double*>(packed), row * width + x, mirror * width + x);
                 else conjugate(static_cast<float*>(packed), row * width + x, mirror * width + x);
             }
         });
}

template <class Stored, class Working>
__device__ inline void scatter_as(const View& view, const void* packed, Working gain, void* buffer) {
    walk(view, [&](Place place) { return static_cast<const Working*>(packed)[place.packed]; },
         [&](Place place, Working value) {
             static_cast<Stored*>(buffer)[place.buffer] = Stored(value * gain);
         });
}

// Copies the packed array, times `gain`, into one of the library's buffers.
__global__ void scatter(View view, unsigned bytes, const void* packed, double gain, void* buffer) {
    if (bytes == 8) scatter_as<double>(view, packed, gain, buffer);
    else if (bytes == 4) scatter_as<float>(view, packed, float(gain), buffer);
    else scatter_as<__half>(view, packed, float(gain), buffer);
}
