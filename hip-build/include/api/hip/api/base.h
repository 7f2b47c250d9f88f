/* Handles and the types that several topics share. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define HIP_DEFAULT(value) = value
#else
#define HIP_DEFAULT(value)
#endif

/* A device language, ours or CUDA's, may have defined it already. */
#if !defined(__HIP_DIM3_DEFINED__) && !defined(__VECTOR_TYPES_H__)
#define __HIP_DIM3_DEFINED__
typedef struct dim3 {
    uint32_t x, y, z;
#ifdef __cplusplus
    constexpr dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1) : x(x), y(y), z(z) {}
#endif
} dim3;
#endif

/* On NVIDIA these are CUDA's own types, which launches, texture fetches and its libraries take. */
#ifdef __HIP_PLATFORM_NVIDIA__
typedef struct CUstream_st* hipStream_t;
typedef struct CUevent_st* hipEvent_t;
typedef unsigned long long hipTextureObject_t;
typedef unsigned long long hipSurfaceObject_t;
#else
typedef struct ihipStream_t* hipStream_t;
typedef struct ihipEvent_t* hipEvent_t;
typedef struct __hip_texture* hipTextureObject_t;
typedef struct __hip_surface* hipSurfaceObject_t;
#endif

typedef struct hipUUID {
    char bytes[16];
} hipUUID;

typedef enum hipMemoryType {
    hipMemoryTypeUnregistered = 0,
    hipMemoryTypeHost = 1,
    hipMemoryTypeDevice = 2,
    hipMemoryTypeManaged = 3,
    hipMemoryTypeArray = 10,
    hipMemoryTypeUnified = 11,
} hipMemoryType;

typedef void* hipDeviceptr_t;
typedef struct hipArray hipArray;
typedef hipArray* hipArray_t;
typedef const hipArray* hipArray_const_t;

typedef struct hipPitchedPtr {
    void* ptr;
    size_t pitch;
    size_t xsize;
    size_t ysize;
} hipPitchedPtr;

typedef struct hipExtent {
    size_t width;
    size_t height;
    size_t depth;
} hipExtent;

typedef struct hipPos {
    size_t x;
    size_t y;
    size_t z;
} hipPos;

typedef struct ihipCtx_t* hipCtx_t;
typedef struct ihipExecutionCtx_t* hipExecutionCtx_t;
typedef struct ihipDevResourceDesc_t* hipDevResourceDesc_t;
typedef int hipDevice_t;
typedef struct ihipModule_t* hipModule_t;
typedef struct ihipModuleSymbol_t* hipFunction_t;
typedef struct ihipLinkState_t* hipLinkState_t;
typedef struct ihipLibrary_t* hipLibrary_t;
typedef struct ihipKernel_t* hipKernel_t;
typedef struct ihipMemPoolHandle_t* hipMemPool_t;
typedef void* hipExternalMemory_t;
typedef void* hipExternalSemaphore_t;
typedef struct ihipGraph* hipGraph_t;
typedef struct hipGraphNode* hipGraphNode_t;
typedef struct hipGraphExec* hipGraphExec_t;
typedef struct hipUserObject* hipUserObject_t;
typedef struct ihipMemGenericAllocationHandle* hipMemGenericAllocationHandle_t;

static inline hipExtent make_hipExtent(size_t width, size_t height, size_t depth) {
    hipExtent extent = {width, height, depth};
    return extent;
}

static inline hipPos make_hipPos(size_t x, size_t y, size_t z) {
    hipPos position = {x, y, z};
    return position;
}

static inline hipPitchedPtr make_hipPitchedPtr(void* ptr, size_t pitch, size_t x, size_t y) {
    hipPitchedPtr pitched = {ptr, pitch, x, y};
    return pitched;
}
