//! Scaled dot-product attention, on tensors shaped batch × heads × sequence × depth.

use anyhow::{Result, ensure};
use dnn_frontend::{Graph, Mask};

use crate::context::{Context, Tolerance};
use crate::inputs::Inputs;

const TOLERANCE: Tolerance = Tolerance([2e-4, 5e-3, 1e-2]);

pub(super) fn forward(cx: &Context) -> Result<()> {
    let usual_scale = 128f64.sqrt().recip();
    let mut graph = Graph::builder("sdpa_fprop", cx.data_type);
    let operands = ["q", "k", "v"].map(|name| graph.input(name, &[2, 4, 128, 128], cx.layout));
    let scale = cx.scalar(&mut graph, "scale", usual_scale);
    let o = graph.attention(operands, scale, Mask::None)?;
    graph.output("o", o);
    let graph = graph.finish()?;

    let plan = cx.plan(&graph)?;
    let inputs = Inputs::signed(&graph).with_scalar(scale, usual_scale);
    cx.run_and_verify(&plan, &inputs, TOLERANCE)?;
    if cx.options.runtime_pass_by_value {
        // The same plan, with a much sharper softmax.
        cx.run_and_verify(&plan, &inputs.with_scalar(scale, 1.0), TOLERANCE)?;
    }
    Ok(())
}

/// Upstream builds this graph through C++ headers that imitate cuDNN's, and only validates it.
/// Rust has no use for those headers, so here the graph goes through both stored forms and runs.
pub(super) fn causal_round_trip(cx: &Context) -> Result<()> {
    let mut graph = Graph::builder("causal_sdpa", cx.data_type);
    let q = graph.input("q", &[2, 8, 16, 64], cx.layout);
    let [k, v] = ["k", "v"].map(|name| graph.input(name, &[2, 8, 32, 64], cx.layout));
    let scale = graph.constant("scale", 0.125);
    let o = graph.attention([q, k, v], scale, Mask::Causal)?;
    graph.output("o", o);
    let original = graph.finish()?;

    let restored = Graph::from_binary(&Graph::from_json(&original.to_json())?.to_binary())?;
    ensure!(restored == original, "the graph changed on its way through JSON and binary");
    cx.run_and_verify(&cx.plan(&restored)?, &Inputs::signed(&restored), TOLERANCE).map(drop)
}
