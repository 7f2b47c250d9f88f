//! The graphs to measure: ResNet-50's distinct layer shapes.

use anyhow::Result;
use clap::ValueEnum;
use dnn_frontend::{Convolution, DataType, Graph, Relu};

use crate::options::Arrangement;
use crate::samples::batchnorm::{affine, finish, finish_backward, statistics};

/// Channels and side of each normalized tensor.
#[rustfmt::skip]
const NORMALIZATIONS: [(usize, usize); 12] = [
    (64, 112), (64, 56), (256, 56), (128, 56), (128, 28), (512, 28),
    (256, 28), (256, 14), (1024, 14), (512, 14), (512, 7), (2048, 7),
];

/// Input channels and side, filters, window and stride.
#[rustfmt::skip]
const CONVOLUTIONS: [[usize; 5]; 23] = [
    [3, 224, 64, 7, 2], [64, 56, 64, 1, 1], [64, 56, 64, 3, 1], [64, 56, 256, 1, 1],
    [256, 56, 64, 1, 1], [256, 56, 128, 1, 1], [128, 56, 128, 3, 2], [128, 28, 512, 1, 1],
    [256, 56, 512, 1, 2], [512, 28, 128, 1, 1], [128, 28, 128, 3, 1], [512, 28, 256, 1, 1],
    [256, 28, 256, 3, 2], [256, 14, 1024, 1, 1], [512, 28, 1024, 1, 2], [1024, 14, 256, 1, 1],
    [256, 14, 256, 3, 1], [1024, 14, 512, 1, 1], [512, 14, 512, 3, 2], [512, 7, 2048, 1, 1],
    [1024, 14, 2048, 1, 2], [2048, 7, 512, 1, 1], [512, 7, 512, 3, 1],
];

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(super) enum Operation {
    Inference,
    InferenceRelu,
    Training,
    TrainingRelu,
    Backward,
    /// Inference, ReLU backward, batchnorm backward
    ReluBackward,
    Fprop,
    Dgrad,
    Wgrad,
}

impl Operation {
    pub(super) fn is_convolution(self) -> bool {
        matches!(self, Self::Fprop | Self::Dgrad | Self::Wgrad)
    }

    /// How many times a normalization moves a whole tensor: at the least, and when its inputs are
    /// too large to stay in cache between the sums and their use.
    pub(super) fn passes(self) -> [f64; 2] {
        match self {
            Self::Training | Self::TrainingRelu => [2.0, 3.0],
            Self::Backward | Self::ReluBackward => [3.0, 5.0],
            _ => [2.0, 2.0],
        }
    }
}

/// One operation in one type and layout.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Series {
    pub(super) operation: Operation,
    pub(super) data_type: DataType,
    pub(super) arrangement: Arrangement,
}

impl Series {
    pub(super) fn name(self) -> String {
        format!("{:?} {} {}", self.operation, self.data_type, self.arrangement.name())
    }

    /// One graph for each layer shape.
    pub(super) fn graphs(self, batch: usize) -> Result<Vec<Graph>> {
        match self.operation.is_convolution() {
            true => CONVOLUTIONS.into_iter().map(|layer| self.convolution(batch, layer)).collect(),
            false => NORMALIZATIONS
                .into_iter()
                .map(|(channels, side)| self.normalization([batch, channels, side, side]))
                .collect(),
        }
    }

    fn normalization(self, dims: [usize; 4]) -> Result<Graph> {
        let layout = self.arrangement.layout();
        let mut graph =
            Graph::builder(&format!("{} {}x{}", self.name(), dims[1], dims[2]), self.data_type);
        let x = graph.input("x", &dims, layout);
        let relu = matches!(self.operation, Operation::InferenceRelu | Operation::TrainingRelu)
            .then(Relu::default);
        if let Operation::Training | Operation::TrainingRelu = self.operation {
            let (affine, epsilon) = (affine(&mut graph, x)?, graph.constant("epsilon", 1e-5));
            let (y, saved, _) = graph.batchnorm_training(x, affine, epsilon, None)?;
            graph.output("mean", saved.mean);
            graph.output("inv_variance", saved.spread);
            return finish(graph, y, relu);
        }
        let given = statistics(&mut graph, x, ["mean", "spread"])?;
        let gradients = match self.operation {
            Operation::Backward => {
                let (dy, scale) =
                    (graph.input("dy", &dims, layout), graph.channel_input("scale", x)?);
                graph.batchnorm_backward(dy, x, given, scale)?
            }
            Operation::ReluBackward => {
                let (dy, affine) = (graph.input("dy", &dims, layout), affine(&mut graph, x)?);
                let y = graph.batchnorm_inference(x, given, affine)?;
                let passed = graph.relu_backward(dy, y, Relu::default())?;
                graph.batchnorm_backward(passed, x, given, affine.scale)?
            }
            // cuDNN's dedicated inference kernel takes a variance, and its NHWC fusions an inverse.
            _ => {
                let affine = affine(&mut graph, x)?;
                let y = match (relu, self.arrangement) {
                    (Some(_), Arrangement::Nhwc) => graph.batchnorm_inference(x, given, affine)?,
                    _ => {
                        let epsilon = graph.constant("epsilon", 1e-5);
                        graph.batchnorm_from_variance(x, given, affine, epsilon)?
                    }
                };
                return finish(graph, y, relu);
            }
        };
        finish_backward(graph, gradients)
    }

    fn convolution(
        self,
        batch: usize,
        [channels, side, count, window, stride]: [usize; 5],
    ) -> Result<Graph> {
        let mut graph = Graph::builder(
            &format!("{} {channels}x{side} {count}x{window}/{stride}", self.name()),
            self.data_type,
        );
        let geometry = Convolution { stride: [stride; 2], ..Convolution::padded([window / 2; 2]) };
        let (image, filters) = ([batch, channels, side, side], [count, channels, window, window]);
        let response = [batch, count, side / stride, side / stride];
        let operands = match self.operation {
            Operation::Dgrad => [response, filters],
            Operation::Wgrad => [response, image],
            _ => [image, filters],
        };
        let [a, b] = operands.map(|dims| graph.input("operand", &dims, self.arrangement.layout()));
        let result = match self.operation {
            Operation::Dgrad => graph.conv_dgrad(a, b, &image, geometry),
            Operation::Wgrad => graph.conv_wgrad(a, b, &filters, geometry),
            _ => graph.conv_fprop(a, b, geometry),
        }?;
        finish(graph, result, None)
    }
}
