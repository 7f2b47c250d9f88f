//! Turns a graph into a list of launches, and lays out the workspace.

use std::collections::BTreeMap;

use dnn_graph::{DataType, Graph, Layout, Op, Result, Storage, Tensor, TensorId};
use dnn_plugin_sdk::{Call, Plan};
use hip_runtime::{Properties, Stream};

use crate::fusion::Group;
use crate::tuning::Tuning;
use crate::{attention, batchnorm, convolution, pointwise};

const WORKSPACE_ALIGNMENT: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Strategy {
    Fused,
    Plain,
}

type Step = Box<dyn Fn(&Memory) -> Result<()> + Send + Sync>;

#[derive(Default)]
pub(crate) struct Steps {
    steps: Vec<Step>,
    /// Where each virtual or temporary tensor starts in the workspace.
    offsets: BTreeMap<TensorId, usize>,
    workspace_bytes: usize,
}

impl Plan for Steps {
    fn workspace_bytes(&self) -> usize {
        self.workspace_bytes
    }

    fn execute(&self, call: &Call) -> Result<()> {
        let memory = Memory { call, offsets: &self.offsets };
        self.steps.iter().try_for_each(|step| step(&memory))
    }
}

/// Finds a step's tensors during one call. Each address is good for its tensor's whole span.
pub(crate) struct Memory<'a> {
    pub(crate) call: &'a Call<'a>,
    offsets: &'a BTreeMap<TensorId, usize>,
}

impl Memory<'_> {
    pub(crate) fn address<T>(&self, id: TensorId) -> Result<*mut T> {
        match self.offsets.get(&id) {
            Some(&offset) => Ok(self.call.workspace().wrapping_byte_add(offset).cast()),
            None => self.call.address(id),
        }
    }

    /// Null for no tensor.
    pub(crate) fn optional<T>(&self, id: Option<TensorId>) -> Result<*mut T> {
        id.map_or(Ok(std::ptr::null_mut()), |id| self.address(id))
    }

    pub(crate) fn scalar_or(&self, id: Option<TensorId>, default: f32) -> Result<f32> {
        id.map_or(Ok(default), |id| Ok(self.call.scalar(id)? as f32))
    }
}

pub(crate) struct Planner<'a> {
    pub(crate) stream: &'a Stream,
    pub(crate) graph: &'a Graph,
    pub(crate) strategy: Strategy,
    pub(crate) tuning: Tuning,
    plan: Steps,
    /// Temporaries to copy to their true places once the current group has written them.
    write_backs: Vec<(Tensor, Tensor)>,
    next_id: i64,
}

impl<'a> Planner<'a> {
    pub(crate) fn plan(
        stream: &'a Stream,
        graph: &'a Graph,
        strategy: Strategy,
        tuning: Tuning,
    ) -> Result<Steps> {
        let mut planner = Self {
            stream,
            graph,
            strategy,
            tuning,
            plan: Steps::default(),
            write_backs: Vec::new(),
            next_id: 0,
        };
        let mut nodes = graph.nodes();
        while !nodes.is_empty() {
            let (group, taken) =
                Group::first(graph, if strategy == Strategy::Fused { nodes } else { &nodes[..1] });
            planner.add(group)?;
            nodes = &nodes[taken..];
        }
        Ok(planner.plan)
    }

    fn add(&mut self, group: Group) -> Result<()> {
        match group {
            Group::GatedBackward(op, gate) => batchnorm::backward(self, op, Some(gate)),
            Group::Single(op, epilogue) => match op {
                Op::ConvFprop { .. } | Op::ConvDgrad { .. } | Op::ConvWgrad { .. } => {
                    convolution::plan(self, op, epilogue)?
                }
                Op::BatchnormInference(op) => batchnorm::inference(self, op, epilogue),
                Op::BatchnormFromVariance(op) => batchnorm::from_variance(self, op, epilogue),
                Op::BatchnormTraining(op) => batchnorm::training(self, op, epilogue),
                Op::BatchnormBackward(op) => batchnorm::backward(self, op, None),
                Op::Pointwise(op) => pointwise::plan(self, op),
                Op::Attention(op) => attention::plan(self, op),
            },
        }
        for (temporary, tensor) in std::mem::take(&mut self.write_backs) {
            pointwise::copy(self, &temporary, &tensor);
        }
        Ok(())
    }

