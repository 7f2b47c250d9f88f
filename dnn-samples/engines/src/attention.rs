//! Launches `kernels/attention.hip`.

use std::ffi::c_void;

use dnn_graph::{DataType, Result, Tensor, ensure};
use hip_runtime::Launch;

use crate::common::{MAX_GRID_SIDE, Type};
use crate::kernels;
use crate::planner::Planner;

const THREADS: usize = 128;
const BLOCK_QUERIES: usize = 8;

#[derive(Clone, Copy)]
#[repr(C)]
struct Sequence {
    data: *mut c_void,
    strides: [u32; 4],
    sharing: u32,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Attention {
    tensors: [Sequence; 4],
    /// Heads, queries, keys, depth, width, and the keys that the first query sees.
    sizes: [u32; 6],
    scale: f32,
    element: Type,
}

pub(crate) fn check_support(o: &Tensor) -> Result<()> {
    ensure!(o.dims[3] <= THREADS * MAX_GRID_SIDE, Unsupported, "the rows of {o} are too long");
    Ok(())
}

pub(crate) fn plan(planner: &mut Planner, op: &dnn_graph::Attention) {
    let [q, k, v] = [op.q, op.k, op.v].map(|id| planner.input(id, DataType::Float, None));
    let o = planner.tensor(op.o);
    let [batch, heads, queries, width] = std::array::from_fn(|axis| o.dims[axis]);
    let (keys, depth) = (k.dims[2], k.dims[3]);
    let sizes = [heads, queries, keys, depth, width, op.mask.first_visible(queries, keys)]
        .map(|size| size as u32);
    let grid =
        ((batch * heads * queries.div_ceil(BLOCK_QUERIES)) as u32, width.div_ceil(THREADS) as u32);
    let (scale, fixed_scale) = (op.scale, op.fixed_scale(depth) as f32);
    planner.push(move |memory| {
        let sequence = |tensor: &Tensor| -> Result<_> {
            let strides = std::array::from_fn(|axis| tensor.strides[axis] as u32);
            Ok(Sequence {
                data: memory.address(tensor.id)?,
                strides,
                sharing: (heads / tensor.dims[1]) as u32,
            })
        };
        let tensors = [sequence(&q)?, sequence(&k)?, sequence(&v)?, sequence(&o)?];
        let arguments = Attention {
            tensors,
            sizes,
            scale: memory.scalar_or(scale, fixed_scale)?,
            element: o.data_type.into(),
        };
        // SAFETY: each tensor is indexed by its own strides, within its own dimensions.
        Ok(unsafe {
            kernels::attention(memory.call.stream(), Launch::new(grid, THREADS as u32), arguments)
        }?)
    });
}
