#include "common.h"

#define BINARY(name, T, op)                                                             \
    extern "C" __global__ void name##_NUMBER(const T* a, const T* b, T* out, unsigned n) { \
        if (unsigned i = global_index(); i < n) out[i] = a[i] op b[i] + NUMBER;         \
    }
BINARY(add_f32, float, +)
BINARY(mul_f32, float, *)
BINARY(add_i64, int64_t, +)
