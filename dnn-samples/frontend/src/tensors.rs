use dnn_graph::reference::Values;
use dnn_graph::{Graph, Result, Storage, Tensor, TensorId};
use hip_runtime::{Buffer, Stream};

use crate::Bindings;

/// Device buffers for all the inputs and outputs of a graph, filled from and read as f64 values
/// in logical order. It suits tests and examples; programs with buffers of their own use [`Bindings`].
pub struct DeviceTensors {
    inputs: Vec<(TensorId, Buffer<u8>)>,
    scalars: Vec<(TensorId, f64)>,
    outputs: Vec<(Tensor, Buffer<u8>)>,
}

impl DeviceTensors {
    /// Uploads `values`. Outputs start as NaN, so that an element which is never written shows.
    pub fn upload(stream: &Stream, graph: &Graph, values: &Values) -> Result<Self> {
        let mut tensors = Self { inputs: Vec::new(), scalars: Vec::new(), outputs: Vec::new() };
        for tensor in graph.inputs() {
            match dnn_graph::reference::values_for(tensor, values)? {
                &[value] if tensor.storage == Storage::Host => {
                    tensors.scalars.push((tensor.id, value))
                }
                given => tensors
                    .inputs
                    .push((tensor.id, stream.upload(&tensor.pack(given.iter().copied()))?)),
            }
        }
        for tensor in graph.outputs() {
            let mut buffer = stream.zeros(tensor.bytes())?;
            stream.fill_bytes(&mut buffer, 0xff)?;
            tensors.outputs.push((tensor.clone(), buffer));
        }
        Ok(tensors)
    }

    /// All the buffers, ready for a plan.
    pub fn bindings(&mut self) -> Bindings<'_> {
        let bindings =
            self.inputs.iter().fold(Bindings::new(), |all, (id, buffer)| all.input(*id, buffer));
        let bindings =
            self.scalars.iter().fold(bindings, |all, &(id, value)| all.scalar(id, value));
        self.outputs
            .iter_mut()
            .fold(bindings, |all, (tensor, buffer)| all.output(tensor.id, buffer))
    }

    /// Waits for the stream, and returns the outputs.
    pub fn download(&self) -> Result<Values> {
        self.outputs
            .iter()
            .map(|(tensor, buffer)| {
                Ok((tensor.id, tensor.unpack(&buffer.stream().download(buffer)?)))
            })
            .collect()
    }
}
