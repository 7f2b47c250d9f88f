//! Graphs. Their nodes run one after another, since each kernel uses all the cores anyway.

mod capture;
mod executable;
mod topology;

pub(super) use capture::{Capture, CapturePoint, refuse_during_capture};

use std::collections::BTreeSet;
use std::mem;
use std::sync::{Arc, Mutex};

use super::Cpu;
use super::error::explain;
use super::event::EVENTS;
use super::handles::{Handles, handle};
use super::memory::{Fill, Transfer};
use super::module::KernelLaunch;
use super::stream::{self, Work};
use super::sync::lock;
use crate::backend::{GraphEditing, Graphs, Node, Result};
use crate::*;
use executable::Executable;
use topology::{Graph, NodeId, Vertex, set_of};

static GRAPHS: Handles<Graph> = Handles::new();
static EXECUTABLES: Handles<Mutex<Executable>> = Handles::new();

fn graph(graph: hipGraph_t) -> Result<Arc<Graph>> {
    GRAPHS.get(graph).or(Err(hipErrorInvalidValue))
}

fn executable(executable: hipGraphExec_t) -> Result<Arc<Mutex<Executable>>> {
    EXECUTABLES.get(executable).or(Err(hipErrorInvalidValue))
}

fn with_vertex<T>(node: hipGraphNode_t, act: impl FnOnce(&mut Vertex) -> T) -> Result<T> {
    Graph::holding(node.addr())?.with_vertex(node.addr(), act)
}

/// `change` inserts `from` into the dependencies of `to`, or removes it, and says whether it did.
fn change_edge(
    within: hipGraph_t,
    [from, to]: [hipGraphNode_t; 2],
    change: fn(&mut BTreeSet<NodeId>, NodeId) -> bool,
) -> Result {
    let graph = graph(within)?;
    graph.with_vertex(from.addr(), |_| ())?;
    let changed = graph.with_vertex(to.addr(), |vertex| change(&mut vertex.after, from.addr()))?;
    changed.then_some(()).ok_or(hipErrorInvalidValue)
}

fn work_of(node: &Node) -> Result<Work> {
    Ok(match node {
        Node::Empty => Work::Empty,
        Node::Kernel(launch) => Work::Kernel(KernelLaunch::new(launch)?),
        Node::Copy(copy) => Work::Copy(Transfer::of_box(copy)?),
        Node::Fill(fill) => Work::Fill(Fill::new(fill)?),
        Node::Host(call) => Work::Host((*call).into()),
        Node::Child(child) => Work::Sequence(graph(*child)?.plan()?.steps),
        Node::RecordEvent(event) => Work::RecordEvent(EVENTS.get(*event)?),
        Node::WaitEvent(event) => Work::WaitEvent(EVENTS.get(*event)?),
    })
}

fn replace_work(old: &mut Work, new: Work) -> Result {
    if mem::discriminant(old) != mem::discriminant(&new) {
        return Err(explain(hipErrorInvalidValue, "the node is of another type"));
    }
    *old = new;
    Ok(())
}

impl Graphs for Cpu {
    fn begin_capture(stream: hipStream_t, mode: hipStreamCaptureMode) -> Result {
        Capture::begin(stream::resolve(stream)?, mode)
    }

    fn end_capture(stream: hipStream_t) -> Result<hipGraph_t> {
        let stream = stream::resolve(stream)?;
        Ok(GRAPHS.insert(stream.capture().ok_or(hipErrorIllegalState)?.end(&stream)?))
    }

    fn exchange_capture_mode(mode: hipStreamCaptureMode) -> Result<hipStreamCaptureMode> {
        Ok(capture::exchange_thread_mode(mode))
    }

    fn create_graph() -> Result<hipGraph_t> {
        Ok(GRAPHS.insert(Graph::default()))
    }

    fn clone_graph(original: hipGraph_t) -> Result<hipGraph_t> {
        Ok(GRAPHS.insert(graph(original)?.duplicate()))
    }

