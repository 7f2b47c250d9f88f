//! One sample as a program of its own.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use clap::{Args, Command, FromArgMatches};

use crate::context::{Context, is_unsupported};
use crate::options::{self, Options};
use crate::samples::Sample;

/// Runs each type and layout. It fails if any does, and also if none has an engine.
pub(crate) fn run(sample: &Sample, arguments: &[OsString]) -> Result<()> {
    let command =
        Options::augment_args(Command::new(sample.name)).about(sample.about).long_about(None);
    let options = Options::from_arg_matches(&command.get_matches_from(arguments))?;
    ensure!(
        sample.forms(&options).next().is_some(),
        "{} has no case of that type and layout",
        sample.name
    );
    let handle = options::start(options.provider)?;

    let (mut ran, mut failed) = (0, 0);
    for (data_type, arrangement) in sample.forms(&options) {
        println!("{} {data_type} {}", sample.name, arrangement.name());
        match (sample.run)(&Context::new(&handle, &options, data_type, arrangement.layout())) {
            Ok(()) => ran += 1,
            Err(error) if is_unsupported(&error) && !options.strict => {
                println!("  ignored: {error:#}")
            }
            Err(error) => {
                println!("  FAILED: {error:#}");
                failed += 1;
            }
        }
    }
    ensure!(failed == 0, "{failed} case(s) failed");
    ensure!(ran > 0, "no engine runs any case");
    Ok(())
}
