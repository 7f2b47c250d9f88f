// Vendor libraries work on the program's own stream and buffers.
#include <hip/hip_runtime.h>

#if defined(__HIP_PLATFORM_CPU__)
#error "the feature vendor-libraries needs a GPU platform"

#elif defined(__HIP_PLATFORM_NVIDIA__)
#include <cub/device/device_reduce.cuh>
#include <cublas_v2.h>

// `norms` is on the device. It takes the Euclidean norm, then the sum, which is the 1-norm of a
// signal that is nowhere negative.
extern "C" bool signal_norms(hipStream_t stream, const float* x, int count, float* norms) {
    cublasHandle_t blas;
    if (cublasCreate(&blas)) return false;
    bool failed = cublasSetStream(blas, stream) ||
                  cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_DEVICE) ||
                  cublasSnrm2(blas, count, x, 1, &norms[0]);
    failed |= cublasDestroy(blas);

    size_t bytes = 0;
    void* scratch = nullptr;
    return !(failed || cub::DeviceReduce::Sum(nullptr, bytes, x, &norms[1], count, stream) ||
             hipMallocAsync(&scratch, bytes, stream) ||
             cub::DeviceReduce::Sum(scratch, bytes, x, &norms[1], count, stream) ||
             hipFreeAsync(scratch, stream));
}

#else
#include <rocblas/rocblas.h>

extern "C" bool signal_norms(hipStream_t stream, const float* x, int count, float* norms) {
    rocblas_handle blas;
    if (rocblas_create_handle(&blas)) return false;
    const bool failed = rocblas_set_stream(blas, stream) ||
                        rocblas_set_pointer_mode(blas, rocblas_pointer_mode_device) ||
                        rocblas_snrm2(blas, count, x, 1, &norms[0]) ||
                        rocblas_sasum(blas, count, x, 1, &norms[1]);
    return !(rocblas_destroy_handle(blas) || failed);
}
#endif
