use std::collections::BTreeSet;

use crate::graph::Header;
use crate::shape::{self, Tensors};
use crate::tensor::dense_strides;
use crate::*;

/// The learned per-channel parameters of a batch normalization.
#[derive(Clone, Copy, Debug)]
pub struct Affine {
    /// Multiplies the normalized value.
    pub scale: TensorId,
    /// Is added last.
    pub bias: TensorId,
}

/// Per-channel statistics.
#[derive(Clone, Copy, Debug)]
pub struct Statistics {
    /// The mean.
    pub mean: TensorId,
    /// The variance, or `1 / √(variance + epsilon)`, as each method says.
    pub spread: TensorId,
}

/// The results of [`GraphBuilder::batchnorm_backward`].
#[derive(Clone, Copy, Debug)]
pub struct Gradients {
    /// With respect to the input.
    pub dx: TensorId,
    /// With respect to the scale.
    pub dscale: TensorId,
    /// With respect to the bias.
    pub dbias: TensorId,
}

/// Builds a [`Graph`] one operation at a time.
///
/// Each operation checks its operands and infers its result, which takes the layout of the first
/// operand. A result is virtual and fp32 until it is named as an [`output`](Self::output).
#[derive(Clone, Debug)]
pub struct GraphBuilder {
    name: String,
    io_type: DataType,
    tensors: Tensors,
    nodes: Vec<Node>,
    /// Per-channel results, which stay fp32 as outputs.
    statistics: BTreeSet<TensorId>,
    /// IDs from another graph, reported by `finish`.
    strangers: Vec<TensorId>,
}

impl GraphBuilder {
    pub(crate) fn new(name: &str, io_type: DataType) -> Self {
        Self {
            name: name.to_owned(),
            io_type,
            tensors: Tensors::new(),
            nodes: Vec::new(),
            statistics: BTreeSet::new(),
            strangers: Vec::new(),
        }
    }

    /// A dense input of the graph's I/O type.
    pub fn input(&mut self, name: &str, dims: &[usize], layout: Layout) -> TensorId {
        self.strided_input(name, self.io_type, dims, &layout.strides(dims))
    }

    /// An input of any type and strides.
    pub fn strided_input(
        &mut self,
        name: &str,
        data_type: DataType,
        dims: &[usize],
        strides: &[usize],
    ) -> TensorId {
        self.add(name, data_type, dims.to_vec(), strides.to_vec(), Storage::Device)
    }

    /// An fp32 input with one value for each channel of `like`.
    pub fn channel_input(&mut self, name: &str, like: TensorId) -> Result<TensorId> {
        let id = self.result_like(like, shape::per_channel(self.get(like)?)?)?;
        self.edit(id, |tensor| (tensor.name, tensor.storage) = (name.to_owned(), Storage::Device));
        Ok(id)
    }

    /// An f64 scalar that is stored in the graph.
    pub fn constant(&mut self, name: &str, value: f64) -> TensorId {
        self.add(name, DataType::Double, vec![1], vec![1], Storage::Constant(value))
    }

    /// An f64 scalar that is supplied at each execution.
    pub fn scalar_input(&mut self, name: &str) -> TensorId {
        self.add(name, DataType::Double, vec![1], vec![1], Storage::Host)
    }

    /// Makes a result visible to the caller, in the graph's I/O type. Statistics stay fp32.
    pub fn output(&mut self, name: &str, id: TensorId) {
        let data_type = if self.statistics.contains(&id) { DataType::Float } else { self.io_type };
        self.edit(id, |tensor| {
            (tensor.name, tensor.data_type, tensor.storage) =
                (name.to_owned(), data_type, Storage::Device);
        });
    }

    /// Changes a tensor's inferred strides or type. [`finish`](Self::finish) checks the change.
    pub fn edit(&mut self, id: TensorId, change: impl FnOnce(&mut Tensor)) {
        match self.tensors.get_mut(&id) {
            Some(tensor) => change(tensor),
            None => self.strangers.push(id),
        }
    }

    /// Lets the operation added last compute in `data_type` rather than fp32.
    pub fn compute_last_in(&mut self, data_type: DataType) {
        if let Some(node) = self.nodes.last_mut() {
            node.compute_data_type = data_type;
        }
    }

    /// Convolves the image `x` with the filters `w`. Filters over fewer channels make it grouped.
    pub fn conv_fprop(
        &mut self,
        x: TensorId,
        w: TensorId,
        convolution: Convolution,
    ) -> Result<TensorId> {
        let y =
            self.result_like(x, shape::convolution(self.get(x)?, self.get(w)?, &convolution)?)?;
        self.push("conv_fprop", Op::ConvFprop { x, w, y, convolution })
    }

