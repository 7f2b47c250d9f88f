//! `cudnnBatchNormalizationForwardInference`, the one way in which cuDNN takes a variance.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::rc::Rc;

use dnn_graph::abi::DeviceBuffer;
use dnn_graph::{BatchnormFromVariance, DataType, Graph, Layout, Op, Result, Tensor};

use super::{address, lower, scalar};
use crate::engine::{Executable, Prepared};
use crate::provider::backend::{Backend, Raw};
use crate::provider::symbol;
use crate::{Engine, Provider};

const SPATIAL: i32 = 1;

/// Handle, mode, alpha, beta, x and y with their shapes, the parameters' shape, scale, bias, mean,
/// variance and epsilon.
type Inference = unsafe extern "C" fn(
    Raw,
    i32,
    *const f32,
    *const f32,
    Raw,
    Raw,
    Raw,
    Raw,
    Raw,
    Raw,
    Raw,
    Raw,
    Raw,
    f64,
) -> i32;

/// The engine, if `graph` is just such a normalization, of tensors that the function takes.
pub(super) fn engine(backend: &Rc<Backend>, graph: &Rc<Graph>) -> Option<Engine> {
    let [dnn_graph::Node { op: Op::BatchnormFromVariance(op), .. }] = graph.nodes() else {
        return None;
    };
    let (x, y) = (&graph[op.x], &graph[op.y]);
    let plain = |tensor: &Tensor| {
        !tensor.is_scalar()
            && tensor.data_type != DataType::Double
            && tensor.span() <= i32::MAX as usize
    };
    let dense = [Layout::RowMajor, Layout::ChannelsLast]
        .into_iter()
        .any(|layout| x.has_layout(layout) && y.has_layout(layout));
    let parameters = [op.scale, op.bias, op.mean, op.variance].map(|id| &graph[id]);
    let in_fp32 = parameters.iter().all(|tensor| {
        plain(tensor) && tensor.data_type == DataType::Float && tensor.has_layout(Layout::RowMajor)
    });
    if !(x.dims.len() == 4 && plain(x) && x.data_type == y.data_type && dense && in_fp32) {
        return None;
    }
    let (shared, whole, op) = (backend.clone(), graph.clone(), op.clone());
    Some(Engine::new(
        "CUDNN_BATCHNORM_INFERENCE".to_owned(),
        Provider::Cudnn,
        graph,
        &backend.stream,
        move |_| {
            Ok(Box::new(Legacy {
                // SAFETY: the symbol is given its declared type.
                function: unsafe {
                    symbol(&shared.library, "cudnnBatchNormalizationForwardInference")
                }?,
                image: Shape::new(&shared, &whole[op.x])?,
                channels: Shape::new(&shared, &whole[op.scale])?,
                backend: shared.clone(),
                graph: whole.clone(),
                op: op.clone(),
            }))
        },
    ))
}

/// A `cudnnTensorDescriptor_t`.
struct Shape {
    raw: Raw,
    destroy: unsafe extern "C" fn(Raw) -> i32,
}

impl Shape {
    fn new(backend: &Backend, tensor: &Tensor) -> Result<Self> {
        type Set = unsafe extern "C" fn(Raw, i32, i32, *const i32, *const i32) -> i32;
        let [dims, strides] = [&tensor.dims, &tensor.strides]
            .map(|sizes| std::array::from_fn::<_, 4, _>(|axis| sizes[axis] as i32));
        // SAFETY: each symbol is given its declared type, and both arrays have four elements.
        unsafe {
            let mut shape = Self {
                raw: null_mut(),
                destroy: symbol(&backend.library, "cudnnDestroyTensorDescriptor")?,
            };
            backend.check(symbol::<unsafe extern "C" fn(*mut Raw) -> i32>(
                &backend.library,
                "cudnnCreateTensorDescriptor",
            )?(&mut shape.raw))?;
            let set = symbol::<Set>(&backend.library, "cudnnSetTensorNdDescriptor")?;
            backend.check(set(
                shape.raw,
                lower::data_type(tensor.data_type),
                4,
                dims.as_ptr(),
                strides.as_ptr(),
            ))?;
            Ok(shape)
        }
    }
}

impl Drop for Shape {
    fn drop(&mut self) {
        // SAFETY: the descriptor is ours, or null, which cuDNN takes.
        unsafe { (self.destroy)(self.raw) };
    }
}

struct Legacy {
    function: Inference,
    image: Shape,
    channels: Shape,
    backend: Rc<Backend>,
    graph: Rc<Graph>,
    op: BatchnormFromVariance,
}

impl Executable for Legacy {
    fn workspace_bytes(&self) -> usize {
        0
    }

    unsafe fn prepare(
        &self,
        buffers: Vec<DeviceBuffer>,
        _: *mut c_void,
    ) -> Result<Box<dyn Prepared + '_>> {
        let Self { function, image, channels, backend, graph, op } = self;
        let [x, y, scale, bias, mean, variance] =
            [op.x, op.y, op.scale, op.bias, op.mean, op.variance]
                .map(|id| address(&graph[id], &buffers));
        // SAFETY: the caller vouches for the buffers.
        let epsilon = unsafe { scalar(&graph[op.epsilon], &buffers) };
        Ok(Box::new(move || {
            // SAFETY: likewise, and the shapes describe them.
            backend.check(unsafe {
                function(
                    backend.handle,
                    SPATIAL,
                    &1.0,
                    &0.0,
                    image.raw,
                    x,
                    image.raw,
                    y,
                    channels.raw,
                    scale,
                    bias,
                    mean,
                    variance,
                    epsilon,
                )
            })
        }))
    }
}
