//! The suite's options, under upstream's names.

pub(crate) mod manual;
mod selection;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args};

use crate::bounds::Epsilons;
use crate::data::Generator;
use crate::library::{self, Fault};
use crate::reference;

/// Checks FFT libraries against FFTW. Lengths and strides are row-major: the last is the fastest.
#[derive(Args, Debug)]
pub struct Options {
    /// What to test: rocfft, cufft, portable, or the path of a library with rocFFT's C API. Give it
    /// again for more [default: the platform's own library, and portable]
    #[arg(long = "library", value_name = "NAME|PATH")]
    pub(crate) libraries: Vec<library::Choice>,
    /// What to compare with
    #[arg(long, value_enum, default_value_t)]
    pub(crate) reference: reference::Choice,
    /// With `false`, check round trips only
    #[arg(long = "fftw_compare", value_name = "BOOL", default_value = "true", action = ArgAction::Set, value_parser = BoolishValueParser::new())]
    pub(crate) fftw_compare: bool,
    /// Have FFTW measure its plans, and keep them in the wisdom file
    #[arg(short, long, value_name = "BOOL", num_args = 0..=1, default_value = "false", default_missing_value = "true", action = ArgAction::Set, value_parser = BoolishValueParser::new())]
    wise: bool,
    /// The wisdom file
    #[arg(short = 'W', long, value_name = "FILE", default_value = "wisdom3.txt")]
    wisdomfile: PathBuf,
    /// The input
    #[arg(short, long = "inputGen", value_enum, default_value_t)]
    pub(crate) generator: Generator,

    /// ε in the bounds of half precision
    #[arg(long = "half_epsilon", value_name = "EPSILON", default_value_t = Epsilons::UPSTREAM.half, value_parser = non_negative)]
    half_epsilon: f64,
    /// ε in the bounds of single precision
    #[arg(long = "single_epsilon", value_name = "EPSILON", default_value_t = Epsilons::UPSTREAM.single, value_parser = non_negative)]
    single_epsilon: f64,
    /// ε in the bounds of double precision
    #[arg(long = "double_epsilon", value_name = "EPSILON", default_value_t = Epsilons::UPSTREAM.double, value_parser = non_negative)]
    double_epsilon: f64,

    /// The most host memory for all running cases, in GiB; 0 is what is free
    #[arg(long = "R", value_name = "GIB", value_parser = non_negative)]
    pub(crate) host_gib: Option<f64>,
    /// The most device memory for all running cases, in GiB; 0 is what is free
    #[arg(long = "V", value_name = "GIB", value_parser = non_negative)]
    device_gib: Option<f64>,
    /// With `false`, a case that runs out of device memory fails instead of being ignored
    #[arg(long = "skip_runtime_fails", value_name = "BOOL", default_value = "true", action = ArgAction::Set, value_parser = BoolishValueParser::new())]
    pub(crate) skip_runtime_fails: bool,

    /// The SQLite file in which the bitwise tests keep their hashes
    #[arg(long, value_name = "FILE")]
    pub(crate) repro_db: Option<PathBuf>,
    /// Plan every case before the run, with rocFFT's kernel cache in this file
    #[arg(long, value_name = "FILE")]
    pub(crate) precompile: Option<PathBuf>,
    /// Draw error against length, as SVG
    #[arg(long, value_name = "FILE")]
    pub(crate) report: Option<PathBuf>,
    /// Print the token of each selected problem, and exit
    #[arg(long)]
    pub(crate) printtokens: bool,
    /// Above 0, print each case's errors after the run
    #[arg(short, long, value_name = "LEVEL", num_args = 0..=1, default_value = "0", default_missing_value = "1")]
    pub(crate) verbose: u32,
    /// Break the library on purpose, to see the suite catch it
    #[arg(long, value_enum, value_name = "FAULT", hide_short_help = true)]
    pub(crate) inject: Option<Fault>,

    #[command(flatten, next_help_heading = "Selection")]
    pub(crate) selection: selection::Selection,
    #[command(flatten, next_help_heading = "One problem instead of the suites")]
    pub(crate) manual: manual::Manual,
    #[command(flatten, next_help_heading = "MPI")]
    pub(crate) mpi: crate::mpi::Launcher,
}

impl Options {
    pub(crate) fn epsilons(&self) -> Epsilons {
        Epsilons {
            half: self.half_epsilon,
            single: self.single_epsilon,
            double: self.double_epsilon,
        }
    }

    pub(crate) fn wisdom(&self) -> Option<&Path> {
        self.wise.then_some(&self.wisdomfile)
    }

    pub(crate) fn device_gib(&self) -> Option<f64> {
        self.device_gib.or(self.selection.device_gib())
    }
}

fn non_negative(text: &str) -> Result<f64> {
    let value: f64 = text.parse()?;
    ensure!(value.is_finite() && value >= 0.0, "expected a finite number, 0 or more");
    Ok(value)
}
