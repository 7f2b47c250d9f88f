//! The same kernels as a project of each builder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cargo_hip::cargo;
use cargo_metadata::{Artifact, Message};

use super::timing::{Cost, measure};

const COMMON: &str = include_str!("kernels/common.h");
const SHAPES: [&str; 8] = [
    include_str!("kernels/product.hip"),
    include_str!("kernels/elementwise.hip"),
    include_str!("kernels/stencil.hip"),
    include_str!("kernels/reduction.hip"),
    include_str!("kernels/dot.hip"),
    include_str!("kernels/histogram.hip"),
    include_str!("kernels/transpose.hip"),
    include_str!("kernels/activation.hip"),
];

/// A folder with the kernels in `src`.
pub(super) struct Project {
    folder: PathBuf,
    files: Vec<String>,
}

impl Project {
    pub(super) fn new(folder: PathBuf, count: usize, extension: &str) -> Result<Self> {
        fs::create_dir_all(folder.join("src"))?;
        fs::write(folder.join("src/common.h"), COMMON)?;
        let files = (0..count).map(|number| format!("src/k{number}.{extension}")).collect();
        let project = Self { folder, files };
        (0..count).try_for_each(|number| project.write_kernel(number, number))?;
        Ok(project)
    }

    /// Changes the first file, a matrix product, to something that no run has seen.
    pub(super) fn edit(&self, run: usize) -> Result<()> {
        self.write_kernel(0, self.files.len() + run)
    }

    fn write_kernel(&self, file: usize, number: usize) -> Result<()> {
        let text = SHAPES[file % SHAPES.len()].replace("NUMBER", &number.to_string());
        Ok(fs::write(self.folder.join(&self.files[file]), text)?)
    }

    fn remove(&self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        Ok(if path.exists() { fs::remove_dir_all(path) } else { Ok(()) }?)
    }
}

/// A static library, built by CMake and Ninja.
pub(super) struct CMake {
    pub project: Project,
    settings: Vec<String>,
}

impl CMake {
    pub(super) fn new(project: Project, language: &str, settings: Vec<String>) -> Result<Self> {
        let lists = format!(
            "cmake_minimum_required(VERSION 3.21)\nproject(kernels {language})\n\
             set(CMAKE_{language}_STANDARD 17)\nadd_library(kernels STATIC {})\n",
            project.files.join(" ")
        );
        fs::write(project.folder.join("CMakeLists.txt"), lists)?;
        Ok(Self { project, settings })
    }

    pub(super) fn cold(&self) -> Result<f64> {
        self.project.remove("build")?;
        let configure = ["-B", "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release"];
        Ok(measure(self.command("cmake").args(configure).args(&self.settings))?.seconds
            + self.ninja()?)
    }

    pub(super) fn ninja(&self) -> Result<f64> {
        Ok(measure(self.command("ninja").args(["-C", "build", "-j", &jobs()]))?.seconds)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        // hipcc finds its own installation, which need not be the one that has hipRTC.
        command
            .current_dir(&self.project.folder)
            .env("HIP_PLATFORM", "amd")
            .env_remove("ROCM_PATH");
        command
    }
}

/// A library crate whose build script compiles the kernels.
pub(super) struct Crate {
    pub project: Project,
    pub target: &'static str,
}

impl Crate {
    /// `script` may name the list `FILES`.
    pub(super) fn new(
        project: Project,
        dependencies: &str,
        script: &str,
        library: &str,
    ) -> Result<Self> {
        let manifest = format!(
            "[package]\nname = \"kernels\"\nedition = \"2024\"\n[workspace]\n{dependencies}\n"
        );
        let script =
            format!("const FILES: &[&str] = &{:?};\nfn main() {{ {script} }}\n", project.files);
        for (name, text) in
            [("Cargo.toml", &*manifest), ("build.rs", &script), ("src/lib.rs", library)]
        {
            fs::write(project.folder.join(name), text)?;
        }
        let this = Self { project, target: "sm_90" };
        cargo::run(this.prepare(cargo::command()).args(["fetch", "--quiet"]))?;
        Ok(this)
    }

    /// `cargo build --release` with no target folder and no cache.
    pub(super) fn whole_clean_build(&self) -> Result<f64> {
        self.project.remove("target")?;
        self.project.remove("cache")?;
        Ok(measure(&mut self.cargo_build())?.seconds)
    }

    /// Builds, and returns the build script.
    pub(super) fn script(&self) -> Result<PathBuf> {
        let script = self.build()?.into_iter().find(|built| built.target.is_custom_build());
        let program = script.and_then(|script| script.filenames.into_iter().next());
        program.map(Into::into).context("cargo reported no build script")
    }

    /// Builds, and says whether that left the crate alone. Cargo compiles it whenever its script runs.
    pub(super) fn is_fresh(&self) -> Result<bool> {
        let built = self.build()?;
        Ok(!built.is_empty() && built.iter().all(|built| built.fresh))
    }

    /// The crate's own artifacts.
    fn build(&self) -> Result<Vec<Artifact>> {
        let own = |message| match message {
            Message::CompilerArtifact(a) if a.package_id.repr.contains("#kernels@") => Some(a),
            _ => None,
        };
        Ok(cargo::messages(&mut self.cargo_build())?.into_iter().filter_map(own).collect())
    }

    /// Runs a build script alone, after removing these folders.
    pub(super) fn kernel_stage(&self, script: &Path, remove: &[&str]) -> Result<Cost> {
        remove.iter().try_for_each(|name| self.project.remove(name))?;
        let out = self.project.folder.join("out");
        fs::create_dir_all(&out)?;
        let triple = format!("{}-unknown-linux-gnu", std::env::consts::ARCH);
        let mut command = self.prepare(Command::new(script));
        command
            .env("CARGO_MANIFEST_DIR", &self.project.folder)
            .env("OUT_DIR", out)
            .env("NUM_JOBS", jobs());
        measure(command.envs([
            ("HOST", &*triple),
            ("TARGET", &triple),
            ("OPT_LEVEL", "3"),
            ("DEBUG", "false"),
        ]))
    }

    fn cargo_build(&self) -> Command {
        let mut command = self.prepare(cargo::command());
        command.args(["build", "--release", "--quiet", "--offline", "--target-dir", "target"]);
        command
    }

    fn prepare(&self, mut command: Command) -> Command {
        command
            .current_dir(&self.project.folder)
            .env_remove("HIP_PLATFORM")
            .env_remove("HIP_COMPILER");
        command.env("HIP_BUILD_CACHE", self.project.folder.join("cache"));
        command.envs([("GPU_TARGETS", self.target), ("CUDA_COMPUTE_CAP", "90")]);
        // The peers look for nvcc here.
        command.envs(
            std::env::var_os("CUDA_PATH").map(|cuda| ("NVCC", Path::new(&cuda).join("bin/nvcc"))),
        );
        command
    }
}

pub(super) fn jobs() -> String {
    std::thread::available_parallelism().map_or(1, usize::from).to_string()
}
