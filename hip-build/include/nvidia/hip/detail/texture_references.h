// Texture references, which CUDA 12 removed, on top of texture objects.
#pragma once

namespace __hip {

// What a fetch gives: the element, or for normalized reads as many floats as it has components.
template <class T, hipTextureReadMode Mode, int Count = sizeof(T) / sizeof(component(T(), 0))>
struct Fetched { using type = T; };
template <class T> struct Fetched<T, hipReadModeNormalizedFloat, 1> { using type = float; };
template <class T> struct Fetched<T, hipReadModeNormalizedFloat, 2> { using type = float2; };
template <class T> struct Fetched<T, hipReadModeNormalizedFloat, 4> { using type = float4; };

} // namespace __hip

#define __HIP_FETCH(name)                                                                          \
    template <class T, int Type, hipTextureReadMode Mode, class... Coordinates>                    \
    __device__ auto name(const texture<T, Type, Mode>& reference, Coordinates... at) {             \
        return name<typename __hip::Fetched<T, Mode>::type>(reference.textureObject, at...);       \
    }
__HIP_FETCH(tex1Dfetch)
__HIP_FETCH(tex1D)
__HIP_FETCH(tex2D)
__HIP_FETCH(tex3D)
__HIP_FETCH(tex1DLayered)
__HIP_FETCH(tex2DLayered)
#undef __HIP_FETCH

// Host code sets a reference up and kernels read it, so it must live where both reach it. On a
// parameter the attribute means nothing, and nvcc would say so.
#pragma nv_diag_suppress 1835
#define texture __managed__ texture
