//! The host's side of hipDNN's engine plugin ABI.

mod library;
mod search;

use std::collections::HashMap;
use std::ffi::c_void;
use std::path::Path;
use std::ptr::null_mut;
use std::rc::Rc;

use dnn_graph::abi::{ConstData, DeviceBuffer};
use dnn_graph::{
    EngineConfig, EngineDetails, EngineId, Graph, Knob, Result, Settings, Storage, error,
};
use hip_runtime::Stream;

use self::library::{Api, Opaque};
use super::{Loaded, Provider, Source};
use crate::engine::{Executable, Prepared};
use crate::{Engine, Options};

/// The first API version in which scalars can come with the call.
const HOST_SCALARS: (u32, u32) = (1, 2);

pub(super) fn open_all(stream: &Stream, options: &Options) -> Result<Vec<Box<dyn Source>>> {
    let mut owners = HashMap::new();
    let mut sources: Vec<Box<dyn Source>> = Vec::new();
    for path in search::plugin_files(options)? {
        let mut open = || {
            let plugin = Plugin::open(&path, stream)?;
            for id in plugin.api.all_engines()? {
                if let Some(first) = owners.insert(id, plugin.location.clone()) {
                    return Err(error!(
                        Provider,
                        "duplicate engine ID {}, which {first} also has", id.0
                    ));
                }
            }
            Ok(plugin)
        };
        // Whatever its status, a plugin that fails here is broken rather than absent.
        let plugin =
            open().map_err(|cause| error!(Provider, "plugin {}: {cause}", path.display()))?;
        sources.push(Box::new(Rc::new(plugin)));
    }
    Ok(sources)
}

/// A plugin's handle for one stream.
struct Plugin {
    api: Api,
    location: String,
    handle: Opaque,
    stream: Stream,
}

impl Plugin {
    fn open(path: &Path, stream: &Stream) -> Result<Self> {
        let api = Api::open(path)?;
        let mut handle = null_mut();
        // SAFETY: `handle` is a place for the result.
        api.check(unsafe { (api.create)(&mut handle) })?;
        let plugin =
            Self { api, location: path.display().to_string(), handle, stream: stream.clone() };
        // SAFETY: the handle is live, and `plugin` keeps the stream alive for as long.
        plugin.api.check(unsafe { (plugin.api.set_stream)(handle, stream.as_raw().cast()) })?;
        Ok(plugin)
    }

    fn knobs(&self, id: EngineId, graph: &[u8]) -> Result<Vec<Knob>> {
        let mut details = ConstData::EMPTY;
        // SAFETY: the plugin's bytes are read before they are handed back.
        unsafe {
            self.api.check((self.api.details)(
                self.handle,
                id,
                &ConstData::new(graph),
                &mut details,
            ))?;
            let decoded = EngineDetails::from_binary(details.bytes());
            self.api.check((self.api.destroy_details)(self.handle, &mut details))?;
            Ok(decoded?.knobs)
        }
    }
}

impl Drop for Plugin {
    fn drop(&mut self) {
        // SAFETY: every context holds the plugin, so none is left.
        _ = unsafe { (self.api.destroy)(self.handle) };
    }
}

impl Source for Rc<Plugin> {
    fn loaded(&self) -> Loaded {
        Loaded {
            provider: Provider::Plugins,
            name: self.api.title.clone(),
            location: self.location.clone(),
        }
    }

    fn engines(&self, graph: &Graph) -> Result<Vec<Engine>> {
        if self.api.version < HOST_SCALARS
            && graph.tensors().any(|tensor| tensor.storage == Storage::Host)
        {
            return Ok(Vec::new());
        }
        let (bytes, graph): (Rc<[u8]>, _) = (graph.to_binary().into(), Rc::new(graph.clone()));
        // SAFETY: the handle is live, and `ids` passes an array of the stated capacity.
        let ids = self.api.ids(|ids, capacity, count| unsafe {
            (self.api.applicable)(self.handle, &ConstData::new(&bytes), ids, capacity, count)
        })?;
        let engine = |id: EngineId| {
            let name = self.api.engine_name(id)?.unwrap_or_else(|| format!("{:#x}", id.0));
            let (plugin, shared) = (self.clone(), bytes.clone());
            let mut engine =
                Engine::new(name, Provider::Plugins, &graph, &self.stream, move |settings| {
                    Context::create(&plugin, id, &shared, settings)
                });
            (engine.id, engine.knobs) = (id, self.knobs(id, &bytes)?);
            Ok(engine)
        };
        ids.into_iter().map(engine).collect()
    }
}

struct Context {
    plugin: Rc<Plugin>,
    raw: Opaque,
    workspace_bytes: usize,
}

impl Context {
    fn create(
        plugin: &Rc<Plugin>,
        engine_id: EngineId,
        graph: &[u8],
        settings: &Settings,
    ) -> Result<Box<dyn Executable>> {
        let Plugin { api, handle, .. } = &**plugin;
        let config = EngineConfig { engine_id, settings: settings.clone() }.to_binary();
        let mut raw = null_mut();
        // SAFETY: the handle is live, and the bytes outlive the call, which is all that it needs.
        api.check(unsafe {
            (api.create_context)(
                *handle,
                &ConstData::new(&config),
                &ConstData::new(graph),
                &mut raw,
            )
        })?;
        let mut context = Self { plugin: plugin.clone(), raw, workspace_bytes: 0 };
        // SAFETY: the context is live.
        api.check(unsafe { (api.workspace)(*handle, raw, &mut context.workspace_bytes) })?;
        Ok(Box::new(context))
    }
}

impl Executable for Context {
    fn workspace_bytes(&self) -> usize {
        self.workspace_bytes
    }

    unsafe fn prepare(
        &self,
        buffers: Vec<DeviceBuffer>,
        workspace: *mut c_void,
    ) -> Result<Box<dyn Prepared + '_>> {
        let Plugin { api, handle, .. } = &*self.plugin;
        Ok(Box::new(move || {
            // SAFETY: the context is live, and the caller of `prepare` vouches for the memory.
            api.check(unsafe {
                (api.execute)(*handle, self.raw, workspace, buffers.as_ptr(), buffers.len() as u32)
            })
        }))
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // Queued work may still use what the context owns, and not every plugin waits for it.
        _ = self.plugin.stream.synchronize();
        // SAFETY: the context is live, and nothing else has it.
        _ = unsafe { (self.plugin.api.destroy_context)(self.plugin.handle, self.raw) };
    }
}