    /// The gradient of the image. A strided convolution fits several, so its dimensions are given.
    pub fn conv_dgrad(
        &mut self,
        dy: TensorId,
        w: TensorId,
        image: &[usize],
        convolution: Convolution,
    ) -> Result<TensorId> {
        let dx = self.result_like(dy, image.to_vec())?;
        self.push("conv_dgrad", Op::ConvDgrad { dy, w, dx, convolution })
    }

    /// The gradient of filters with the given dimensions.
    pub fn conv_wgrad(
        &mut self,
        dy: TensorId,
        x: TensorId,
        filters: &[usize],
        convolution: Convolution,
    ) -> Result<TensorId> {
        let dw = self.result_like(x, filters.to_vec())?;
        self.push("conv_wgrad", Op::ConvWgrad { x, dy, dw, convolution })
    }

    /// Normalizes `x` by a mean and an inverse standard deviation.
    pub fn batchnorm_inference(
        &mut self,
        x: TensorId,
        saved: Statistics,
        Affine { scale, bias }: Affine,
    ) -> Result<TensorId> {
        let y = self.result_as(x)?;
        let op =
            BatchnormInference { x, mean: saved.mean, inv_variance: saved.spread, scale, bias, y };
        self.push("batchnorm_inference", Op::BatchnormInference(op))
    }

    /// Normalizes `x` by a mean and a variance.
    pub fn batchnorm_from_variance(
        &mut self,
        x: TensorId,
        running: Statistics,
        Affine { scale, bias }: Affine,
        epsilon: TensorId,
    ) -> Result<TensorId> {
        let y = self.result_as(x)?;
        let op = BatchnormFromVariance {
            x,
            mean: running.mean,
            variance: running.spread,
            scale,
            bias,
            epsilon,
            y,
        };
        self.push("batchnorm_from_variance", Op::BatchnormFromVariance(op))
    }

    /// Normalizes `x` by its own statistics. Returns the result, the saved mean and inverse
    /// standard deviation, and, given the running mean and variance with a momentum, their
    /// next values.
    pub fn batchnorm_training(
        &mut self,
        x: TensorId,
        Affine { scale, bias }: Affine,
        epsilon: TensorId,
        running: Option<(Statistics, TensorId)>,
    ) -> Result<(TensorId, Statistics, Option<Statistics>)> {
        let (y, saved) = (self.result_as(x)?, self.statistics_of(x)?);
        let next = running.map(|_| self.statistics_of(x)).transpose()?;
        let op = BatchnormTraining {
            x,
            scale,
            bias,
            epsilon,
            prev_running_mean: running.map(|(previous, _)| previous.mean),
            prev_running_variance: running.map(|(previous, _)| previous.spread),
            momentum: running.map(|(_, momentum)| momentum),
            y,
            mean: Some(saved.mean),
            inv_variance: Some(saved.spread),
            next_running_mean: next.map(|next| next.mean),
            next_running_variance: next.map(|next| next.spread),
        };
        Ok((self.push("batchnorm_training", Op::BatchnormTraining(op))?, saved, next))
    }

    /// The gradients of a training normalization of `x`, from the statistics that it saved.
    pub fn batchnorm_backward(
        &mut self,
        dy: TensorId,
        x: TensorId,
        saved: Statistics,
        scale: TensorId,
    ) -> Result<Gradients> {
        let (dx, dscale, dbias) =
            (self.result_as(x)?, self.statistic_of(x)?, self.statistic_of(x)?);
        let op = BatchnormBackward {
            dy,
            x,
            mean: saved.mean,
            inv_variance: saved.spread,
            scale,
            dx,
            dscale,
            dbias,
        };
        self.push("batchnorm_backward", Op::BatchnormBackward(op))?;
        Ok(Gradients { dx, dscale, dbias })
    }

    /// A function of one tensor.
    pub fn unary(&mut self, mode: PointwiseMode, x: TensorId) -> Result<TensorId> {
        self.pointwise(mode, x, None, Relu::default())
    }

    /// A function of two tensors, which are broadcast.
    pub fn binary(&mut self, mode: PointwiseMode, a: TensorId, b: TensorId) -> Result<TensorId> {
        self.pointwise(mode, a, Some(b), Relu::default())
    }

    /// A ReLU of `x`.
    pub fn relu(&mut self, x: TensorId, relu: Relu) -> Result<TensorId> {
        self.pointwise(PointwiseMode::ReluFwd, x, None, relu)
    }

