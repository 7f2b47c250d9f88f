//! A graph is plain data: store it as JSON or as a FlatBuffer, and plan it again later.

use anyhow::Result;
use dnn_frontend::Graph;

use super::convolution::Layer;
use crate::context::{Context, Tolerance};
use crate::inputs::Inputs;

/// One unit in the last place, for engines that do not sum in a fixed order.
const ROUNDING: Tolerance = Tolerance([f32::EPSILON as f64, 1.0 / 1024.0, 1.0 / 128.0]);

pub(super) fn round_trip(cx: &Context) -> Result<()> {
    let layer = Layer::new(cx, [4, 8, 8, 8], 8);
    let graph = layer.graph(cx)?;
    let plan = cx.plan(&graph)?;
    let inputs = Inputs::signed(&graph);
    let original = cx.run_and_verify(&plan, &inputs, layer.tolerance())?;

    let (json, binary) = (graph.to_json(), graph.to_binary());
    println!("  {} bytes as JSON, {} as binary", json.len(), binary.len());
    // Tensor IDs are kept, so the same inputs fit each copy.
    for copy in [Graph::from_json(&json)?, Graph::from_binary(&binary)?] {
        cx.compare_all(&copy, &cx.execute(&cx.plan(&copy)?, &inputs)?, &original, ROUNDING)?;
    }
    Ok(())
}
