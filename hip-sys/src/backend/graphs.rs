//! Graphs and stream capture.

use super::{BoxCopy, HostCall, Launch, Result};
use crate::*;

/// The work of one node. A linear copy is a box of one row.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Node {
    Empty,
    Kernel(Launch),
    Copy(BoxCopy),
    Fill(hipMemsetParams),
    Host(HostCall),
    /// The graph is cloned into the node.
    Child(hipGraph_t),
    RecordEvent(hipEvent_t),
    WaitEvent(hipEvent_t),
}

/// Capturing streams, building graphs and running them. Handles other than streams are never null.
pub(crate) trait Graphs {
    /// `stream` is neither null nor `hipStreamLegacy`.
    fn begin_capture(stream: hipStream_t, mode: hipStreamCaptureMode) -> Result;
    fn end_capture(stream: hipStream_t) -> Result<hipGraph_t>;
    /// Sets the calling thread's mode, and returns the one before.
    fn exchange_capture_mode(mode: hipStreamCaptureMode) -> Result<hipStreamCaptureMode>;

    fn create_graph() -> Result<hipGraph_t>;
    fn clone_graph(graph: hipGraph_t) -> Result<hipGraph_t>;
    fn destroy_graph(graph: hipGraph_t) -> Result;
    fn add_node(graph: hipGraph_t, after: &[hipGraphNode_t], work: &Node)
    -> Result<hipGraphNode_t>;
    fn add_edge(graph: hipGraph_t, from: hipGraphNode_t, to: hipGraphNode_t) -> Result;
    fn nodes(graph: hipGraph_t) -> Result<Vec<hipGraphNode_t>>;
    fn node_type(node: hipGraphNode_t) -> Result<hipGraphNodeType>;
    fn dependencies(node: hipGraphNode_t) -> Result<Vec<hipGraphNode_t>>;

    /// `flags` are `hipGraphInstantiateFlags`.
    fn instantiate(graph: hipGraph_t, flags: u64) -> Result<hipGraphExec_t>;
    fn launch_graph(executable: hipGraphExec_t, stream: hipStream_t) -> Result;
    fn destroy_executable(executable: hipGraphExec_t) -> Result;
}

/// Changing graphs after they are built. A node never changes its type.
pub(crate) trait GraphEditing {
    fn remove_edge(graph: hipGraph_t, from: hipGraphNode_t, to: hipGraphNode_t) -> Result;
    fn destroy_node(node: hipGraphNode_t) -> Result;
    fn dependents(node: hipGraphNode_t) -> Result<Vec<hipGraphNode_t>>;
    fn set_node(node: hipGraphNode_t, work: &Node) -> Result;
    /// `node` belongs to the graph that was instantiated.
    fn set_executable_node(executable: hipGraphExec_t, node: hipGraphNode_t, work: &Node)
    -> Result;
    /// Takes the work of a graph of the same shape. A refusal is a verdict, not an `Err`.
    fn update_executable(
        executable: hipGraphExec_t,
        graph: hipGraph_t,
    ) -> Result<hipGraphExecUpdateResult>;
}
