// What `shapes.hip` computes, as plain loops. One thread runs each, built for this very machine.
#define LOOP(name)                                                                                 \
    __attribute__((noinline)) static void name##_loop(const float* __restrict__,                   \
                                                      const float* __restrict__,                   \
                                                      float* __restrict__, int);                   \
    extern "C" __global__ void name(const float* a, const float* b, float* out, int n) {           \
        name##_loop(a, b, out, n);                                                                 \
    }                                                                                              \
    static void name##_loop(const float* __restrict__ a, const float* __restrict__ b,              \
                            float* __restrict__ out, int n)
#define EACH(i, from, to) for (int i = from; i < to; ++i)

LOOP(elementwise) { EACH(i, 0, n) out[i] = 2.0f * a[i] + b[i]; }

LOOP(stencil) {
    EACH(y, 1, n - 1) EACH(x, 1, n - 1) {
        int i = y * n + x;
        out[i] = 0.25f * (a[i - 1] + a[i + 1] + a[i - n] + a[i + n]);
    }
}

LOOP(polynomial) {
    EACH(i, 0, n) {
        float x = a[i] * 0.125f, sum = 0;
        EACH(k, 0, 16) sum = sum * x + k;
        out[i] = sum;
    }
}

LOOP(grid_stride) { EACH(i, 0, n) out[i] = a[i] * b[i]; }

LOOP(grid_stride_call) { grid_stride_loop(a, b, out, n); }

LOOP(gather) { EACH(i, 0, n) out[i] = a[(i * 33) & (n - 1)]; }

LOOP(naive_product) {
    EACH(y, 0, n) EACH(x, 0, n) {
        float sum = 0;
        EACH(k, 0, n) sum += a[y * n + k] * b[k * n + x];
        out[y * n + x] = sum;
    }
}

template <int Count> void sum_runs(const float* a, float* out, int n) {
    EACH(run, 0, n / Count) {
        float sum = 0;
        EACH(i, 0, Count) sum += a[run * Count + i];
        out[run] = sum;
    }
}

LOOP(block_reduction) { sum_runs<256>(a, out, n); }

LOOP(warp_reduction) { sum_runs<32>(a, out, n); }

LOOP(tiled_product) {
    EACH(i, 0, n * n) out[i] = 0;
    EACH(y, 0, n) EACH(k, 0, n) EACH(x, 0, n) out[y * n + x] += a[y * n + k] * b[k * n + x];
}

LOOP(transpose) {
    EACH(top, 0, n / 16) EACH(x, 0, n) EACH(y, top * 16, top * 16 + 16)
        out[x * n + y] = a[y * n + x];
}

LOOP(block_scan) {
    EACH(block, 0, n / 256) {
        float sum = 0;
        EACH(i, block * 256, block * 256 + 256) out[i] = sum += a[i];
    }
}

LOOP(histogram) {
    EACH(block, 0, n / 256) {
        int counts[8] = {};
        EACH(i, block * 256, block * 256 + 256) ++counts[(int)a[i]];
        EACH(bin, 0, 8) out[block * 8 + bin] = counts[bin];
    }
}
