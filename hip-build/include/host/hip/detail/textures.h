// Channel formats of C++ types, and texture references.
#pragma once

// nvcc must initialize a reference at compile time. Plain host code may still be C++11.
#if __cplusplus >= 201402L
#define __HIP_CONSTEXPR constexpr
#else
#define __HIP_CONSTEXPR
#endif

namespace __hip {

// The components of a scalar, or of a vector type, which is known by its member `x`.
template <class T> auto component(const T& vector, int) -> decltype(vector.x);
template <class T> T component(const T& scalar, long);

template <class T> constexpr hipChannelFormatKind channel_kind() {
    return T(0.5) != T(0) ? hipChannelFormatKindFloat
           : T(-1) < T(0) ? hipChannelFormatKindSigned
                          : hipChannelFormatKindUnsigned;
}

constexpr hipChannelFormatDesc channels(int count, int bits, hipChannelFormatKind kind) {
    return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 3 ? bits : 0, kind};
}

} // namespace __hip

template <class T> __HIP_CONSTEXPR hipChannelFormatDesc hipCreateChannelDesc() {
    using Component = decltype(__hip::component(*(T*)nullptr, 0));
    constexpr int size = sizeof(Component);
    return __hip::channels(sizeof(T) / size, 8 * size, __hip::channel_kind<Component>());
}

inline hipChannelFormatDesc hipCreateChannelDescHalf() {
    return __hip::channels(1, 16, hipChannelFormatKindFloat);
}
inline hipChannelFormatDesc hipCreateChannelDescHalf1() { return hipCreateChannelDescHalf(); }
inline hipChannelFormatDesc hipCreateChannelDescHalf2() {
    return __hip::channels(2, 16, hipChannelFormatKindFloat);
}
inline hipChannelFormatDesc hipCreateChannelDescHalf4() {
    return __hip::channels(4, 16, hipChannelFormatKindFloat);
}

// A reference holds a texture object, which is what kernels read.
#if defined(__HIP_PLATFORM_CPU__) || defined(__HIP_TEXTURE_REFERENCES__)
template <class T, int Type = hipTextureType1D, hipTextureReadMode Mode = hipReadModeElementType>
struct texture : textureReference {
    __HIP_CONSTEXPR texture(int normalized_coordinates = 0,
                            hipTextureFilterMode filter = hipFilterModePoint,
                            hipTextureAddressMode address = hipAddressModeClamp,
                            hipChannelFormatDesc format = hipCreateChannelDesc<T>())
        : textureReference() {
        normalized = normalized_coordinates;
        readMode = Mode;
        filterMode = filter;
        addressMode[0] = addressMode[1] = addressMode[2] = address;
        channelDesc = format;
    }
};

inline hipError_t hipBindTexture(size_t* offset, const textureReference& reference,
                                 const void* memory, size_t size = 0xffffffffu) {
    return hipBindTexture(offset, &reference, memory, &reference.channelDesc, size);
}
inline hipError_t hipBindTexture(size_t* offset, const textureReference& reference,
                                 const void* memory, const hipChannelFormatDesc& format,
                                 size_t size = 0xffffffffu) {
    return hipBindTexture(offset, &reference, memory, &format, size);
}
inline hipError_t hipBindTexture2D(size_t* offset, const textureReference& reference,
                                   const void* memory, size_t width, size_t height, size_t pitch) {
    return hipBindTexture2D(offset, &reference, memory, &reference.channelDesc, width, height,
                            pitch);
}
inline hipError_t hipBindTexture2D(size_t* offset, const textureReference& reference,
                                   const void* memory, const hipChannelFormatDesc& format,
                                   size_t width, size_t height, size_t pitch) {
    return hipBindTexture2D(offset, &reference, memory, &format, width, height, pitch);
}
inline hipError_t hipBindTextureToArray(const textureReference& reference, hipArray_const_t array,
                                        const hipChannelFormatDesc& format) {
    return hipBindTextureToArray(&reference, array, &format);
}
inline hipError_t hipBindTextureToArray(const textureReference& reference, hipArray_const_t array) {
    hipChannelFormatDesc format;
    const hipError_t status = hipGetChannelDesc(&format, array);
    return status == hipSuccess ? hipBindTextureToArray(reference, array, format) : status;
}
inline hipError_t hipUnbindTexture(const textureReference& reference) {
    return hipUnbindTexture(&reference);
}
#endif
