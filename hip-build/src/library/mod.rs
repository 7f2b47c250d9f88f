//! Ordinary HIP C++, with host code and `<<<…>>>`: objects, programs and libraries.

mod arguments;
mod cargo;
mod driver;
mod link;
mod object;
mod vendor;

pub use arguments::Invocation;
pub use driver::Driver;

use crate::session::Session;
use crate::{Compiler, Error, ErrorKind, Platform, Result, Selection, Target, cpu};

/// A session narrowed to one platform, since host code is compiled together with its kernels.
#[derive(Clone, Copy)]
struct Context<'a> {
    session: &'a Session,
    setup: &'a Setup,
}

struct Setup {
    platform: Platform,
    targets: Vec<Target>,
    /// One that compiles host code too.
    compiler: Compiler,
    /// `HIP_CPU_VENDOR`.
    vendor: Option<cpu::Vendor>,
    warnings: Vec<String>,
}

impl Setup {
    fn new(session: &Session) -> Result<Self> {
        let Selection { mut targets, mut warnings, reason } = Selection::new(&session.toolchains)?;
        // The order of `Platform` is the order of preference at run time.
        let platform = targets.iter().map(Target::platform).min().unwrap_or(Platform::Cpu);
        if targets.extract_if(.., |target| target.platform() != platform).count() > 0 {
            warnings.push(format!(
                "host code has one platform, so with {reason} it is built for {platform} only"
            ));
        }
        let offline =
            session.toolchains.compilers(platform)?.iter().find(|found| !found.kind.is_runtime());
        let compiler = offline.cloned().ok_or_else(|| {
            let (needed, variable) = match platform {
                Platform::Amd => ("hipcc or ROCm's clang", "ROCM_PATH"),
                _ => ("nvcc", "CUDA_PATH"),
            };
            let message = format!(
                "host code for {platform} needs {needed}, and only a run-time compiler was found; \
                 point {variable} at a full installation, and check HIP_COMPILER"
            );
            Error::new(ErrorKind::Toolchain, message)
        })?;
        let vendor = match session.env().text("HIP_CPU_VENDOR").as_deref() {
            None => None,
            Some("amd") => Some(cpu::Vendor::Amd),
            Some("nvidia") => Some(cpu::Vendor::Nvidia),
            Some(other) => {
                return Err(arguments::mistake(format!(
                    "HIP_CPU_VENDOR is `{other}`; use amd or nvidia"
                )));
            }
        };
        Ok(Self { platform, targets, compiler, vendor, warnings })
    }
}

impl Context<'_> {
    /// AMD's compiler must link, for its device code. CUDA's needs no more than one object added.
    fn linker(&self) -> Result<&Compiler> {
        match self.setup.platform {
            Platform::Nvidia => self.session.toolchains.host(),
            Platform::Amd | Platform::Cpu => Ok(&self.setup.compiler),
        }
    }

    /// The arguments that name every target to the platform's compiler.
    fn target_flags(&self) -> Vec<String> {
        let flag = |target: &Target| match target.platform() {
            Platform::Amd => Some(format!("--offload-arch={target}")),
            Platform::Nvidia => {
                // PTX goes along, for newer GPUs.
                let ptx = target.id().replace("sm_", "compute_");
                let code =
                    if target.is_virtual() { ptx.clone() } else { format!("[{target},{ptx}]") };
                Some(format!("-gencode=arch={ptx},code={code}"))
            }
            Platform::Cpu => None,
        };
        let mut flags: Vec<_> = self.setup.targets.iter().filter_map(flag).collect();
        flags.extend(
            self.setup.compiler.host.iter().map(|host| format!("-ccbin={}", host.display())),
        );
        flags
    }
}
