//! Shape rules: the builder infers with them, and validation checks against them.

use std::collections::BTreeMap;

use crate::{Attention, Convolution, Op, Pointwise, Result, Tensor, TensorId, ensure, error};

const MAX_WINDOW_STEP: usize = 1 << 16;

pub(crate) type Tensors = BTreeMap<TensorId, Tensor>;

pub(crate) fn find(tensors: &Tensors, id: TensorId) -> Result<&Tensor> {
    tensors.get(&id).ok_or_else(|| error!(InvalidGraph, "there is no tensor {}", id.0))
}

/// Checks that the tensors of `op` exist and fit together.
pub(crate) fn check(op: &Op, tensors: &Tensors) -> Result<()> {
    for id in op.inputs().into_iter().chain(op.outputs()) {
        find(tensors, id)?.check()?;
    }
    let t = |id: &TensorId| &tensors[id];
    if let Some(([x, w, y], geometry)) = op.as_convolution() {
        return expect(t(&y), &convolution(t(&x), t(&w), geometry)?);
    }
    match op {
        Op::Pointwise(op) => {
            check_pointwise(op)?;
            expect(t(&op.out_0), &broadcast(t(&op.in_0), op.in_1.as_ref().map(t))?)
        }
        Op::Attention(op) => {
            check_attention(op, tensors)?;
            expect(t(&op.o), &attention(t(&op.q), t(&op.k), t(&op.v))?)
        }
        _ => check_batchnorm(op, tensors),
    }
}

/// The dimensions of the response to the filters `w` on the image `x`.
pub(crate) fn convolution(x: &Tensor, w: &Tensor, geometry: &Convolution) -> Result<Vec<usize>> {
    let ([n, c, ..], [k, group_channels, ..]) = (four(x)?, four(w)?);
    ensure!(
        c % group_channels == 0 && k % (c / group_channels) == 0,
        InvalidGraph,
        "{x} has {c} channels, which do not split into equal groups for {w} of {k} filters over {group_channels} channels"
    );
    let mut dims = vec![n, k];
    for axis in 0..2 {
        let (stride, dilation) = (geometry.stride[axis], geometry.dilation[axis]);
        let (before, after) = (geometry.pre_padding[axis], geometry.post_padding[axis]);
        ensure!(
            stride.min(dilation) > 0
                && stride.max(dilation).max(before).max(after) <= MAX_WINDOW_STEP,
            InvalidGraph,
            "stride and dilation must be 1 to {MAX_WINDOW_STEP}, and padding no more: {geometry:?}"
        );
        let padded = before + x.dims[2 + axis] + after;
        let window = (w.dims[2 + axis] - 1) * dilation + 1;
        ensure!(
            window <= padded,
            InvalidGraph,
            "{w} covers {window} pixels, but {x} has only {padded} with padding"
        );
        dims.push((padded - window) / stride + 1);
    }
    Ok(dims)
}

/// The dimensions of a pointwise result.
pub(crate) fn broadcast(a: &Tensor, b: Option<&Tensor>) -> Result<Vec<usize>> {
    let Some(b) = b else { return Ok(a.dims.clone()) };
    let (short, long) = if a.dims.len() < b.dims.len() { (a, b) } else { (b, a) };
    if short.elements() == 1 {
        return Ok(long.dims.clone());
    }
    let sizes = || a.dims.iter().zip(&b.dims);
    ensure!(
        a.dims.len() == b.dims.len() && sizes().all(|(m, n)| m == n || *m.min(n) == 1),
        InvalidGraph,
        "{a} {:?} and {b} {:?} do not broadcast",
        a.dims,
        b.dims
    );
    Ok(sizes().map(|(m, n)| *m.max(n)).collect())
}

/// The dimensions of an attention's result.
pub(crate) fn attention(q: &Tensor, k: &Tensor, v: &Tensor) -> Result<Vec<usize>> {
    let ([batch, heads, queries, depth], [_, key_heads, keys, _], [_, value_heads, _, width]) =
        (four(q)?, four(k)?, four(v)?);
    expect(k, &[batch, key_heads, keys, depth])?;
    expect(v, &[batch, value_heads, keys, width])?;
    ensure!(
        heads % key_heads == 0 && heads % value_heads == 0,
        InvalidGraph,
        "the {heads} heads of {q} are not a multiple of the {key_heads} of {k} and the {value_heads} of {v}"
    );
    Ok(vec![batch, heads, queries, width])
}

