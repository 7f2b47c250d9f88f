// HIP's device language on the CPU. It relies on the source translation in hip-build/src/cpu.
#pragma once
#pragma GCC system_header

#ifdef __cplusplus
#ifndef __HIP_DEVICE_ONLY__
#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#endif

#include <hip/cpu/language.h>
#include <hip/hip_vector_types.h>

#include <hip/cpu/abi.h>
#include <hip/cpu/thread.h>

#include <hip/cpu/split.h>

#include <hip/cpu/atomics.h>
#include <hip/cpu/intrinsics.h>
#include <hip/cpu/kernel.h>
#include <hip/cpu/libc.h>
#include <hip/cpu/math.h>
#include <hip/cpu/shared.h>
#include <hip/cpu/sync.h>
#endif

#ifndef __HIP_DEVICE_ONLY__
#include <hip/hip_runtime_api.h>
#ifdef __cplusplus
#include <hip/cpu/launch.h>
#if __has_include(<hip/detail/host.h>)
#include <hip/detail/host.h>
#endif
#endif
#endif

#ifdef __cplusplus
#include <hip/cpu/texture.h>
#endif
