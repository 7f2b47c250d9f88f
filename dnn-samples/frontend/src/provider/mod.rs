//! The three sources of engines.

mod backend;
mod cudnn;
mod hipdnn;
mod plugin;
mod split;

use std::ffi::{CStr, c_char};
use std::fmt;
use std::io::Write;
use std::mem::ManuallyDrop;

use dnn_graph::{Graph, Result, error};
use hip_runtime::Stream;
use libloading::Library;

use crate::{Engine, Options};

/// A kind of source of engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Provider {
    /// Shared libraries with hipDNN's engine plugin ABI, on every platform.
    Plugins,
    /// AMD's hipDNN backend.
    Hipdnn,
    /// NVIDIA's cuDNN 9.
    Cudnn,
}

impl Provider {
    /// Every provider.
    pub const ALL: [Self; 3] = [Self::Plugins, Self::Hipdnn, Self::Cudnn];

    /// `plugins`, `hipdnn` or `cudnn`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plugins => "plugins",
            Self::Hipdnn => "hipdnn",
            Self::Cudnn => "cudnn",
        }
    }

    /// Opens its libraries. The error is `Unsupported` if there are none, and another if one is broken.
    pub(crate) fn open(self, stream: &Stream, options: &Options) -> Result<Vec<Box<dyn Source>>> {
        match self {
            Self::Plugins => plugin::open_all(stream, options),
            Self::Hipdnn => Ok(vec![hipdnn::open(stream, options)?]),
            Self::Cudnn => Ok(vec![cudnn::open(stream)?]),
        }
    }
}

impl fmt::Display for Provider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A library that a [`Handle`](crate::Handle) has opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loaded {
    /// Its kind.
    pub provider: Provider,
    /// What it calls itself, with its version.
    pub name: String,
    /// Its file's path, or its name where the system found it.
    pub location: String,
}

impl fmt::Display for Loaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.location)
    }
}

/// One open library.
pub(crate) trait Source {
    fn loaded(&self) -> Loaded;

    /// The engines that take `graph`, the most promising first.
    fn engines(&self, graph: &Graph) -> Result<Vec<Engine>>;
}

fn is_logging() -> bool {
    std::env::var_os("HIPDNN_LOG_LEVEL").is_some_and(|level| level.eq_ignore_ascii_case("info"))
}

/// Unlike `eprintln!` it cannot panic, so a plugin's callback may use it.
fn log(message: impl fmt::Display) {
    if is_logging() {
        _ = writeln!(std::io::stderr(), "{message}");
    }
}

/// Libraries stay loaded, since threads, streams and thread-local destructors may still need their code.
type Kept = ManuallyDrop<Library>;

/// Opens the library at `path`, which errors call `subject`.
///
/// # Safety
/// Its initializers must be fit to run.
unsafe fn load(path: &std::path::Path, subject: &str) -> Result<Library> {
    // SAFETY: the caller's promise.
    unsafe { Library::new(path) }.map_err(|error| {
        let cause = std::error::Error::source(&error).unwrap_or(&error);
        error!(Provider, "{subject} does not load: {cause}")
    })
}

/// # Safety
/// `T` must be the type of the function `name`.
unsafe fn symbol<T: Copy>(library: &Kept, name: &str) -> Result<T> {
    // SAFETY: the caller vouches for the type, and the library is never closed.
    unsafe { library.get::<T>(name.as_bytes()) }
        .map(|symbol| *symbol)
        .map_err(|_| error!(Provider, "the symbol {name} is missing"))
}

/// # Safety
/// `text` must be null or a C string.
unsafe fn c_text(text: *const c_char) -> String {
    if text.is_null() {
        return String::new();
    }
    // SAFETY: the caller vouches for it.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
}
