//! An example hipDNN engine plugin, with two engines for single-node fp32 graphs.
//!
//! Kernels are embedded as text and compiled when a plan is built, so building the plugin needs no
//! GPU compiler.

mod convolution;
mod relu;

use std::ffi::c_void;

use dnn_plugin_sdk::graph::{DataType, Graph, Layout, Op, Result, ensure, error};
use hip_runtime::{Device, Function, Program};

dnn_plugin_sdk::export_plugin!(
    c"example_provider_plugin",
    c"0.2.0",
    [relu::ReluEngine, convolution::ConvEngine]
);

/// The one operation of `graph`, if all its tensors are what the kernels assume.
fn only_operation(graph: &Graph) -> Result<&Op> {
    for tensor in graph.tensors() {
        let dense = tensor.has_layout(Layout::RowMajor) && !tensor.is_scalar();
        ensure!(
            tensor.data_type == DataType::Float && dense,
            Unsupported,
            "{tensor} is not dense row-major fp32"
        );
        ensure!(tensor.elements() <= 1 << 30, Unsupported, "{tensor} has over 2^30 elements");
    }
    match graph.nodes() {
        [node] if node.compute_data_type == DataType::Float => Ok(&node.op),
        _ => Err(error!(Unsupported, "the graph is not one node that computes in fp32")),
    }
}

fn compile(device: &Device, kernel: &str, source: &str) -> Result<Function> {
    let compiled = Program::new(format!("{kernel}.hip"), source).compile(device)?;
    // SAFETY: the code comes from our own source.
    Ok(unsafe { compiled.load(device) }?.function(kernel)?)
}

/// A kernel's argument, as a launch takes it.
fn argument<T>(value: &T) -> *mut c_void {
    std::ptr::from_ref(value).cast_mut().cast()
}
