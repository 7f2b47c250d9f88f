//! The samples' command line, which is upstream's with a choice of provider.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use dnn_frontend::hip_runtime::Stream;
use dnn_frontend::{DataType, Handle, Layout, Provider};

pub(crate) const DATA_TYPES: [DataType; 3] = [DataType::Float, DataType::Half, DataType::BFloat16];

/// hipDNN's samples.
///
/// `hipdnn-samples NAME` runs one alone, `hipdnn-samples graph FILE` runs a stored graph, and
/// `hipdnn-samples benchmark` measures the engines. Otherwise every sample runs as a test.
#[derive(Args, Clone)]
#[command(next_help_heading = "Sample options")]
pub(crate) struct Options {
    /// Compare results with the CPU reference (also -vc); the test suite always does
    #[arg(long)]
    pub(crate) verify_cpu: bool,
    /// Only this element type
    #[arg(long, value_parser = one_of(DATA_TYPES))]
    pub(crate) dtype: Option<DataType>,
    /// Only this layout
    #[arg(long, ignore_case = true)]
    pub(crate) layout: Option<Arrangement>,
    /// Only this provider
    #[arg(long, value_parser = one_of(Provider::ALL))]
    pub(crate) provider: Option<Provider>,
    /// Use the engine with this ID
    #[arg(long, allow_negative_numbers = true, conflicts_with = "engine_name")]
    pub(crate) engine_id: Option<i64>,
    /// Use the engine of this name
    #[arg(long)]
    pub(crate) engine_name: Option<String>,
    /// Fail a case that no engine runs, rather than ignore it
    #[arg(long)]
    pub(crate) strict: bool,

    /// The image's dimensions
    #[arg(long, value_name = "N,C,H,W", value_parser = sizes::<4>)]
    pub(crate) dims: Option<[usize; 4]>,
    /// The number, height and width of the filters
    #[arg(long = "filter", value_name = "K,R,S", value_parser = sizes::<3>)]
    pub(crate) filters: Option<[usize; 3]>,
    /// The convolution's stride
    #[arg(long, value_name = "H,W", value_parser = sizes::<2>, default_value = "1")]
    pub(crate) stride: [usize; 2],
    /// The convolution's padding
    #[arg(long, value_name = "H,W", value_parser = sizes::<2>, default_value = "1")]
    pub(crate) padding: [usize; 2],
    /// The convolution's dilation
    #[arg(long, value_name = "H,W", value_parser = sizes::<2>, default_value = "1")]
    pub(crate) dilation: [usize; 2],

    /// Training: update the running statistics too
    #[arg(long, overrides_with = "batch_stats_only")]
    pub(crate) full_training: bool,
    /// Training: compute only the batch's statistics (the default)
    #[arg(long)]
    batch_stats_only: bool,
    /// Supply scalars at each execution rather than in the graph
    #[arg(long)]
    pub(crate) runtime_pass_by_value: bool,

    /// knobs_usage: time the plan with and without benchmarking
    #[arg(long)]
    pub(crate) benchmark: bool,
    /// autotune: only this scenario
    #[arg(long)]
    pub(crate) scenario: Option<Scenario>,
    /// autotune: when to stop sampling
    #[arg(long, default_value = "stable")]
    pub(crate) strategy: Sampling,
    /// autotune: the number of samples, or with `stable` the most
    #[arg(long, default_value = "10")]
    pub(crate) iterations: std::num::NonZeroUsize,
    /// autotune: use a 64×32×32×32 image
    #[arg(long)]
    pub(crate) large: bool,
    /// autotune: keep the results in this file
    #[arg(long, value_name = "FILE")]
    pub(crate) results: Option<PathBuf>,
}

/// A layout, by the name that it has for images or for attention.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, serde::Serialize, serde::Deserialize)]
pub(crate) enum Arrangement {
    Nchw,
    Nhwc,
    Bhsd,
    Bshd,
}

impl Arrangement {
    pub(crate) fn layout(self) -> Layout {
        match self {
            Self::Nchw | Self::Bhsd => Layout::RowMajor,
            Self::Nhwc => Layout::ChannelsLast,
            Self::Bshd => Layout::SequenceMajor,
        }
    }

    pub(crate) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(crate) enum Scenario {
    #[value(alias = "1")]
    Quick,
    #[value(alias = "2")]
    Exhaustive,
    #[value(alias = "3")]
    Filtered,
    #[value(alias = "4")]
    Saved,
    #[value(alias = "5")]
    Compiled,
    #[value(alias = "6")]
    Manual,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Sampling {
    Stable,
    Average,
}

/// Takes the displayed name of one of `choices`.
fn one_of<T: Copy + ToString + Send + Sync + 'static>(
    choices: [T; 3],
) -> impl TypedValueParser<Value = T> {
    let names = choices.map(|choice| choice.to_string());
    PossibleValuesParser::new(names).try_map(move |name| {
        choices.into_iter().find(|choice| choice.to_string() == name).ok_or("unknown name")
    })
}

/// `N` numbers with commas between, or one for all.
fn sizes<const N: usize>(text: &str) -> Result<[usize; N]> {
    match text.split(',').map(|size| size.trim().parse()).collect::<Result<Vec<_>, _>>()?[..] {
        [size] => Ok([size; N]),
        ref sizes => {
            sizes.try_into().map_err(|_| anyhow::anyhow!("give {N} numbers, or one for all"))
        }
    }
}

/// What a handle should open. An installed tree has our plugin in the default folder; in Cargo's
/// it is among the dependencies.
pub(crate) fn handle_options(provider: Option<Provider>) -> dnn_frontend::Options {
    let file =
        format!("{}dnn_engines{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX);
    let folder = hip_harness::dependency_folder!(dnn_engines)
        .filter(|_| std::env::var_os("HIPDNN_PLUGIN_DIR").is_none_or(|folder| folder.is_empty()));
    dnn_frontend::Options {
        provider,
        plugin_paths: Vec::from_iter(folder.map(|folder| folder.join(file))),
        ..Default::default()
    }
}

pub(crate) fn open_handle(
    stream: &Stream,
    provider: Option<Provider>,
) -> dnn_frontend::Result<Handle> {
    Handle::with_options(stream, handle_options(provider))
}

/// The libraries of a handle, for the first line of a run.
pub(crate) fn libraries(handle: &Handle) -> String {
    handle.loaded().iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

/// Opens the first device, and says what is about to run.
pub(crate) fn start(provider: Option<Provider>) -> Result<Handle> {
    let device = dnn_frontend::hip_runtime::Device::new(0)?;
    let handle = open_handle(&device.stream()?, provider)?;
    println!(
        "platform {}, device {}, library {}",
        device.platform(),
        device.name(),
        libraries(&handle)
    );
    Ok(handle)
}
