//! The workspace's own commands.

mod bindings;

use clap::Parser;
use std::path::Path;

#[derive(Parser)]
enum Command {
    Bindgen(bindings::Args),
}

fn main() -> anyhow::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    match Command::parse() {
        Command::Bindgen(args) => bindings::run(&args, &root),
    }
}
