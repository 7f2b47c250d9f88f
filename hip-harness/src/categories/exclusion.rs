//! Cases that a category file keeps off a GPU, or away from a sanitizer.

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{Category, file, patterns};
use crate::pattern::{Pattern, any_matches};

#[derive(Debug)]
pub(crate) struct Exclusion {
    patterns: Vec<Pattern>,
    reason: String,
}

impl Exclusion {
    pub(super) fn new(mut reason: String, written: &file::Exclusion) -> Result<Self> {
        if let Some(detail) = &written.reason {
            reason = format!("{reason}: {detail}");
        }
        let texts = file::flatten(&written.test_patterns).context("test_patterns")?;
        Ok(Self { patterns: patterns(texts)?, reason })
    }

    pub(crate) fn reason_for(&self, name: &str) -> Option<&str> {
        any_matches(&self.patterns, name).then_some(&self.reason)
    }
}

#[derive(Debug)]
pub(super) struct GpuExclusion {
    /// An architecture, or a family such as `gfx11X`.
    gpu: String,
    labels: Vec<String>,
    pub(super) exclusion: Exclusion,
}

impl GpuExclusion {
    /// Reads `exclude_gpu_<gpu>[_linux|_windows]`. A key for the other system gives `None`.
    pub(super) fn new(key: &str, written: file::Exclusion) -> Result<Option<Self>> {
        let gpu =
            key.strip_prefix("exclude_gpu_").context("expected `exclude_gpu_<architecture>`")?;
        let (this, other) =
            if cfg!(windows) { ("_windows", "_linux") } else { ("_linux", "_windows") };
        let gpu = gpu.trim_end_matches(this).to_owned();
        let exclusion = Exclusion::new(format!("excluded on {gpu}"), &written)?;
        let labels = written.labels.unwrap_or_default();
        Ok((!key.ends_with(other)).then_some(Self { gpu, labels, exclusion }))
    }

    pub(super) fn affects(&self, category: &Category) -> bool {
        self.labels.contains(&category.name)
    }

    pub(super) fn covers(&self, architecture: &str) -> bool {
        match self.gpu.split_once('X') {
            Some((family, _)) => architecture.starts_with(family),
            None => architecture.split(':').next() == Some(&self.gpu),
        }
    }

    pub(super) fn labelled_gpus(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().filter_map(|label| label.strip_prefix("ex_gpu_"))
    }
}

/// A sanitizer that a case may be unfit for.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
pub enum Sanitizer {
    /// AddressSanitizer, with its leak check.
    Address,
    /// ThreadSanitizer.
    Thread,
}

impl Sanitizer {
    /// Whether its run-time library is in this process.
    pub fn is_active(self) -> bool {
        let symbol = match self {
            Self::Address => c"__asan_init",
            Self::Thread => c"__tsan_init",
        };
        // SAFETY: the name is a C string, and the address is only compared.
        !unsafe { libc::dlsym(libc::RTLD_DEFAULT, symbol.as_ptr()) }.is_null()
    }
}
