use std::path::PathBuf;

use dnn_graph::{Error, ErrorKind, Graph, Result, Settings, ensure, error};
use hip_runtime::Stream;

use crate::provider::Source;
use crate::{Engine, Loaded, Plan, Provider, Tuned};

/// How [`Options::plugin_paths`] combine with the default folders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Loading {
    /// They come first, and the default folders after them.
    #[default]
    Additive,
    /// They replace the default folders.
    Absolute,
}

/// What a [`Handle`] opens. Opening a library runs its code, so name only ones that you trust.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// This provider alone, which must then exist. By default, every one that does.
    pub provider: Option<Provider>,
    /// Plugin files, or folders of them.
    pub plugin_paths: Vec<PathBuf>,
    /// Whether the default folders are searched too: `HIPDNN_PLUGIN_DIR` if it is set, else
    /// `hipdnn_plugins/engines` beside the program and in `../lib`.
    pub loading: Loading,
    /// The folder of hipDNN's backend; by default `HIPDNN_BACKEND_LIBRARY_PATH`, or else ROCm's.
    pub backend_folder: Option<PathBuf>,
    /// Choices from earlier tuning, which [`Handle::plan`] follows.
    pub tuned: Tuned,
}

/// The engines that are available on one stream.
pub struct Handle {
    stream: Stream,
    sources: Vec<Box<dyn Source>>,
    tuned: Tuned,
}

impl Handle {
    /// Opens every provider that the stream's platform has.
    pub fn new(stream: &Stream) -> Result<Self> {
        Self::with_options(stream, Options::default())
    }

    /// Opens what `options` say. A library that is there but broken is an error, and finding none
    /// is an `Unsupported` one.
    pub fn with_options(stream: &Stream, options: Options) -> Result<Self> {
        stream.device().make_current()?;
        let wanted = Provider::ALL
            .into_iter()
            .filter(|&provider| options.provider.is_none_or(|only| only == provider));
        let (mut sources, mut absent) = (Vec::new(), Vec::new());
        for provider in wanted {
            sources.extend(
                unless_unsupported(provider.open(stream, &options), &mut absent)?
                    .into_iter()
                    .flatten(),
            );
        }
        ensure!(!sources.is_empty(), Unsupported, "{}", absent.join("; "));
        Ok(Self { stream: stream.clone(), sources, tuned: options.tuned })
    }

    /// Where its plans run.
    pub fn stream(&self) -> &Stream {
        &self.stream
    }

    /// The libraries that it has opened.
    pub fn loaded(&self) -> Vec<Loaded> {
        self.sources.iter().map(|source| source.loaded()).collect()
    }

    /// Every engine that takes `graph`: the graph's preferred one first, then the most promising.
    pub fn engines(&self, graph: &Graph) -> Result<Vec<Engine>> {
        self.stream.device().make_current()?;
        let mut engines = Vec::new();
        for source in &self.sources {
            engines.extend(source.engines(graph)?);
        }
        // Vendors lead where matrix units count; plugins' fusions lead where memory does.
        let multiplies = graph.nodes().iter().any(|node| node.op.is_matrix_product());
        engines.sort_by_key(|engine| {
            (
                Some(engine.id()) != graph.preferred_engine(),
                (engine.provider() == Provider::Plugins) == multiplies,
            )
        });
        Ok(engines)
    }

    /// Builds a plan with the preferred engine, or else the tuned one, or else the first that can.
    pub fn plan(&self, graph: &Graph) -> Result<Plan> {
        let engines = self.engines(graph)?;
        let preferred =
            engines.first().is_some_and(|engine| Some(engine.id()) == graph.preferred_engine());
        if !preferred
            && let Some((name, settings)) = self.tuned.choice(graph, self.stream.device())
            && let Some(engine) = engines.iter().find(|engine| engine.name() == name)
        {
            return engine.plan(settings);
        }
        Plan::first(graph, engines)
    }
}

impl Plan {
    /// Builds a plan for `graph` with the first of its `engines` that can.
    pub fn first(graph: &Graph, engines: impl IntoIterator<Item = Engine>) -> Result<Self> {
        let mut refusals = Vec::new();
        for engine in engines {
            if let Some(plan) = unless_unsupported(engine.plan(&Settings::new()), &mut refusals)? {
                return Ok(plan);
            }
        }
        Err(no_engine(graph, &refusals))
    }
}

pub(crate) fn no_engine(graph: &Graph, refusals: &[String]) -> Error {
    let detail = refusals.first().map(|first| format!(" ({first})")).unwrap_or_default();
    error!(Unsupported, "no engine runs the graph {:?}{detail}", graph.name())
}

/// Turns an `Unsupported` error into `None`, and notes its reason.
pub(crate) fn unless_unsupported<T>(
    result: Result<T>,
    reasons: &mut Vec<String>,
) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::Unsupported => {
            reasons.push(error.to_string());
            Ok(None)
        }
        result => result.map(Some),
    }
}
