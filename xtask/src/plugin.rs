//! `cargo xtask plugin`: builds the example engine plugin as a third party would, from a staged SDK.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cargo_hip::cargo;
use cargo_metadata::{Message, Metadata, MetadataCommand};

const PROJECT: &str = "dnn-samples/example-plugin";
const SDK: [&str; 6] =
    ["hip-build", "hip-sys", "hip-runtime", "dnn-graph", "dnn-plugin-sdk", "dnn-frontend"];
const SAMPLE: &str = "hipdnn_example_provider_sample";

/// Stage the plugin SDK, build the example plugin against it, and run its tests and sample
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where to put the plugin and its sample, such as an installed tree [default: target/plugin]
    #[arg(long)]
    prefix: Option<PathBuf>,
    /// The Cargo profile to build with
    #[arg(long, default_value = "dev")]
    profile: String,
    /// Build and place, but run nothing
    #[arg(long)]
    no_run: bool,
}

pub(crate) fn run(args: &Args, root: &Path) -> Result<()> {
    let metadata = MetadataCommand::new().current_dir(root).no_deps().exec()?;
    let (project, target) = (root.join(PROJECT), metadata.target_directory.as_std_path());
    stage(&metadata, &project.join("sdk"))?;
    // The same versions of other crates let the two builds share what they have compiled.
    fs::copy(root.join("Cargo.lock"), project.join("Cargo.lock"))
        .context("cannot copy Cargo.lock")?;
    let in_project = |verb: &str| {
        let mut command = cargo::command();
        command
            .current_dir(&project)
            .args([verb, "--profile", &args.profile, "--target-dir"])
            .arg(target);
        command
    };

    let built = cargo::messages(&mut in_project("build"))?;
    let prefix = args.prefix.clone().unwrap_or_else(|| target.join("plugin"));
    let library = format!("{DLL_PREFIX}example_provider_plugin{DLL_SUFFIX}");
    let plugin = place(&built, &library, &prefix.join("lib/hipdnn_plugins/engines"))?;
    let sample = place(&built, SAMPLE, &prefix.join("bin"))?;
    println!("placed {} and {}", plugin.display(), sample.display());
    if args.no_run {
        return Ok(());
    }
    cargo::run(&mut in_project("test"))?;
    // Told nothing, the sample must find the plugin where it was placed.
    cargo::run(Command::new(sample).env_remove("HIPDNN_PLUGIN_DIR"))
}

/// Unpacks the SDK's crates as they would be published, so a file that a package lacks is missed here too.
fn stage(metadata: &Metadata, sdk: &Path) -> Result<()> {
    let mut package = cargo::command();
    package.current_dir(&metadata.workspace_root).args([
        "package",
        "--quiet",
        "--no-verify",
        "--allow-dirty",
        "--exclude-lockfile",
    ]);
    cargo::run(package.args(SDK.iter().flat_map(|name| ["--package", name])))?;

    for name in SDK {
        let file = format!("package/{name}-{}.crate", cargo::package(metadata, name)?.version);
        let (archive, folder) = (metadata.target_directory.join(file), sdk.join(name));
        let (bytes, stamp) = (
            fs::read(&archive).with_context(|| format!("cannot read {archive}"))?,
            folder.join("staged.crate"),
        );
        if fs::read(&stamp).is_ok_and(|staged| staged == bytes) {
            continue;
        }
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        // Packaged files all carry one old date, which would hide a change from Cargo; `-m` renews it.
        cargo::run(
            Command::new("tar")
                .args(["--strip-components=1", "-xmzf", archive.as_str(), "-C"])
                .arg(&folder),
        )?;
        fs::write(stamp, bytes)?;
    }
    Ok(())
}

/// Copies the built file called `name` into `folder`.
fn place(built: &[Message], name: &str, folder: &Path) -> Result<PathBuf> {
    let mut files = built.iter().flat_map(|message| match message {
        Message::CompilerArtifact(artifact) => artifact.filenames.as_slice(),
        _ => &[],
    });
    let source = files
        .find(|file| file.file_name() == Some(name))
        .with_context(|| format!("the build made no {name}"))?;
    let copy = || -> Result<_> {
        fs::create_dir_all(folder)?;
        // A running program may have the old file mapped, so it is replaced rather than overwritten.
        let fresh = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
        fs::copy(source, &fresh)?;
        Ok(fresh.persist(folder.join(name))?)
    };
    copy().with_context(|| format!("cannot write {name} into {}", folder.display()))?;
    Ok(folder.join(name))
}
