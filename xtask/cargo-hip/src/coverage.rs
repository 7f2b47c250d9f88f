//! `coverage`: which lines of Rust and of kernels the tests ran.
//!
//! LLVM counts the Rust. Kernels are counted by gcov, which follows the line markers that lead back
//! to their source. lcov joins the two.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use hip_build::{CompilerKind, Env, Toolchains};

use crate::{cargo, tools};

/// Run `cargo test` on the CPU platform, and report line coverage as text, HTML and lcov
#[derive(clap::Args)]
pub struct Args {
    /// The arguments of `cargo test`, such as `-p rocfft-tests -- --smoketest`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<String>,
}

struct Tools {
    profdata: PathBuf,
    llvm_cov: PathBuf,
    gcov: PathBuf,
    lcov: PathBuf,
    genhtml: PathBuf,
}

impl Args {
    pub(crate) fn run(mut self) -> Result<()> {
        // clap swallows a leading `--`, which Cargo needs.
        let leading = std::env::args_os().rev().nth(self.arguments.len());
        self.arguments.splice(..0, leading.filter(|word| word == "--").map(|_| "--".into()));
        let tools = Tools::find()?;
        let metadata = cargo::workspace()?;
        let (root, folder) = (
            metadata.workspace_root.as_std_path(),
            metadata.target_directory.join("coverage").into_std_path_buf(),
        );
        let (profiles, kernels) = (folder.join("profiles"), folder.join("kernels"));
        for counts in files(&profiles, "profraw").into_iter().chain(files(&kernels, "gcda")) {
            fs::remove_file(counts)?;
        }

        let test = || -> Result<Command> {
            let mut test = cargo::command();
            cargo::instrumented_test(&mut test, &folder.join("build"), "-C instrument-coverage")?;
            test.env("HIP_PLATFORM", "cpu").env("HIP_COVERAGE", &kernels);
            test.env("LLVM_PROFILE_FILE", profiles.join("%4m.profraw"));
            Ok(test)
        };
        let for_cargo = self.arguments.iter().take_while(|word| *word != "--");
        let binaries: Vec<_> = (cargo::messages(test()?.arg("--no-run").args(for_cargo))?
            .into_iter())
        .flat_map(|message| match message {
            Message::CompilerArtifact(artifact) if artifact.target.is_cdylib() => {
                artifact.filenames
            }
            Message::CompilerArtifact(artifact) => Vec::from_iter(artifact.executable),
            _ => Vec::new(),
        })
        .filter(|path| path.extension() != Some("rlib") && path.extension() != Some("a"))
        .collect();
        let verdict = cargo::run(test()?.args(&self.arguments));

        let (merged, rust, counted) =
            (folder.join("rust.profdata"), folder.join("rust.info"), folder.join("kernels.info"));
        let raw = files(&profiles, "profraw");
        ensure!(!raw.is_empty(), "no test ran, so there is nothing to report");
        cargo::run(
            Command::new(&tools.profdata).args(["merge", "-sparse", "-o"]).arg(&merged).args(raw),
        )?;
        let mut export = Command::new(&tools.llvm_cov);
        export.args(["export", "-format=lcov", "-skip-functions", "-instr-profile"]).arg(&merged);
        cargo::run(
            export
                .args(binaries.iter().map(|binary| format!("-object={binary}")))
                .stdout(File::create(&rust)?),
        )?;

        let lcov = || {
            let mut lcov = Command::new(&tools.lcov);
            lcov.arg("--quiet");
            lcov
        };
        let report = folder.join("lcov.info");
        let mut join = lcov();
        join.arg("--add-tracefile").arg(&rust).arg("--output-file").arg(&report);
        if !files(&kernels, "gcda").is_empty() {
            let mut capture = lcov();
            capture
                .args(["--capture", "--gcov-tool"])
                .arg(&tools.gcov)
                .arg("--directory")
                .arg(&kernels);
            cargo::run(capture.arg("--output-file").arg(&counted))?;
            join.arg("--add-tracefile").arg(&counted);
        }
        cargo::run(&mut join)?;
        keep_own_sources(&report, root, metadata.target_directory.as_ref())?;
        cargo::run(lcov().arg("--list").arg(&report))?;
        cargo::run(
            Command::new(&tools.genhtml)
                .args(["--quiet", "--no-function-coverage", "--output-directory"])
                .arg(folder.join("html"))
                .arg(&report),
        )?;
        println!(
            "\nHTML: {}\nlcov: {}",
            folder.join("html/index.html").display(),
            report.display()
        );
        verdict
    }
}

impl Tools {
    fn find() -> Result<Self> {
        let version = tools::rustc_fact("LLVM version")?;
        let major = version.split('.').next().unwrap_or_default();
        let sysroot =
            PathBuf::from(tools::output(Command::new("rustc").args(["--print", "sysroot"]))?);
        let bundled = [sysroot.join("lib/rustlib").join(tools::rustc_fact("host")?).join("bin")];
        let install = format!("run `rustup component add llvm-tools`, or install LLVM {major}");
        let llvm = |name: &str| {
            let tool = tools::find(&[format!("{name}-{major}"), name.into()], &bundled, &install)?;
            let banner = tools::output(Command::new(&tool).arg("--version")).unwrap_or_default();
            ensure!(
                banner.contains(&format!("version {major}.")),
                "{} cannot read this Rust's profiles; {install}",
                tool.display()
            );
            Ok(tool)
        };
        let lcov = |name: &str| tools::find(&[name.into()], &[], "install the package lcov");

        let toolchains = Toolchains::new(Env::current());
        let host = toolchains.host()?;
        ensure!(host.kind == CompilerKind::Gcc, "kernel lines are counted by GCC; set CXX=g++");
        let major = tools::output(Command::new(&host.path).arg("-dumpversion"))?;
        Ok(Self {
            profdata: llvm("llvm-profdata")?,
            llvm_cov: llvm("llvm-cov")?,
            gcov: tools::find(
                &[format!("gcov-{major}"), "gcov".into()],
                &[],
                "install GCC's gcov",
            )?,
            lcov: lcov("lcov")?,
            genhtml: lcov("genhtml")?,
        })
    }
}

/// Drops the records of dependencies, of generated code and of files that are gone.
fn keep_own_sources(report: &Path, root: &Path, target: &Path) -> Result<()> {
    let text =
        fs::read_to_string(report).with_context(|| format!("cannot read {}", report.display()))?;
    let is_own = |record: &&str| {
        let source = record.lines().find_map(|line| line.strip_prefix("SF:")).map(Path::new);
        source.is_some_and(|source| {
            source.starts_with(root) && !source.starts_with(target) && source.is_file()
        })
    };
    Ok(fs::write(
        report,
        text.split_inclusive("end_of_record\n").filter(is_own).collect::<String>(),
    )?)
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    entries.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}
