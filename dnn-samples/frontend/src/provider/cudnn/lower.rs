//! A graph as cuDNN's operation descriptors. The numbers are those of `cudnn_graph.h`.

use std::collections::BTreeMap;
use std::rc::Rc;

use dnn_graph::abi::BUFFER_ALIGNMENT;
use dnn_graph::{
    Convolution, ConvolutionMode, DataType, Graph, Mask, Op, Pointwise, PointwiseMode, Result,
    Storage, Tensor, TensorId, ensure, error,
};

use super::causal::Causal;
use super::expand::unused_ids;
use crate::provider::backend::{BOOLEAN, Backend, Descriptor, FLOAT};

pub(super) mod kind {
    pub(crate) const POINTWISE: i32 = 0;
    pub(crate) const CONVOLUTION: i32 = 1;
    pub(crate) const FPROP: i32 = 10;
    pub(crate) const WGRAD: i32 = 11;
    pub(crate) const DGRAD: i32 = 12;
    pub(crate) const POINTWISE_OPERATION: i32 = 13;
    pub(crate) const GRAPH: i32 = 15;
    pub(crate) const TENSOR: i32 = 17;
    pub(crate) const MATMUL: i32 = 18;
    pub(crate) const MATMUL_OPERATION: i32 = 19;
    pub(crate) const REDUCTION: i32 = 21;
    pub(crate) const REDUCTION_OPERATION: i32 = 22;
    pub(crate) const NORM_FORWARD: i32 = 29;
    pub(crate) const NORM_BACKWARD: i32 = 30;
    pub(crate) const ATTENTION: i32 = 41;
}

pub(super) mod types {
    pub(crate) const DATA_TYPE: i32 = 1;
    pub(crate) const CONVOLUTION_MODE: i32 = 7;
    pub(crate) const NAN_PROPAGATION: i32 = 10;
    pub(crate) const POINTWISE_MODE: i32 = 14;
    pub(crate) const REDUCTION_OPERATOR: i32 = 18;
    pub(crate) const NORM_MODE: i32 = 27;
    pub(crate) const NORM_PHASE: i32 = 28;
}

const BATCH_NORM: i32 = 2;

pub(super) fn data_type(data_type: DataType) -> i32 {
    match data_type {
        DataType::Float => 0,
        DataType::Double => 1,
        DataType::Half => 2,
        DataType::BFloat16 => 9,
    }
}

/// The constants that attentions need beyond the graph's own, in the order of the nodes: a scale
/// where no tensor gives it, then the score of a hidden key.
pub(super) fn implied_scalars(graph: &Graph) -> Vec<Tensor> {
    let values = graph.nodes().iter().flat_map(|node| match &node.op {
        Op::Attention(op) => [
            op.scale.is_none().then(|| op.fixed_scale(graph[op.q].dims[3])),
            (op.mask != Mask::None).then_some(f32::MIN.into()),
        ],
        _ => [None; 2],
    });
    let tensor = |(value, id)| Tensor {
        id,
        name: "implied".to_owned(),
        data_type: DataType::Float,
        dims: vec![1],
        strides: vec![1],
        storage: Storage::Constant(value),
    };
    values.flatten().zip(unused_ids(graph)).map(tensor).collect()
}

