//! What each package ships, from `[package.metadata.install]` in its manifest.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Metadata};
use serde::Deserialize;

use super::ctest;
use super::tree::{Content, Files};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Shipment {
    pub component: String,
    /// Programs for `bin`. One that needs a feature is left out when the feature is off.
    #[serde(default)]
    bins: Vec<String>,
    /// More names for a program that looks at the name it was called by.
    #[serde(default)]
    aliases: Vec<Aliases>,
    /// The shared and static libraries of a `[lib]` target.
    #[serde(default)]
    libs: Vec<Library>,
    /// Files of the package, or the contents of its folders.
    #[serde(default)]
    files: Vec<Placement>,
    /// Like `files`, but from Cargo's target folder, and only if they were built.
    #[serde(default)]
    externals: Vec<Placement>,
    #[serde(default)]
    ctest: Vec<ctest::Folder>,
    #[serde(skip)]
    pub package: String,
    #[serde(skip)]
    folder: PathBuf,
    #[serde(skip)]
    optional_bins: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Aliases {
    bin: String,
    names: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Library {
    name: String,
    to: PathBuf,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Placement {
    from: PathBuf,
    to: PathBuf,
}

impl Shipment {
    pub(super) fn all(metadata: &Metadata) -> Result<Vec<Self>> {
        let mut shipments = Vec::new();
        for package in metadata.workspace_packages() {
            let Some(table) = package.metadata.get("install") else { continue };
            let context = || format!("[package.metadata.install] in {}", package.manifest_path);
            let optional =
                package.targets.iter().filter(|target| !target.required_features.is_empty());
            shipments.push(Self {
                package: package.name.to_string(),
                folder: package.manifest_path.with_file_name("").into(),
                optional_bins: optional.map(|target| target.name.clone()).collect(),
                ..Self::deserialize(table).with_context(context)?
            });
        }
        Ok(shipments)
    }

    /// Each file's place in the tree, and its content.
    pub(super) fn files(&self, artifacts: &[Artifact], target: &Path) -> Result<Files> {
        let built =
            |name: &str| artifacts.iter().filter(|a| a.target.name == name).collect::<Vec<_>>();
        let program = |name: &str| format!("{name}{EXE_SUFFIX}");
        let mut files = Files::new();
        for name in &self.bins {
            match built(name).iter().find_map(|artifact| artifact.executable.as_ref()) {
                Some(path) => add(&mut files, path.as_ref(), Path::new("bin"))?,
                None => ensure!(self.optional_bins.contains(name), "no program `{name}` was built"),
            }
        }
        for Aliases { bin, names } in &self.aliases {
            files.extend(names.iter().map(|name| {
                (Path::new("bin").join(program(name)), Content::Link(program(bin).into()))
            }));
        }
        for Library { name, to } in &self.libs {
            let paths = built(name).into_iter().flat_map(|artifact| &artifact.filenames);
            let native: Vec<_> = paths
                .filter(|path| matches!(path.extension(), Some("so" | "a" | "dll" | "lib")))
                .collect();
            ensure!(!native.is_empty(), "no library `{name}` was built");
            native.iter().try_for_each(|path| add(&mut files, path.as_ref(), to))?;
        }
        for Placement { from, to } in &self.files {
            add(&mut files, &self.folder.join(from), to)?;
        }
        for Placement { from, to } in
            self.externals.iter().filter(|external| target.join(&external.from).exists())
        {
            add(&mut files, &target.join(from), to)?;
        }
        for folder in &self.ctest {
            files.insert(
                folder.dir.join("CTestTestfile.cmake"),
                Content::Text(folder.test_file(&self.folder)?),
            );
        }
        if cfg!(windows) && !self.bins.is_empty() {
            add_hip_dlls(&mut files)?;
        }
        Ok(files)
    }
}

/// Adds the file `from` to the folder `to`, or all that is in the folder `from`.
fn add(files: &mut Files, from: &Path, to: &Path) -> Result<()> {
    let base = if from.is_dir() { from } else { from.parent().unwrap_or(from) };
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry?;
        let content = match entry.file_type() {
            kind if kind.is_dir() => continue,
            kind if kind.is_symlink() => Content::Link(entry.path().read_link()?),
            _ => Content::Copy(entry.path().into()),
        };
        files.insert(to.join(entry.path().strip_prefix(base)?), content);
    }
    Ok(())
}

/// The driver's older copies in System32 lose only to DLLs beside the program.
fn add_hip_dlls(files: &mut Files) -> Result<()> {
    let Some(hip) = std::env::var_os("HIP_PATH") else { return Ok(()) };
    for entry in
        Path::new(&hip).join("bin").read_dir().context("cannot list HIP_PATH's bin folder")?
    {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "dll") {
            add(files, &path, Path::new("bin"))?;
        }
    }
    Ok(())
}
