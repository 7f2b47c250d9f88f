//! Platforms and the targets that code is built for.

mod detect;
mod select;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use crate::{Error, ErrorKind, Result};
#[cfg(test)]
pub(crate) use detect::amd_gpus;
pub use detect::{Gpu, detect_gpus};
pub use select::Selection;

/// The longest target list that is read.
const MAX_LIST_BYTES: usize = 4096;

/// Where kernels run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Platform {
    /// AMD GPUs, through ROCm.
    Amd,
    /// NVIDIA GPUs, through CUDA.
    Nvidia,
    /// The host's own cores.
    Cpu,
}

impl Platform {
    /// Every platform.
    pub const ALL: [Self; 3] = [Self::Amd, Self::Nvidia, Self::Cpu];

    /// The name that `HIP_PLATFORM` uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Amd => "amd",
            Self::Nvidia => "nvidia",
            Self::Cpu => "cpu",
        }
    }
}

impl FromStr for Platform {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| {
            let message = format!("unknown HIP platform `{name}`; use amd, nvidia or cpu");
            Error::new(ErrorKind::Input, message)
        })
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What one code object runs on.
///
/// | Platform | Examples |
/// |---|---|
/// | AMD | `gfx942`, `gfx90a:sramecc+:xnack-`, `gfx11-generic` |
/// | NVIDIA | `sm_90`, `sm_90a`, `compute_80` (PTX only) |
/// | CPU | `cpu` |
///
/// ```
/// let target: hip_build::Target = "gfx90a:xnack-:sramecc+".parse()?;
/// assert_eq!(target.to_string(), "gfx90a:sramecc+:xnack-");
/// # Ok::<(), hip_build::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target {
    platform: Platform,
    id: String,
}

impl Target {
    /// The CPU platform's one target.
    pub fn cpu() -> Self {
        Self { platform: Platform::Cpu, id: "cpu".into() }
    }

    /// Parses targets separated by `;`, `,` or white space, and drops repeats.
    pub fn parse_list(list: &str) -> Result<Vec<Self>> {
        if list.len() > MAX_LIST_BYTES {
            let message = format!("the target list is longer than {MAX_LIST_BYTES} bytes");
            return Err(Error::new(ErrorKind::Target, message));
        }
        Ok(distinct(words(list).map(str::parse).collect::<Result<Vec<_>>>()?))
    }

    /// The platform that the target belongs to.
    pub fn platform(&self) -> Platform {
        self.platform
    }

    /// The canonical name, with features.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The name without features: `gfx90a` for `gfx90a:xnack-`.
    pub fn processor(&self) -> &str {
        self.id.split(':').next().unwrap_or_default()
    }

    /// The number and suffix of an NVIDIA target: `(90, "a")` for `sm_90a`.
    pub(crate) fn capability(&self) -> Option<(u32, &str)> {
        let version = self.id.strip_prefix("sm_").or_else(|| self.id.strip_prefix("compute_"))?;
        let digits = version.strip_suffix(['a', 'f']).unwrap_or(version);
        let valid = (2..=3).contains(&digits.len()) && !digits.starts_with(['0', '+']);
        Some((digits.parse().ok().filter(|_| valid)?, &version[digits.len()..]))
    }

    /// Whether only PTX is wanted.
    pub(crate) fn is_virtual(&self) -> bool {
        self.id.starts_with("compute_")
    }

    fn parse_amd(id: &str) -> Option<Self> {
        let mut parts = id.split(':');
        let processor = parts.next()?;
        let version = processor.strip_prefix("gfx")?;
        let valid = match version.strip_suffix("-generic") {
            Some(family) => family.split('-').all(|number| number.parse::<u8>().is_ok()),
            None => {
                (3..=4).contains(&version.len()) && version.bytes().all(|b| b.is_ascii_hexdigit())
            }
        };
        let mut features: Vec<&str> = parts.collect();
        features.sort_unstable();
        let names: Option<Vec<_>> = features.iter().map(|f| f.strip_suffix(['+', '-'])).collect();
        let known = matches!(names?[..], [] | ["sramecc"] | ["xnack"] | ["sramecc", "xnack"]);
        features.insert(0, processor);
        (valid && known && version.starts_with(|c| matches!(c, '1'..='9')))
            .then(|| Self { platform: Platform::Amd, id: features.join(":") })
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let id = text.to_ascii_lowercase();
        if id == "cpu" {
            return Ok(Self::cpu());
        }
        let nvidia = Self { platform: Platform::Nvidia, id };
        if nvidia.capability().is_some() {
            return Ok(nvidia);
        }
        Self::parse_amd(&nvidia.id).ok_or_else(|| {
            let message = format!(
                "unknown GPU target `{text}`; write it like gfx942, gfx90a:sramecc+:xnack-, \
                 gfx11-generic, sm_90, compute_80 or cpu"
            );
            Error::new(ErrorKind::Target, message)
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.id)
    }
}

/// The items of a list as people type it into a variable.
pub(crate) fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c.is_whitespace() || ";,\"'".contains(c)).filter(|word| !word.is_empty())
}

/// The first of each, in order.
pub(crate) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
