//! A hipDNN engine plugin that runs every operation of `dnn-graph`, on every platform.
//!
//! Each kernel wants its operands in one form. The planner meets any other types and strides with
//! copies through the workspace, which keeps the number of kernels small.

mod attention;
mod batchnorm;
mod common;
mod convolution;
mod fusion;
mod planner;
mod pointwise;
mod tuning;

mod kernels {
    hip_runtime::include_kernels!("kernels");
}

use std::ffi::CStr;

use dnn_graph::{DataType, Graph, Knob, Op, Result, Settings, ensure};
use dnn_plugin_sdk::{Engine, Plan};
use hip_runtime::Stream;

use crate::planner::{Planner, Strategy};
use crate::tuning::Tuning;

dnn_plugin_sdk::export_plugin!(c"portable_engines", c"0.2.0", [Fused, Plain]);

/// Fuses what it can, tiles convolutions, and fits its launches to the device.
struct Fused;

impl Engine for Fused {
    fn name(&self) -> &'static CStr {
        c"PORTABLE_ENGINE"
    }

    fn knobs(&self, graph: &Graph) -> Result<Vec<Knob>> {
        check_support(graph)?;
        Ok(Tuning::knobs())
    }

    fn plan(&self, stream: &Stream, graph: &Graph, settings: &Settings) -> Result<Box<dyn Plan>> {
        let mut tuning = Tuning::from_settings(settings)?;
        if settings.int(Knob::BENCHMARKING)? == 1 {
            tuning = tuning.fastest(stream, graph)?;
        }
        Ok(Box::new(Planner::plan(stream, graph, Strategy::Fused, tuning)?))
    }
}

/// Runs one node at a time, and sums each result of a convolution in one fixed order.
struct Plain;

impl Engine for Plain {
    fn name(&self) -> &'static CStr {
        c"PORTABLE_ENGINE_DETERMINISTIC"
    }

    fn knobs(&self, graph: &Graph) -> Result<Vec<Knob>> {
        check_support(graph).map(|()| Vec::new())
    }

    fn plan(&self, stream: &Stream, graph: &Graph, _: &Settings) -> Result<Box<dyn Plan>> {
        Ok(Box::new(Planner::plan(stream, graph, Strategy::Plain, Tuning::default())?))
    }
}

fn check_support(graph: &Graph) -> Result<()> {
    for tensor in graph.tensors().filter(|tensor| !tensor.is_scalar()) {
        ensure!(tensor.data_type != DataType::Double, Unsupported, "{tensor} is fp64");
        ensure!(
            tensor.span().max(tensor.elements()) < 1 << 31,
            Unsupported,
            "{tensor} reaches past 2^31 elements"
        );
    }
    for node in graph.nodes() {
        node.allows_fp32()?;
        if let Some((operands, geometry)) = node.op.as_convolution() {
            convolution::check_support(operands.map(|id| &graph[id]), geometry)?;
        } else if let Op::Attention(op) = &node.op {
            attention::check_support(&graph[op.o])?;
        }
    }
    Ok(())
}
