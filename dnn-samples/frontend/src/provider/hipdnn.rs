//! AMD's hipDNN backend, which takes the graph as JSON.

use std::path::PathBuf;
use std::ptr::null_mut;
use std::rc::Rc;

use dnn_graph::abi::ConstData;
use dnn_graph::{EngineId, Graph, Knob, KnobValue, Result, Settings, error};
use hip_runtime::{Platform, Stream};

use super::backend::{Backend, Descriptor, Dialect, Raw, open_library};
use super::{Kept, Loaded, Provider, Source, symbol};
use crate::engine::Executable;
use crate::handle::unless_unsupported;
use crate::{Engine, Options};

const FILES: [&str; 3] =
    ["libhipdnn_backend.so", "libhipdnn_backend.so.1", "libhipdnn_backend.so.0"];
/// The backend gives only IDs; these are the names that we can put to them.
const KNOWN_ENGINES: [&str; 2] = ["MIOPEN_ENGINE", "MIOPEN_ENGINE_DETERMINISTIC"];

const DIALECT: Dialect = Dialect {
    prefix: "hipdnn",
    unsupported: 8..9,
    descriptor_type: 13,
    mode_type: 7,
    config: 2,
    heuristic: 3,
    plan: 4,
    pack: 11,
    heuristic_attributes: 100,
    plan_attributes: 300,
    pack_attributes: 700,
    plan_takes_handle: false,
};

const KNOB_CHOICE_DESCRIPTOR: i32 = 6;
const MODE_FALLBACK: i32 = 0;
const TYPE_CHAR: i32 = 19;
const TYPE_FLATBUFFER: i32 = 10_000;
const CONFIG_ENGINE: i32 = 200;
const CONFIG_KNOB_CHOICES: i32 = 202;
const KNOB_NAME: i32 = 500;
const KNOB_VALUE: i32 = 501;
const GRAPH_HANDLE: i32 = 600;
const ENGINE_ID: i32 = 1001;
const ENGINE_SERIALIZED_KNOBS: i32 = 60_000;

struct Hipdnn {
    backend: Rc<Backend>,
    location: String,
    parse: unsafe extern "C" fn(*mut Raw, *const u8, usize) -> i32,
}

pub(super) fn open(stream: &Stream, options: &Options) -> Result<Box<dyn Source>> {
    let named = std::env::var_os("HIPDNN_BACKEND_LIBRARY_PATH")
        .filter(|folder| !folder.is_empty())
        .map(PathBuf::from);
    let (library, location) =
        match options.backend_folder.clone().or(named).map(|folder| folder.join(FILES[0])) {
            Some(path) => {
                // SAFETY: the program or its user named this folder as hipDNN's.
                let library = unsafe { super::load(&path, "hipDNN") }?;
                (library, path.display().to_string())
            }
            None => (open_library(stream, Platform::Amd, &FILES)?, FILES[0].to_owned()),
        };
    let library = Kept::new(library);
    // SAFETY: this is hipDNN, and the symbol is given its declared type.
    unsafe {
        let parse = symbol(&library, "hipdnnBackendCreateAndDeserializeJsonGraph_ext");
        let parse = parse.map_err(|cause| {
            error!(Unsupported, "{location} is too old to read JSON graphs: {cause}")
        })?;
        Ok(Box::new(Hipdnn { backend: Backend::open(library, &DIALECT, stream)?, location, parse }))
    }
}

impl Hipdnn {
    fn proposals(&self, graph: &Graph) -> Result<Vec<Descriptor>> {
        let (json, mut raw) = (graph.to_json(), null_mut());
        // SAFETY: the text is as long as stated, and on success the descriptor is ours.
        let parsed = unsafe {
            self.backend.check((self.parse)(&mut raw, json.as_ptr(), json.len()))?;
            self.backend.adopt(raw)
        };
        self.backend.proposals(&parsed.handle(GRAPH_HANDLE)?.finalize()?, MODE_FALLBACK)
    }

    fn engine(&self, graph: &Rc<Graph>, proposal: Descriptor) -> Result<Engine> {
        let (proposal, mut raw) = (proposal.finalize()?, [null_mut()]);
        // SAFETY: unlike cuDNN, hipDNN answers with a new descriptor, which is ours.
        let descriptor = Rc::new(unsafe {
            proposal.get(CONFIG_ENGINE, DIALECT.descriptor_type, &mut raw)?;
            self.backend.adopt(raw[0])
        });
        let id = EngineId(descriptor.integer(ENGINE_ID)?);
        let name = KNOWN_ENGINES.into_iter().find(|name| EngineId::from_name(name) == id);
        let name = name.map_or_else(|| format!("{:#x}", id.0), str::to_owned);
        let knobs = knobs(&descriptor)?;
        let mut engine =
            Engine::new(name, Provider::Hipdnn, graph, &self.backend.stream, move |settings| {
                // The proposal keeps the graph's descriptor alive.
                plan(&proposal.backend, &descriptor, settings)
            });
        (engine.id, engine.knobs) = (id, knobs);
        Ok(engine)
    }
}

impl Source for Hipdnn {
    fn loaded(&self) -> Loaded {
        Loaded {
            provider: Provider::Hipdnn,
            name: "hipDNN".to_owned(),
            location: self.location.clone(),
        }
    }

    fn engines(&self, graph: &Graph) -> Result<Vec<Engine>> {
        let proposals =
            unless_unsupported(self.proposals(graph), &mut Vec::new())?.unwrap_or_default();
        let graph = Rc::new(graph.clone());
        proposals.into_iter().map(|proposal| self.engine(&graph, proposal)).collect()
    }
}

fn knobs(engine: &Descriptor) -> Result<Vec<Knob>> {
    let mut knobs = vec![ConstData::EMPTY; engine.count(ENGINE_SERIALIZED_KNOBS, TYPE_FLATBUFFER)?];
    // SAFETY: the type is a pointer and a size, of bytes that the engine's descriptor owns.
    unsafe {
        engine.get(ENGINE_SERIALIZED_KNOBS, TYPE_FLATBUFFER, &mut knobs)?;
        knobs.iter().map(|knob| Knob::from_binary(knob.bytes())).collect()
    }
}

fn plan(
    backend: &Rc<Backend>,
    engine: &Rc<Descriptor>,
    settings: &Settings,
) -> Result<Box<dyn Executable>> {
    // SAFETY: the types match.
    let text = |descriptor: Descriptor, attribute, text: &str| unsafe {
        descriptor.set(attribute, TYPE_CHAR, text.as_bytes())
    };
    let choice = |(name, value): (&str, &KnobValue)| {
        let choice = text(backend.descriptor(KNOB_CHOICE_DESCRIPTOR)?, KNOB_NAME, name)?;
        match value {
            KnobValue::Int(value) => choice.integers(KNOB_VALUE, &[*value]),
            KnobValue::Float(value) => choice.real(KNOB_VALUE, *value),
            KnobValue::Text(value) => text(choice, KNOB_VALUE, value),
        }?
        .finalize()
    };
    let choices = settings.iter().map(choice).collect::<Result<Vec<_>>>()?;
    let mut config = backend.descriptor(DIALECT.config)?.part(CONFIG_ENGINE, engine)?;
    if !choices.is_empty() {
        config = config.parts(CONFIG_KNOB_CHOICES, &choices)?;
    }
    Ok(Box::new(backend.plan(&config.finalize()?)?))
}
