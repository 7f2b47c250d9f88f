//! Batch normalization. A result that is not named as an output stays virtual, so an engine may
//! fuse it away: each fused sample is a plain one with one more node.

use anyhow::Result;
use dnn_frontend::{Affine, Gradients, Graph, GraphBuilder, Relu, Statistics, TensorId};

use crate::context::{Context, Tolerance};
use crate::inputs::Inputs;

const DIMS: [usize; 4] = [16, 16, 16, 16];
const EPSILON: f64 = 1e-5;
const MOMENTUM: f64 = 0.1;

pub(super) const INFERENCE_TOLERANCE: Tolerance = Tolerance([2e-4, 5e-4, 8e-3]);

pub(super) fn inference(cx: &Context) -> Result<()> {
    infer(cx, None)
}

pub(super) fn inference_relu(cx: &Context) -> Result<()> {
    infer(cx, Some(Relu::default()))
}

fn infer(cx: &Context, relu: Option<Relu>) -> Result<()> {
    let (graph, inv_variance) = inference_graph(cx, relu)?;
    let plan = cx.plan(&graph)?;
    let inputs = Inputs::signed(&graph).within(inv_variance, 0.1..1.0);
    cx.run_and_verify(&plan, &inputs, INFERENCE_TOLERANCE).map(drop)
}

/// `y = scale · (x − mean) · inv_variance + bias`, and the ID of `inv_variance`.
pub(super) fn inference_graph(cx: &Context, relu: Option<Relu>) -> Result<(Graph, TensorId)> {
    let (mut graph, x) = cx.graph_with_image("bn_inference", DIMS);
    let saved = statistics(&mut graph, x, ["mean", "inv_variance"])?;
    let affine = affine(&mut graph, x)?;
    let y = graph.batchnorm_inference(x, saved, affine)?;
    Ok((finish(graph, y, relu)?, saved.spread))
}

pub(super) fn from_variance(cx: &Context) -> Result<()> {
    infer_from_variance(cx, None)
}

pub(super) fn from_variance_relu(cx: &Context) -> Result<()> {
    infer_from_variance(cx, Some(Relu::default()))
}

/// `y = scale · (x − mean) / √(variance + epsilon) + bias`
fn infer_from_variance(cx: &Context, relu: Option<Relu>) -> Result<()> {
    const TOLERANCE: Tolerance = Tolerance([2e-4, 8e-4, 7e-3]);
    let (mut graph, x) = cx.graph_with_image("bn_inference_with_variance", DIMS);
    let running = statistics(&mut graph, x, ["mean", "variance"])?;
    let affine = affine(&mut graph, x)?;
    let epsilon = cx.scalar(&mut graph, "epsilon", EPSILON);
    let y = graph.batchnorm_from_variance(x, running, affine, epsilon)?;
    let graph = finish(graph, y, relu)?;

    let plan = cx.plan(&graph)?;
    let inputs =
        Inputs::signed(&graph).within(running.spread, 0.1..1.0).with_scalar(epsilon, EPSILON);
    cx.run_and_verify(&plan, &inputs, TOLERANCE)?;
    if cx.options.runtime_pass_by_value {
        // A scalar that comes with the call can change without a new plan.
        cx.run_and_verify(&plan, &inputs.with_scalar(epsilon, 1.0), TOLERANCE)?;
    }
    Ok(())
}

pub(super) fn training(cx: &Context) -> Result<()> {
    train(cx, None)
}

pub(super) fn training_relu(cx: &Context) -> Result<()> {
    train(cx, Some(Relu::default()))
}

