//! The arguments that each compiler gets for device code.

use std::path::{Path, PathBuf};

use super::{Goal, Unit};
use crate::cache::Key;
use crate::options::Resolved;
use crate::session::Session;
use crate::{Compiler, CompilerKind as Kind, Platform, Result, Target, cpu};

/// Everything on a command line but the action and the files.
pub(crate) struct Flags {
    /// The language and the target.
    pub ours: Vec<String>,
    /// The roots under `include/` that the compiler sees.
    roots: &'static [&'static str],
    /// Our headers that come before the source.
    forced: Vec<&'static str>,
    pub user: Resolved,
    pub cpu: cpu::Options,
    /// The stem of gcov's files for this source, if `HIP_COVERAGE` names a folder for them.
    pub coverage: Option<PathBuf>,
}

impl Flags {
    /// With `host_code`, the CPU platform also parses HIP's host API, as the offline GPU compilers
    /// always do. That is slower, and the host code is dropped.
    pub(crate) fn new(
        session: &Session,
        unit: &Unit,
        compiler: &Compiler,
        host_code: bool,
    ) -> Result<Self> {
        let (target, kind) = (unit.target, compiler.kind);
        let mut user = unit.options.resolve(target, kind);
        user.includes =
            user.includes.iter().map(|folder| session.inputs.relative(folder)).collect();
        user.flags = user.flags.into_iter().filter_map(|flag| respell(flag, kind)).collect();
        let cpu = cpu::Options {
            clang: kind == Kind::Clang,
            sanitizers: session.sanitizers(),
            debug: unit.options.debug,
            whole_program: host_code,
            coverage: session.env().get("HIP_COVERAGE").is_some(),
            ..cpu::Options::default()
        };

        let mut ours = match target.platform() {
            Platform::Cpu => cpu::preprocess_flags(&cpu),
            Platform::Nvidia => nvidia(unit, compiler),
            Platform::Amd => amd(session, unit, kind),
        };
        if host_code {
            ours.extend(["-D__HIP_CPU_MODULE__", "-D__HIP_DEVICE_COMPILE__"].map(String::from));
        }
        let standard = |flag: &String| flag.trim_start_matches('-').starts_with("std=");
        if user.flags.iter().any(standard) {
            ours.retain(|flag| !standard(flag));
        }
        if user
            .flags
            .iter()
            .any(|flag| flag.starts_with("-ccbin") || flag.starts_with("--compiler-bindir"))
        {
            ours.retain(|flag| !flag.starts_with("-ccbin"));
        }

        let roots: &[&str] = match kind {
            Kind::Nvrtc => &["probe", "nvidia", "rtc/std", "host"],
            Kind::Nvcc => &["probe", "nvidia", "host", "api"],
            Kind::Hiprtc => &["probe", "rtc/amd", "rtc/std"],
            Kind::AmdClang | Kind::Hipcc => &["probe"],
            Kind::Gcc | Kind::Clang => &["probe", "cpu", "host", "api"],
        };
        // A CUDA file may well define HIP's names for itself.
        let cuda = target.platform() == Platform::Nvidia
            && unit.source.extension().is_some_and(|e| e == "cu");
        let mut forced = Vec::from_iter(kind.is_runtime().then_some("hip/detail/prelude.h"));
        forced.extend((!cuda).then_some("hip/hip_runtime.h"));
        forced.push("hip/detail/signature.h");
        let counted = kind == Kind::Gcc && unit.goal != Goal::Symbols;
        let coverage = session.env().path("HIP_COVERAGE").filter(|_| counted).map(|folder| {
            let build = format!("{:?}", (session.inputs.base(), unit.source, user.arguments()));
            folder.join(&blake3::hash(build.as_bytes()).to_hex()[..16])
        });
        Ok(Self { ours, roots, forced, user, cpu, coverage })
    }

    pub(super) fn add_to(&self, key: &mut Key, session: &Session, compiler: &Compiler) {
        session.add_compiler(key, compiler, self.roots);
        key.add_all(&self.ours).add_all(&self.forced).add_all(self.user.arguments());
        if compiler.kind.platform() == Platform::Cpu {
            key.add_all(cpu::compile_flags(&self.cpu)).add_all(&self.coverage);
        }
    }

    /// The whole command line of an offline compiler, with `sources` included first.
    pub(crate) fn arguments(
        &self,
        session: &Session,
        compiler: &Compiler,
        sources: &[&Path],
    ) -> Result<Vec<String>> {
        let headers = self.headers(session, compiler, compiler.kind, sources)?;
        session.shield(compiler, [self.ours.clone(), self.user.arguments(), headers].concat())
    }

    /// The arguments that find our headers and the compiler's, and that include the forced ones
    /// and then `sources`. `style` is the compiler that will read them.
    pub(super) fn headers(
        &self,
        session: &Session,
        compiler: &Compiler,
        style: Kind,
        sources: &[&Path],
    ) -> Result<Vec<String>> {
        let mut folders =
            self.roots.iter().map(|root| session.headers(root)).collect::<Result<Vec<_>>>()?;
        folders.extend(compiler.includes.iter().cloned());
        let mut arguments = Vec::new();
        for folder in folders.iter().map(|folder| folder.display().to_string()) {
            match style {
                // hipRTC puts ROCm's own folder ahead of any other system folder.
                Kind::Nvrtc | Kind::Hiprtc => arguments.push(format!("-I{folder}")),
                _ => arguments.extend(["-isystem".into(), folder]),
            }
        }
        let sources = sources.iter().map(|source| source.display().to_string());
        for header in self.forced.iter().map(|&header| header.to_owned()).chain(sources) {
            match style {
                Kind::Nvrtc => arguments.push(format!("--pre-include={header}")),
                _ => arguments.extend(["-include".into(), header]),
            }
        }
        Ok(arguments)
    }
}

