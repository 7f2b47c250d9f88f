//! A naive forward convolution whose block size is a knob.

use std::ffi::CStr;

use dnn_plugin_sdk::graph::{
    ConvolutionMode, Graph, Knob, Op, Result, Settings, TensorId, ensure, error,
};
use dnn_plugin_sdk::{Call, Engine, Plan};
use hip_runtime::{Function, Launch, Stream};

use crate::{argument, compile, only_operation};

const BLOCK_SIZE: &str = "BLOCK_SIZE";

pub(crate) struct ConvEngine;

/// As in `kernels/convolution.hip`.
#[derive(Debug, PartialEq)]
#[repr(C)]
struct Shape {
    outputs: i32,
    channels: i32,
    filters: i32,
    /// Image, window, response, padding and stride.
    pairs: [[i32; 2]; 5],
}

impl Shape {
    /// With the IDs of x, w and y.
    fn of(graph: &Graph) -> Result<(Self, [TensorId; 3])> {
        let &Op::ConvFprop { x, w, y, convolution } = only_operation(graph)? else {
            return Err(error!(Unsupported, "the node is not a forward convolution"));
        };
        let [image, filters, response] = [x, w, y].map(|id| &graph[id].dims[..]);
        let plain = convolution.mode == ConvolutionMode::CrossCorrelation
            && convolution.dilation == [1, 1]
            && image[1] == filters[1];
        ensure!(plain, Unsupported, "the convolution is flipped, dilated or grouped");
        let pairs = [
            &image[2..],
            &filters[2..],
            &response[2..],
            &convolution.pre_padding,
            &convolution.stride,
        ];
        let pairs = pairs.map(|pair| [pair[0] as i32, pair[1] as i32]);
        Ok((
            Self {
                outputs: graph[y].elements() as i32,
                channels: image[1] as i32,
                filters: filters[0] as i32,
                pairs,
            },
            [x, w, y],
        ))
    }

    fn launch(&self, settings: &Settings) -> Result<Launch> {
        Ok(Launch::covering(self.outputs as u32, settings.int(BLOCK_SIZE)? as u32))
    }
}

impl Engine for ConvEngine {
    fn name(&self) -> &'static CStr {
        c"EXAMPLE_PROVIDER_CONV_FWD_ENGINE"
    }

    fn knobs(&self, graph: &Graph) -> Result<Vec<Knob>> {
        Shape::of(graph)
            .map(|_| vec![Knob::choice(BLOCK_SIZE, "threads in a block", 256, &[64, 128, 256])])
    }

    fn plan(&self, stream: &Stream, graph: &Graph, settings: &Settings) -> Result<Box<dyn Plan>> {
        let (shape, tensors) = Shape::of(graph)?;
        let kernel = compile(
            stream.device(),
            "conv_forward_naive_kernel",
            include_str!("../kernels/convolution.hip"),
        )?;
        Ok(Box::new(ConvPlan { kernel, launch: shape.launch(settings)?, shape, tensors }))
    }
}

struct ConvPlan {
    kernel: Function,
    launch: Launch,
    shape: Shape,
    tensors: [TensorId; 3],
}

impl Plan for ConvPlan {
    fn execute(&self, call: &Call) -> Result<()> {
        let [x, w, y] = self.tensors.map(|id| call.address::<f32>(id));
        let (x, w, y) = (x?, w?, y?);
        let arguments = &mut [argument(&x), argument(&w), argument(&y), argument(&self.shape)];
        // SAFETY: the arguments are the kernel's, and `shape` describes the three dense tensors.
        Ok(unsafe { self.kernel.launch(call.stream(), self.launch, arguments) }?)
    }
}

#[cfg(test)]
mod tests {
    use dnn_plugin_sdk::graph::{Convolution, DataType, ErrorKind, Layout};

    use super::*;

    fn graph(layout: Layout, convolution: Convolution) -> Result<Graph> {
        let mut graph = Graph::builder("convolution", DataType::Float);
        let [x, w] = [[2, 3, 9, 8], [5, 3, 3, 2]].map(|dims| graph.input("operand", &dims, layout));
        let y = graph.conv_fprop(x, w, convolution)?;
        graph.output("y", y);
        graph.finish()
    }

    #[test]
    fn declines_what_the_kernel_would_get_wrong() -> Result<()> {
        let dilated = Convolution { dilation: [2, 1], ..Convolution::default() };
        for other in [
            graph(Layout::ChannelsLast, Convolution::default())?,
            graph(Layout::RowMajor, dilated)?,
        ] {
            assert_eq!(ConvEngine.knobs(&other).unwrap_err().kind(), ErrorKind::Unsupported);
        }
        Ok(())
    }

    #[test]
    fn the_knob_sets_the_launch() -> Result<()> {
        let graph = graph(Layout::RowMajor, Convolution::padded([1, 0]))?;
        let (knobs, (shape, _)) = (ConvEngine.knobs(&graph)?, Shape::of(&graph)?);
        assert_eq!(
            shape,
            Shape {
                outputs: 630,
                channels: 3,
                filters: 5,
                pairs: [[9, 8], [3, 2], [9, 7], [1, 0], [1, 1]]
            }
        );

        let launch = |settings: Settings| shape.launch(&settings.resolve(&knobs)?);
        assert_eq!(launch(Settings::new())?, Launch::new(3, 256));
        assert_eq!(launch(Settings::new().with(BLOCK_SIZE, 64))?, Launch::new(10, 64));
        assert_eq!(
            launch(Settings::new().with(BLOCK_SIZE, 100)).unwrap_err().kind(),
            ErrorKind::InvalidKnob
        );
        Ok(())
    }
}
