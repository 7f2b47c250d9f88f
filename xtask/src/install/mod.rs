//! `cargo xtask install`: writes a tree that runs with no Cargo and no checkout, wherever it is moved.

mod contents;
mod ctest;
mod tree;

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_hip::cargo;
use cargo_metadata::{Message, MetadataCommand};

use contents::Shipment;

/// Build the suites, tools and libraries, and install them. Honours DESTDIR
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to install [default: target/install]
    #[arg(long)]
    prefix: Option<PathBuf>,
    /// Install only these components [default: all]
    #[arg(long, value_delimiter = ',')]
    component: Vec<String>,
    /// Cargo features to build with, such as rocfft-tests/mpi
    #[arg(long, value_delimiter = ',')]
    features: Vec<String>,
    /// The Cargo profile to build with
    #[arg(long, default_value = "release")]
    profile: String,
}

pub(crate) fn run(args: &Args, root: &Path) -> Result<()> {
    let metadata = MetadataCommand::new().current_dir(root).no_deps().exec()?;
    let mut shipments = Shipment::all(&metadata)?;
    let known: BTreeSet<_> = shipments.iter().map(|shipment| shipment.component.clone()).collect();
    for name in &args.component {
        ensure!(
            known.contains(name),
            "there is no component `{name}`; choose from {}",
            Vec::from_iter(known).join(", ")
        );
    }
    shipments.retain(|shipment| {
        args.component.is_empty() || args.component.contains(&shipment.component)
    });

    let mut build = cargo::command();
    build.current_dir(root).args([
        "build",
        "--profile",
        &args.profile,
        "--features",
        &args.features.join(","),
    ]);
    build.args(shipments.iter().flat_map(|shipment| ["--package", &shipment.package]));
    let artifacts: Vec<_> = (cargo::messages(&mut build)?.into_iter())
        .filter_map(|message| match message {
            Message::CompilerArtifact(artifact) => Some(artifact),
            _ => None,
        })
        .collect();

    let target = metadata.target_directory.as_std_path();
    let mut plan = tree::Plan::new();
    for shipment in &shipments {
        let files = shipment
            .files(&artifacts, target)
            .with_context(|| format!("in {}", shipment.package))?;
        plan.entry(shipment.component.clone()).or_default().extend(files);
    }
    let prefix =
        std::path::absolute(args.prefix.clone().unwrap_or_else(|| target.join("install")))?;
    let destination = match std::env::var_os("DESTDIR").filter(|folder| !folder.is_empty()) {
        Some(staging) => {
            let anchor =
                |part: &Component| matches!(part, Component::Prefix(_) | Component::RootDir);
            Path::new(&staging).join(prefix.components().skip_while(anchor).collect::<PathBuf>())
        }
        None => prefix,
    };
    tree::install(&plan, &destination)?;
    println!(
        "installed {} into {}",
        Vec::from_iter(plan.into_keys()).join(", "),
        destination.display()
    );
    Ok(())
}
