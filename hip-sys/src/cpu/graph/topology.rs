//! A graph's nodes and edges, and the order in which they run.

use std::collections::BTreeSet;
use std::mem;
use std::sync::{Arc, Mutex};

use crate::backend::Result;
use crate::cpu::error::explain;
use crate::cpu::handles::{Handles, handle};
use crate::cpu::stream::Work;
use crate::cpu::sync::lock;
use crate::*;

/// A node's handle leads to the graph that holds it.
static OWNERS: Handles<Graph> = Handles::new();

/// The number of a node's handle. Later nodes have higher numbers.
pub(super) type NodeId = usize;

/// Its vertices, oldest first.
#[derive(Default)]
pub(super) struct Graph(Mutex<Vec<Vertex>>);

pub(super) struct Vertex {
    id: NodeId,
    pub(super) work: Work,
    pub(super) after: BTreeSet<NodeId>,
}

/// A graph in the order in which it runs.
pub(super) struct Plan {
    pub(super) nodes: Vec<NodeId>,
    pub(super) steps: Arc<[Work]>,
    /// For each step, the later steps that depend on it.
    pub(super) edges: Vec<BTreeSet<usize>>,
}

/// `collect` would bring in a sort for each kind of iterator, which is slow to compile.
pub(super) fn set_of(numbers: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
    let mut set = BTreeSet::new();
    set.extend(numbers);
    set
}

fn position(vertices: &[Vertex], id: NodeId) -> Result<usize> {
    vertices.binary_search_by_key(&id, |vertex| vertex.id).or(Err(hipErrorInvalidValue))
}

impl Graph {
    pub(super) fn holding(node: NodeId) -> Result<Arc<Self>> {
        OWNERS.get::<()>(handle(node)).or(Err(hipErrorInvalidValue))
    }

    fn new_id(self: &Arc<Self>) -> NodeId {
        OWNERS.insert::<()>(self.clone()).addr()
    }

    pub(super) fn add(self: &Arc<Self>, after: BTreeSet<NodeId>, work: Work) -> Result<NodeId> {
        let mut vertices = lock(&self.0);
        if after.iter().any(|&id| position(&vertices, id).is_err()) {
            return Err(explain(hipErrorInvalidValue, "a dependency is not in this graph"));
        }
        let id = self.new_id();
        vertices.push(Vertex { id, work, after });
        Ok(id)
    }

    pub(super) fn with_vertex<T>(
        &self,
        id: NodeId,
        act: impl FnOnce(&mut Vertex) -> T,
    ) -> Result<T> {
        let mut vertices = lock(&self.0);
        position(&vertices, id).map(|at| act(&mut vertices[at]))
    }

    pub(super) fn nodes_where(&self, wanted: impl Fn(&Vertex) -> bool) -> Vec<hipGraphNode_t> {
        lock(&self.0).iter().filter(|vertex| wanted(vertex)).map(|it| handle(it.id)).collect()
    }

    pub(super) fn remove(&self, id: NodeId) {
        let _ = OWNERS.remove::<()>(handle(id));
        lock(&self.0).retain_mut(|vertex| {
            vertex.after.remove(&id);
            vertex.id != id
        });
    }

    /// Removes every node, and with them the references that keep the graph alive.
    pub(super) fn clear(&self) {
        for vertex in mem::take(&mut *lock(&self.0)) {
            let _ = OWNERS.remove::<()>(handle(vertex.id));
        }
    }

    pub(super) fn duplicate(&self) -> Arc<Self> {
        let (vertices, copy) = (lock(&self.0), Arc::new(Self::default()));
        let new_ids: Vec<_> = vertices.iter().map(|_| copy.new_id()).collect();
        lock(&copy.0).extend(vertices.iter().zip(&new_ids).map(|(old, &id)| {
            let after = old.after.iter().flat_map(|&id| position(&vertices, id));
            Vertex { id, work: old.work.clone(), after: set_of(after.map(|at| new_ids[at])) }
        }));
        copy
    }

    /// The nodes on which none depends.
    pub(super) fn leaves(&self) -> BTreeSet<NodeId> {
        let vertices = lock(&self.0);
        let inner = set_of(vertices.iter().flat_map(|vertex| &vertex.after).copied());
        set_of(vertices.iter().map(|vertex| vertex.id).filter(|id| !inner.contains(id)))
    }

    /// Of the nodes that could run next, the oldest does.
    pub(super) fn plan(&self) -> Result<Plan> {
        let vertices = lock(&self.0);
        let mut dependents = vec![Vec::new(); vertices.len()];
        for (at, vertex) in vertices.iter().enumerate() {
            for &from in &vertex.after {
                dependents[position(&vertices, from)?].push(at);
            }
        }
        let mut unmet: Vec<_> = vertices.iter().map(|vertex| vertex.after.len()).collect();
        let mut ready = set_of((0..unmet.len()).filter(|&at| unmet[at] == 0));
        let (mut order, mut step_of) = (Vec::new(), vec![0; vertices.len()]);
        while let Some(at) = ready.pop_first() {
            step_of[at] = order.len();
            order.push(at);
            for &dependent in &dependents[at] {
                unmet[dependent] -= 1;
                ready.extend((unmet[dependent] == 0).then_some(dependent));
            }
        }
        if order.len() < vertices.len() {
            return Err(explain(hipErrorInvalidValue, "the graph has a cycle"));
        }
        let later_steps = |&at: &usize| set_of(dependents[at].iter().map(|&it| step_of[it]));
        Ok(Plan {
            nodes: order.iter().map(|&at| vertices[at].id).collect(),
            steps: order.iter().map(|&at| vertices[at].work.clone()).collect(),
            edges: order.iter().map(later_steps).collect(),
        })
    }
}
