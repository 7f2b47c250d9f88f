//! Runs a stored graph on random inputs.

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::Parser;
use dnn_frontend::{Graph, Layout, MAX_SERIALIZED_BYTES, Op};

use crate::context::{Context, Tolerance};
use crate::inputs::Inputs;
use crate::options::{self, Options};

/// The graph's author knows its conditioning and we do not, so this is loose.
const TOLERANCE: Tolerance = Tolerance([1e-3, 1e-2, 5e-2]);

/// Runs a graph in hipDNN's JSON (`.json`) or binary form on random inputs.
#[derive(Parser)]
#[command(name = "graph", about = "Runs a stored graph on random inputs", long_about = None)]
pub(crate) struct Arguments {
    /// hipDNN's JSON form if it ends in .json, else its binary form
    file: PathBuf,
    #[command(flatten)]
    options: Options,
}

pub(crate) fn run(Arguments { file, options }: Arguments) -> Result<()> {
    let read = || -> Result<_> {
        let mut bytes = Vec::new();
        std::fs::File::open(&file)?
            .take(MAX_SERIALIZED_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        Ok(match file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            true => Graph::from_json(&String::from_utf8(bytes)?)?,
            false => Graph::from_binary(&bytes)?,
        })
    };
    let graph = read().with_context(|| file.display().to_string())?;
    let handle = options::start(options.provider)?;
    let narrowest =
        graph.outputs().map(|tensor| tensor.data_type).min_by_key(|data_type| data_type.size());
    check(
        &Context::new(
            &handle,
            &options,
            narrowest.context("the graph has no output")?,
            Layout::RowMajor,
        ),
        &graph,
    )
}

pub(crate) fn check(cx: &Context, graph: &Graph) -> Result<()> {
    let plan = cx.plan(graph)?;
    // These go under a square root.
    let positive = graph.nodes().iter().flat_map(|node| match &node.op {
        Op::BatchnormFromVariance(op) => vec![op.variance, op.epsilon],
        Op::BatchnormTraining(op) => vec![op.epsilon],
        _ => Vec::new(),
    });
    let inputs = positive.fold(Inputs::signed(graph), |inputs, id| inputs.within(id, 0.1..1.0));
    cx.run_and_verify(&plan, &inputs, TOLERANCE).map(drop)
}
