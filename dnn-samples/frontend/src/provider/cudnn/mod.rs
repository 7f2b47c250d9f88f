//! NVIDIA's cuDNN 9, through its graph API.

mod causal;
mod expand;
mod legacy;
mod lower;

use std::collections::HashMap;
use std::ffi::c_void;
use std::rc::Rc;

use dnn_graph::abi::DeviceBuffer;
use dnn_graph::{DataType, Graph, Op, Result, Storage, Tensor, error};
use hip_runtime::{Platform, Stream};

use super::backend::{Backend, BackendPlan, Descriptor, Dialect, open_library};
use super::split::Split;
use super::{Kept, Loaded, Provider, Source, log, symbol};
use crate::Engine;
use crate::engine::{Executable, Prepared};

const FILE: &str = "libcudnn.so.9";

const DIALECT: Dialect = Dialect {
    prefix: "cudnn",
    unsupported: 3000..4000,
    descriptor_type: 15,
    mode_type: 8,
    config: 3,
    heuristic: 4,
    plan: 5,
    pack: 16,
    heuristic_attributes: 200,
    plan_attributes: 400,
    pack_attributes: 1000,
    plan_takes_handle: true,
};

const ENGINE_DESCRIPTOR: i32 = 2;
/// Mode A, then the fallback list.
const HEURISTICS: [i32; 2] = [3, 2];
const CONFIG_ENGINE: i32 = 300;
const ENGINE_INDEX: i32 = 1301;
const ENGINE_NUMERICAL_NOTES: i32 = 1303;
const TYPE_NUMERICAL_NOTE: i32 = 11;
const NOTE_TENSOR_CORE: i32 = 0;
const NOTE_DOWN_CONVERTS_INPUTS: i32 = 1;
const NOTE_REDUCED_PRECISION_SUMS: i32 = 2;
const NOTE_NONDETERMINISTIC: i32 = 4;
/// How many ways to offer of running a graph in pieces.
const SPLITS: usize = 3;

#[derive(Clone)]
struct Cudnn {
    backend: Rc<Backend>,
    version: usize,
}

pub(super) fn open(stream: &Stream) -> Result<Box<dyn Source>> {
    let library = Kept::new(open_library(stream, Platform::Nvidia, &[FILE])?);
    // SAFETY: this is cuDNN, and the symbol is given its declared type.
    unsafe {
        let version = symbol::<unsafe extern "C" fn() -> usize>(&library, "cudnnGetVersion")?();
        Ok(Box::new(Cudnn { backend: Backend::open(library, &DIALECT, stream)?, version }))
    }
}

impl Source for Cudnn {
    fn loaded(&self) -> Loaded {
        let [major, minor, patch] =
            [self.version / 10_000, self.version / 100 % 100, self.version % 100];
        Loaded {
            provider: Provider::Cudnn,
            name: format!("cuDNN {major}.{minor}.{patch}"),
            location: FILE.to_owned(),
        }
    }

    fn engines(&self, graph: &Graph) -> Result<Vec<Engine>> {
        let mut engines = self.whole(graph)?;
        let graph = Rc::new(graph.clone());
        for rank in (0..SPLITS).filter(|_| graph.nodes().len() > 1) {
            let (cudnn, whole) = (self.clone(), graph.clone());
            let name = numbered("CUDNN_IN_PIECES".to_owned(), rank);
            engines.push(Engine::new(
                name,
                Provider::Cudnn,
                &graph,
                &self.backend.stream,
                move |_| Ok(Box::new(Split::plan(&whole, rank, |piece| cudnn.whole(piece))?)),
            ));
        }
        Ok(engines)
    }
}

impl Cudnn {
    /// The engines that take all of `graph` in one call.
    fn whole(&self, graph: &Graph) -> Result<Vec<Engine>> {
        let graph = Rc::new(graph.clone());
        let mut engines: Vec<_> = legacy::engine(&self.backend, &graph).into_iter().collect();
        let mut seen = HashMap::new();
        let expanded = expand::pointwise_form(&graph);
        for (prefix, form) in
            [("CUDNN_ENGINE", Some(&*graph)), ("CUDNN_POINTWISE", expanded.as_ref())]
        {
            let Some(form) = form else { continue };
            for config in self.proposals(form).into_iter().map(Rc::new) {
                let (index, notes) = describe(&config)?;
                if !is_exact_enough(form, &notes) {
                    log(format_args!(
                        "cuDNN's engine {index} is not exact enough: notes {notes:?}"
                    ));
                    continue;
                }
                let rank = seen.entry((prefix, index)).and_modify(|rank| *rank += 1).or_insert(0);
                let scalars: Vec<_> =
                    form.tensors().filter(|tensor| tensor.is_scalar()).cloned().collect();
                let fixed = lower::implied_scalars(form);
                let name = numbered(format!("{prefix}_{index}"), *rank);
                let mut engine =
                    Engine::new(name, Provider::Cudnn, &graph, &self.backend.stream, move |_| {
                        // cuDNN proposes more than it can build, and refuses with any status.
                        let plan = config
                            .backend
                            .plan(&config)
                            .map_err(|cause| error!(Unsupported, "{cause}"))?;
                        Ok(Box::new(WithScalars {
                            plan,
                            scalars: [scalars.as_slice(), &fixed].concat(),
                        }))
                    });
                engine.deterministic = !notes.contains(&NOTE_NONDETERMINISTIC);
                engines.push(engine);
            }
        }
        Ok(engines)
    }

