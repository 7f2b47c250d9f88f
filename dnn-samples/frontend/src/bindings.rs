use std::collections::BTreeMap;

use dnn_graph::abi::{BUFFER_ALIGNMENT, DeviceBuffer};
use dnn_graph::{DataType, Graph, Result, Storage, Tensor, TensorId, ensure, error};
use hip_runtime::half::{bf16, f16};
use hip_runtime::{ConstPtr, Pod, Slice, SliceMut, Stream};

/// The element type of a buffer that can hold a tensor.
pub trait Element: Pod {
    /// The tensor type that it matches; `None` for raw bytes, which match all.
    const DATA_TYPE: Option<DataType>;
}

impl Element for f32 {
    const DATA_TYPE: Option<DataType> = Some(DataType::Float);
}

impl Element for f16 {
    const DATA_TYPE: Option<DataType> = Some(DataType::Half);
}

impl Element for bf16 {
    const DATA_TYPE: Option<DataType> = Some(DataType::BFloat16);
}

impl Element for u8 {
    const DATA_TYPE: Option<DataType> = None;
}

enum Binding<'a> {
    Input(hip_runtime::Result<Slice<'a, u8>>, Option<DataType>),
    Output(hip_runtime::Result<SliceMut<'a, u8>>, Option<DataType>),
    /// The value, and room for it in its tensor's type.
    Scalar(f64, u64),
}

/// The buffers and host scalars for the tensors of a graph.
#[derive(Default)]
pub struct Bindings<'a>(BTreeMap<TensorId, Binding<'a>>);

impl<'a> Bindings<'a> {
    /// No bindings yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a buffer to read.
    #[must_use]
    pub fn input<T: Element>(self, id: TensorId, buffer: impl Into<Slice<'a, T>>) -> Self {
        self.with(id, Binding::Input(buffer.into().cast(), T::DATA_TYPE))
    }

    /// Adds a buffer to write.
    #[must_use]
    pub fn output<T: Element>(self, id: TensorId, buffer: impl Into<SliceMut<'a, T>>) -> Self {
        self.with(id, Binding::Output(buffer.into().cast(), T::DATA_TYPE))
    }

    /// Adds the value of a scalar input.
    #[must_use]
    pub fn scalar(self, id: TensorId, value: f64) -> Self {
        self.with(id, Binding::Scalar(value, 0))
    }

    fn with(mut self, id: TensorId, binding: Binding<'a>) -> Self {
        self.0.insert(id, binding);
        self
    }

    /// The address of each input and output of `graph`, valid while `self` stays borrowed.
    pub(crate) fn resolve(&mut self, graph: &Graph, stream: &Stream) -> Result<Vec<DeviceBuffer>> {
        for tensor in graph.inputs().chain(graph.outputs()) {
            ensure!(
                self.0.contains_key(&tensor.id),
                InvalidArgument,
                "nothing is bound to {tensor}"
            );
        }
        let resolve = |(&id, binding): (&TensorId, &mut Binding)| {
            let tensor = graph
                .tensor(id)
                .ok_or_else(|| error!(InvalidArgument, "the graph has no tensor {}", id.0))?;
            let ptr = match (binding, tensor.storage, graph.writes(id)) {
                (Binding::Input(slice, held), Storage::Device, false) => {
                    address(tensor, slice.clone()?, *held, stream)?
                }
                (Binding::Output(slice, held), Storage::Device, true) => address(
                    tensor,
                    slice.as_ref().map_err(Clone::clone)?.as_slice(),
                    *held,
                    stream,
                )?,
                (Binding::Scalar(value, room), Storage::Host, _) => {
                    *room = u64::from_ne_bytes(tensor.data_type.encode(*value));
                    std::ptr::from_mut(room).cast()
                }
                (_, Storage::Device, false) => {
                    return Err(error!(InvalidArgument, "bind {tensor} as an input"));
                }
                (_, Storage::Device, true) => {
                    return Err(error!(InvalidArgument, "bind {tensor} as an output"));
                }
                (_, Storage::Host, _) => {
                    return Err(error!(InvalidArgument, "bind {tensor} as a scalar"));
                }
                _ => {
                    return Err(error!(
                        InvalidArgument,
                        "{tensor} is virtual or constant, and takes no binding"
                    ));
                }
            };
            Ok(DeviceBuffer { id, ptr: ptr.cast() })
        };
        self.0.iter_mut().map(resolve).collect()
    }
}

fn address(
    tensor: &Tensor,
    bytes: Slice<u8>,
    held: Option<DataType>,
    stream: &Stream,
) -> Result<*mut u8> {
    let (wanted, held) = (tensor.data_type, held.unwrap_or(tensor.data_type));
    ensure!(held == wanted, InvalidArgument, "{tensor} is {wanted}, but its buffer holds {held}");
    ensure!(
        bytes.len() >= tensor.bytes(),
        InvalidArgument,
        "{tensor} takes {} bytes, but its buffer has {}",
        tensor.bytes(),
        bytes.len()
    );
    let address = bytes
        .device_address(stream)
        .map_err(|cause| error!(InvalidArgument, "{tensor}: {cause}"))?;
    ensure!(
        address.addr() % BUFFER_ALIGNMENT == 0,
        InvalidArgument,
        "the buffer of {tensor} does not start at a multiple of {BUFFER_ALIGNMENT} bytes"
    );
    Ok(address.cast_mut())
}
