use std::collections::BTreeSet;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use crate::shape::{self, Tensors};
use crate::{
    DataType, EngineId, GraphBuilder, Op, Result, Storage, Tensor, TensorId, ensure, error,
};

const MAX_TENSORS: usize = 4096;

/// One operation of a graph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// For messages.
    #[serde(default)]
    pub name: String,
    /// The least precision that the arithmetic may have.
    pub compute_data_type: DataType,
    /// What it computes.
    #[serde(flatten)]
    pub op: Op,
}

impl Node {
    /// For an engine that computes in fp32: `Unsupported` if the node asks for more.
    pub fn allows_fp32(&self) -> Result<()> {
        ensure!(
            self.compute_data_type != DataType::Double,
            Unsupported,
            "node {:?} computes in fp64",
            self.name
        );
        Ok(())
    }
}

/// What a graph says about itself, apart from its tensors and nodes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Header {
    pub(crate) name: String,
    pub(crate) compute_data_type: Option<DataType>,
    pub(crate) intermediate_data_type: Option<DataType>,
    pub(crate) io_data_type: Option<DataType>,
    pub(crate) preferred_engine_id: Option<EngineId>,
}

/// A valid graph of operations. Index it with a [`TensorId`] for that tensor's description.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub(crate) header: Header,
    tensors: Tensors,
    nodes: Vec<Node>,
    results: BTreeSet<TensorId>,
}

impl Graph {
    /// Starts a graph whose inputs and outputs have `io_type`, and which computes in fp32.
    pub fn builder(name: &str, io_type: DataType) -> GraphBuilder {
        GraphBuilder::new(name, io_type)
    }

    /// Validates a graph given in full, and sorts its nodes so that each follows its inputs.
    pub fn new(name: &str, tensors: Vec<Tensor>, nodes: Vec<Node>) -> Result<Self> {
        Self::with_header(Header { name: name.to_owned(), ..Header::default() }, tensors, nodes)
    }

    pub(crate) fn with_header(header: Header, list: Vec<Tensor>, nodes: Vec<Node>) -> Result<Self> {
        ensure!(!nodes.is_empty(), InvalidGraph, "the graph has no nodes");
        ensure!(
            list.len() <= MAX_TENSORS,
            InvalidGraph,
            "the graph has {} tensors; the limit is {MAX_TENSORS}",
            list.len()
        );
        let mut tensors = Tensors::new();
        for tensor in list {
            if let Some(first) = tensors.get(&tensor.id) {
                return Err(error!(InvalidGraph, "duplicate ID: {first} and {tensor}"));
            }
            tensors.insert(tensor.id, tensor);
        }
        let mut results = BTreeSet::new();
        for node in &nodes {
            check_node(node, &tensors, &mut results)
                .map_err(|error| error.within(format_args!("node {:?}", node.name)))?;
        }
        let read: BTreeSet<_> = nodes.iter().flat_map(|node| node.op.inputs()).collect();
        for (id, tensor) in &tensors {
            ensure!(
                results.contains(id) || read.contains(id),
                InvalidGraph,
                "no node uses {tensor}"
            );
            ensure!(
                results.contains(id) || tensor.storage != Storage::Virtual,
                InvalidGraph,
                "{tensor} is virtual, but no node writes it"
            );
        }
        let graph = Self { header, nodes: sorted(nodes, &results)?, tensors, results };
        ensure!(
            graph.outputs().next().is_some(),
            InvalidGraph,
            "every result is virtual; mark one as an output"
        );
        Ok(graph)
    }

    /// The graph's name.
    pub fn name(&self) -> &str {
        &self.header.name
    }

    /// The nodes, each after those that it reads from.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Every tensor, by rising ID.
    pub fn tensors(&self) -> impl Iterator<Item = &Tensor> {
        self.tensors.values()
    }

    /// The tensor with this ID, if there is one.
    pub fn tensor(&self, id: TensorId) -> Option<&Tensor> {
        self.tensors.get(&id)
    }

    /// What the caller supplies: device tensors that no node writes, and host scalars.
    pub fn inputs(&self) -> impl Iterator<Item = &Tensor> {
        self.tensors().filter(|tensor| {
            matches!(tensor.storage, Storage::Device | Storage::Host) && !self.writes(tensor.id)
        })
    }

    /// What the caller gets back: device tensors that a node writes.
    pub fn outputs(&self) -> impl Iterator<Item = &Tensor> {
        self.tensors().filter(|tensor| tensor.storage == Storage::Device && self.writes(tensor.id))
    }

    /// Whether a node writes this tensor.
    pub fn writes(&self, id: TensorId) -> bool {
        self.results.contains(&id)
    }

    /// How many operands of all the nodes are this tensor.
    pub fn reads(&self, id: TensorId) -> usize {
        self.nodes.iter().flat_map(|node| node.op.inputs()).filter(|&input| input == id).count()
    }

    /// The engine to try before all others.
    pub fn preferred_engine(&self) -> Option<EngineId> {
        self.header.preferred_engine_id
    }

    /// The same graph with another preference, which is serialized with it.
    #[must_use]
    pub fn preferring(mut self, engine: Option<EngineId>) -> Self {
        self.header.preferred_engine_id = engine;
        self
    }
}

impl Index<TensorId> for Graph {
    type Output = Tensor;

    fn index(&self, id: TensorId) -> &Tensor {
        &self.tensors[&id]
    }
}

fn check_node(node: &Node, tensors: &Tensors, results: &mut BTreeSet<TensorId>) -> Result<()> {
    shape::check(&node.op, tensors)?;
    for id in node.op.outputs() {
        let tensor = &tensors[&id];
        ensure!(results.insert(id), InvalidGraph, "{tensor} is written twice");
        ensure!(
            !tensor.is_scalar(),
            InvalidGraph,
            "{tensor} is passed by value, so it cannot be written"
        );
        ensure!(
            tensor.is_disjoint(),
            InvalidGraph,
            "the elements of {tensor} overlap: dimensions {:?}, strides {:?}",
            tensor.dims,
            tensor.strides
        );
    }
    Ok(())
}

/// A topological order that keeps the given one where it can.
fn sorted(mut waiting: Vec<Node>, results: &BTreeSet<TensorId>) -> Result<Vec<Node>> {
    let mut pending = results.clone();
    let mut order = Vec::with_capacity(waiting.len());
    while let Some(first) = waiting.first() {
        let ready =
            waiting.iter().position(|node| node.op.inputs().iter().all(|id| !pending.contains(id)));
        let ready = ready.ok_or_else(|| {
            error!(InvalidGraph, "the graph has a cycle, which node {:?} waits for", first.name)
        })?;
        let node = waiting.remove(ready);
        for id in node.op.outputs() {
            pending.remove(&id);
        }
        order.push(node);
    }
    Ok(order)
}
