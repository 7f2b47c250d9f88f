//! Finds compilers.

mod cuda;
mod host;
mod rocm;
mod search;

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use crate::{Env, Error, ErrorKind, Platform, Result};
use search::Root;
pub(crate) use search::library_in;

/// The compilers that can build kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CompilerKind {
    /// NVIDIA's run-time compiler, a library.
    Nvrtc,
    /// NVIDIA's compiler driver.
    Nvcc,
    /// AMD's run-time compiler, a library.
    Hiprtc,
    /// ROCm's or a distribution's clang, in HIP mode.
    AmdClang,
    /// ROCm's wrapper around clang.
    Hipcc,
    /// GCC as the host C++ compiler.
    Gcc,
    /// Clang as the host C++ compiler.
    Clang,
}

impl CompilerKind {
    pub(crate) const ALL: [Self; 7] = [
        Self::Nvrtc,
        Self::Nvcc,
        Self::Hiprtc,
        Self::AmdClang,
        Self::Hipcc,
        Self::Gcc,
        Self::Clang,
    ];

    /// The name that `HIP_COMPILER` and `Build::only` use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Nvrtc => "nvrtc",
            Self::Nvcc => "nvcc",
            Self::Hiprtc => "hiprtc",
            Self::AmdClang => "amdclang",
            Self::Hipcc => "hipcc",
            Self::Gcc => "g++",
            Self::Clang => "clang++",
        }
    }

    /// The platform that it compiles for.
    pub fn platform(self) -> Platform {
        match self {
            Self::Nvrtc | Self::Nvcc => Platform::Nvidia,
            Self::Hiprtc | Self::AmdClang | Self::Hipcc => Platform::Amd,
            Self::Gcc | Self::Clang => Platform::Cpu,
        }
    }

    /// Whether it is a library, which compiles device code only.
    pub fn is_runtime(self) -> bool {
        matches!(self, Self::Nvrtc | Self::Hiprtc)
    }
}

impl fmt::Display for CompilerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A compiler that was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiler {
    /// Which one it is.
    pub kind: CompilerKind,
    /// The program or library.
    pub path: PathBuf,
    /// What led to it, such as `CUDA_PATH`.
    pub found_by: String,
    /// The installation that it belongs to.
    pub root: PathBuf,
    /// Arguments that every call needs.
    pub(crate) arguments: Vec<OsString>,
    /// The host compiler that nvcc must be told of, if not its default.
    pub(crate) host: Option<PathBuf>,
    /// The folders of its installation's headers, for a compiler that does not know them.
    pub(crate) includes: Vec<PathBuf>,
    /// Other files that shape its output: its stages and device libraries.
    pub(crate) parts: Vec<PathBuf>,
}

impl Compiler {
    fn new(kind: CompilerKind, path: PathBuf, root: &Root) -> Self {
        let (found_by, root) = (root.found_by.clone(), root.path.clone());
        Self {
            kind,
            path,
            found_by,
            root,
            arguments: vec![],
            host: None,
            includes: vec![],
            parts: vec![],
        }
    }

    /// The numbers in a library's file name: `[13, 0, 88]` for `libnvrtc.so.13.0.88`.
    pub(crate) fn library_version(&self) -> Vec<u32> {
        search::version(&self.path.canonicalize().unwrap_or_default())
    }
}

/// The compilers of this machine. Each platform is searched once, when first asked for.
pub struct Toolchains {
    env: Env,
    preferred_host: Option<(PathBuf, Vec<OsString>)>,
    host: OnceLock<Result<Compiler>>,
    nvidia: OnceLock<Result<Vec<Compiler>>>,
    amd: OnceLock<Result<Vec<Compiler>>>,
}

impl Toolchains {
    /// Searches as `env` directs.
    pub fn new(env: Env) -> Self {
        let (host, nvidia, amd) = Default::default();
        Self { env, preferred_host: None, host, nvidia, amd }
    }

    /// Uses this host compiler, with these arguments, instead of searching.
    pub(crate) fn with_host(mut self, program: &Path, arguments: Vec<OsString>) -> Self {
        self.preferred_host = Some((program.into(), arguments));
        self
    }

    pub(crate) fn env(&self) -> &Env {
        &self.env
    }

