//! `flags`: a package's flattened target flags.

use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Message, MetadataCommand, PackageId};
use hip_build::{Interface, TargetFlags};

use crate::cargo;

/// Print the compiler and linker flags that a package and its dependencies export, quoted for a shell
#[derive(clap::Args)]
pub struct Args {
    /// The package, which may be a dependency
    package: String,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let metadata = MetadataCommand::new().exec()?;
        let package = cargo::package(&metadata, &self.package)?;
        // Build scripts declare the flags, so they have to run.
        let messages = cargo::messages(cargo::command().args([
            "check",
            "--quiet",
            "--package",
            &package.id.repr,
        ]))?;
        let exported = |id: &PackageId| {
            messages.iter().find_map(|message| match message {
                Message::BuildScriptExecuted(script) if script.package_id == *id => script
                    .env
                    .iter()
                    .rfind(|(name, _)| name == "HIP_INTERFACES")
                    .map(|(_, path)| path),
                _ => None,
            })
        };

        let resolve = metadata.resolve.as_ref().context("cargo gave no dependency graph")?;
        let normal = |kinds: &[cargo_metadata::DepKindInfo]| {
            kinds.iter().any(|k| k.kind == DependencyKind::Normal)
        };
        let mut dependencies: Vec<_> = resolve[&package.id]
            .deps
            .iter()
            .filter(|d| normal(&d.dep_kinds))
            .map(|d| &d.pkg)
            .collect();
        // The order in which a build script sees them.
        dependencies.sort_by_key(|id| {
            metadata[id].links.as_ref().map(|links| links.to_uppercase().replace('-', "_") + "_")
        });

        let mut interfaces = Vec::new();
        for path in [&package.id].into_iter().chain(dependencies).filter_map(exported) {
            interfaces.extend(Interface::read_all(path.as_ref())?);
        }
        let arguments = TargetFlags::flatten(&interfaces)?.arguments();
        println!("{}", shlex::try_join(arguments.iter().map(String::as_str))?);
        Ok(())
    }
}
