//! Graphs. Their nodes run one after another, since each kernel uses all the cores anyway.

mod capture;
mod executable;

pub(super) use capture::{Capture, CapturePoint, refuse_during_capture};

use std::collections::{BTreeMap, BTreeSet};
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

static GRAPHS: Handles<Graph> = Handles::new();
/// A node's handle leads to the graph that holds it.
static OWNERS: Handles<Graph> = Handles::new();
static EXECUTABLES: Handles<Mutex<Executable>> = Handles::new();

/// The number of a node's handle. Later nodes have higher numbers.
type NodeId = usize;

#[derive(Default)]
struct Graph(Mutex<BTreeMap<NodeId, Vertex>>);

#[derive(Clone)]
struct Vertex {
    work: Work,
    after: Vec<NodeId>,
}

/// A graph in the order in which it runs.
struct Plan {
    nodes: Vec<NodeId>,
    steps: Arc<[Work]>,
    /// For each step, the earlier steps that it depends on.
    edges: Vec<BTreeSet<usize>>,
}

impl Graph {
    fn add(self: &Arc<Self>, after: Vec<NodeId>, work: Work) -> Result<NodeId> {
        let mut vertices = lock(&self.0);
        let distinct = after.iter().filter(|id| vertices.contains_key(id)).collect::<BTreeSet<_>>();
        if distinct.len() != after.len() {
            let detail = "a dependency is repeated, or is not in this graph";
            return Err(explain(hipErrorInvalidValue, detail));
        }
        let id = OWNERS.insert::<()>(self.clone()).addr();
        vertices.insert(id, Vertex { work, after });
        Ok(id)
    }

    /// Removes every node, and with them the references that keep the graph alive.
    fn clear(&self) {
        for id in mem::take(&mut *lock(&self.0)).into_keys() {
            let _ = OWNERS.remove::<()>(handle(id));
        }
    }

    /// The nodes on which none depends.
    fn leaves(&self) -> BTreeSet<NodeId> {
        let vertices = lock(&self.0);
        let inner: BTreeSet<_> = vertices.values().flat_map(|vertex| &vertex.after).collect();
        vertices.keys().filter(|id| !inner.contains(id)).copied().collect()
    }

    /// Of the nodes that could run next, the oldest does.
    fn plan(&self) -> Result<Plan> {
        let vertices = lock(&self.0);
        let mut dependents = BTreeMap::<NodeId, Vec<NodeId>>::new();
        for (&id, vertex) in vertices.iter() {
            vertex.after.iter().for_each(|&from| dependents.entry(from).or_default().push(id));
        }
        let mut unmet: BTreeMap<_, _> =
            vertices.iter().map(|(&id, it)| (id, it.after.len())).collect();
        let mut ready: BTreeSet<_> = unmet.iter().filter(|it| *it.1 == 0).map(|it| *it.0).collect();
        let mut nodes = Vec::with_capacity(vertices.len());
        while let Some(id) = ready.pop_first() {
            nodes.push(id);
            for dependent in dependents.remove(&id).unwrap_or_default() {
                if *unmet.entry(dependent).and_modify(|count| *count -= 1).or_default() == 0 {
                    ready.insert(dependent);
                }
            }
        }
        if nodes.len() < vertices.len() {
            return Err(explain(hipErrorInvalidValue, "the graph has a cycle"));
        }
        let step_of: BTreeMap<_, _> = nodes.iter().zip(0..).collect();
        let ordered = || nodes.iter().map(|id| &vertices[id]);
        let steps = ordered().map(|vertex| vertex.work.clone()).collect();
        let edges = ordered().map(|it| it.after.iter().map(|id| step_of[id]).collect()).collect();
        Ok(Plan { nodes, steps, edges })
    }
}

fn graph(graph: hipGraph_t) -> Result<Arc<Graph>> {
    GRAPHS.get(graph).or(Err(hipErrorInvalidValue))
}

fn executable(executable: hipGraphExec_t) -> Result<Arc<Mutex<Executable>>> {
    EXECUTABLES.get(executable).or(Err(hipErrorInvalidValue))
}

