// The kernel that runs any pass, reading its shape from its arguments.

#include "tile.h"

template <class Real>
__global__ void __launch_bounds__(256) general(const Pass pass, const Arguments arguments) {
    extern __shared__ double2 memory[];
    const Block<Real, 0> block = {pass, arguments, reinterpret_cast<Complex<Real>*>(memory)};

    block.load();
    __syncthreads();
    for (unsigned index = 0; index < pass.tile.stage_count; ++index) {
        const Stage stage = pass.tile.stages[index];
        switch (stage.radix) {
            case 2: block.template run<2>(stage); break;
            case 3: block.template run<3>(stage); break;
            case 4: block.template run<4>(stage); break;
            case 5: block.template run<5>(stage); break;
            case 7: block.template run<7>(stage); break;
            case 8: block.template run<8>(stage); break;
            case 9: block.template run<9>(stage); break;
            case 11: block.template run<11>(stage); break;
            case 13: block.template run<13>(stage); break;
            case 16: block.template run<16>(stage); break;
            default: break;  // No plan has another radix.
        }
        __syncthreads();
    }
    block.store();
}