/// Normalizes by the batch's own statistics and saves them for the backward pass. With
/// `--full-training` it also moves the running statistics towards them.
fn train(cx: &Context, relu: Option<Relu>) -> Result<()> {
    let (mut graph, x) = cx.graph_with_image("bn_training", DIMS);
    let affine = affine(&mut graph, x)?;
    let epsilon = cx.scalar(&mut graph, "epsilon", EPSILON);
    let mut running = None;
    if cx.options.full_training {
        let previous = statistics(&mut graph, x, ["prev_running_mean", "prev_running_variance"])?;
        running = Some((previous, cx.scalar(&mut graph, "momentum", MOMENTUM)));
    }
    let (y, saved, next) = graph.batchnorm_training(x, affine, epsilon, running)?;
    graph.output("saved_mean", saved.mean);
    graph.output("saved_inv_variance", saved.spread);
    if let Some(next) = next {
        graph.output("next_running_mean", next.mean);
        graph.output("next_running_variance", next.spread);
    }
    let graph = finish(graph, y, relu)?;

    let plan = cx.plan(&graph)?;
    // Off centre, so that a mean of zero is wrong.
    let mut inputs = Inputs::signed(&graph).within(x, -1.0..2.0).with_scalar(epsilon, EPSILON);
    if let Some((previous, momentum)) = running {
        inputs = inputs.within(previous.spread, 0.1..1.0).with_scalar(momentum, MOMENTUM);
    }
    cx.run_and_verify(&plan, &inputs, Tolerance([4e-3, 4e-3, 8e-3])).map(drop)
}

/// The gradients of the input, the scale and the bias, from the statistics that training saved.
pub(super) fn backward(cx: &Context) -> Result<()> {
    let (mut graph, x) = cx.graph_with_image("bn_backward", DIMS);
    let dy = graph.input("dy", &cx.options.dims.unwrap_or(DIMS), cx.layout);
    let saved = statistics(&mut graph, x, ["saved_mean", "saved_inv_variance"])?;
    let scale = graph.channel_input("scale", x)?;
    let gradients = graph.batchnorm_backward(dy, x, saved, scale)?;
    let graph = finish_backward(graph, gradients)?;

    let plan = cx.plan(&graph)?;
    let inputs = Inputs::signed(&graph).within(saved.spread, 0.1..1.0);
    cx.run_and_verify(&plan, &inputs, Tolerance([2e-3, 4e-4, 3e-3])).map(drop)
}

/// Backward through a ReLU and the normalization before it. The ReLU's input was not kept, so the
/// graph computes it again; fused, it never touches memory.
pub(super) fn relu_backward(cx: &Context) -> Result<()> {
    const DIMS: [usize; 4] = [1, 3, 14, 14];
    let (mut graph, x) = cx.graph_with_image("bn_inference_drelu_bn_backward", DIMS);
    let dy = graph.input("dy", &cx.options.dims.unwrap_or(DIMS), cx.layout);
    let saved = statistics(&mut graph, x, ["saved_mean", "saved_inv_variance"])?;
    let affine = affine(&mut graph, x)?;
    let normalized = graph.batchnorm_inference(x, saved, affine)?;
    let passed = graph.relu_backward(dy, normalized, Relu::default())?;
    let gradients = graph.batchnorm_backward(passed, x, saved, affine.scale)?;
    let graph = finish_backward(graph, gradients)?;

    let plan = cx.plan(&graph)?;
    let inputs = Inputs::signed(&graph)
        .within(x, -1.8..1.8)
        .within(dy, -1.8..1.8)
        .within(affine.scale, 0.5..1.5)
        .within(affine.bias, -0.1..0.1)
        .within(saved.mean, -0.1..0.1)
        .within(saved.spread, 0.1..2.0);
    cx.run_and_verify(&plan, &inputs, Tolerance([2e-3, 4e-2, 4e-2])).map(drop)
}

pub(crate) fn affine(graph: &mut GraphBuilder, x: TensorId) -> Result<Affine> {
    Ok(Affine { scale: graph.channel_input("scale", x)?, bias: graph.channel_input("bias", x)? })
}

pub(crate) fn statistics(
    graph: &mut GraphBuilder,
    x: TensorId,
    [mean, spread]: [&str; 2],
) -> Result<Statistics> {
    Ok(Statistics { mean: graph.channel_input(mean, x)?, spread: graph.channel_input(spread, x)? })
}

/// Ends a graph in `y`, or in its ReLU.
pub(crate) fn finish(mut graph: GraphBuilder, y: TensorId, relu: Option<Relu>) -> Result<Graph> {
    let y = relu.map_or(Ok(y), |relu| graph.relu(y, relu))?;
    graph.output("y", y);
    Ok(graph.finish()?)
}

pub(crate) fn finish_backward(mut graph: GraphBuilder, gradients: Gradients) -> Result<Graph> {
    graph.output("dx", gradients.dx);
    graph.output("dscale", gradients.dscale);
    graph.output("dbias", gradients.dbias);
    Ok(graph.finish()?)
}