    /// The host C++ compiler. It builds the CPU platform and preprocesses for the others.
    pub fn host(&self) -> Result<&Compiler> {
        let found = self.host.get_or_init(|| host::find(&self.env, self.preferred_host.clone()));
        found.as_ref().map_err(Error::clone)
    }

    /// The compilers for `platform`, fastest first; `HIP_COMPILER` narrows them. Never empty.
    pub fn compilers(&self, platform: Platform) -> Result<&[Compiler]> {
        let found = match platform {
            Platform::Cpu => return self.host().map(std::slice::from_ref),
            Platform::Nvidia => self.nvidia.get_or_init(|| {
                let roots = cuda::roots(&self.env);
                self.narrow(platform, cuda::compilers(&self.env, &roots), &roots)
            }),
            Platform::Amd => self.amd.get_or_init(|| {
                let roots = rocm::roots(&self.env);
                self.narrow(platform, rocm::compilers(&self.env, &roots), &roots)
            }),
        };
        found.as_deref().map_err(Error::clone)
    }

    /// A command that runs `compiler`, through `HIP_COMPILER_LAUNCHER` if `launched`.
    pub(crate) fn command(&self, compiler: &Compiler, launched: bool) -> Command {
        let launcher = self.launcher().filter(|_| launched);
        let mut command = self.env.command(launcher.as_ref().unwrap_or(&compiler.path));
        command.args(launcher.map(|_| &compiler.path)).args(&compiler.arguments);
        // hipcc reads this too, and would hand the job to nvcc.
        command.env("HIP_PLATFORM", "amd");
        if compiler.found_by == "HIP_PATH" {
            // Otherwise hipcc would seek its clang in another installation.
            command.env_remove("ROCM_PATH");
        }
        command
    }

    /// Like `cc`, takes sccache over from rustc.
    fn launcher(&self) -> Option<PathBuf> {
        let wrapper = self.env.untracked("RUSTC_WRAPPER").map(PathBuf::from);
        let sccache = wrapper.filter(|path| path.file_stem().is_some_and(|name| name == "sccache"));
        self.env.untracked("HIP_COMPILER_LAUNCHER").map(PathBuf::from).or(sccache)
    }

    pub(crate) fn amd_enumerators(&self) -> Vec<PathBuf> {
        rocm::enumerators(&rocm::roots(&self.env))
    }

    /// The compute capabilities that the preferred NVIDIA compiler can build.
    pub(crate) fn nvidia_capabilities(&self) -> Result<Vec<u32>> {
        cuda::capabilities(self, &self.compilers(Platform::Nvidia)?[0])
    }

    fn narrow(
        &self,
        platform: Platform,
        mut found: Vec<Compiler>,
        roots: &[Root],
    ) -> Result<Vec<Compiler>> {
        let setting = self.env.text("HIP_COMPILER").unwrap_or_default();
        let mut wanted = Vec::new();
        for name in setting.split([',', ';', ' ']).filter(|name| !name.is_empty()) {
            let gpu_kinds = CompilerKind::ALL.into_iter().filter(|k| k.platform() != Platform::Cpu);
            let kind = gpu_kinds.into_iter().find(|kind| kind.name() == name).ok_or_else(|| {
                let message = format!(
                    "HIP_COMPILER names `{name}`; use nvrtc, nvcc, hiprtc, amdclang or hipcc \
                     (CXX picks the CPU platform's compiler)"
                );
                Error::new(ErrorKind::Input, message)
            })?;
            wanted.extend((kind.platform() == platform).then_some(kind));
        }
        if wanted.is_empty() {
            wanted.extend(CompilerKind::ALL.into_iter().filter(|kind| kind.platform() == platform));
        }
        found.retain(|compiler| wanted.contains(&compiler.kind));
        if !found.is_empty() {
            return Ok(found);
        }
        let (product, variable) = match platform {
            Platform::Amd => ("ROCm 6 or later", "ROCM_PATH"),
            _ => ("the CUDA toolkit", "CUDA_PATH"),
        };
        let names: Vec<_> = wanted.iter().map(|kind| kind.name()).collect();
        let places = crate::targets::distinct(roots.iter().map(Root::to_string));
        let message = format!(
            "no compiler for {platform} ({}) in {}; install {product} or point {variable} at it, \
             or set HIP_PLATFORM=cpu to build for the CPU",
            names.join(", "),
            places.join(", "),
        );
        Err(Error::new(ErrorKind::Toolchain, message))
    }
}
