//! The workspace's own commands.

mod bench;
mod bindings;
mod fftw;
mod install;
mod plugin;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

/// The workspace's own commands
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    Install(install::Args),
    Fftw(fftw::Args),
    Plugin(plugin::Args),
    Bench(bench::Args),
    Bindgen(bindings::Args),
    #[command(flatten)]
    Shared(cargo_hip::Command),
}

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    cargo_hip::exit_code(match Command::parse() {
        Command::Install(args) => install::run(&args, &root),
        Command::Fftw(args) => fftw::run(&args, &root),
        Command::Plugin(args) => plugin::run(&args, &root),
        Command::Bench(args) => bench::run(&args, &root),
        Command::Bindgen(args) => bindings::run(&args, &root),
        Command::Shared(command) => command.run(),
    })
}
