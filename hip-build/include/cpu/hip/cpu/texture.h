// Reading textures, and reading and writing surfaces.
#pragma once

#ifdef __HIP_DEVICE_ONLY__
typedef struct __hip_texture* hipTextureObject_t;
typedef struct __hip_surface* hipSurfaceObject_t;
enum hipSurfaceBoundaryMode { hipBoundaryModeZero, hipBoundaryModeTrap, hipBoundaryModeClamp };
#endif

namespace __hip_cpu {

// What a texture or surface object points to. Its twin is in hip-sys/src/cpu/texture.rs.
struct Texels {
    enum Kind { Signed, Unsigned, Real };
    enum Edge { Wrap, Clamp, Mirror, Border };

    char* data;
    size_t row_pitch, slice_pitch;
    int size[3];
    int channels, channel_bytes;
    Kind kind;
    Edge edge[3];
    float border[4];
    bool interpolates, normalized_coordinates, normalized_values;

    char* row(long y, long z) const { return data + y * row_pitch + z * slice_pitch; }
};

template <class T> struct Texel {
    using Channel = T;
    using Normalized = float;
};
template <class T, unsigned N> struct Texel<HIP_vector_type<T, N>> {
    using Channel = T;
    using Normalized = HIP_vector_type<float, N>;
};

template <class T> T load(const char* from) {
    T value;
    __builtin_memcpy(&value, from, sizeof value);
    return value;
}

template <class C> C read_channel(const Texels& t, const char* at) {
    const int bits = 8 * t.channel_bytes;
    long value = bits == 8    ? load<unsigned char>(at)
                 : bits == 16 ? load<unsigned short>(at)
                              : load<unsigned>(at);
    const long sign = 1L << (bits - 1);
    if (t.kind == Texels::Signed) value = (value ^ sign) - sign;
    if constexpr (!is_real<C>) {
        return C(value);
    } else if (t.kind == Texels::Real && bits == 16) {
        // Moved into a float, a half is off only by the difference of the exponents' biases.
        const unsigned shifted = (value & 0x7fff) << 13;
        const float size = shifted >> 23 == 31 ? bit_cast<float>(shifted | 0x7f800000)
                                               : bit_cast<float>(shifted) * 0x1p112f;
        return value & sign ? -size : size;
    } else if (t.kind != Texels::Real && t.normalized_values) {
        return __builtin_fmaxf(-1, value / float((t.kind == Texels::Signed ? sign : 2 * sign) - 1));
    } else {
        return bit_cast<float>(unsigned(value));
    }
}

// The texel that an index stands for, or -1 for the border.
inline long place(long index, long size, Texels::Edge edge) {
    if (0 <= index && index < size) return index;
    if (edge == Texels::Border) return -1;
    if (edge == Texels::Clamp) return index < 0 ? 0 : size - 1;
    const long period = edge == Texels::Wrap ? size : 2 * size;
    const long phase = (index % period + period) % period;
    return phase < size ? phase : period - 1 - phase;
}

// Calls `take(channel, value)` for each channel of a T.
template <class T, class Take> void read_texel(const Texels& t, const long (&at)[3], Take take) {
    using C = typename Texel<T>::Channel;
    const bool outside = (at[0] | at[1] | at[2]) < 0;
    for (int c = 0; c < int(sizeof(T) / sizeof(C)); ++c) {
        if (outside || c >= t.channels) {
            take(c, outside ? C(t.border[c]) : C(0));
        } else {
            const long offset = (at[0] * t.channels + c) * t.channel_bytes;
            take(c, read_channel<C>(t, t.row(at[1], at[2]) + offset));
        }
    }
}

template <class T> T texel_at(const Texels& t, const long (&at)[3]) {
    typename Texel<T>::Channel channels[4];
    read_texel<T>(t, at, [&](int c, auto value) { channels[c] = value; });
    return bit_cast<T>(channels);
}

template <class T, int Axes> T sample(const Texels& t, const float (&point)[Axes], int layer = 0) {
    using C = typename Texel<T>::Channel;
    const bool interpolates = is_real<C> && t.interpolates;
    // For each axis, the texels on both sides of the point, and the weight of the second.
    long sides[Axes][2], at[3] = {0, 0, place(layer, t.size[2], Texels::Clamp)};
    float weight[Axes];
    for (int axis = 0; axis < Axes; ++axis) {
        float x = point[axis] * (t.normalized_coordinates ? t.size[axis] : 1);
        x = x == x ? __builtin_fminf(__builtin_fmaxf(x, -0x1p40f), 0x1p40f) : 0;
        x -= interpolates ? 0.5f : 0;
        const float below = __builtin_floorf(x);
        // GPUs keep eight bits of the fraction.
        weight[axis] = __builtin_floorf((x - below) * 256 + 0.5f) / 256;
        at[axis] = sides[axis][0] = place(long(below), t.size[axis], t.edge[axis]);
        sides[axis][1] = place(long(below) + 1, t.size[axis], t.edge[axis]);
    }
    if (!interpolates) return texel_at<T>(t, at);
    C sum[4] = {};
    for (int corner = 0; corner < 1 << Axes; ++corner) {
        float share = 1;
        for (int axis = 0; axis < Axes; ++axis) {
            const int side = corner >> axis & 1;
            at[axis] = sides[axis][side];
            share *= side ? weight[axis] : 1 - weight[axis];
        }
        if (share != 0) read_texel<T>(t, at, [&](int c, C value) { sum[c] += share * value; });
    }
    return bit_cast<T>(sum);
}

template <class T> T fetch(const Texels& t, int x) {
    return 0 <= x && x < t.size[0] ? texel_at<T>(t, {x, 0, 0}) : T{};
}

template <class Handle> const Texels& texels(Handle handle) {
    if (!handle) thread().block().fail(Trap, "the texture or surface is null, or is not bound");
    return *(const Texels*)handle;
}

// Where a T is on a surface, or null if the access is to be dropped. `x` counts bytes.
template <class T>
char* on_surface(hipSurfaceObject_t surface, long x, long y, long z, int boundary) {
    const Texels& t = texels(surface);
    long at[3] = {x, y, z};
    const long count[3] = {long(t.row_pitch - sizeof(T)) + 1, t.size[1], t.size[2]};
    for (int axis = 0; axis < 3; ++axis) {
        const bool clamps = boundary == hipBoundaryModeClamp && count[axis] > 0;
        at[axis] = place(at[axis], count[axis], clamps ? Texels::Clamp : Texels::Border);
        if (at[axis] >= 0) continue;
        if (boundary == hipBoundaryModeTrap) {
            thread().block().fail(Trap, "a surface access is out of range");
        }
        return nullptr;
    }
    return t.row(at[1], at[2]) + at[0];
}

} // namespace __hip_cpu

