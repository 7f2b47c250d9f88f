// Moves every element between the user's array and a packed one, through the user's function.
// Compiled at run time, after the user's source. The host defines FFT_ELEMENT, and FFT_LOAD or
// FFT_STORE as the function's name.

struct FftWalk {
    size_t extents[4], strides[4], offset;
    void *array, *packed, *data;
};

// Becomes whichever pointer the function takes, so that it may keep its elements in any type.
struct FftArray {
    void* address;

    template <class T>
    __device__ operator T*() const {
        return static_cast<T*>(address);
    }
};

extern "C" __global__ void fft_callback(const FftWalk walk) {
    auto* packed = static_cast<FFT_ELEMENT*>(walk.packed);
    const size_t count = walk.extents[0] * walk.extents[1] * walk.extents[2] * walk.extents[3];
    const size_t step = size_t(gridDim.x) * blockDim.x;
    for (size_t index = size_t(blockIdx.x) * blockDim.x + threadIdx.x; index < count;
         index += step) {
        size_t offset = walk.offset, rest = index;
        for (int d = 0; d < 4; ++d) {
            offset += rest % walk.extents[d] * walk.strides[d];
            rest /= walk.extents[d];
        }
#ifdef FFT_LOAD
        packed[index] = FFT_LOAD(FftArray{walk.array}, offset, walk.data, nullptr);
#else
        FFT_STORE(FftArray{walk.array}, offset, packed[index], walk.data, nullptr);
#endif
    }
}