fn nvidia(unit: &Unit, compiler: &Compiler) -> Vec<String> {
    // A `compute_` target is compiled natively too, because the signatures are read from a cubin.
    let architecture = unit.target.id().replace("compute_", "sm_");
    let mut flags = vec![format!("-arch={architecture}")];
    let mut add = |more: &[&str]| flags.extend(more.iter().map(|&flag| flag.into()));
    add(&["-std=c++17"]);
    if compiler.kind == Kind::Nvrtc {
        add(&["-default-device", "-D__HIP_DEVICE_ONLY__"]);
        // Its own cache would start the driver, which takes longer than a compilation.
        if compiler.library_version()[..] >= [12, 9][..] {
            add(&["-no-cache"]);
        }
    } else {
        add(&["-x", "cu", "--expt-relaxed-constexpr"]);
    }
    if unit.options.debug {
        add(&["-lineinfo"]);
    }
    if unit.goal == Goal::Relocatable {
        add(&["-rdc=true"]);
    }
    flags.extend(compiler.host.iter().map(|host| format!("-ccbin={}", host.display())));
    flags
}

pub(super) fn amd(session: &Session, unit: &Unit, kind: Kind) -> Vec<String> {
    let mut flags = vec![format!("--offload-arch={}", unit.target)];
    let mut add = |more: &[&str]| flags.extend(more.iter().map(|&flag| flag.into()));
    add(&["-std=c++17", "-O3", "-DHIP_ENABLE_WARP_SYNC_BUILTINS"]);
    if kind == Kind::Hiprtc {
        // Otherwise it takes whichever HIP headers the system has, of any version.
        add(&["-nostdinc"]);
    } else {
        add(&["-x", "hip", "--cuda-device-only", "--no-gpu-bundle-output"]);
    }
    if unit.target.processor().ends_with("-generic") {
        add(&["-mcode-object-version=6"]);
    }
    // Device code can be instrumented only where a page fault can be replayed.
    if unit.target.id().ends_with("xnack+")
        && session.sanitizers().iter().any(|name| name == "address")
    {
        add(&["-fsanitize=address", "-g"]);
    }
    if unit.options.debug {
        add(&["-g"]);
    }
    if unit.goal == Goal::Relocatable {
        add(&["-fgpu-rdc"]);
    }
    flags
}

/// Lets the commonest flags be given once for all compilers.
fn respell(flag: String, kind: Kind) -> Option<String> {
    let nvidia = kind.platform() == Platform::Nvidia;
    match flag.as_str() {
        // NVIDIA's compilers always optimize device code, and we allow constexpr calls already.
        "-O1" | "-O2" | "-O3" | "-Wall" | "-Wextra" if nvidia => None,
        "--expt-relaxed-constexpr" => None,
        "-ffast-math" if nvidia => Some("--use_fast_math".into()),
        "--use_fast_math" | "-use_fast_math" if !nvidia => Some("-ffast-math".into()),
        _ => Some(flag),
    }
}

/// What a run-time compiler defines. It cannot preprocess, so the host's compiler does, with these.
pub(super) fn predefined(target: &Target, compiler: &Compiler) -> Vec<String> {
    let version = compiler.library_version();
    let [major, minor] = [0, 1].map(|part| version.get(part).copied().unwrap_or(0));
    let macros = match target.capability() {
        Some((number, suffix)) => {
            let specific = match suffix {
                "a" => format!("__CUDA_ARCH_FEAT_SM{number}_ALL __CUDA_ARCH_SPECIFIC__={number}0"),
                _ => String::new(),
            };
            format!(
                "__CUDACC__ __CUDACC_RTC__ __NVCC_DIAG_PRAGMA_SUPPORT__ __CUDA_ARCH__={number}0 \
                 __CUDA_ARCH_LIST__={number}0 __CUDACC_VER_MAJOR__={major} \
                 __CUDACC_VER_MINOR__={minor} CUDART_VERSION={} {specific}",
                major * 1000 + minor * 10,
            )
        }
        None => {
            let processor = target.processor();
            let family = match processor.split_once('-') {
                Some((family, _)) => family,
                None => &processor[..processor.len() - 2],
            };
            let lanes = if family.len() == "gfx9".len() { 64 } else { 32 };
            format!(
                "__clang__ __HIP__ __HIPCC__ __HIPCC_RTC__ __HIP_DEVICE_COMPILE__ __AMDGCN__ \
                 __HIP_PLATFORM_AMD__ __AMDGPU__ __{}__ __{}__ __AMDGCN_WAVEFRONT_SIZE={lanes} \
                 __AMDGCN_WAVEFRONT_SIZE__={lanes} HIP_VERSION_MAJOR={major} \
                 HIP_VERSION_MINOR={minor} HIP_VERSION={}",
                processor.replace('-', "_"),
                family.to_uppercase(),
                major * 10_000_000 + minor * 100_000,
            )
        }
    };
    macros.split_whitespace().chain(["__LP64__"]).map(|name| format!("-D{name}")).collect()
}
