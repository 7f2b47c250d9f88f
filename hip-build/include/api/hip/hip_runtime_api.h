/* The HIP runtime API, with the ABI of ROCm 6 and 7. `cargo xtask bindgen` reads this file.
 * Enumerators whose value differs between releases, such as counts, are left out. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* Each part builds on those above it. */
#include "api/base.h"
#include "api/jit.h"
#include "api/error.h"
#include "api/properties.h"
#include "api/device.h"
#include "api/stream.h"
#include "api/memory.h"
#include "api/pool.h"
#include "api/array.h"
#include "api/copy.h"
#include "api/texture.h"
#include "api/module.h"
#include "api/launch.h"
#include "api/partition.h"
#include "api/interop.h"
#include "api/graph_types.h"
#include "api/graph.h"
#include "api/per_thread.h"

#ifdef __cplusplus
}
#endif

/* Version macros, older names and C++ overloads, where a program's include path has them. */
#if !defined(__HIP_DEVICE_ONLY__) && __has_include(<hip/detail/api_extras.h>)
#include <hip/detail/api_extras.h>
#endif
