//! `tidy` and `commands`: the workspace's kernels, as clang's tools see them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, Package};
use serde_json::{Value, json};

use crate::{cargo, sets, tools};

/// Run clang-tidy over kernels, with `.clang-tidy` and each package's `metadata.hip.tidy-checks`
#[derive(clap::Args)]
pub struct Args {
    /// Check only these packages [default: the whole workspace]
    #[arg(long, short)]
    package: Vec<String>,
}

/// Write the kernels' compile_commands.json into the workspace's root, for clangd
#[derive(clap::Args)]
pub struct CommandsArgs {}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let tidy = tools::find_llvm("clang-tidy", "install the package clang-tidy")?;
        let metadata = cargo::workspace()?;
        let folder = metadata.target_directory.join("tidy");
        fs::create_dir_all(&folder)?;
        let mut failed = Vec::new();
        for (package, entries) in databases(&metadata, &self.package)? {
            fs::write(folder.join("compile_commands.json"), serde_json::to_string(&entries)?)?;
            let mut files: Vec<_> =
                entries.iter().filter_map(|entry| entry["file"].as_str()).collect();
            files.dedup();
            let mut command = Command::new(&tidy);
            command.arg("--vfsoverlay").arg(overlay(&files, folder.as_ref())?);
            command.args(["--quiet", "--warnings-as-errors=*", "-p"]).arg(&folder).args(files);
            if let Some(checks) = package.metadata.pointer("/hip/tidy-checks") {
                let checks = checks.as_str().with_context(|| {
                    format!("tidy-checks in {} must be one string", package.manifest_path)
                })?;
                command.arg(format!("--checks={checks}"));
            }
            eprintln!("checking the kernels of {}", package.name);
            failed.extend(cargo::run(&mut command).is_err().then_some(package.name.as_str()));
        }
        ensure!(failed.is_empty(), "clang-tidy found faults in {}", failed.join(", "));
        Ok(())
    }
}

impl CommandsArgs {
    pub(crate) fn run(self) -> Result<()> {
        let metadata = cargo::workspace()?;
        let entries: Vec<Value> =
            databases(&metadata, &[])?.into_iter().flat_map(|(_, entries)| entries).collect();
        let path = metadata.workspace_root.join("compile_commands.json");
        fs::write(&path, serde_json::to_string_pretty(&entries)?)
            .with_context(|| format!("cannot write {path}"))?;
        println!("wrote {} entries to {path}", entries.len());
        Ok(())
    }
}

/// Plain C++ has no `<<<…>>>`, so clang-tidy reads copies of `files` in which those are blank.
fn overlay(files: &[&str], folder: &Path) -> Result<PathBuf> {
    let mut copies = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let mut text = fs::read_to_string(file).with_context(|| format!("cannot read {file}"))?;
        let launch = |(start, _): (usize, &str)| {
            let statement = text[start..].split(';').next()?;
            Some(start..start + statement.rfind(">>>")? + 3)
        };
        for range in text.match_indices("<<<").filter_map(launch).collect::<Vec<_>>() {
            let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
            text.replace_range(range.clone(), &String::from_iter(text[range].bytes().map(blank)));
        }
        let copy = folder.join(format!("source-{index}"));
        fs::write(&copy, text)?;
        copies.push(json!({ "type": "file", "name": file, "external-contents": copy }));
    }
    let path = folder.join("overlay.json");
    fs::write(
        &path,
        json!({ "version": 0, "use-external-names": false, "roots": copies }).to_string(),
    )?;
    Ok(path)
}

/// The entries of each package that has any. They are the CPU platform's, which any clang can parse.
fn databases<'a>(
    metadata: &'a Metadata,
    names: &[String],
) -> Result<Vec<(&'a Package, Vec<Value>)>> {
    let sets = sets::build(metadata, names, cargo::command().env("HIP_PLATFORM", "cpu"))?;
    let mut found = Vec::new();
    for own in sets.chunk_by(|a, b| a.package.id == b.package.id) {
        let mut entries = Vec::new();
        for set in own {
            entries.extend(serde_json::from_slice::<Vec<Value>>(&fs::read(
                set.folder.join("compile_commands.json"),
            )?)?);
        }
        found.push((own[0].package, entries));
    }
    Ok(found)
}
