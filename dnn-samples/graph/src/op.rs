//! The operations. Field names are those of hipDNN's schema, less the `_tensor_uid` suffix.

use serde::{Deserialize, Serialize};

use crate::TensorId;

/// What a node computes, and on which tensors.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum Op {
    /// A two-dimensional convolution.
    #[serde(rename = "ConvolutionFwdAttributes")]
    ConvFprop {
        /// The image, N×C×H×W.
        x: TensorId,
        /// The filters, K×(C/groups)×R×S.
        w: TensorId,
        /// The result, N×K×P×Q.
        y: TensorId,
        /// Padding, stride and dilation.
        #[serde(flatten)]
        convolution: Convolution,
    },
    /// The gradient of a convolution with respect to its image.
    #[serde(rename = "ConvolutionBwdAttributes")]
    ConvDgrad {
        /// The gradient of the forward result.
        dy: TensorId,
        /// The filters.
        w: TensorId,
        /// The result, shaped like the image.
        dx: TensorId,
        /// The forward convolution.
        #[serde(flatten)]
        convolution: Convolution,
    },
    /// The gradient of a convolution with respect to its filters.
    #[serde(rename = "ConvolutionWrwAttributes")]
    ConvWgrad {
        /// The image.
        x: TensorId,
        /// The gradient of the forward result.
        dy: TensorId,
        /// The result, shaped like the filters.
        dw: TensorId,
        /// The forward convolution.
        #[serde(flatten)]
        convolution: Convolution,
    },
    /// Batch normalization with a given mean and inverse standard deviation.
    #[serde(rename = "BatchnormInferenceAttributes")]
    BatchnormInference(BatchnormInference),
    /// Batch normalization with a given mean and variance.
    #[serde(rename = "BatchnormInferenceAttributesVarianceExt")]
    BatchnormFromVariance(BatchnormFromVariance),
    /// Batch normalization with the batch's own statistics.
    #[serde(rename = "BatchnormAttributes")]
    BatchnormTraining(BatchnormTraining),
    /// The gradients of training batch normalization.
    #[serde(rename = "BatchnormBackwardAttributes")]
    BatchnormBackward(BatchnormBackward),
    /// An element-by-element function.
    #[serde(rename = "PointwiseAttributes")]
    Pointwise(Pointwise),
    /// Scaled dot-product attention.
    #[serde(rename = "SdpaAttributes")]
    Attention(Attention),
}

/// The geometry of a convolution; each pair is height, then width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Convolution {
    /// Zeros before the image.
    pub pre_padding: [usize; 2],
    /// Zeros after the image.
    pub post_padding: [usize; 2],
    /// The step between outputs.
    pub stride: [usize; 2],
    /// The step between filter taps.
    pub dilation: [usize; 2],
    /// Whether the filter is flipped.
    #[serde(rename = "conv_mode")]
    pub mode: ConvolutionMode,
}

impl Convolution {
    /// A unit-stride cross-correlation with `padding` on both sides.
    pub fn padded(padding: [usize; 2]) -> Self {
        let mode = ConvolutionMode::CrossCorrelation;
        Self { pre_padding: padding, post_padding: padding, stride: [1; 2], dilation: [1; 2], mode }
    }
}

impl Default for Convolution {
    fn default() -> Self {
        Self::padded([0; 2])
    }
}

/// The orientation of a convolution's filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ConvolutionMode {
    /// As stored, which is what neural networks use.
    CrossCorrelation,
    /// Flipped in both directions.
    Convolution,
}

/// `y = scale · (x − mean) · inv_variance + bias`, with the four parameters per channel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the formula names each field")]
pub struct BatchnormInference {
    pub x: TensorId,
    pub mean: TensorId,
    pub inv_variance: TensorId,
    pub scale: TensorId,
    pub bias: TensorId,
    pub y: TensorId,
}

/// `y = scale · (x − mean) / √(variance + epsilon) + bias`, where `epsilon` is a scalar.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the formula names each field")]
pub struct BatchnormFromVariance {
    pub x: TensorId,
    pub mean: TensorId,
    pub variance: TensorId,
    pub scale: TensorId,
    pub bias: TensorId,
    pub epsilon: TensorId,
    pub y: TensorId,
}

