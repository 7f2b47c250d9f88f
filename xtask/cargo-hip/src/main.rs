//! `cargo hip`.

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo")]
enum Cargo {
    /// Diagnose, sanitize, cover and lint the HIP kernels of a workspace
    #[command(subcommand, version)]
    Hip(cargo_hip::Command),
}

fn main() -> std::process::ExitCode {
    let Cargo::Hip(command) = Cargo::parse();
    cargo_hip::exit_code(command.run())
}
