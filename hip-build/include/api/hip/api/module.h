/* Code objects, libraries and linking. */
#pragma once

typedef enum hipLibraryOption {
    hipLibraryHostUniversalFunctionAndDataTable = 0,
    hipLibraryBinaryIsPreserved = 1,
} hipLibraryOption;

typedef enum hipFunction_attribute {
    HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0,
    HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES = 1,
    HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES = 2,
    HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES = 3,
    HIP_FUNC_ATTRIBUTE_NUM_REGS = 4,
    HIP_FUNC_ATTRIBUTE_PTX_VERSION = 5,
    HIP_FUNC_ATTRIBUTE_BINARY_VERSION = 6,
    HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA = 7,
    HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
    HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT = 9,
    HIP_FUNC_ATTRIBUTE_CLUSTER_DIM_MUST_BE_SET = 10,
    HIP_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH = 11,
    HIP_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT = 12,
    HIP_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH = 13,
    HIP_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED = 14,
    HIP_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE = 15,
} hipFunction_attribute;

hipError_t hipKernelSetAttribute(
    hipFunction_attribute attrib, int value, hipKernel_t kernel, hipDevice_t dev);
hipError_t hipKernelGetFunction(hipFunction_t* pFunc, hipKernel_t kernel);
hipError_t hipModuleGetGlobal(
    hipDeviceptr_t* dptr, size_t* bytes, hipModule_t hmod, const char* name);
hipError_t hipGetSymbolAddress(void** devPtr, const void* symbol);
hipError_t hipGetSymbolSize(size_t* size, const void* symbol);
hipError_t hipMemcpyToSymbol(
    const void* symbol, const void* src, size_t sizeBytes, size_t offset HIP_DEFAULT(0),
    hipMemcpyKind kind HIP_DEFAULT(hipMemcpyHostToDevice));
hipError_t hipMemcpyToSymbolAsync(
    const void* symbol, const void* src, size_t sizeBytes, size_t offset, hipMemcpyKind kind,
    hipStream_t stream HIP_DEFAULT(0));
hipError_t hipMemcpyFromSymbol(
    void* dst, const void* symbol, size_t sizeBytes, size_t offset HIP_DEFAULT(0),
    hipMemcpyKind kind HIP_DEFAULT(hipMemcpyDeviceToHost));
hipError_t hipMemcpyFromSymbolAsync(
    void* dst, const void* symbol, size_t sizeBytes, size_t offset, hipMemcpyKind kind,
    hipStream_t stream HIP_DEFAULT(0));
hipError_t hipModuleLoadFatBinary(hipModule_t* module, const void* fatbin);
hipError_t hipModuleLoad(hipModule_t* module, const char* fname);
hipError_t hipModuleUnload(hipModule_t module);
hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* kname);
hipError_t hipModuleGetFunctionCount(unsigned* count, hipModule_t mod_);
hipError_t hipKernelGetAttribute(
    int* pi, hipFunction_attribute attrib, hipKernel_t kernel, hipDevice_t dev);
hipError_t hipLibraryLoadData(
    hipLibrary_t* library, const void* code, hipJitOption* jitOptions, void** jitOptionsValues,
    unsigned numJitOptions, hipLibraryOption* libraryOptions, void** libraryOptionValues,
    unsigned numLibraryOptions);
hipError_t hipLibraryLoadFromFile(
    hipLibrary_t* library, const char* fileName, hipJitOption* jitOptions, void** jitOptionsValues,
    unsigned numJitOptions, hipLibraryOption* libraryOptions, void** libraryOptionValues,
    unsigned numLibraryOptions);
hipError_t hipLibraryUnload(hipLibrary_t library);
hipError_t hipLibraryGetKernel(hipKernel_t* pKernel, hipLibrary_t library, const char* name);
hipError_t hipLibraryGetKernelCount(unsigned* count, hipLibrary_t library);
hipError_t hipLibraryGetGlobal(void** dptr, size_t* bytes, hipLibrary_t library, const char* name);
hipError_t hipLibraryGetManaged(void** dptr, size_t* bytes, hipLibrary_t library, const char* name);
hipError_t hipLibraryEnumerateKernels(
    hipKernel_t* kernels, unsigned numKernels, hipLibrary_t library);
hipError_t hipKernelGetLibrary(hipLibrary_t* library, hipKernel_t kernel);
hipError_t hipKernelGetName(const char** name, hipKernel_t kernel);
hipError_t hipKernelGetParamInfo(
    hipKernel_t kernel, size_t paramIndex, size_t* paramOffset, size_t* paramSize);
hipError_t hipGetFuncBySymbol(hipFunction_t* functionPtr, const void* symbolPtr);
hipError_t hipModuleGetTexRef(textureReference** texRef, hipModule_t hmod, const char* name);
hipError_t hipModuleLoadData(hipModule_t* module, const void* image);
hipError_t hipModuleLoadDataEx(
    hipModule_t* module, const void* image, unsigned numOptions, hipJitOption* options,
    void** optionValues);
hipError_t hipLinkAddData(
    hipLinkState_t state, hipJitInputType type, void* data, size_t size, const char* name,
    unsigned numOptions, hipJitOption* options, void** optionValues);
hipError_t hipLinkAddFile(
    hipLinkState_t state, hipJitInputType type, const char* path, unsigned numOptions,
    hipJitOption* options, void** optionValues);
hipError_t hipLinkComplete(hipLinkState_t state, void** hipBinOut, size_t* sizeOut);
hipError_t hipLinkCreate(
    unsigned numOptions, hipJitOption* options, void** optionValues, hipLinkState_t* stateOut);
hipError_t hipLinkDestroy(hipLinkState_t state);
const char* hipKernelNameRef(hipFunction_t f);
const char* hipKernelNameRefByPtr(const void* hostFunction, hipStream_t stream);

/* Not in AMD's API, whose compiler registers host addresses itself. On the other platforms each
 * binary says how the address of a kernel or of a device variable is looked up. A resolver fails
 * for an address that it does not know, and must stay loaded. */
typedef hipError_t (*hipExtFunctionResolver)(hipFunction_t* function, const void* host);
typedef hipError_t (*hipExtVariableResolver)(void** address, size_t* size, const void* symbol);
hipError_t hipExtAddSymbolResolver(
    hipExtFunctionResolver function, hipExtVariableResolver variable);