pub(super) fn graph(backend: &Rc<Backend>, graph: &Graph) -> Result<Rc<Descriptor>> {
    const HANDLE: i32 = 800;
    const OPERATIONS: i32 = 801;
    let implied = implied_scalars(graph);
    let rank = graph.tensors().map(|tensor| tensor.dims.len()).max().unwrap_or(1);
    let tensors = graph
        .tensors()
        .chain(&implied)
        .map(|tensor| Ok((tensor.id, Form::of(tensor, rank).describe(backend)?)))
        .collect::<Result<_>>()?;
    let mut lowering = Lowering { backend, tensors, implied: implied.iter() };
    let (mut ids, mut operations) = (unused_ids(graph).skip(implied.len()), Vec::new());
    for node in graph.nodes() {
        node.allows_fp32()?;
        match &node.op {
            Op::Attention(op) if op.mask == Mask::Causal => {
                let operands =
                    [op.q, op.v, op.o, lowering.or_implied(op.scale), lowering.or_implied(None)];
                let mut causal = Causal { backend, ids: &mut ids, operations: &mut operations };
                causal.lower(
                    [&graph[op.q], &graph[op.k]],
                    operands.map(|id| &lowering.tensors[&id]),
                )?;
            }
            op => operations.push(lowering.operation(op)?.finalize()?),
        }
    }
    backend.descriptor(kind::GRAPH)?.parts(OPERATIONS, &operations)?.handle(HANDLE)?.finalize()
}

fn signed(sizes: &[usize]) -> Vec<i64> {
    sizes.iter().map(|&size| size as i64).collect()
}

/// A tensor in cuDNN's terms.
pub(super) struct Form {
    pub(super) id: TensorId,
    pub(super) element: i32,
    pub(super) dims: Vec<usize>,
    pub(super) strides: Vec<usize>,
    pub(super) is_virtual: bool,
    pub(super) is_by_value: bool,
}

impl Form {
    /// A scalar takes the `rank` of the tensors beside it.
    pub(super) fn of(tensor: &Tensor, rank: usize) -> Self {
        let (element, dims, strides) = match tensor.is_scalar() {
            true => (DataType::Float, vec![1; rank], vec![1; rank]),
            false => (tensor.data_type, tensor.dims.clone(), tensor.strides.clone()),
        };
        Self {
            id: tensor.id,
            element: data_type(element),
            dims,
            strides,
            is_virtual: tensor.storage == Storage::Virtual,
            is_by_value: tensor.is_scalar(),
        }
    }

    pub(super) fn describe(&self, backend: &Rc<Backend>) -> Result<Rc<Descriptor>> {
        const ALIGNMENT: i32 = 900;
        const DATA_TYPE: i32 = 901;
        const DIMS: i32 = 902;
        const STRIDES: i32 = 903;
        const ID: i32 = 906;
        const IS_VIRTUAL: i32 = 907;
        const IS_BY_VALUE: i32 = 908;
        let descriptor = backend
            .descriptor(kind::TENSOR)?
            .integers(ALIGNMENT, &[BUFFER_ALIGNMENT as i64])?
            .code(DATA_TYPE, types::DATA_TYPE, self.element)?
            .integers(DIMS, &signed(&self.dims))?
            .integers(STRIDES, &signed(&self.strides))?
            .integers(ID, &[self.id.0])?;
        // SAFETY: the types match.
        unsafe {
            descriptor.set(IS_VIRTUAL, BOOLEAN, &[self.is_virtual])?.set(
                IS_BY_VALUE,
                BOOLEAN,
                &[self.is_by_value],
            )
        }?
        .finalize()
    }
}

pub(super) fn pointwise_function(
    backend: &Rc<Backend>,
    mode: i32,
    precision: i32,
) -> Result<Descriptor> {
    const MODE: i32 = 0;
    const PRECISION: i32 = 1;
    backend.descriptor(kind::POINTWISE)?.code(MODE, types::POINTWISE_MODE, mode)?.code(
        PRECISION,
        types::DATA_TYPE,
        precision,
    )
}

struct Lowering<'a> {
    backend: &'a Rc<Backend>,
    tensors: BTreeMap<TensorId, Rc<Descriptor>>,
    implied: std::slice::Iter<'a, Tensor>,
}

