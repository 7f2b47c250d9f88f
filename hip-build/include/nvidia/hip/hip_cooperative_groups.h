#pragma once

#include <cooperative_groups.h>
#include <hip/hip_runtime.h>

#if __CUDACC_VER_MAJOR__ >= 13
namespace cooperative_groups {

// CUDA 13 removed this group. Our multi-device launch takes one device only, so it is that grid.
class multi_grid_group : public grid_group {
public:
    __device__ multi_grid_group() : grid_group(this_grid()) {}
    __device__ unsigned num_grids() const { return 1; }
    __device__ unsigned grid_rank() const { return 0; }
};

__device__ inline multi_grid_group this_multi_grid() { return {}; }

} // namespace cooperative_groups
#endif
