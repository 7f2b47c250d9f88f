//! hipDNN's samples in one program. It runs the sample that it is named after or is given as its
//! first argument, and otherwise all of them as a test suite. The samples are in `samples/`.

mod alone;
mod benchmark;
mod context;
mod graph_file;
mod inputs;
mod options;
mod samples;
mod suite;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use crate::samples::Sample;

fn main() -> ExitCode {
    // Upstream's short option has two letters, which clap would read as two options.
    let arguments: Vec<OsString> = std::env::args_os()
        .map(|argument| if argument == "-vc" { "--verify-cpu".into() } else { argument })
        .collect();
    let word =
        |index: usize| arguments.get(index).and_then(|word| Path::new(word).file_name()?.to_str());
    // Under `cargo test` a sample's name is a filter, as any other word is.
    let first = arguments.get(1).and_then(|word| word.to_str()).filter(|_| !cfg!(test));

    let outcome = match (word(0).and_then(Sample::named), first.and_then(Sample::named), first) {
        (Some(sample), ..) => alone::run(sample, &arguments),
        (_, Some(sample), _) => alone::run(sample, &arguments[1..]),
        (.., Some("benchmark")) => benchmark::run(&Parser::parse_from(&arguments[1..])),
        (.., Some("graph")) => graph_file::run(Parser::parse_from(&arguments[1..])),
        _ => return hip_harness::main::<suite::Samples>(),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