impl Lowering<'_> {
    fn operation(&mut self, op: &Op) -> Result<Descriptor> {
        match op {
            Op::ConvFprop { x, w, y, convolution } => {
                self.convolution(kind::FPROP, 700, [*w, *x, *y], convolution)
            }
            Op::ConvDgrad { dy, w, dx, convolution } => {
                self.convolution(kind::DGRAD, 706, [*w, *dx, *dy], convolution)
            }
            Op::ConvWgrad { x, dy, dw, convolution } => {
                self.convolution(kind::WGRAD, 712, [*dw, *x, *dy], convolution)
            }
            Op::BatchnormInference(op) => self.normalization(
                false,
                op.y,
                &[op.x, op.mean, op.inv_variance, op.scale, op.bias].map(Some),
            ),
            Op::BatchnormFromVariance(_) => {
                Err(error!(Unsupported, "the graph API normalizes only by an inverse variance"))
            }
            Op::BatchnormTraining(op) => {
                let batch = [
                    Some(op.x),
                    op.mean,
                    op.inv_variance,
                    Some(op.scale),
                    Some(op.bias),
                    Some(op.epsilon),
                ];
                let running = [
                    op.momentum,
                    op.prev_running_mean,
                    op.prev_running_variance,
                    op.next_running_mean,
                    op.next_running_variance,
                ];
                self.normalization(true, op.y, &[batch.as_slice(), &running].concat())
            }
            Op::BatchnormBackward(op) => {
                const MODE: i32 = 2100;
                const DSCALE: i32 = 2107;
                let operation = self.backend.descriptor(kind::NORM_BACKWARD)?.code(
                    MODE,
                    types::NORM_MODE,
                    BATCH_NORM,
                )?;
                let operation = self.attach(
                    operation,
                    MODE + 1,
                    &[op.x, op.mean, op.inv_variance, op.dy, op.scale].map(Some),
                )?;
                self.attach(operation, DSCALE, &[op.dscale, op.dbias, op.dx].map(Some))
            }
            Op::Pointwise(op) => self.pointwise(op),
            Op::Attention(op) => {
                const QUERIES: i32 = 2800;
                ensure!(
                    op.mask == Mask::None,
                    Unsupported,
                    "a bottom-right mask is not lowered to cuDNN"
                );
                let scale = Some(self.or_implied(op.scale));
                let statistics = None;
                let operands = [Some(op.q), Some(op.k), Some(op.v), Some(op.o), statistics, scale];
                self.attach(self.backend.descriptor(kind::ATTENTION)?, QUERIES, &operands)
            }
        }
    }

    /// `given`, or else the next of the implied scalars.
    fn or_implied(&mut self, given: Option<TensorId>) -> TensorId {
        given.unwrap_or_else(|| self.implied.next().expect("`implied_scalars` lists it").id)
    }

    /// Sets the attributes from `first` on to `tensors`, skipping those that are absent.
    fn attach(
        &self,
        operation: Descriptor,
        first: i32,
        tensors: &[Option<TensorId>],
    ) -> Result<Descriptor> {
        let mut present = (first..)
            .zip(tensors)
            .filter_map(|(attribute, id)| Some((attribute, &self.tensors[id.as_ref()?])));
        present
            .try_fold(operation, |operation, (attribute, tensor)| operation.part(attribute, tensor))
    }

    /// Each direction's attributes run alpha, beta, geometry, filters, image, response.
    fn convolution(
        &self,
        direction: i32,
        alpha: i32,
        tensors: [TensorId; 3],
        convolution: &Convolution,
    ) -> Result<Descriptor> {
        const COMPUTE_TYPE: i32 = 100;
        const MODE: i32 = 101;
        const DILATIONS: i32 = 102;
        const STRIDES: i32 = 103;
        const POST_PADDING: i32 = 104;
        const PRE_PADDING: i32 = 105;
        const SPATIAL_DIMS: i32 = 106;
        let geometry = (self.backend.descriptor(kind::CONVOLUTION)?)
            .code(COMPUTE_TYPE, types::DATA_TYPE, data_type(DataType::Float))?
            .code(
                MODE,
                types::CONVOLUTION_MODE,
                (convolution.mode == ConvolutionMode::CrossCorrelation).into(),
            )?
            .integers(SPATIAL_DIMS, &[2])?
            .integers(PRE_PADDING, &signed(&convolution.pre_padding))?
            .integers(POST_PADDING, &signed(&convolution.post_padding))?
            .integers(DILATIONS, &signed(&convolution.dilation))?
            .integers(STRIDES, &signed(&convolution.stride))?
            .finalize()?;
        let operation = self
            .attach(self.backend.descriptor(direction)?, alpha + 3, &tensors.map(Some))?
            .part(alpha + 2, &geometry)?;
        // SAFETY: the types match.
        unsafe { operation.set(alpha, FLOAT, &[1f32])?.set(alpha + 1, FLOAT, &[0f32]) }
    }

    fn normalization(
        &self,
        training: bool,
        y: TensorId,
        operands: &[Option<TensorId>],
    ) -> Result<Descriptor> {
        const MODE: i32 = 2000;
        const PHASE: i32 = 2001;
        const X: i32 = 2002;
        const Y: i32 = 2013;
        let operation = self.backend.descriptor(kind::NORM_FORWARD)?.code(
            MODE,
            types::NORM_MODE,
            BATCH_NORM,
        )?;
        self.attach(operation.code(PHASE, types::NORM_PHASE, training.into())?, X, operands)?
            .part(Y, &self.tensors[&y])
    }

    fn pointwise(&self, op: &Pointwise) -> Result<Descriptor> {
        const NAN_PROPAGATION: i32 = 2;
        const LOWER_CLIP: i32 = 3;
        const UPPER_CLIP: i32 = 4;
        const SLOPE: i32 = 5;
        const FUNCTION: i32 = 750;
        const X: i32 = 751;
        const DX: i32 = 756;
        let mut function = pointwise_function(
            self.backend,
            pointwise_mode(op.operation),
            data_type(DataType::Float),
        )?;
        if matches!(op.operation, PointwiseMode::ReluFwd | PointwiseMode::ReluBwd) {
            let [lower, upper, slope] =
                op.relu.resolved().map(|value| f64::from(value.min(f32::MAX)));
            function = function
                .code(NAN_PROPAGATION, types::NAN_PROPAGATION, 1)?
                .real(LOWER_CLIP, lower)?
                .real(UPPER_CLIP, upper)?
                .real(SLOPE, slope)?;
        }
        let operation = self
            .backend
            .descriptor(kind::POINTWISE_OPERATION)?
            .part(FUNCTION, &function.finalize()?)?;
        if op.operation.is_backward() {
            return self.attach(
                self.attach(operation, X, &[op.in_1])?,
                DX,
                &[op.out_0, op.in_0].map(Some),
            );
        }
        self.attach(operation, X, &[Some(op.in_0), op.in_1, Some(op.out_0)])
    }
}

fn pointwise_mode(mode: PointwiseMode) -> i32 {
    match mode {
        PointwiseMode::Add => 0,
        PointwiseMode::Mul => 1,
        PointwiseMode::Min => 2,
        PointwiseMode::Max => 3,
        PointwiseMode::Sqrt => 4,
        PointwiseMode::Div => 6,
        PointwiseMode::Sub => 9,
        PointwiseMode::Abs => 10,
        PointwiseMode::Exp => 13,
        PointwiseMode::Log => 15,
        PointwiseMode::Neg => 16,
        PointwiseMode::Rsqrt => 17,
        PointwiseMode::Identity => 21,
        PointwiseMode::ReluFwd => 100,
        PointwiseMode::TanhFwd => 101,
        PointwiseMode::SigmoidFwd => 102,
        PointwiseMode::ReluBwd => 200,
        PointwiseMode::TanhBwd => 201,
        PointwiseMode::SigmoidBwd => 202,
    }
}
