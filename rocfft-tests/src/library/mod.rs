//! The libraries under test, behind one interface.

mod callback;
mod cufft;
mod faulty;
pub mod rocfft;

use std::ffi::c_void;
use std::fmt::{self, Display};
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, ensure};
pub use callback::{Callback, Callbacks};
pub(crate) use faulty::{Fault, Faulty};
use hip_runtime::{Platform, Stream};

use self::cufft::Cufft;
use self::rocfft::Client;
use crate::problem::Problem;

/// An FFT library. It displays as its name, version and path.
pub trait Library: Display + Sync {
    /// What tells this build from others in the reproducibility database.
    fn version(&self) -> String;

    /// Why the library cannot express `problem`, if it cannot.
    fn refusal(&self, problem: &Problem) -> Option<String>;

    /// Plans a valid `problem`, to run on `stream`.
    fn plan<'a>(
        &'a self,
        stream: &Stream,
        problem: &Problem,
        callbacks: &'a Callbacks,
    ) -> Result<Box<dyn Plan + 'a>>;

    /// The client, if the library speaks rocFFT's C API.
    fn rocfft(&self) -> Option<&Client> {
        None
    }
}

/// A planned transform.
pub trait Plan {
    /// Queues later runs on another stream of the same device, such as one that records a graph.
    ///
    /// # Safety
    /// `stream` must outlive those runs, and order them with the work on the plan's own stream.
    unsafe fn redirect(&mut self, stream: &Stream) -> Result<()>;

    /// Queues the transform. The first call allocates the work buffer.
    ///
    /// # Safety
    /// Each list holds one device address for each [piece](Problem::pieces) of its side, to a buffer
    /// that spans it.
    unsafe fn execute(
        &mut self,
        input: &mut [*mut c_void],
        output: &mut [*mut c_void],
    ) -> Result<()>;
}

/// A value of `--library`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// The installed rocFFT.
    Rocfft,
    /// The installed cuFFT.
    Cufft,
    /// The portable FFT that is linked in.
    Portable,
    /// A shared library with rocFFT's C API.
    Path(PathBuf),
}

impl Choice {
    /// The vendor's library, if `platform` has one, and then the portable FFT.
    pub fn defaults(platform: Platform) -> Vec<Self> {
        match platform {
            Platform::Amd => vec![Self::Rocfft, Self::Portable],
            Platform::Nvidia => vec![Self::Cufft, Self::Portable],
            Platform::Cpu => vec![Self::Portable],
        }
    }

    /// Why the library is known to miss the bounds on `problem`. Such a case runs only on request.
    pub(crate) fn known_defect(&self, problem: &Problem) -> Option<&'static str> {
        cufft::known_defect(problem).filter(|_| *self == Self::Cufft)
    }

    /// Loads and sets up the library.
    pub fn load(&self, platform: Platform) -> Result<Box<dyn Library>> {
        let needs = |wanted| {
            ensure!(
                platform == wanted,
                "{self} needs the {wanted} platform, but this is {platform}"
            );
            Ok(())
        };
        Ok(match self {
            Self::Rocfft => Box::new(needs(Platform::Amd).and_then(|()| Client::installed())?),
            Self::Cufft => Box::new(needs(Platform::Nvidia).and_then(|()| Cufft::load())?),
            Self::Portable => Box::new(Client::portable()?),
            Self::Path(path) => Box::new(Client::open(path)?),
        })
    }
}

impl FromStr for Choice {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text {
            "rocfft" => Self::Rocfft,
            "cufft" => Self::Cufft,
            "portable" => Self::Portable,
            path => {
                let path = std::path::absolute(path)?;
                ensure!(path.is_file(), "expected rocfft, cufft, portable or an existing file");
                Self::Path(path)
            }
        })
    }
}

impl Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rocfft => f.write_str("rocfft"),
            Self::Cufft => f.write_str("cufft"),
            Self::Portable => f.write_str("portable"),
            Self::Path(path) => path.display().fmt(f),
        }
    }
}
