//! Decides which targets a build is for.

use super::{Gpu, Platform, Target, detect_gpus, distinct, words};
use crate::toolchain::Toolchains;
use crate::{Env, Error, ErrorKind, Result};

/// The variables that name targets. The first one that is set counts.
const TARGET_VARIABLES: [&str; 4] =
    ["GPU_TARGETS", "AMDGPU_TARGETS", "HCC_AMDGPU_TARGET", "OFFLOAD_ARCH_STR"];

/// The targets of a build, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Selection {
    /// At least one target. Each has a compiler.
    pub targets: Vec<Target>,
    /// What decided, such as `GPU_TARGETS=sm_90`.
    pub reason: String,
    /// What the user should hear about.
    pub warnings: Vec<String>,
}

impl Selection {
    /// Follows `HIP_PLATFORM`, then `GPU_TARGETS`, then the GPUs of this machine.
    pub fn new(toolchains: &Toolchains) -> Result<Self> {
        Self::with_detector(toolchains, |platforms| detect_gpus(toolchains, platforms))
    }

    pub(crate) fn with_detector(
        toolchains: &Toolchains,
        detect: impl Fn(&[Platform]) -> Result<Vec<Gpu>>,
    ) -> Result<Self> {
        let mut selection = Self::choose(toolchains.env(), detect)?;
        selection.fit_to_compilers(toolchains)?;
        Ok(selection)
    }

    pub(super) fn choose(
        env: &Env,
        detect: impl Fn(&[Platform]) -> Result<Vec<Gpu>>,
    ) -> Result<Self> {
        let (named, mut reasons) = named_targets(env)?;
        let platforms = env.text("HIP_PLATFORM").unwrap_or_default();
        let listed =
            distinct(words(&platforms).map(str::parse).collect::<Result<Vec<Platform>>>()?);
        let mut warnings = Vec::new();
        let mut detect = |platforms: &[Platform]| -> Result<Vec<Target>> {
            let gpus = detect(platforms)?;
            reasons.extend(gpus.iter().map(|gpu| format!("{} reports {}", gpu.source, gpu.target)));
            Ok(distinct(gpus.into_iter().map(|gpu| gpu.target)))
        };

        let mut targets = Vec::new();
        for &platform in &listed {
            let mut own: Vec<_> =
                named.iter().filter(|t| t.platform == platform).cloned().collect();
            if own.is_empty() {
                own = if platform == Platform::Cpu {
                    vec![Target::cpu()]
                } else {
                    detect(&[platform])?
                };
            }
            if own.is_empty() {
                let example = if platform == Platform::Amd { "gfx942" } else { "sm_90" };
                let message = format!(
                    "HIP_PLATFORM lists {platform}, but this machine has no such GPU; name the \
                     target to build for, as in GPU_TARGETS={example}"
                );
                return Err(Error::new(ErrorKind::Target, message));
            }
            targets.extend(own);
        }
        if listed.is_empty() {
            targets = if named.is_empty() { detect(&Platform::ALL)? } else { named };
        } else {
            reasons.insert(0, format!("HIP_PLATFORM={platforms}"));
        }
        if targets.is_empty() {
            targets.push(Target::cpu());
            reasons.push("no GPU was found".into());
            warnings.push(
                "no GPU found, so HIP kernels are built for the CPU; set GPU_TARGETS (such as \
                 gfx942 or sm_90) to build for a GPU, or HIP_PLATFORM=cpu to silence this"
                    .into(),
            );
        }
        Ok(Self { targets, reason: distinct(reasons).join(", "), warnings })
    }

    /// A detected NVIDIA GPU may be newer than the toolkit. It still runs older code, or its PTX.
    fn fit_to_compilers(&mut self, toolchains: &Toolchains) -> Result<()> {
        let (named, _) = named_targets(toolchains.env())?;
        for target in &mut self.targets {
            toolchains.compilers(target.platform)?;
            let Some((wanted, _)) = target.capability().filter(|_| !named.contains(target)) else {
                continue;
            };
            let supported = toolchains.nvidia_capabilities()?;
            if let Some(best) = supported.into_iter().filter(|&n| n <= wanted).max()
                && best < wanted
            {
                self.warnings.push(format!(
                    "the GPU is {target}, but this CUDA toolkit ends at sm_{best}, so kernels are \
                     built for that; install a newer toolkit for native code"
                ));
                *target = format!("sm_{best}").parse()?;
            }
        }
        self.targets = distinct(self.targets.drain(..));
        Ok(())
    }
}

fn named_targets(env: &Env) -> Result<(Vec<Target>, Vec<String>)> {
    for name in TARGET_VARIABLES {
        let list = env.text(name).unwrap_or_default();
        let targets = Target::parse_list(&list.replace("--offload-arch=", " "))
            .map_err(|error| Error::new(error.kind(), format!("{name}: {error}")))?;
        if !targets.is_empty() {
            return Ok((targets, vec![format!("{name}={list}")]));
        }
    }
    Ok(Default::default())
}