    fn destroy_graph(graph: hipGraph_t) -> Result {
        GRAPHS.remove(graph).or(Err(hipErrorInvalidValue))?.clear();
        Ok(())
    }

    fn add_node(to: hipGraph_t, after: &[hipGraphNode_t], work: &Node) -> Result<hipGraphNode_t> {
        let distinct = set_of(after.iter().map(|node| node.addr()));
        if distinct.len() < after.len() {
            return Err(explain(hipErrorInvalidValue, "a dependency is repeated"));
        }
        graph(to)?.add(distinct, work_of(work)?).map(handle)
    }

    fn add_edge(graph: hipGraph_t, from: hipGraphNode_t, to: hipGraphNode_t) -> Result {
        change_edge(graph, [from, to], BTreeSet::insert)
    }

    fn nodes(of: hipGraph_t) -> Result<Vec<hipGraphNode_t>> {
        Ok(graph(of)?.nodes_where(|_| true))
    }

    fn node_type(node: hipGraphNode_t) -> Result<hipGraphNodeType> {
        with_vertex(node, |vertex| match vertex.work {
            Work::Empty => hipGraphNodeTypeEmpty,
            Work::Kernel(_) => hipGraphNodeTypeKernel,
            Work::Copy(_) => hipGraphNodeTypeMemcpy,
            Work::Fill(_) => hipGraphNodeTypeMemset,
            Work::Host(_) => hipGraphNodeTypeHost,
            Work::WaitValue(_) | Work::WriteValue(_) => hipGraphNodeTypeBatchMemOp,
            Work::Sequence(_) => hipGraphNodeTypeGraph,
            Work::RecordEvent(_) => hipGraphNodeTypeEventRecord,
            Work::WaitEvent(_) => hipGraphNodeTypeWaitEvent,
            Work::Allocate(_) => hipGraphNodeTypeMemAlloc,
            Work::Free(_) => hipGraphNodeTypeMemFree,
        })
    }

    fn dependencies(node: hipGraphNode_t) -> Result<Vec<hipGraphNode_t>> {
        with_vertex(node, |vertex| vertex.after.iter().copied().map(handle).collect())
    }

    /// No flag matters here: a graph's allocations keep their memory from one launch to the next.
    fn instantiate(of: hipGraph_t, _flags: u64) -> Result<hipGraphExec_t> {
        Ok(EXECUTABLES.insert(Mutex::new(Executable::new(&*graph(of)?)?)))
    }

    fn launch_graph(handle: hipGraphExec_t, stream: hipStream_t) -> Result {
        lock(&*executable(handle)?).launch(&stream::resolve(stream)?)
    }

    fn destroy_executable(executable: hipGraphExec_t) -> Result {
        EXECUTABLES.remove(executable).map(drop).or(Err(hipErrorInvalidValue))
    }
}

impl GraphEditing for Cpu {
    fn remove_edge(graph: hipGraph_t, from: hipGraphNode_t, to: hipGraphNode_t) -> Result {
        change_edge(graph, [from, to], |after, from| after.remove(&from))
    }

    fn destroy_node(node: hipGraphNode_t) -> Result {
        Graph::holding(node.addr()).map(|graph| graph.remove(node.addr()))
    }

    fn dependents(node: hipGraphNode_t) -> Result<Vec<hipGraphNode_t>> {
        Ok(Graph::holding(node.addr())?.nodes_where(|vertex| vertex.after.contains(&node.addr())))
    }

    fn set_node(node: hipGraphNode_t, work: &Node) -> Result {
        let work = work_of(work)?;
        with_vertex(node, |vertex| replace_work(&mut vertex.work, work))?
    }

    fn set_executable_node(handle: hipGraphExec_t, node: hipGraphNode_t, work: &Node) -> Result {
        lock(&*executable(handle)?).set(node.addr(), work_of(work)?)
    }

    fn update_executable(
        handle: hipGraphExec_t,
        from: hipGraph_t,
    ) -> Result<hipGraphExecUpdateResult> {
        lock(&*executable(handle)?).update(&*graph(from)?)
    }
}