    /// The gradient of a ReLU whose input was `x`.
    pub fn relu_backward(&mut self, dy: TensorId, x: TensorId, relu: Relu) -> Result<TensorId> {
        self.pointwise(PointwiseMode::ReluBwd, dy, Some(x), relu)
    }

    /// Attention of the queries `q` over the keys `k` and values `v`, with a scalar `scale`.
    pub fn attention(
        &mut self,
        [q, k, v]: [TensorId; 3],
        scale: TensorId,
        mask: Mask,
    ) -> Result<TensorId> {
        let o = self.result_like(q, shape::attention(self.get(q)?, self.get(k)?, self.get(v)?)?)?;
        // Attention engines read their scale as fp32.
        self.edit(scale, |tensor| {
            tensor.data_type = DataType::Float;
            if let Storage::Constant(value) = &mut tensor.storage {
                *value = DataType::Float.round(*value);
            }
        });
        self.push(
            "attention",
            Op::Attention(Attention {
                q,
                k,
                v,
                o,
                scale: Some(scale),
                attn_scale_value: None,
                mask,
            }),
        )
    }

    /// Validates the whole graph.
    pub fn finish(self) -> Result<Graph> {
        if let Some(id) = self.strangers.first() {
            return Err(error!(InvalidGraph, "there is no tensor {}", id.0));
        }
        let header = Header {
            name: self.name,
            compute_data_type: Some(DataType::Float),
            intermediate_data_type: Some(DataType::Float),
            io_data_type: Some(self.io_type),
            preferred_engine_id: None,
        };
        Graph::with_header(header, self.tensors.into_values().collect(), self.nodes)
    }

    fn pointwise(
        &mut self,
        operation: PointwiseMode,
        in_0: TensorId,
        in_1: Option<TensorId>,
        relu: Relu,
    ) -> Result<TensorId> {
        let (a, b) = (self.get(in_0)?, in_1.map(|id| self.get(id)).transpose()?);
        let larger = b.filter(|b| b.elements() > a.elements()).unwrap_or(a);
        let out_0 = self.result_like(larger.id, shape::broadcast(a, b)?)?;
        self.push("pointwise", Op::Pointwise(Pointwise { operation, in_0, in_1, out_0, relu }))
    }

    /// The tensor, checked, so that inference can do arithmetic on its dimensions.
    fn get(&self, id: TensorId) -> Result<&Tensor> {
        let tensor = shape::find(&self.tensors, id)?;
        tensor.check()?;
        Ok(tensor)
    }

    fn add(
        &mut self,
        name: &str,
        data_type: DataType,
        dims: Vec<usize>,
        strides: Vec<usize>,
        storage: Storage,
    ) -> TensorId {
        let id = TensorId(self.tensors.len() as i64 + 1);
        self.tensors
            .insert(id, Tensor { id, name: name.to_owned(), data_type, dims, strides, storage });
        id
    }

    fn result_like(&mut self, like: TensorId, dims: Vec<usize>) -> Result<TensorId> {
        let order = self.get(like)?.axis_order();
        let strides = if order.len() == dims.len() {
            dense_strides(&dims, &order)
        } else {
            Layout::RowMajor.strides(&dims)
        };
        Ok(self.add("result", DataType::Float, dims, strides, Storage::Virtual))
    }

    fn result_as(&mut self, x: TensorId) -> Result<TensorId> {
        self.result_like(x, self.get(x)?.dims.clone())
    }

    fn statistic_of(&mut self, x: TensorId) -> Result<TensorId> {
        let id = self.result_like(x, shape::per_channel(self.get(x)?)?)?;
        self.statistics.insert(id);
        Ok(id)
    }

    fn statistics_of(&mut self, x: TensorId) -> Result<Statistics> {
        Ok(Statistics { mean: self.statistic_of(x)?, spread: self.statistic_of(x)? })
    }

    /// Adds a node and returns its principal result. A refused node leaves no results behind.
    fn push(&mut self, kind: &str, op: Op) -> Result<TensorId> {
        let outputs = op.outputs();
        if let Err(error) = shape::check(&op, &self.tensors) {
            self.tensors.retain(|id, _| !outputs.contains(id));
            self.statistics.retain(|id| !outputs.contains(id));
            return Err(error.within(kind));
        }
        let name = format!("{kind}_{}", self.nodes.len());
        self.nodes.push(Node { name, compute_data_type: DataType::Float, op });
        Ok(outputs[0])
    }
}
