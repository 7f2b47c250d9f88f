//! Finds the kernel sets of a workspace, by having Cargo run its build scripts.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use cargo_metadata::{Message, Metadata, Package};

use crate::cargo;

/// What one call of `Build::compile` made.
pub(crate) struct Set<'a> {
    pub package: &'a Package,
    pub name: String,
    pub folder: PathBuf,
}

/// The sets of the packages called `names`, or of all. `cargo` carries the settings to build with.
pub(crate) fn build<'a>(
    metadata: &'a Metadata,
    names: &[String],
    cargo: &mut Command,
) -> Result<Vec<Set<'a>>> {
    let mut packages =
        names.iter().map(|name| cargo::package(metadata, name)).collect::<Result<Vec<_>>>()?;
    if packages.is_empty() {
        packages = metadata.workspace_packages();
        packages.retain(|package| {
            package.dependencies.iter().any(|dependency| dependency.name == "hip-build")
        });
    }
    cargo
        .args(["check", "--quiet"])
        .args(packages.iter().flat_map(|package| ["--package", &package.id.repr]));

    let mut sets = Vec::new();
    for message in cargo::messages(cargo)? {
        let Message::BuildScriptExecuted(script) = message else { continue };
        let Some(package) = packages.iter().find(|package| package.id == script.package_id) else {
            continue;
        };
        sets.extend(script.env.iter().filter_map(|(variable, folder)| {
            Some(Set {
                package,
                name: variable.strip_prefix("HIP_KERNELS_")?.into(),
                folder: folder.into(),
            })
        }));
    }
    ensure!(!sets.is_empty(), "no package here calls `hip_build::Build::compile`");
    sets.sort_by_key(|set| (&set.package.name, set.name.clone()));
    Ok(sets)
}
