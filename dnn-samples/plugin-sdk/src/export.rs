//! The bodies of the functions that `export_plugin!` exports.
//!
//! They share one safety contract, hipDNN's: each pointer is null or valid for its type, a handle
//! or a context came from this plugin and is not yet destroyed, and an array is as long as the
//! count beside it.

use std::ffi::{CStr, c_char, c_void};

use dnn_graph::abi::{ConstData, DeviceBuffer, ENGINE_PLUGIN, LogCallback, Status};
use dnn_graph::{
    EngineConfig, EngineDetails, EngineId, Error, ErrorKind, Graph, Result, ensure, error,
};
use hip_runtime::{Device, Stream, sys};

use crate::report::{self, guard};
use crate::{Call, Engine, Plan};

/// 1.2 is the first version in which scalars can come with the call.
const API_VERSION: &CStr = c"1.2.0";

pub struct Plugin {
    pub name: &'static CStr,
    pub version: &'static CStr,
    pub engines: &'static [&'static dyn Engine],
}

pub struct Handle {
    /// The host's, which it may replace or destroy while plans live.
    stream: Stream,
    /// Ours, which owns what plans upload.
    planning: Stream,
}

pub struct Context {
    graph: Graph,
    plan: Box<dyn Plan>,
}

impl Plugin {
    pub unsafe fn name(&self, out: *mut *const c_char) -> Status {
        // SAFETY: the module's contract.
        unsafe { answer(out, || Ok(self.name.as_ptr())) }
    }

    pub unsafe fn version(&self, out: *mut *const c_char) -> Status {
        // SAFETY: the module's contract.
        unsafe { answer(out, || Ok(self.version.as_ptr())) }
    }

    pub unsafe fn api_version(&self, out: *mut *const c_char) -> Status {
        // SAFETY: the module's contract.
        unsafe { answer(out, || Ok(API_VERSION.as_ptr())) }
    }

    pub unsafe fn plugin_type(&self, out: *mut i32) -> Status {
        // SAFETY: the module's contract.
        unsafe { answer(out, || Ok(ENGINE_PLUGIN)) }
    }

    pub unsafe fn last_error(&self, out: *mut *const c_char) {
        if !out.is_null() {
            // SAFETY: the module's contract.
            unsafe { out.write(report::last_error()) }
        }
    }

    pub unsafe fn set_logging(&self, callback: Option<LogCallback>) -> Status {
        report::set_logger(callback);
        Status::SUCCESS
    }

    pub unsafe fn all_engines(&self, ids: *mut EngineId, capacity: u32, count: *mut u32) -> Status {
        // SAFETY: the module's contract.
        unsafe {
            answer(count, || {
                let total = list(self.engines, ids, capacity)?;
                Ok(if capacity == 0 { total } else { total.min(capacity) })
            })
        }
    }

    pub unsafe fn engine_name(&self, id: EngineId, out: *mut *const c_char) -> Status {
        // SAFETY: the module's contract.
        unsafe { answer(out, || Ok(self.engine(id)?.name().as_ptr())) }
    }

    pub unsafe fn create(&self, out: *mut *mut Handle) -> Status {
        // SAFETY: the module's contract; the null stream always exists.
        unsafe {
            answer(out, || {
                let mut ordinal = 0;
                hip_runtime::Error::check("hipGetDevice", sys::hipGetDevice(&mut ordinal))?;
                let device = Device::new(ordinal as usize)?;
                let stream = Stream::from_raw(&device, std::ptr::null_mut());
                Ok(Box::into_raw(Box::new(Handle { stream, planning: device.stream()? })))
            })
        }
    }

    pub unsafe fn destroy(&self, handle: *mut Handle) -> Status {
        // SAFETY: the module's contract.
        guard(|| unsafe { take(handle, "handle") }.map(drop))
    }

    pub unsafe fn set_stream(&self, handle: *mut Handle, stream: *mut c_void) -> Status {
        // SAFETY: the module's contract, by which the stream also outlives its use here.
        guard(|| unsafe {
            let handle = handle.as_mut().ok_or_else(|| null("handle"))?;
            handle.stream = Stream::from_raw(handle.planning.device(), stream.cast());
            Ok(())
        })
    }