    pub(crate) fn push(&mut self, step: impl Fn(&Memory) -> Result<()> + Send + Sync + 'static) {
        self.plan.steps.push(Box::new(step));
    }

    /// The device's compute units.
    pub(crate) fn properties(&self) -> &Properties {
        self.stream.device().properties()
    }

    pub(crate) fn units(&self) -> usize {
        self.properties().multiprocessors as usize
    }

    /// A tensor of the graph as it is. Only a virtual one that is asked for takes up workspace.
    pub(crate) fn tensor(&mut self, id: TensorId) -> Tensor {
        let tensor = self.graph[id].clone();
        if tensor.storage == Storage::Virtual && !self.plan.offsets.contains_key(&id) {
            self.reserve(id, tensor.bytes());
        }
        tensor
    }

    /// A tensor to read, of `data_type`, and dense in `layout` if one is given.
    pub(crate) fn input(
        &mut self,
        id: TensorId,
        data_type: DataType,
        layout: Option<Layout>,
    ) -> Tensor {
        let tensor = self.tensor(id);
        let Some(temporary) = self.substitute(&tensor, data_type, layout) else { return tensor };
        pointwise::copy(self, &tensor, &temporary);
        temporary
    }

    /// A tensor to write, of `data_type`, and dense in `layout`.
    pub(crate) fn output(&mut self, id: TensorId, data_type: DataType, layout: Layout) -> TensorId {
        let tensor = self.tensor(id);
        let Some(temporary) = self.substitute(&tensor, data_type, Some(layout)) else { return id };
        let id = temporary.id;
        self.write_backs.push((temporary, tensor));
        id
    }

    /// Dense fp32 values to read, one for each channel.
    pub(crate) fn channel_input(&mut self, id: TensorId) -> TensorId {
        self.input(id, DataType::Float, Some(Layout::RowMajor)).id
    }

    /// Workspace that is no tensor of the graph.
    pub(crate) fn scratch(&mut self, bytes: usize) -> TensorId {
        loop {
            self.next_id -= 1;
            let id = TensorId(self.next_id);
            if self.graph.tensor(id).is_none() {
                self.reserve(id, bytes);
                return id;
            }
        }
    }

    /// A temporary in the wanted form, unless `tensor` has it already.
    fn substitute(
        &mut self,
        tensor: &Tensor,
        data_type: DataType,
        layout: Option<Layout>,
    ) -> Option<Tensor> {
        if !tensor.is_scalar()
            && tensor.data_type == data_type
            && layout.is_none_or(|layout| tensor.has_layout(layout))
        {
            return None;
        }
        let strides = layout.unwrap_or_else(|| nearest_layout(tensor)).strides(&tensor.dims);
        let id = self.scratch(tensor.elements() * data_type.size());
        Some(Tensor { id, data_type, strides, storage: Storage::Virtual, ..tensor.clone() })
    }

    fn reserve(&mut self, id: TensorId, bytes: usize) {
        self.plan.offsets.insert(id, self.plan.workspace_bytes);
        self.plan.workspace_bytes += bytes.next_multiple_of(WORKSPACE_ALIGNMENT);
    }
}

/// Of the two layouts that the kernels know, the one that needs no copy or the cheaper one.
pub(crate) fn nearest_layout(tensor: &Tensor) -> Layout {
    let channels_fastest =
        tensor.axis_order().into_iter().rfind(|&axis| tensor.dims[axis] > 1) == Some(1);
    if channels_fastest { Layout::ChannelsLast } else { Layout::RowMajor }
}
