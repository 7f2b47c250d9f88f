//! `doctor`: what a build would use here, and why.

use anyhow::Result;
use hip_build::{Env, Platform, Selection, Toolchains, detect_gpus};

/// Show the GPUs and compilers that were found, where, and what a build would target
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let env = Env::current();
        let toolchains = Toolchains::new(env.clone());
        for platform in Platform::ALL {
            println!("{platform}");
            match detect_gpus(&toolchains, &[platform]) {
                Ok(gpus) if gpus.is_empty() && platform != Platform::Cpu => println!("  no GPU"),
                Ok(gpus) => gpus
                    .iter()
                    .for_each(|gpu| println!("  GPU       {} (from {})", gpu.target, gpu.source)),
                Err(error) => println!("  {error}"),
            }
            match toolchains.compilers(platform) {
                Ok(compilers) => compilers.iter().for_each(|compiler| {
                    println!(
                        "  {:9} {} (from {})",
                        compiler.kind,
                        compiler.path.display(),
                        compiler.found_by
                    );
                }),
                Err(error) => println!("  {error}"),
            }
        }

        let cache = hip_build::cache_folder(&env)?;
        println!(
            "\ncache    {}",
            cache.map_or("off".into(), |folder| folder.display().to_string())
        );
        let selection = Selection::new(&toolchains)?;
        let targets: Vec<_> = selection.targets.iter().map(|target| target.id()).collect();
        println!("targets  {} ({})", targets.join(", "), selection.reason);
        selection.warnings.iter().for_each(|warning| println!("note     {warning}"));
        Ok(())
    }
}
