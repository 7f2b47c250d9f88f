//! What a graph should compute: each operation by its definition, in f64, on the host.
//!
//! It shares no code with any engine, and knows nothing of strides or fusion.

mod attention;
mod batchnorm;
mod convolution;
mod pointwise;

use std::collections::BTreeMap;

use crate::{Graph, Op, Result, Storage, Tensor, TensorId, ensure, error};

/// The elements of some tensors, each in logical row-major order.
pub type Values = BTreeMap<TensorId, Vec<f64>>;

/// Computes the outputs of `graph`. Inputs are first rounded to their tensors' types, as a device
/// would hold them; nothing is rounded after that.
pub fn evaluate(graph: &Graph, inputs: &Values) -> Result<Values> {
    let mut values = Values::new();
    for tensor in graph.inputs() {
        let given = values_for(tensor, inputs)?;
        values
            .insert(tensor.id, given.iter().map(|&value| tensor.data_type.round(value)).collect());
    }
    for tensor in graph.tensors() {
        if let Storage::Constant(value) = tensor.storage {
            values.insert(tensor.id, vec![tensor.data_type.round(value)]);
        }
    }
    for node in graph.nodes() {
        let results = match &node.op {
            Op::ConvFprop { .. } | Op::ConvDgrad { .. } | Op::ConvWgrad { .. } => {
                convolution::evaluate(graph, &node.op, &values)
            }
            Op::BatchnormInference(op) => batchnorm::inference(graph, op, &values),
            Op::BatchnormFromVariance(op) => batchnorm::from_variance(graph, op, &values),
            Op::BatchnormTraining(op) => batchnorm::training(graph, op, &values),
            Op::BatchnormBackward(op) => batchnorm::backward(graph, op, &values),
            Op::Pointwise(op) => pointwise::evaluate(graph, op, &values),
            Op::Attention(op) => attention::evaluate(graph, op, &values),
        };
        values.extend(results);
    }
    values.retain(|&id, _| graph.writes(id) && graph[id].storage == Storage::Device);
    Ok(values)
}

/// The elements of `tensor`, which must all be there.
pub fn values_for<'a>(tensor: &Tensor, values: &'a Values) -> Result<&'a [f64]> {
    let given = values
        .get(&tensor.id)
        .ok_or_else(|| error!(InvalidArgument, "no values are given for {tensor}"))?;
    ensure!(
        given.len() == tensor.elements(),
        InvalidArgument,
        "{tensor} has {} elements, but {} are given",
        tensor.elements(),
        given.len()
    );
    Ok(given)
}

/// The dimensions of a tensor that validation has found to have four.
fn dims(graph: &Graph, id: TensorId) -> [usize; 4] {
    std::array::from_fn(|axis| graph[id].dims[axis])
}