    pub unsafe fn applicable_engines(
        &self,
        _: *const Handle,
        graph: *const ConstData,
        ids: *mut EngineId,
        capacity: u32,
        count: *mut u32,
    ) -> Status {
        // SAFETY: the module's contract.
        unsafe {
            answer(count, || {
                let Some(graph) = supported(self.name, read_graph(graph))? else { return Ok(0) };
                let mut applicable = Vec::new();
                for &engine in self.engines {
                    applicable
                        .extend(supported(engine.name(), engine.knobs(&graph))?.map(|_| engine));
                }
                list(&applicable, ids, capacity)
            })
        }
    }

    pub unsafe fn details(
        &self,
        _: *const Handle,
        engine_id: EngineId,
        graph: *const ConstData,
        out: *mut ConstData,
    ) -> Status {
        // SAFETY: the module's contract.
        unsafe {
            answer(out, || {
                let knobs = self.engine(engine_id)?.knobs(&read_graph(graph)?)?;
                let bytes = Box::into_raw(
                    EngineDetails { engine_id, knobs }.to_binary().into_boxed_slice(),
                );
                Ok(ConstData { ptr: bytes.cast(), size: bytes.len() })
            })
        }
    }

    pub unsafe fn destroy_details(&self, _: *const Handle, details: *mut ConstData) -> Status {
        // SAFETY: the module's contract; the bytes are those that `details` boxed.
        guard(|| unsafe {
            let details = details.as_mut().ok_or_else(|| null("engine details"))?;
            let ConstData { ptr, size } = std::mem::replace(details, ConstData::EMPTY);
            take(std::ptr::slice_from_raw_parts_mut(ptr.cast_mut(), size), "engine details")
                .map(drop)
        })
    }

    pub unsafe fn workspace_for(
        &self,
        handle: *const Handle,
        config: *const ConstData,
        graph: *const ConstData,
        out: *mut usize,
    ) -> Status {
        // SAFETY: the module's contract.
        unsafe { answer(out, || Ok(self.context(handle, config, graph)?.plan.workspace_bytes())) }
    }

    pub unsafe fn create_context(
        &self,
        handle: *const Handle,
        config: *const ConstData,
        graph: *const ConstData,
        out: *mut *mut Context,
    ) -> Status {
        // SAFETY: the module's contract.
        unsafe { answer(out, || Ok(Box::into_raw(Box::new(self.context(handle, config, graph)?)))) }
    }

    pub unsafe fn destroy_context(&self, handle: *const Handle, context: *mut Context) -> Status {
        // SAFETY: the module's contract.
        guard(|| unsafe {
            let _context = take(context, "execution context")?;
            // Queued work may still read what the plan owns.
            Ok(borrow(handle, "handle")?.stream.synchronize()?)
        })
    }

    pub unsafe fn workspace_of(
        &self,
        _: *const Handle,
        context: *const Context,
        out: *mut usize,
    ) -> Status {
        // SAFETY: the module's contract.
        unsafe { answer(out, || Ok(borrow(context, "execution context")?.plan.workspace_bytes())) }
    }

    pub unsafe fn execute(
        &self,
        handle: *const Handle,
        context: *const Context,
        workspace: *mut c_void,
        buffers: *const DeviceBuffer,
        count: u32,
    ) -> Status {
        // SAFETY: the module's contract, which for this function includes that of `Call::new`.
        guard(|| unsafe {
            let Context { graph, plan } = borrow(context, "execution context")?;
            ensure!(!buffers.is_null(), InvalidArgument, "the buffers are null");
            ensure!(
                !workspace.is_null() || plan.workspace_bytes() == 0,
                InvalidArgument,
                "the workspace is null"
            );
            let buffers = std::slice::from_raw_parts(buffers, count as usize);
            plan.execute(&Call::new(&borrow(handle, "handle")?.stream, graph, buffers, workspace))
        })
    }

    fn engine(&self, id: EngineId) -> Result<&'static dyn Engine> {
        let engine = self.engines.iter().copied().find(|&engine| id_of(engine) == id);
        engine.ok_or_else(|| error!(InvalidArgument, "there is no engine {}", id.0))
    }

    unsafe fn context(
        &self,
        handle: *const Handle,
        config: *const ConstData,
        graph: *const ConstData,
    ) -> Result<Context> {
        // SAFETY: the module's contract.
        let (handle, config, graph) = unsafe {
            (
                borrow(handle, "handle")?,
                borrow(config, "configuration")?.bytes(),
                read_graph(graph)?,
            )
        };
        let EngineConfig { engine_id, settings } = EngineConfig::from_binary(config)?;
        let engine = self.engine(engine_id)?;
        let plan =
            engine.plan(&handle.planning, &graph, &settings.resolve(&engine.knobs(&graph)?)?)?;
        handle.planning.synchronize()?;
        Ok(Context { graph, plan })
    }
}

