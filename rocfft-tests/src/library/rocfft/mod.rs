//! The client of rocFFT's C API, which drives rocFFT and the portable FFT alike.

mod describe;
mod plan;
pub(crate) mod toolchain;

use std::ffi::{CStr, c_void};
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use hip_runtime::{Platform, Stream, sys};
pub use plan::RocfftPlan;
use rocfft_api::{Api, Status};

use super::{Callbacks, Library, Plan};
use crate::problem::Problem;

/// A release, as major, minor and patch.
pub(crate) type Version = [u32; 3];

/// From this release on, rocFFT refuses offsets.
const WITHOUT_OFFSETS: Version = [1, 0, 37];

/// Calls a function of a client's table, and turns a failure into an error that names it. A `?`
/// after the name marks a function that older releases lack.
macro_rules! call {
    ($client:expr, $name:ident? ($($argument:expr),* $(,)?)) => {
        match $client.api.$name {
            Some(function) => $client.check(stringify!($name), function($($argument),*)),
            None => Err(anyhow::anyhow!("{} has no rocfft_{}", $client, stringify!($name))),
        }
    };
    ($client:expr, $name:ident($($argument:expr),* $(,)?)) => {
        $client.check(stringify!($name), ($client.api.$name)($($argument),*))
    };
}
pub(crate) use call;

/// A library with rocFFT's C API, set up and ready to plan.
pub struct Client {
    /// The library's functions.
    pub api: Api,
    /// The portable FFT takes callbacks as source, and has no kernel cache.
    pub(crate) portable: bool,
    /// `None` for the portable FFT that is linked in.
    pub(crate) path: Option<PathBuf>,
    version: String,
}

impl Client {
    /// The portable FFT that is linked in.
    pub fn portable() -> Result<Self> {
        Self::set_up(portable_fft::API, true, None)
    }

    /// The rocFFT of the ROCm installation.
    pub fn installed() -> Result<Self> {
        let library = sys::open_library(Platform::Amd, &["librocfft.so.0", "librocfft.so"])
            .context(
                "rocFFT did not load; install it, or pass `--library portable` to test that alone",
            )?;
        Self::adopt(library)
    }

    /// The shared library at `path`.
    pub fn open(path: &Path) -> Result<Self> {
        // SAFETY: the user names this library in order to run its code.
        let library = unsafe { libloading::Library::new(path) };
        (library.map_err(Into::into).and_then(Self::adopt))
            .with_context(|| format!("cannot use {} as rocFFT", path.display()))
    }

    fn adopt(library: libloading::Library) -> Result<Self> {
        // SAFETY: a library that exports these names has their signatures.
        let (portable, api) =
            unsafe { (sys::plugin::share_runtime(&library)?, Api::load(library)?) };
        Self::set_up(api, portable, file_of(api.setup as *const c_void))
    }

    fn set_up(api: Api, portable: bool, path: Option<PathBuf>) -> Result<Self> {
        let mut client = Self { api, portable, path, version: String::new() };
        let mut text = [0u8; 256];
        // SAFETY: `text` is as long as stated.
        unsafe {
            call!(client, setup())?;
            call!(client, get_version_string(text.as_mut_ptr().cast(), text.len()))?;
        }
        client.version = CStr::from_bytes_until_nul(&text)?.to_string_lossy().into_owned();
        Ok(client)
    }

    fn release(&self) -> Version {
        let mut numbers = self.version.split('.').map(|number| number.parse().unwrap_or(0));
        [(); 3].map(|()| numbers.next().unwrap_or(0))
    }

    /// Turns the `status` that `rocfft_{function}` returned into an error, unless it is success.
    pub fn check(&self, function: &str, status: Status) -> Result<()> {
        if status == Status::SUCCESS {
            return Ok(());
        }
        let cause = if self.path.is_none() {
            format!(": {}", portable_fft::last_error())
        } else {
            String::new()
        };
        bail!("rocfft_{function} returned {status:?}{cause}")
    }
}

/// The shared library that holds `address`.
fn file_of(address: *const c_void) -> Option<PathBuf> {
    // SAFETY: `Dl_info` is plain data, and on success its file name is a C string.
    unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        let found = libc::dladdr(address, &mut info) != 0;
        found.then(|| CStr::from_ptr(info.dli_fname).to_string_lossy().into_owned().into())
    }
}

impl Library for Client {
    fn version(&self) -> String {
        if self.portable { format!("portable FFT {}", self.version) } else { self.version.clone() }
    }

    fn refusal(&self, problem: &Problem) -> Option<String> {
        let offsets = problem.input.offsets != [0; 2] || problem.output.offsets != [0; 2];
        let api = &self.api;
        let has_callbacks = api.plan_description_set_load_callback.is_some()
            || api.execution_info_set_load_callback.is_some();
        let limits = [
            (offsets && !self.portable && self.release() >= WITHOUT_OFFSETS, "offsets"),
            (problem.is_distributed() && api.field_create.is_none(), "bricks"),
            (problem.callbacks && !has_callbacks, "callbacks"),
        ];
        let (_, feature) = limits.iter().find(|(applies, _)| *applies)?;
        Some(format!("rocFFT {} has no {feature}", self.version))
    }

    fn plan<'a>(
        &'a self,
        stream: &Stream,
        problem: &Problem,
        callbacks: &'a Callbacks,
    ) -> Result<Box<dyn Plan + 'a>> {
        stream.device().make_current()?;
        let description = self.describe(problem, callbacks)?;
        Ok(Box::new(self.plan_described(stream, problem, description.handle, callbacks)?))
    }

    fn rocfft(&self) -> Option<&Client> {
        Some(self)
    }
}

impl fmt::Display for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.portable { "portable FFT" } else { "rocFFT" }, self.version)?;
        self.path.as_ref().map_or(Ok(()), |path| write!(f, " ({})", path.display()))
    }
}

/// A handle that is destroyed when it is dropped.
pub struct Owned<Handle: Copy> {
    /// The handle, for calls into the library.
    pub handle: Handle,
    destroy: unsafe extern "C" fn(Handle) -> Status,
}

impl<Handle: Copy> Owned<Handle> {
    /// Has `create` replace the `null` handle.
    ///
    /// # Safety
    /// `destroy` must be the function that destroys what `create` makes.
    unsafe fn new(
        mut null: Handle,
        destroy: unsafe extern "C" fn(Handle) -> Status,
        create: impl FnOnce(*mut Handle) -> Result<()>,
    ) -> Result<Self> {
        create(&mut null)?;
        Ok(Self { handle: null, destroy })
    }
}

impl<Handle: Copy> Drop for Owned<Handle> {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and `destroy` is its destructor.
        let status = unsafe { (self.destroy)(self.handle) };
        assert!(
            status == Status::SUCCESS || std::thread::panicking(),
            "destroying a handle returned {status:?}"
        );
    }
}
