//! From an engine to a plan, and from a plan to something that runs.

use std::ffi::c_void;
use std::fmt;
use std::rc::Rc;

use dnn_graph::abi::DeviceBuffer;
use dnn_graph::{EngineId, Graph, Knob, Result, Settings};
use hip_runtime::{Buffer, Stream};

use crate::{Bindings, Provider};

/// A provider's plan.
pub(crate) trait Executable {
    fn workspace_bytes(&self) -> usize;

    /// # Safety
    /// `buffers` must hold every input and output of the graph, and `workspace` enough bytes, for
    /// as long as the result lives. Host scalars must not change in that time.
    unsafe fn prepare(
        &self,
        buffers: Vec<DeviceBuffer>,
        workspace: *mut c_void,
    ) -> Result<Box<dyn Prepared + '_>>;
}

/// A provider's plan with its buffers.
pub(crate) trait Prepared {
    fn execute(&self) -> Result<()>;

    fn native(&self) -> Option<NativeCall> {
        None
    }
}

impl<F: Fn() -> Result<()>> Prepared for F {
    fn execute(&self) -> Result<()> {
        self()
    }
}

type Build = dyn Fn(&Settings) -> Result<Box<dyn Executable>>;

/// One way of running one graph.
#[derive(Clone)]
pub struct Engine {
    pub(crate) name: String,
    pub(crate) id: EngineId,
    provider: Provider,
    pub(crate) knobs: Vec<Knob>,
    pub(crate) deterministic: bool,
    graph: Rc<Graph>,
    stream: Stream,
    build: Rc<Build>,
}

impl Engine {
    /// An engine without knobs, whose ID and determinism follow from its name.
    pub(crate) fn new(
        name: String,
        provider: Provider,
        graph: &Rc<Graph>,
        stream: &Stream,
        build: impl Fn(&Settings) -> Result<Box<dyn Executable>> + 'static,
    ) -> Self {
        let (id, deterministic) = (EngineId::from_name(&name), name.ends_with("_DETERMINISTIC"));
        Self {
            name,
            id,
            provider,
            knobs: Vec::new(),
            deterministic,
            graph: graph.clone(),
            stream: stream.clone(),
            build: Rc::new(build),
        }
    }

    /// Its name, or its ID in hexadecimal if the provider gives none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its ID, for [`Graph::preferring`].
    pub fn id(&self) -> EngineId {
        self.id
    }

    /// Where it comes from.
    pub fn provider(&self) -> Provider {
        self.provider
    }

    /// What can be set in [`plan`](Self::plan).
    pub fn knobs(&self) -> &[Knob] {
        &self.knobs
    }

    /// Whether it promises the same bits on every run.
    pub fn is_deterministic(&self) -> bool {
        self.deterministic
    }

    /// Builds a plan. A listed engine may still turn out to be `Unsupported` here.
    pub fn plan(&self, settings: &Settings) -> Result<Plan> {
        let build = || {
            settings.resolve(&self.knobs)?;
            self.stream.device().make_current()?;
            (self.build)(settings)
        };
        let executable = build().map_err(|error| error.within(&self.name))?;
        Ok(Plan { engine: self.clone(), settings: settings.clone(), executable })
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} from {}", self.name, self.provider)
    }
}

/// A graph that an engine is ready to run.
pub struct Plan {
    engine: Engine,
    settings: Settings,
    pub(crate) executable: Box<dyn Executable>,
}

impl Plan {
    /// The engine that built it.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The knobs that were set.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What it computes.
    pub fn graph(&self) -> &Graph {
        &self.engine.graph
    }

    /// Where it runs.
    pub fn stream(&self) -> &Stream {
        &self.engine.stream
    }

    /// The scratch memory that [`bind`](Self::bind) allocates.
    pub fn workspace_bytes(&self) -> usize {
        self.executable.workspace_bytes()
    }

    /// Checks `bindings` against the graph and allocates the workspace, once for many runs.
    pub fn bind<'a>(&'a self, bindings: &'a mut Bindings) -> Result<Bound<'a>> {
        let stream = self.stream();
        let buffers = bindings.resolve(self.graph(), stream)?;
        // SAFETY: an engine writes its workspace before it reads it.
        let mut workspace = unsafe { stream.uninit::<u8>(self.workspace_bytes()) }?;
        // SAFETY: `resolve` has checked each buffer, `bindings` stays borrowed, and the result owns
        // the workspace. All are freed in the order of the stream that the plan runs on.
        let prepared = unsafe { self.executable.prepare(buffers, workspace.as_mut_ptr().cast()) }?;
        Ok(Bound { prepared, workspace })
    }

    /// Binds, and queues one run.
    pub fn execute(&self, bindings: &mut Bindings) -> Result<()> {
        self.bind(bindings)?.execute()
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "plan of {:?} by {:?}", self.graph().name(), self.engine)
    }
}

/// A [`Plan`] with its buffers.
pub struct Bound<'a> {
    prepared: Box<dyn Prepared + 'a>,
    workspace: Buffer<u8>,
}

impl Bound<'_> {
    /// Queues one run on the plan's stream.
    #[inline]
    pub fn execute(&mut self) -> Result<()> {
        self.workspace.stream().device().make_current()?;
        self.prepared.execute()
    }

    /// The vendor's own call, where the whole plan is one. It is valid while `self` lives.
    pub fn native(&self) -> Option<NativeCall> {
        self.prepared.native()
    }
}

/// `cudnnBackendExecute` or `hipdnnBackendExecute`, with its arguments.
#[derive(Clone, Copy, Debug)]
pub struct NativeCall {
    /// The function, which returns zero on success.
    pub function: unsafe extern "C" fn(*mut c_void, *mut c_void, *mut c_void) -> i32,
    /// The library's handle.
    pub handle: *mut c_void,
    /// The execution plan's descriptor.
    pub plan: *mut c_void,
    /// The variant pack's descriptor.
    pub pack: *mut c_void,
}
