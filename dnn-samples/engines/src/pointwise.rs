//! Launches `kernels/pointwise.hip`.

use std::ffi::c_void;

use dnn_graph::{PointwiseMode, Relu, Result, Tensor};
use hip_runtime::Launch;

use crate::common::{Activation, Divisor, Type};
use crate::kernels;
use crate::planner::{Memory, Planner};

const MAX_RANK: usize = 8;

#[derive(Clone, Copy)]
#[repr(C)]
struct Operand {
    data: *mut c_void,
    scalar: f32,
    element: Type,
    strides: [u32; MAX_RANK],
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Pointwise {
    a: Operand,
    b: Operand,
    result: Operand,
    dims: [Divisor; MAX_RANK],
    rank: u32,
    elements: u32,
    mode: i32,
    relu: Activation,
}

pub(crate) fn plan(planner: &mut Planner, op: &dnn_graph::Pointwise) {
    let tensors = [op.in_0, op.in_1.unwrap_or(op.in_0), op.out_0].map(|id| planner.tensor(id));
    push(planner, op.operation, Some(op.relu), tensors);
}

/// Copies between two tensors of the same dimensions.
pub(crate) fn copy(planner: &mut Planner, source: &Tensor, target: &Tensor) {
    push(planner, PointwiseMode::Identity, None, [source, source, target].map(Tensor::clone));
}

fn push(
    planner: &mut Planner,
    mode: PointwiseMode,
    relu: Option<Relu>,
    [a, b, result]: [Tensor; 3],
) {
    // Neighbouring threads write neighbouring elements.
    let axes: Vec<usize> =
        result.axis_order().into_iter().rev().filter(|&axis| result.dims[axis] > 1).collect();
    let dims = std::array::from_fn(|index| {
        Divisor::new(axes.get(index).map_or(1, |&axis| result.dims[axis]))
    });
    let elements = result.elements();
    planner.push(move |memory| {
        let operand = |tensor| operand(memory, tensor, &axes);
        let arguments = Pointwise {
            a: operand(&a)?,
            b: operand(&b)?,
            result: operand(&result)?,
            dims,
            rank: axes.len() as u32,
            elements: elements as u32,
            mode: mode as i32,
            relu: relu.into(),
        };
        // SAFETY: each operand is indexed by its own strides, within the result's dimensions, to
        // which validation has found it to broadcast.
        Ok(unsafe {
            kernels::pointwise(memory.call.stream(), Launch::linear(elements), arguments)
        }?)
    });
}

fn operand(memory: &Memory, tensor: &Tensor, axes: &[usize]) -> Result<Operand> {
    let stride = |axis: usize| {
        tensor.dims.get(axis).filter(|&&size| size > 1).map(|_| tensor.strides[axis] as u32)
    };
    let (scalar, buffer) =
        if tensor.is_scalar() { (Some(tensor.id), None) } else { (None, Some(tensor.id)) };
    Ok(Operand {
        data: memory.optional(buffer)?,
        scalar: memory.scalar_or(scalar, 0.0)?,
        element: tensor.data_type.into(),
        strides: std::array::from_fn(|index| {
            axes.get(index).and_then(|&axis| stride(axis)).unwrap_or(0)
        }),
    })
}