/// `y = scale · (x − mean) · inv_variance + bias`, where `mean` and
/// `inv_variance = 1 / √(variance + epsilon)` are those of `x`, and may be saved.
///
/// With `momentum`, `next_running_… = (1 − momentum) · prev_running_… + momentum · batch`, taking
/// the unbiased variance of the batch. Those five tensors come together or not at all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the formulas name each field")]
pub struct BatchnormTraining {
    pub x: TensorId,
    pub scale: TensorId,
    pub bias: TensorId,
    pub epsilon: TensorId,
    pub prev_running_mean: Option<TensorId>,
    pub prev_running_variance: Option<TensorId>,
    pub momentum: Option<TensorId>,
    pub y: TensorId,
    pub mean: Option<TensorId>,
    pub inv_variance: Option<TensorId>,
    pub next_running_mean: Option<TensorId>,
    pub next_running_variance: Option<TensorId>,
}

/// With `x̂ = (x − mean) · inv_variance` and sums over the `n` elements of a channel:
/// `dbias = Σ dy`, `dscale = Σ dy · x̂`,
/// `dx = scale · inv_variance · (dy − dbias / n − x̂ · dscale / n)`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the formulas name each field")]
pub struct BatchnormBackward {
    pub dy: TensorId,
    pub x: TensorId,
    pub mean: TensorId,
    pub inv_variance: TensorId,
    pub scale: TensorId,
    pub dx: TensorId,
    pub dscale: TensorId,
    pub dbias: TensorId,
}

/// A function of one or two tensors. Dimensions of size one, and scalars, are broadcast.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pointwise {
    /// The function.
    pub operation: PointwiseMode,
    /// The first operand; `dy` for a backward function.
    pub in_0: TensorId,
    /// The second operand; the forward input for a backward function.
    pub in_1: Option<TensorId>,
    /// The result.
    pub out_0: TensorId,
    /// The shape of the two ReLU functions.
    #[serde(flatten)]
    pub relu: Relu,
}

/// The pointwise functions. The discriminants are hipDNN's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the usual mathematical names")]
pub enum PointwiseMode {
    Abs = 1,
    Add = 2,
    Div = 12,
    Exp = 16,
    Identity = 23,
    Log = 24,
    #[serde(rename = "max_op")]
    Max = 28,
    #[serde(rename = "min_op")]
    Min = 29,
    Mul = 30,
    Neg = 31,
    ReluBwd = 33,
    ReluFwd = 34,
    Rsqrt = 35,
    SigmoidBwd = 36,
    SigmoidFwd = 37,
    Sqrt = 41,
    Sub = 42,
    TanhBwd = 46,
    TanhFwd = 47,
}

impl PointwiseMode {
    /// Whether it is the gradient of an activation, taking `dy` and then the forward input.
    pub fn is_backward(self) -> bool {
        matches!(self, Self::ReluBwd | Self::SigmoidBwd | Self::TanhBwd)
    }

    /// Whether it takes two operands.
    pub fn is_binary(self) -> bool {
        use PointwiseMode::{Add, Div, Max, Min, Mul, Sub};
        self.is_backward() || matches!(self, Add | Div | Max | Min | Mul | Sub)
    }
}

/// A ReLU that is the identity between two clips. The default is `max(x, 0)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Relu {
    /// Where the identity starts; zero if absent.
    #[serde(rename = "relu_lower_clip")]
    pub lower_clip: Option<f32>,
    /// Where the function turns flat; never if absent.
    #[serde(rename = "relu_upper_clip")]
    pub upper_clip: Option<f32>,
    /// The slope below the lower clip; zero if absent.
    #[serde(rename = "relu_lower_clip_slope")]
    pub slope: Option<f32>,
}

impl Relu {
    /// Clamps to `lower..=upper`.
    pub fn clamp(lower: f32, upper: f32) -> Self {
        Self { lower_clip: Some(lower), upper_clip: Some(upper), slope: None }
    }

    /// The lower clip, the upper clip and the slope, with defaults filled in.
    pub fn resolved(self) -> [f32; 3] {
        [
            self.lower_clip.unwrap_or(0.0),
            self.upper_clip.unwrap_or(f32::INFINITY),
            self.slope.unwrap_or(0.0),
        ]
    }
}

