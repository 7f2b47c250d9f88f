use std::ffi::c_void;

use dnn_graph::abi::DeviceBuffer;
use dnn_graph::{Graph, Result, Storage, TensorId, ensure, error};
use hip_runtime::Stream;

/// The stream and the memory for one execution of a [`Plan`](crate::Plan).
pub struct Call<'a> {
    stream: &'a Stream,
    graph: &'a Graph,
    buffers: &'a [DeviceBuffer],
    workspace: *mut c_void,
}

impl<'a> Call<'a> {
    /// Makes a call without a host, as a plugin's own tests and trials do.
    ///
    /// # Safety
    /// Each buffer must hold the tensor of `graph` that it names: on the host for a host scalar,
    /// else on the stream's device. `workspace` must be as large as the plan asks. All device
    /// memory must stay valid, and otherwise unused, until the queued work is over.
    pub unsafe fn new(
        stream: &'a Stream,
        graph: &'a Graph,
        buffers: &'a [DeviceBuffer],
        workspace: *mut c_void,
    ) -> Self {
        Self { stream, graph, buffers, workspace }
    }

    /// Where to queue the work.
    pub fn stream(&self) -> &Stream {
        self.stream
    }

    /// Device memory of the size that the plan asked for.
    pub fn workspace(&self) -> *mut c_void {
        self.workspace
    }

    /// The first element of a tensor, which is as large as the graph says.
    pub fn address<T>(&self, id: TensorId) -> Result<*mut T> {
        let buffer = self.buffers.iter().find(|buffer| buffer.id == id && !buffer.ptr.is_null());
        let address = buffer
            .ok_or_else(|| error!(InvalidArgument, "no buffer is given for tensor {}", id.0))?
            .ptr
            .cast::<T>();
        ensure!(
            address.is_aligned(),
            InvalidArgument,
            "the buffer of tensor {} is not aligned to {} bytes",
            id.0,
            align_of::<T>()
        );
        Ok(address)
    }

    /// The value of a scalar, whether it is stored in the graph or comes with the call.
    pub fn scalar(&self, id: TensorId) -> Result<f64> {
        match self.graph.tensor(id).map(|tensor| (tensor.storage, tensor.data_type)) {
            Some((Storage::Constant(value), _)) => Ok(value),
            Some((Storage::Host, data_type)) => {
                // SAFETY: `new` requires that this buffer is one such value on the host.
                Ok(data_type.decode(unsafe {
                    std::slice::from_raw_parts(self.address::<u8>(id)?, data_type.size())
                }))
            }
            _ => Err(error!(InvalidArgument, "tensor {} is not a scalar", id.0)),
        }
    }
}
