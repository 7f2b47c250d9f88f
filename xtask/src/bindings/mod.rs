//! `cargo xtask bindgen`: regenerates the bindings of `hip-sys` and checks their ABI.

#[cfg(feature = "bindgen")]
mod abi;
#[cfg(feature = "bindgen")]
mod generate;

use anyhow::{Result, ensure};
use std::path::Path;

/// Regenerate hip-sys's bindings and compare their ABI with ROCm 6 and 7 (needs libclang)
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Change nothing, and fail if the committed files are out of date
    #[arg(long)]
    check: bool,
}

#[cfg(feature = "bindgen")]
pub(crate) fn run(args: &Args, root: &Path) -> Result<()> {
    for (name, text) in generate::files(&root.join("hip-build/include/api"))? {
        let path = root.join("hip-sys/src/generated").join(name);
        if std::fs::read_to_string(&path).ok().as_ref() != Some(&text) {
            ensure!(!args.check, "{} is out of date: run `cargo xtask bindgen`", path.display());
            std::fs::write(path, text)?;
        }
    }
    abi::check(root)
}

/// bindgen is slow to build, so only this command builds it.
#[cfg(not(feature = "bindgen"))]
pub(crate) fn run(args: &Args, root: &Path) -> Result<()> {
    let status = std::process::Command::new(env!("CARGO"))
        .current_dir(root)
        .args(["run", "--quiet", "--package=xtask", "--features=bindgen", "--", "bindgen"])
        .args(args.check.then_some("--check"))
        .status()?;
    ensure!(status.success(), "bindgen failed");
    Ok(())
}
