//! The command line, besides the harness's own options.

use std::num::NonZeroU32;
use std::path::PathBuf;

/// Checks HIP's stream and memory-pool calls, or times them with --bench.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// The device to use
    #[arg(long, value_name = "ORDINAL", default_value = "0")]
    pub(crate) device: usize,
    /// Timed iterations in each round
    #[arg(short = 'I', long, default_value = "100", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(crate) iterations: u32,
    /// Iterations before those
    #[arg(short = 'W', long, default_value = "20")]
    pub(crate) warmups: u32,
    /// How often to run everything, in a new process each time, to learn the noise between runs
    #[arg(long, default_value = "5")]
    pub(crate) rounds: NonZeroU32,
    /// Leave out the table of results
    #[arg(short = 'S', long)]
    pub(crate) no_display: bool,
    /// Write the results as JSON, which --baseline can read
    #[arg(long, visible_alias = "save-baseline", value_name = "FILE")]
    pub(crate) json: Option<PathBuf>,
    /// Compare with saved results, and fail if anything is slower
    #[arg(long, value_name = "FILE")]
    pub(crate) baseline: Option<PathBuf>,
    /// The change, beyond the noise of both runs, that counts as slower or faster
    #[arg(long, value_name = "PERCENT", default_value = "10")]
    pub(crate) threshold: u16,
    /// Draw the results as SVG
    #[arg(long, value_name = "FILE")]
    pub(crate) chart: Option<PathBuf>,
}
