//! The three platforms, and why none could be loaded.

use crate::{hipError_t, hipErrorFileNotFound, hipErrorInvalidValue};
use std::fmt;
use std::str::FromStr;

/// Where HIP calls go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Platform {
    /// `libamdhip64` of ROCm 6 or 7.
    Amd = 0,
    /// The CUDA driver.
    Nvidia = 1,
    /// The host's own cores.
    Cpu = 2,
}

impl Platform {
    /// In order of preference.
    pub const ALL: [Self; 3] = [Self::Amd, Self::Nvidia, Self::Cpu];

    /// Its spelling in `HIP_PLATFORM`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Amd => "amd",
            Self::Nvidia => "nvidia",
            Self::Cpu => "cpu",
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Platform {
    type Err = LoadError;

    fn from_str(name: &str) -> Result<Self, LoadError> {
        Self::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let message = format!("`{name}` is not a HIP platform: use amd, nvidia or cpu");
                LoadError::new(hipErrorInvalidValue, message)
            },
        )
    }
}

/// Why a platform or a library could not be loaded.
#[derive(Clone)]
pub struct LoadError {
    code: hipError_t,
    message: String,
}

impl LoadError {
    pub(crate) fn new(code: hipError_t, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// Says `message` instead, if the cause is that a library is not installed.
    pub(crate) fn if_missing(self, message: &str) -> Self {
        if self.code == hipErrorFileNotFound { Self::new(self.code, message) } else { self }
    }

    /// The nearest HIP status: `hipErrorNoDevice`, `hipErrorFileNotFound` for a library that is not
    /// installed, `hipErrorInsufficientDriver` for one of the wrong version, or the driver's own.
    pub fn code(&self) -> hipError_t {
        self.code
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// The message, because this is what `unwrap` prints.
impl fmt::Debug for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for LoadError {}