#define __HIP_UNPACK(...) __VA_ARGS__

#ifdef __HIP_DEVICE_ONLY__
#define __HIP_TEXTURE_REFERENCE(...)
#else
template <class T, int Type, hipTextureReadMode Mode> struct texture;
#define __HIP_TEXTURE_REFERENCE(name, parameters, read, ...)                                       \
    template <class T, int Type>                                                                   \
    T name(const texture<T, Type, hipReadModeElementType>& it, __HIP_UNPACK parameters) {          \
        return __hip_cpu::read<T>(__hip_cpu::texels(it.textureObject), __VA_ARGS__);               \
    }                                                                                              \
    template <class T, int Type, class R = typename __hip_cpu::Texel<T>::Normalized>               \
    R name(const texture<T, Type, hipReadModeNormalizedFloat>& it, __HIP_UNPACK parameters) {      \
        return __hip_cpu::read<R>(__hip_cpu::texels(it.textureObject), __VA_ARGS__);               \
    }
#endif

#define __HIP_TEXTURE(name, parameters, read, ...)                                                 \
    template <class T> T name(hipTextureObject_t it, __HIP_UNPACK parameters) {                    \
        return __hip_cpu::read<T>(__hip_cpu::texels(it), __VA_ARGS__);                             \
    }                                                                                              \
    template <class T> void name(T* out, hipTextureObject_t it, __HIP_UNPACK parameters) {         \
        *out = __hip_cpu::read<T>(__hip_cpu::texels(it), __VA_ARGS__);                             \
    }                                                                                              \
    __HIP_TEXTURE_REFERENCE(name, parameters, read, __VA_ARGS__)

__HIP_TEXTURE(tex1Dfetch, (int x), fetch, x)
__HIP_TEXTURE(tex1D, (float x), sample, {x})
__HIP_TEXTURE(tex2D, (float x, float y), sample, {x, y})
__HIP_TEXTURE(tex3D, (float x, float y, float z), sample, {x, y, z})
__HIP_TEXTURE(tex1DLayered, (float x, int layer), sample, {x}, layer)
__HIP_TEXTURE(tex2DLayered, (float x, float y, int layer), sample, {x, y}, layer)

#define __HIP_SURFACE(name, parameters, ...)                                                       \
    template <class T>                                                                             \
    T name##read(hipSurfaceObject_t it, __HIP_UNPACK parameters, int boundary = 0) {               \
        const char* at = __hip_cpu::on_surface<T>(it, __VA_ARGS__, boundary);                      \
        return at ? __hip_cpu::load<T>(at) : T{};                                                  \
    }                                                                                              \
    template <class T>                                                                             \
    void name##read(T* out, hipSurfaceObject_t it, __HIP_UNPACK parameters, int boundary = 0) {    \
        const char* at = __hip_cpu::on_surface<T>(it, __VA_ARGS__, boundary);                      \
        *out = at ? __hip_cpu::load<T>(at) : T{};                                                  \
    }                                                                                              \
    template <class T>                                                                             \
    void name##write(T value, hipSurfaceObject_t it, __HIP_UNPACK parameters, int boundary = 0) {  \
        char* at = __hip_cpu::on_surface<T>(it, __VA_ARGS__, boundary);                            \
        if (at) __builtin_memcpy(at, &value, sizeof value);                                        \
    }

__HIP_SURFACE(surf1D, (int x), x, 0, 0)
__HIP_SURFACE(surf2D, (int x, int y), x, y, 0)
__HIP_SURFACE(surf3D, (int x, int y, int z), x, y, z)
__HIP_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer)
__HIP_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