/// `o = softmax(scale · q kᵀ + mask) v`, on tensors shaped batch × heads × sequence × depth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attention {
    /// The queries.
    pub q: TensorId,
    /// The keys. Their head count divides that of the queries.
    pub k: TensorId,
    /// The values, one for each key.
    pub v: TensorId,
    /// The result, one for each query.
    pub o: TensorId,
    /// The scale as a scalar tensor.
    pub scale: Option<TensorId>,
    /// The scale, if there is no such tensor. With neither it is `1 / √depth`.
    pub attn_scale_value: Option<f32>,
    /// Which keys a query sees.
    #[serde(flatten)]
    pub mask: Mask,
}

impl Attention {
    /// The scale when no tensor gives it, for queries of `depth`.
    pub fn fixed_scale(&self, depth: usize) -> f64 {
        self.attn_scale_value.map_or_else(|| (depth as f64).sqrt().recip(), f64::from)
    }
}

/// Which keys each query of an attention sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "crate::format::Band", into = "crate::format::Band")]
pub enum Mask {
    /// All of them.
    None,
    /// Those up to its own position.
    Causal,
    /// Likewise, with the last query aligned to the last key.
    CausalBottomRight,
}

impl Mask {
    /// How many keys the first query sees. Each later query sees one more, while there are any.
    pub fn first_visible(self, queries: usize, keys: usize) -> usize {
        match self {
            Self::None => keys,
            Self::Causal => 1,
            Self::CausalBottomRight => (keys + 1).saturating_sub(queries),
        }
    }
}

impl Op {
    /// The tensors that it reads, the principal one first.
    pub fn inputs(&self) -> Vec<TensorId> {
        match self {
            Self::ConvFprop { x, w, .. } => vec![*x, *w],
            Self::ConvDgrad { dy, w, .. } => vec![*dy, *w],
            Self::ConvWgrad { x, dy, .. } => vec![*x, *dy],
            Self::BatchnormInference(op) => vec![op.x, op.mean, op.inv_variance, op.scale, op.bias],
            Self::BatchnormFromVariance(op) => {
                vec![op.x, op.mean, op.variance, op.scale, op.bias, op.epsilon]
            }
            Self::BatchnormTraining(op) => present(
                &[op.x, op.scale, op.bias, op.epsilon],
                &[op.prev_running_mean, op.prev_running_variance, op.momentum],
            ),
            Self::BatchnormBackward(op) => vec![op.x, op.dy, op.mean, op.inv_variance, op.scale],
            Self::Pointwise(op) => present(&[op.in_0], &[op.in_1]),
            Self::Attention(op) => present(&[op.q, op.k, op.v], &[op.scale]),
        }
    }

    /// The tensors that it writes, the principal one first.
    pub fn outputs(&self) -> Vec<TensorId> {
        match self {
            Self::ConvFprop { y: result, .. }
            | Self::ConvDgrad { dx: result, .. }
            | Self::ConvWgrad { dw: result, .. } => vec![*result],
            Self::BatchnormInference(op) => vec![op.y],
            Self::BatchnormFromVariance(op) => vec![op.y],
            Self::BatchnormTraining(op) => present(
                &[op.y],
                &[op.mean, op.inv_variance, op.next_running_mean, op.next_running_variance],
            ),
            Self::BatchnormBackward(op) => vec![op.dx, op.dscale, op.dbias],
            Self::Pointwise(op) => vec![op.out_0],
            Self::Attention(op) => vec![op.o],
        }
    }

    /// Whether it is a convolution or an attention, whose cost is arithmetic rather than memory.
    pub fn is_matrix_product(&self) -> bool {
        self.as_convolution().is_some() || matches!(self, Self::Attention(_))
    }

    /// For any of the three convolutions: the image, the filters and the response (or their
    /// gradients), and the geometry.
    pub fn as_convolution(&self) -> Option<([TensorId; 3], &Convolution)> {
        match self {
            Self::ConvFprop { x, w, y, convolution }
            | Self::ConvDgrad { dx: x, w, dy: y, convolution }
            | Self::ConvWgrad { x, dw: w, dy: y, convolution } => Some(([*x, *w, *y], convolution)),
            _ => None,
        }
    }
}

fn present(required: &[TensorId], optional: &[Option<TensorId>]) -> Vec<TensorId> {
    required.iter().chain(optional.iter().flatten()).copied().collect()
}