fn id_of(engine: &dyn Engine) -> EngineId {
    EngineId::from_name(&engine.name().to_string_lossy())
}

/// Declining a graph is an answer, not a failure; the reason goes to the log.
fn supported<T>(who: &CStr, result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(reason) if reason.kind() == ErrorKind::Unsupported => {
            report::log(format_args!("{} declines: {reason}", who.to_string_lossy()));
            Ok(None)
        }
        result => result.map(Some),
    }
}

fn null(what: &str) -> Error {
    error!(InvalidArgument, "the {what} is null")
}

/// Stores what `body` computes in `out`.
unsafe fn answer<T>(out: *mut T, body: impl FnOnce() -> Result<T>) -> Status {
    guard(|| {
        ensure!(!out.is_null(), InvalidArgument, "the place for the result is null");
        let value = body()?;
        // SAFETY: the module's contract.
        unsafe { out.write(value) };
        Ok(())
    })
}

/// Stores as many IDs as fit, and returns how many there are.
unsafe fn list(engines: &[&dyn Engine], ids: *mut EngineId, capacity: u32) -> Result<u32> {
    ensure!(capacity == 0 || !ids.is_null(), InvalidArgument, "the array for engine IDs is null");
    for (index, &engine) in engines.iter().take(capacity as usize).enumerate() {
        // SAFETY: the module's contract.
        unsafe { ids.add(index).write(id_of(engine)) };
    }
    Ok(engines.len() as u32)
}

unsafe fn borrow<'a, T>(pointer: *const T, what: &str) -> Result<&'a T> {
    // SAFETY: the module's contract.
    unsafe { pointer.as_ref() }.ok_or_else(|| null(what))
}

unsafe fn take<T: ?Sized>(pointer: *mut T, what: &str) -> Result<Box<T>> {
    // SAFETY: the module's contract; all that this plugin hands out is boxed.
    (!pointer.is_null()).then(|| unsafe { Box::from_raw(pointer) }).ok_or_else(|| null(what))
}

unsafe fn read_graph(graph: *const ConstData) -> Result<Graph> {
    // SAFETY: the module's contract.
    Graph::from_binary(unsafe { borrow(graph, "graph")?.bytes() })
}

#[cfg(test)]
mod tests {
    use std::ptr::{null, null_mut};

    use dnn_graph::{DataType, Knob, Layout, Relu, Settings};

    use super::*;

    struct Panicking;

    impl Engine for Panicking {
        fn name(&self) -> &'static CStr {
            c"PANICKING"
        }

        fn knobs(&self, _: &Graph) -> Result<Vec<Knob>> {
            panic!("out of ideas")
        }

        fn plan(&self, _: &Stream, _: &Graph, _: &Settings) -> Result<Box<dyn Plan>> {
            unreachable!()
        }
    }

    const PLUGIN: Plugin = Plugin { name: c"test", version: c"1", engines: &[&Panicking] };

    /// The status and the message from asking which engines take `graph`.
    fn ask(graph: *const ConstData) -> (Status, String) {
        // SAFETY: the graph is null or valid, and the message is copied at once.
        unsafe {
            let status = PLUGIN.applicable_engines(null(), graph, null_mut(), 0, &mut 0);
            (status, CStr::from_ptr(report::last_error()).to_string_lossy().into_owned())
        }
    }

    #[test]
    fn panics_and_bad_arguments_become_statuses() -> Result<()> {
        let mut graph = Graph::builder("relu", DataType::Float);
        let x = graph.input("x", &[4], Layout::RowMajor);
        let y = graph.relu(x, Relu::default())?;
        graph.output("y", y);
        let bytes = graph.finish()?.to_binary();

        assert_eq!(
            ask(&ConstData::new(&bytes)),
            (Status::INTERNAL_ERROR, "the plugin panicked: out of ideas".into())
        );
        assert_eq!(ask(null()), (Status::BAD_PARAM, "the graph is null".into()));
        let (status, message) = ask(&ConstData::new(&bytes[..bytes.len() / 2]));
        assert_eq!(status, Status::BAD_PARAM);
        assert!(message.contains("truncated"), "{message}");
        Ok(())
    }
}
