//! The crate's error type, and the macro that turns a HIP status into it.

use std::fmt;

use crate::{Launch, sys};

/// The result of any fallible call in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. `Debug` prints the same message as `Display`, because `main` and `unwrap`
/// show errors through it.
#[derive(Clone)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Error {
    /// No platform could be loaded.
    Platform(&'static sys::LoadError),
    /// The HIP function `call` returned `code`. The platform may add a `detail`, such as the
    /// thread in which a kernel failed.
    Call { call: &'static str, code: sys::hipError_t, detail: Option<String> },
    /// There is no device `ordinal` among the `count` present.
    NoDevice { ordinal: usize, count: usize },
    /// An allocation of `bytes` did not fit in `memory`. The device stays usable.
    OutOfMemory { bytes: u128, memory: &'static str },
    /// A buffer was used on a stream that does not own it.
    WrongStream,
    /// `what` belongs to device `owner`, but the stream to device `used`.
    WrongDevice { what: &'static str, owner: usize, used: usize },
    /// The two sides of a copy hold different numbers of elements.
    Length { target: usize, source: usize },
    /// `start..end` does not lie within `len` elements.
    Range { start: usize, end: usize, len: usize },
    /// `bytes` at `address` cannot be viewed as elements of type `to`.
    Cast { address: usize, bytes: usize, to: &'static str },
    /// `operation` was tried while a graph was being captured.
    Capturing { operation: &'static str },
    /// A stream's callback tried to copy to or from the host.
    InCallback,
    /// A buffer cannot leave its stream, because a graph uses it.
    InGraph,
    /// The device refused to start `kernel` with `launch`.
    Launch { kernel: String, launch: Launch, code: sys::hipError_t, detail: Option<String> },
    /// The module has no `kind` (kernel or variable) called `name`.
    NotFound { kind: &'static str, name: String },
    /// The device variable `name` holds `bytes`, but the Rust type holds `expected`.
    VariableSize { name: String, bytes: usize, expected: usize },
    /// The set `kernels` was `built` for other architectures than the one `found`.
    NoCode { kernels: String, built: Vec<String>, found: String },
    /// `kernel` was not built for `architecture`, although others of its set were.
    KernelAbsent { kernel: String, architecture: String },
    /// `kernel` takes the parameters `expected`, but was called by name with the arguments `given`.
    Signature { kernel: String, expected: String, given: String },
    /// The source `name` did not compile at run time; `log` has the compiler's messages.
    Compile { name: String, log: String },
}

impl Error {
    /// The HIP status behind this error, if a HIP call caused it.
    pub fn code(&self) -> Option<sys::hipError_t> {
        match self {
            Self::Call { code, .. } | Self::Launch { code, .. } => Some(*code),
            Self::OutOfMemory { .. } => Some(sys::hipErrorOutOfMemory),
            _ => None,
        }
    }

    /// Whether the platform or device lacks the feature that was asked for.
    pub fn is_unsupported(&self) -> bool {
        self.code() == Some(sys::hipErrorNotSupported)
    }

    /// Passes `code` if it is success, and otherwise blames `call`. See also [`call!`](crate::call).
    #[inline]
    pub fn check(call: &'static str, code: sys::hipError_t) -> Result<()> {
        if code == sys::hipSuccess { Ok(()) } else { Err(Self::failed(call, code)) }
    }

    #[cold]
    fn failed(call: &'static str, code: sys::hipError_t) -> Self {
        Self::Call { call, code, detail: sys::take_error_detail() }
    }

    /// Adds the size of a failed allocation, if it failed for lack of room.
    pub(crate) fn allocating(self, bytes: usize, memory: &'static str) -> Self {
        match self.code() {
            Some(sys::hipErrorOutOfMemory) => Self::OutOfMemory { bytes: bytes as u128, memory },
            _ => self,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Platform(cause) => write!(f, "{cause}"),
            Self::Call { call, code, detail } => {
                write!(f, "{call} failed: {code}")?;
                write_detail(f, detail)
            }
            Self::NoDevice { ordinal, count } => {
                write!(f, "there is no device {ordinal}: {count} found, numbered from 0")
            }
            Self::OutOfMemory { bytes, memory } => {
                write!(f, "out of {memory} memory: cannot allocate {bytes} bytes")
            }
            Self::WrongStream => f.write_str(
                "the buffer belongs to another stream; hand it over with `move_to` first",
            ),
            Self::WrongDevice { what, owner, used } => {
                write!(f, "the {what} belongs to device {owner}, but the stream to device {used}")
            }
            Self::Length { target, source } => write!(
                f,
                "cannot copy {source} elements into {target}; slice the longer side to match"
            ),
            Self::Range { start, end, len } => {
                write!(f, "the range {start}..{end} does not lie within {len} elements")
            }
            Self::Cast { address, bytes, to } => write!(
                f,
                "cannot view {bytes} bytes at {address:#x} as `{to}`: the length must be a \
                 multiple of its size, and the address of its alignment"
            ),
            Self::Capturing { operation } => write!(
                f,
                "cannot {operation} while capturing a graph; do it before or after `capture`"
            ),
            Self::InCallback => f.write_str(
                "a stream's callback cannot wait for a copy; signal another thread to make it",
            ),
            Self::InGraph => f.write_str(
                "a graph uses this buffer, so it cannot leave its stream; drop the graph first, \
                 or use `copy_to`",
            ),
            Self::Launch { kernel, launch, code, detail } => {
                write!(f, "cannot launch `{kernel}` with {launch}: {code}")?;
                write_detail(f, detail)
            }
            Self::NotFound { kind, name } => write!(f, "the module has no {kind} named {name:?}"),
            Self::VariableSize { name, bytes, expected } => write!(
                f,
                "the device variable `{name}` holds {bytes} bytes, but its Rust type {expected}"
            ),
            Self::NoCode { kernels, built, found } => write!(
                f,
                "the kernels `{kernels}` were built for {}, but the device is {found}; rebuild \
                 with it in GPU_TARGETS or HIP_PLATFORM, or set HIP_PLATFORM to a platform that \
                 was built",
                built.join(", ")
            ),
            Self::KernelAbsent { kernel, architecture } => write!(
                f,
                "the kernel `{kernel}` was not built for {architecture}; check the `#if` or \
                 `Build::only` around it"
            ),
            Self::Signature { kernel, expected, given } => {
                write!(f, "the kernel `{kernel}` takes ({expected}), but the call passes {given}")
            }
            Self::Compile { name, log } => write!(f, "cannot compile `{name}`:\n{log}"),
        }
    }
}

fn write_detail(f: &mut fmt::Formatter<'_>, detail: &Option<String>) -> fmt::Result {
    detail.iter().try_for_each(|detail| write!(f, ": {detail}"))
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Calls a function of [`sys`], and turns its status into a [`Result`] that names it.
///
/// Write `_` for a first parameter through which the function returns a value, or for the second
/// of two, and that value is the result. The call is as unsafe as the function.
///
/// ```
/// use hip_runtime::{Device, call, sys};
///
/// let stream = Device::new(0)?.stream()?;
/// // SAFETY: the stream is alive.
/// let flags = unsafe { call!(hipStreamGetFlags(stream.as_raw(), _)) }?;
/// assert_eq!(flags, sys::hipStreamNonBlocking);
/// # Ok::<(), hip_runtime::Error>(())
/// ```
#[macro_export]
macro_rules! call {
    ($function:ident(_ $(, $argument:expr)* $(,)?)) => {{
        let mut out = ::core::mem::zeroed();
        $crate::call!($function(&raw mut out $(, $argument)*)).map(|()| out)
    }};
    ($function:ident($argument:expr, _)) => {{
        let mut out = ::core::mem::zeroed();
        $crate::call!($function($argument, &raw mut out)).map(|()| out)
    }};
    ($function:ident($($argument:expr),* $(,)?)) => {
        $crate::Error::check(stringify!($function), $crate::sys::$function($($argument),*))
    };
}

/// Reads the status of a query, for which "not ready" is an answer rather than an error.
#[inline]
pub(crate) fn is_ready(status: Result<()>) -> Result<bool> {
    match status {
        Err(error) if error.code() == Some(sys::hipErrorNotReady) => Ok(false),
        other => other.map(|()| true),
    }
}