    /// Our graphs are valid, so any refusal here, whatever its status, means that cuDNN lacks the case.
    fn proposals(&self, graph: &Graph) -> Vec<Descriptor> {
        let logged = |error| log(format_args!("cuDNN declines {:?}: {error}", graph.name()));
        let Ok(lowered) = lower::graph(&self.backend, graph).map_err(logged) else {
            return Vec::new();
        };
        HEURISTICS
            .into_iter()
            .filter_map(|mode| self.backend.proposals(&lowered, mode).map_err(logged).ok())
            .flatten()
            .collect()
    }
}

/// An engine appears once for each configuration that is proposed.
fn numbered(name: String, rank: usize) -> String {
    if rank == 0 { name } else { format!("{name}.{}", rank + 1) }
}

/// The index and the numerical notes of a configuration's engine.
fn describe(config: &Rc<Descriptor>) -> Result<(i64, Vec<i32>)> {
    let engine = config
        .fill(CONFIG_ENGINE, ENGINE_DESCRIPTOR, 1)?
        .pop()
        .ok_or_else(|| error!(Provider, "cuDNN proposed no engine"))?;
    let mut notes = vec![0; 10];
    // SAFETY: a note is a C enum.
    let count = unsafe { engine.get(ENGINE_NUMERICAL_NOTES, TYPE_NUMERICAL_NOTE, &mut notes) }?;
    notes.truncate(count);
    Ok((engine.integer(ENGINE_INDEX)?, notes))
}

/// fp32 means fp32: no TF32, no narrowed inputs, and no sums in less than the graph asks for.
fn is_exact_enough(graph: &Graph, notes: &[i32]) -> bool {
    let mut in_fp32 =
        graph.nodes().iter().map(|node| (&node.op, &graph[node.op.inputs()[0]])).filter(
            |(op, x)| {
                x.data_type == DataType::Float
                    && (x.storage == Storage::Device || op.is_matrix_product())
            },
        );
    let narrows = |op: &Op| {
        notes.contains(&NOTE_DOWN_CONVERTS_INPUTS)
            || op.is_matrix_product() && notes.contains(&NOTE_TENSOR_CORE)
    };
    !notes.contains(&NOTE_REDUCED_PRECISION_SUMS) && !in_fp32.any(|(op, _)| narrows(op))
}

/// cuDNN keeps no values in a graph: every scalar comes with the call, and as fp32.
struct WithScalars {
    plan: BackendPlan,
    scalars: Vec<Tensor>,
}

impl Executable for WithScalars {
    fn workspace_bytes(&self) -> usize {
        self.plan.workspace_bytes()
    }

    unsafe fn prepare(
        &self,
        mut buffers: Vec<DeviceBuffer>,
        workspace: *mut c_void,
    ) -> Result<Box<dyn Prepared + '_>> {
        // SAFETY: the caller vouches for the buffers.
        let mut values: Vec<f32> =
            self.scalars.iter().map(|tensor| unsafe { scalar(tensor, &buffers) } as f32).collect();
        buffers.retain(|buffer| self.scalars.iter().all(|tensor| tensor.id != buffer.id));
        buffers.extend(self.scalars.iter().zip(&mut values).map(|(tensor, value)| DeviceBuffer {
            id: tensor.id,
            ptr: std::ptr::from_mut(value).cast(),
        }));
        // SAFETY: likewise, and the result owns the values.
        let call = unsafe { self.plan.prepare(buffers, workspace) }?;
        Ok(Box::new(Owning { call, _values: values }))
    }
}

struct Owning<'a> {
    call: Box<dyn Prepared + 'a>,
    _values: Vec<f32>,
}

impl Prepared for Owning<'_> {
    fn execute(&self) -> Result<()> {
        self.call.execute()
    }

    fn native(&self) -> Option<crate::NativeCall> {
        self.call.native()
    }
}

fn address(tensor: &Tensor, buffers: &[DeviceBuffer]) -> *mut c_void {
    buffers
        .iter()
        .find(|buffer| buffer.id == tensor.id)
        .map_or(std::ptr::null_mut(), |buffer| buffer.ptr)
}

/// # Safety
/// If `tensor` is a host scalar, `buffers` must hold it.
unsafe fn scalar(tensor: &Tensor, buffers: &[DeviceBuffer]) -> f64 {
    match tensor.storage {
        Storage::Constant(value) => value,
        // SAFETY: the caller vouches for it.
        _ => tensor.data_type.decode(unsafe {
            std::slice::from_raw_parts(address(tensor, buffers).cast(), tensor.bytes())
        }),
    }
}
