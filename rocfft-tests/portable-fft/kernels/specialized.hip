// The kernel for one pass, compiled at run time with its shape as a constant.
// The host defines FFT_REAL, FFT_THREADS and FFT_PASS.

#include "tile.h"

constexpr Tile TILE = Pass FFT_PASS.tile;
using SpecializedBlock = Block<FFT_REAL, (TILE.length + TILE.workers - 1) / TILE.workers>;

template <int step>
INLINE void run_stages(const SpecializedBlock& block) {
    constexpr Pass pass = FFT_PASS;
    constexpr bool convolves = pass.tile.fusion == CONVOLUTION;
    constexpr int deepest = int(pass.tile.stage_count) - 1,
                  last = convolves ? 2 * deepest : deepest;
    if constexpr (step <= last) {
        constexpr Way way = !convolves || step < deepest ? DOWN : step == deepest ? TURN : UP;
        constexpr Stage stage = pass.tile.stages[way == UP ? last - step : step];
        constexpr bool loads = step == 0 && pass.tile.load.direct;
        constexpr bool stores = step == last && pass.tile.store.direct;
        if (!loads) __syncthreads();
        block.run<stage.radix, way, loads, stores>(stage);
        run_stages<step + 1>(block);
    }
}

extern "C" __global__ void __launch_bounds__(FFT_THREADS) fft_pass(const Arguments arguments) {
    extern __shared__ double2 memory[];
    constexpr Pass pass = FFT_PASS;
    const SpecializedBlock block = {pass, arguments, reinterpret_cast<Complex<FFT_REAL>*>(memory)};

    if (!pass.tile.load.direct) block.load();
    run_stages<0>(block);
    if (!pass.tile.store.direct) {
        __syncthreads();
        block.store();
    }
}
