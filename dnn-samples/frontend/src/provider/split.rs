//! Runs a graph that no single engine takes as several pieces, joined through the workspace.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::c_void;
use std::ops::Range;

use dnn_graph::abi::DeviceBuffer;
use dnn_graph::{Graph, Result, Settings, Storage, Tensor, TensorId, error};

use crate::engine::{Executable, Prepared};
use crate::handle::unless_unsupported;
use crate::{Engine, Plan};

const ALIGNMENT: usize = 256;

pub(super) struct Split {
    pieces: Vec<Plan>,
    /// Where each tensor that passes between pieces starts; the pieces' own workspace follows them.
    offsets: BTreeMap<TensorId, usize>,
    joint_bytes: usize,
}

impl Split {
    /// Takes the longest run of nodes that has an engine, again and again. For each it uses the
    /// plan of that `rank`, or the last if there are fewer.
    pub(super) fn plan(
        graph: &Graph,
        rank: usize,
        engines: impl Fn(&Graph) -> Result<Vec<Engine>>,
    ) -> Result<Self> {
        let total = graph.nodes().len();
        let mut split = Self { pieces: Vec::new(), offsets: BTreeMap::new(), joint_bytes: 0 };
        let (mut start, mut end, mut refusals) = (0, total - 1, Vec::new());
        while start < total {
            if end == start {
                let reason = refusals.pop().unwrap_or_else(|| "no engine is proposed".to_owned());
                return Err(error!(Unsupported, "node {:?}: {reason}", graph.nodes()[start].name));
            }
            let piece = piece(graph, start..end)?;
            let plans = engines(&piece)?.into_iter().filter_map(|engine| {
                unless_unsupported(engine.plan(&Settings::new()), &mut refusals).transpose()
            });
            match plans.take(rank + 1).collect::<Result<Vec<_>>>()?.pop() {
                Some(plan) => {
                    split.push(graph, plan);
                    (start, end) = (end, total);
                }
                None => end -= 1,
            }
        }
        Ok(split)
    }

    fn push(&mut self, graph: &Graph, plan: Plan) {
        for joint in
            plan.graph().outputs().filter(|tensor| graph[tensor.id].storage == Storage::Virtual)
        {
            self.offsets.insert(joint.id, self.joint_bytes);
            self.joint_bytes += joint.bytes().next_multiple_of(ALIGNMENT);
        }
        self.pieces.push(plan);
    }
}

/// Some nodes as a graph of their own, in which virtual tensors that others use are real.
fn piece(graph: &Graph, range: Range<usize>) -> Result<Graph> {
    let used = |inside: bool| -> BTreeSet<_> {
        let nodes =
            graph.nodes().iter().enumerate().filter(|(index, _)| range.contains(index) == inside);
        nodes.flat_map(|(_, node)| [node.op.inputs(), node.op.outputs()].concat()).collect()
    };
    let elsewhere = used(false);
    // Vendors' kernels want their large tensors all of one type.
    let principal = &graph[graph.nodes()[0].op.inputs()[0]];
    let tensor = |id| {
        let tensor = graph[id].clone();
        if tensor.storage != Storage::Virtual || !elsewhere.contains(&id) {
            return tensor;
        }
        let is_statistic = graph.nodes().iter().any(|node| node.op.outputs()[1..].contains(&id));
        let data_type = if is_statistic { tensor.data_type } else { principal.data_type };
        Tensor { storage: Storage::Device, data_type, ..tensor }
    };
    Graph::new(
        graph.name(),
        used(true).into_iter().map(tensor).collect(),
        graph.nodes()[range].to_vec(),
    )
}

impl Executable for Split {
    fn workspace_bytes(&self) -> usize {
        self.joint_bytes + self.pieces.iter().map(Plan::workspace_bytes).max().unwrap_or(0)
    }

    unsafe fn prepare(
        &self,
        mut buffers: Vec<DeviceBuffer>,
        workspace: *mut c_void,
    ) -> Result<Box<dyn Prepared + '_>> {
        buffers.extend(
            self.offsets.iter().map(|(&id, &offset)| DeviceBuffer {
                id,
                ptr: workspace.wrapping_byte_add(offset),
            }),
        );
        let mut pieces = Vec::new();
        for plan in &self.pieces {
            let own = buffers
                .iter()
                .copied()
                .filter(|buffer| plan.graph().tensor(buffer.id).is_some())
                .collect();
            // SAFETY: the caller vouches for the graph's buffers, and for a workspace that holds the
            // joints and then any one piece's scratch memory.
            pieces.push(unsafe {
                plan.executable.prepare(own, workspace.wrapping_byte_add(self.joint_bytes))
            }?);
        }
        Ok(Box::new(move || pieces.iter().try_for_each(|piece| piece.execute())))
    }
}