/// The dimensions of a tensor with one value for each channel of `x`.
pub(crate) fn per_channel(x: &Tensor) -> Result<Vec<usize>> {
    ensure!(x.dims.len() >= 2, InvalidGraph, "{x} has no channel dimension: {:?}", x.dims);
    let mut dims = vec![1; x.dims.len()];
    dims[1] = x.dims[1];
    Ok(dims)
}

fn check_pointwise(op: &Pointwise) -> Result<()> {
    let mode = op.operation;
    let operands = if mode.is_binary() { "two operands" } else { "one operand" };
    ensure!(mode.is_binary() == op.in_1.is_some(), InvalidGraph, "{mode:?} takes {operands}");
    let [lower, upper, slope] = op.relu.resolved();
    ensure!(
        lower.is_finite() && slope.is_finite() && lower <= upper,
        InvalidGraph,
        "a ReLU needs a finite slope and a finite lower clip no higher than its upper one: {:?}",
        op.relu
    );
    Ok(())
}

fn check_attention(op: &Attention, tensors: &Tensors) -> Result<()> {
    op.scale.iter().try_for_each(|id| scalar(&tensors[id]))?;
    ensure!(
        op.scale.is_none() || op.attn_scale_value.is_none(),
        InvalidGraph,
        "the scale is given both as a tensor and as a value"
    );
    ensure!(
        op.attn_scale_value.is_none_or(f32::is_finite),
        InvalidGraph,
        "the scale is not finite"
    );
    let (queries, keys) = (four(&tensors[&op.q])?[2], four(&tensors[&op.k])?[2]);
    ensure!(
        op.mask.first_visible(queries, keys) > 0,
        InvalidGraph,
        "with {queries} queries on {keys} keys, a bottom-right mask hides every key from the first query"
    );
    Ok(())
}

/// Each tensor of a batch normalization is shaped like `x`, a scalar, or else per channel.
fn check_batchnorm(op: &Op, tensors: &Tensors) -> Result<()> {
    let (inputs, outputs) = (op.inputs(), op.outputs());
    let x = &tensors[&inputs[0]];
    let (full, scalars) = match op {
        Op::BatchnormBackward(_) => (2, vec![]),
        Op::BatchnormFromVariance(_) => (1, vec![5]),
        Op::BatchnormTraining(op) => {
            let running = [
                op.prev_running_mean,
                op.prev_running_variance,
                op.next_running_mean,
                op.next_running_variance,
            ];
            ensure!(
                running.iter().all(|id| id.is_some() == op.momentum.is_some()),
                InvalidGraph,
                "running statistics need the momentum and the previous and next mean and variance, all five"
            );
            (1, vec![3, 6])
        }
        _ => (1, vec![]),
    };
    let channels = per_channel(x)?;
    for (position, id) in inputs.iter().enumerate() {
        match &tensors[id] {
            tensor if scalars.contains(&position) => scalar(tensor)?,
            tensor => expect(tensor, if position < full { &x.dims } else { &channels })?,
        }
    }
    expect(&tensors[&outputs[0]], &x.dims)?;
    outputs[1..].iter().try_for_each(|id| expect(&tensors[id], &channels))
}

fn four(tensor: &Tensor) -> Result<[usize; 4]> {
    tensor.dims[..].try_into().map_err(|_| {
        error!(InvalidGraph, "{tensor} must have four dimensions, not {:?}", tensor.dims)
    })
}

fn scalar(tensor: &Tensor) -> Result<()> {
    ensure!(tensor.is_scalar(), InvalidGraph, "{tensor} must be a scalar passed by value");
    Ok(())
}

fn expect(tensor: &Tensor, dims: &[usize]) -> Result<()> {
    ensure!(
        tensor.dims == dims,
        InvalidGraph,
        "{tensor} has dimensions {:?}, where {dims:?} are needed",
        tensor.dims
    );
    Ok(())
}
