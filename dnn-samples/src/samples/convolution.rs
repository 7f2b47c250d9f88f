//! Convolution, its two gradients, and its fusions.

use anyhow::Result;
use dnn_frontend::{Convolution, Graph, GraphBuilder, Plan, PointwiseMode, Relu, TensorId};

use crate::context::{Context, Tolerance};
use crate::inputs::Inputs;

/// The shapes of a convolution, as the options have them.
pub(super) struct Layer {
    image: [usize; 4],
    filters: [usize; 4],
    geometry: Convolution,
}

impl Layer {
    pub(super) fn new(cx: &Context, image: [usize; 4], filter_count: usize) -> Self {
        let options = cx.options;
        let (image, [k, r, s]) =
            (options.dims.unwrap_or(image), options.filters.unwrap_or([filter_count, 3, 3]));
        let geometry = Convolution {
            stride: options.stride,
            dilation: options.dilation,
            ..Convolution::padded(options.padding)
        };
        Self { image, filters: [k, image[1], r, s], geometry }
    }

    fn usual(cx: &Context) -> Self {
        Self::new(cx, [16, 16, 16, 16], 16)
    }

    /// Starts a graph with the convolution, and returns its result.
    fn start(&self, cx: &Context, name: &str) -> Result<(GraphBuilder, TensorId)> {
        let (mut graph, x) = cx.graph_with_image(name, self.image);
        let w = graph.input("w", &self.filters, cx.layout);
        let y = graph.conv_fprop(x, w, self.geometry)?;
        Ok((graph, y))
    }

    /// The convolution alone.
    pub(super) fn graph(&self, cx: &Context) -> Result<Graph> {
        let (mut graph, y) = self.start(cx, "conv_fprop")?;
        graph.output("y", y);
        Ok(graph.finish()?)
    }

    /// The dimensions of its result, by the graph's own inference.
    fn response(&self, cx: &Context) -> Result<Vec<usize>> {
        Ok(self.graph(cx)?.outputs().flat_map(|y| y.dims.clone()).collect())
    }

    pub(super) fn tolerance(&self) -> Tolerance {
        tolerance(self.filters[1..].iter().product())
    }
}

/// For sums of `terms` products: fp32's rounding error grows with their number.
fn tolerance(terms: usize) -> Tolerance {
    let summing = 1e-5 * (terms as f64 / 144.0).max(1.0);
    Tolerance([summing, summing + 5e-3, summing + 4e-2])
}

fn run(cx: &Context, graph: &Graph, tolerance: Tolerance) -> Result<()> {
    let plan = cx.plan(graph)?;
    cx.run_and_verify(&plan, &Inputs::signed(graph), tolerance).map(drop)
}

pub(super) fn forward(cx: &Context) -> Result<()> {
    let layer = Layer::usual(cx);
    run(cx, &layer.graph(cx)?, layer.tolerance())
}

/// The gradient of the image, from that of the result.
pub(super) fn data_gradient(cx: &Context) -> Result<()> {
    let layer = Layer::usual(cx);
    let mut graph = Graph::builder("conv_dgrad", cx.data_type);
    let dy = graph.input("dy", &layer.response(cx)?, cx.layout);
    let w = graph.input("w", &layer.filters, cx.layout);
    let dx = graph.conv_dgrad(dy, w, &layer.image, layer.geometry)?;
    graph.output("dx", dx);
    let [k, _, r, s] = layer.filters;
    run(cx, &graph.finish()?, tolerance(k * r * s))
}

/// The gradient of the filters, from that of the result.
pub(super) fn weight_gradient(cx: &Context) -> Result<()> {
    let layer = Layer::usual(cx);
    let (mut graph, x) = cx.graph_with_image("conv_wgrad", layer.image);
    let response = layer.response(cx)?;
    let dy = graph.input("dy", &response, cx.layout);
    let dw = graph.conv_wgrad(dy, x, &layer.filters, layer.geometry)?;
    graph.output("dw", dw);
    run(cx, &graph.finish()?, tolerance(response[0] * response[2] * response[3]))
}

/// A convolution whose result is clamped to 0.2 to 0.7 before it is stored.
pub(super) fn clamped(cx: &Context) -> Result<()> {
    let layer = Layer::usual(cx);
    let (mut graph, sum) = layer.start(cx, "conv_fprop_activ")?;
    let y = graph.relu(sum, Relu::clamp(0.2, 0.7))?;
    graph.output("y", y);
    run(cx, &graph.finish()?, layer.tolerance())
}

/// A whole layer: convolution, a bias for each filter, and ReLU.
pub(super) fn bias_relu(cx: &Context) -> Result<()> {
    let layer = Layer::usual(cx);
    let (mut graph, sum) = layer.start(cx, "conv_fprop_bias_activ")?;
    let bias = graph.input("bias", &[1, layer.filters[0], 1, 1], cx.layout);
    let biased = graph.binary(PointwiseMode::Add, sum, bias)?;
    // MIOpen fuses the addition only if it may be done in the I/O type.
    graph.compute_last_in(cx.data_type);
    let y = graph.relu(biased, Relu::default())?;
    graph.output("y", y);
    run(cx, &graph.finish()?, layer.tolerance())
}

/// Asks for an engine that promises the same bits every time, and holds it to that.
pub(super) fn deterministic(cx: &Context) -> Result<()> {
    let layer = Layer::usual(cx);
    let graph = layer.graph(cx)?;
    let plan = Plan::first(
        &graph,
        cx.engines(&graph)?.into_iter().filter(|engine| engine.is_deterministic()),
    )?;
    println!("  {:?}", plan.engine());

    let inputs = Inputs::signed(&graph);
    let first = cx.run_and_verify(&plan, &inputs, layer.tolerance())?;
    cx.compare_all(&graph, &cx.execute(&plan, &inputs)?, &first, Tolerance::EXACT)
}
