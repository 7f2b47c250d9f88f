//! A ReLU whose slope below zero is a knob.

use std::ffi::CStr;

use dnn_plugin_sdk::graph::{
    Graph, Knob, Op, Pointwise, PointwiseMode, Relu, Result, Settings, TensorId, error,
};
use dnn_plugin_sdk::{Call, Engine, Plan};
use hip_runtime::{Function, Launch, Stream};

use crate::{argument, compile, only_operation};

const SLOPE: &str = "example.relu.negative_slope";

pub(crate) struct ReluEngine;

fn relu(graph: &Graph) -> Result<&Pointwise> {
    match only_operation(graph)? {
        Op::Pointwise(op)
            if op.operation == PointwiseMode::ReluFwd
                && op.relu.resolved() == Relu::default().resolved() =>
        {
            Ok(op)
        }
        _ => Err(error!(Unsupported, "the node is not a plain ReLU")),
    }
}

impl Engine for ReluEngine {
    fn name(&self) -> &'static CStr {
        c"EXAMPLE_PROVIDER_RELU_ENGINE"
    }

    fn knobs(&self, graph: &Graph) -> Result<Vec<Knob>> {
        relu(graph).map(|_| vec![Knob::float(SLOPE, "multiplies negative inputs", 0.0, 0.0..=1.0)])
    }

    fn plan(&self, stream: &Stream, graph: &Graph, settings: &Settings) -> Result<Box<dyn Plan>> {
        let op = relu(graph)?;
        Ok(Box::new(ReluPlan {
            kernel: compile(
                stream.device(),
                "relu_forward_kernel",
                include_str!("../kernels/relu.hip"),
            )?,
            x: op.in_0,
            y: op.out_0,
            count: graph[op.in_0].elements() as u32,
            slope: settings.float(SLOPE)? as f32,
        }))
    }
}

struct ReluPlan {
    kernel: Function,
    x: TensorId,
    y: TensorId,
    count: u32,
    slope: f32,
}

impl Plan for ReluPlan {
    fn execute(&self, call: &Call) -> Result<()> {
        let (x, y) = (call.address::<f32>(self.x)?, call.address::<f32>(self.y)?);
        let arguments =
            &mut [argument(&x), argument(&y), argument(&self.count), argument(&self.slope)];
        // SAFETY: the arguments are the kernel's, and both tensors are `count` dense floats.
        Ok(unsafe {
            self.kernel.launch(call.stream(), Launch::linear(self.count as usize), arguments)
        }?)
    }
}

#[cfg(test)]
mod tests {
    use dnn_plugin_sdk::graph::abi::DeviceBuffer;
    use dnn_plugin_sdk::graph::{DataType, ErrorKind, Layout};

    use super::*;

    fn graph(data_type: DataType, relu: Relu) -> Result<Graph> {
        let mut graph = Graph::builder("relu", data_type);
        let x = graph.input("x", &[300], Layout::RowMajor);
        let y = graph.relu(x, relu)?;
        graph.output("y", y);
        graph.finish()
    }

    #[test]
    fn takes_only_a_plain_fp32_relu() -> Result<()> {
        for other in [
            graph(DataType::Half, Relu::default())?,
            graph(DataType::Float, Relu::clamp(0.0, 6.0))?,
        ] {
            assert_eq!(ReluEngine.knobs(&other).unwrap_err().kind(), ErrorKind::Unsupported);
        }
        let knobs = ReluEngine.knobs(&graph(DataType::Float, Relu::default())?)?;
        assert_eq!(Settings::new().resolve(&knobs)?.float(SLOPE)?, 0.0);
        assert!(Settings::new().with(SLOPE, 1.5).resolve(&knobs).is_err());
        Ok(())
    }

    #[test]
    fn applies_the_slope_and_reports_a_missing_buffer() -> Result<()> {
        let (stream, graph) =
            (hip_runtime::Device::new(0)?.stream()?, graph(DataType::Float, Relu::default())?);
        let plan = ReluEngine.plan(&stream, &graph, &Settings::new().with(SLOPE, 0.25))?;
        let (mut x, mut y) = (stream.upload(&[-4f32, 3.0].repeat(150))?, stream.zeros::<f32>(300)?);
        let buffers = [(1, &mut x), (2, &mut y)]
            .map(|(id, buffer)| DeviceBuffer { id: TensorId(id), ptr: buffer.as_mut_ptr().cast() });
        let run = |buffers| {
            // SAFETY: the buffers hold the graph's tensors, and the plan needs no workspace.
            plan.execute(&unsafe { Call::new(&stream, &graph, buffers, std::ptr::null_mut()) })
        };

        assert_eq!(run(&buffers[..1]).unwrap_err().to_string(), "no buffer is given for tensor 2");
        run(&buffers)?;
        assert_eq!(stream.download(&y)?, [-1.0, 3.0].repeat(150));
        Ok(())
    }
}
