//! Finding a vendor's shared libraries.

use crate::{LoadError, Platform, hipErrorFileNotFound, hipErrorSharedObjectInitFailed};
use libloading::Library;
use std::error::Error;
use std::ffi::c_void;
use std::path::{Path, PathBuf};

/// Where the vendors, Debian, Fedora and conda keep libraries under a root.
const FOLDERS: [&str; 5] =
    ["lib", "lib64", "lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu", "targets/x86_64-linux/lib"];

/// Opens the first of `names` that is installed, such as `["libcufft.so.12", "libcufft.so.11"]`.
///
/// It looks under `ROCM_PATH` and `HIP_PATH`, or `CUDA_PATH`; then on the system's library path;
/// then under `/opt/rocm` or `/usr/local/cuda`. The code of the error is `hipErrorFileNotFound` if
/// there is no such library, and another if there is one that does not load.
///
/// Opening a library runs its initializers, so give only the names of libraries that you trust.
pub fn open_library(platform: Platform, names: &[&str]) -> Result<Library, LoadError> {
    Search::from_environment(platform).open(names)
}

/// The places in which to look for one vendor's libraries.
#[derive(Clone, Default)]
pub(crate) struct Search {
    pub(crate) chosen: Vec<PathBuf>,
    /// Whether to go on to the system's library path and to `usual`.
    pub(crate) system: bool,
    pub(crate) usual: &'static [&'static str],
    pub(crate) variables: &'static [&'static str],
}

impl Search {
    pub(crate) fn from_environment(platform: Platform) -> Self {
        let (variables, usual): (&[_], &[_]) = match platform {
            Platform::Amd => (&["ROCM_PATH", "HIP_PATH"], &["/opt/rocm", "/opt/rocm/core"]),
            Platform::Nvidia => (&["CUDA_PATH"], &["/usr/local/cuda"]),
            Platform::Cpu => (&[], &[]),
        };
        let chosen = variables.iter().filter_map(std::env::var_os).filter(|root| !root.is_empty());
        Self { chosen: chosen.map(PathBuf::from).collect(), system: true, usual, variables }
    }

    pub(crate) fn open(&self, names: &[&str]) -> Result<Library, LoadError> {
        let mut found = self.chosen.iter().find_map(|root| open_under(root, names));
        if self.system {
            found = found
                .or_else(|| names.iter().find_map(|name| open_by_name(name)))
                .or_else(|| self.usual.iter().find_map(|root| open_under(root.as_ref(), names)));
        }
        let Some(opened) = found else {
            let remedy = self.variables.first().unwrap_or(&"LD_LIBRARY_PATH");
            let message = format!("{} not found (install it, or set {remedy})", names.join(" or "));
            return Err(LoadError::new(hipErrorFileNotFound, message));
        };
        opened.map_err(|error| {
            let message = format!("{} is installed but does not load: {error}", names.join(" or "));
            LoadError::new(hipErrorSharedObjectInitFailed, message)
        })
    }
}

type Opened = Result<Library, String>;

/// The dynamic loader's own words. The error's text says only which call failed.
pub(crate) fn loader_message(error: libloading::Error) -> String {
    error.source().unwrap_or(&error).to_string()
}

fn open(path: &Path) -> Opened {
    // SAFETY: the callers name vendors' libraries, whose initializers are fit to run.
    unsafe { Library::new(path) }.map_err(loader_message)
}

fn open_under(root: &Path, names: &[&str]) -> Option<Opened> {
    let mut paths = names.iter().flat_map(|name| FOLDERS.map(|lib| root.join(lib).join(name)));
    paths.find(|path| path.is_file()).map(|path| open(&path))
}

fn open_by_name(name: &str) -> Option<Opened> {
    match open(name.as_ref()) {
        // The loader names the file that it misses: this one, or else one of its dependencies.
        Err(error) if error.starts_with(&format!("{name}: cannot open")) => None,
        opened => Some(opened),
    }
}

/// Null if the library has no such symbol.
pub(crate) fn symbol(library: &Library, name: &str) -> *const c_void {
    // SAFETY: every symbol is an address.
    unsafe { library.get::<*const c_void>(name.as_bytes()) }.map_or(std::ptr::null(), |at| *at)
}