fn owner(node: hipGraphNode_t) -> Result<Arc<Graph>> {
    OWNERS.get(node).or(Err(hipErrorInvalidValue))
}

fn with_vertex<T>(node: hipGraphNode_t, act: impl FnOnce(&mut Vertex) -> Result<T>) -> Result<T> {
    act(lock(&owner(node)?.0).get_mut(&node.addr()).ok_or(hipErrorInvalidValue)?)
}

/// The dependencies of `to`, if both nodes are in `graph` and differ.
fn with_edges_to(
    graph_handle: hipGraph_t,
    [from, to]: [hipGraphNode_t; 2],
    act: impl FnOnce(&mut Vec<NodeId>) -> Option<()>,
) -> Result {
    let graph = graph(graph_handle)?;
    let mut vertices = lock(&graph.0);
    let is_valid = from != to && vertices.contains_key(&from.addr());
    let vertex = vertices.get_mut(&to.addr()).filter(|_| is_valid);
    vertex.and_then(|vertex| act(&mut vertex.after)).ok_or(hipErrorInvalidValue)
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
        let vertices = lock(&graph(original)?.0).clone();
        let copy = Arc::new(Graph::default());
        let new_id = |&old| (old, OWNERS.insert::<()>(copy.clone()).addr());
        let new_ids: BTreeMap<_, _> = vertices.keys().map(new_id).collect();
        lock(&copy.0).extend(vertices.into_iter().map(|(old, Vertex { work, after })| {
            (new_ids[&old], Vertex { work, after: after.iter().map(|id| new_ids[id]).collect() })
        }));
        Ok(GRAPHS.insert(copy))
    }

    fn destroy_graph(graph: hipGraph_t) -> Result {
        GRAPHS.remove(graph).or(Err(hipErrorInvalidValue))?.clear();
        Ok(())
    }

    fn add_node(to: hipGraph_t, after: &[hipGraphNode_t], work: &Node) -> Result<hipGraphNode_t> {
        graph(to)?.add(after.iter().map(|node| node.addr()).collect(), work_of(work)?).map(handle)
    }

    fn add_edge(graph: hipGraph_t, from: hipGraphNode_t, to: hipGraphNode_t) -> Result {
        with_edges_to(graph, [from, to], |after| {
            (!after.contains(&from.addr())).then(|| after.push(from.addr()))
        })
    }

    fn nodes(of: hipGraph_t) -> Result<Vec<hipGraphNode_t>> {
        Ok(lock(&graph(of)?.0).keys().copied().map(handle).collect())
    }

    fn node_type(node: hipGraphNode_t) -> Result<hipGraphNodeType> {
        with_vertex(node, |vertex| {
            Ok(match vertex.work {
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
        })
    }

    fn dependencies(node: hipGraphNode_t) -> Result<Vec<hipGraphNode_t>> {
        with_vertex(node, |vertex| Ok(vertex.after.iter().copied().map(handle).collect()))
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
        with_edges_to(graph, [from, to], |after| {
            after.extract_if(.., |id| *id == from.addr()).next().map(drop)
        })
    }

    fn destroy_node(node: hipGraphNode_t) -> Result {
        let graph = OWNERS.remove(node).or(Err(hipErrorInvalidValue))?;
        let mut vertices = lock(&graph.0);
        vertices.remove(&node.addr());
        vertices.values_mut().for_each(|vertex| vertex.after.retain(|&id| id != node.addr()));
        Ok(())
    }

    fn dependents(node: hipGraphNode_t) -> Result<Vec<hipGraphNode_t>> {
        let graph = owner(node)?;
        let vertices = lock(&graph.0);
        let dependents = vertices.iter().filter(|(_, vertex)| vertex.after.contains(&node.addr()));
        Ok(dependents.map(|(&id, _)| handle(id)).collect())
    }

    fn set_node(node: hipGraphNode_t, work: &Node) -> Result {
        let work = work_of(work)?;
        with_vertex(node, |vertex| replace_work(&mut vertex.work, work))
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
