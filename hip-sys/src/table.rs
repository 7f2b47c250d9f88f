//! The process's one table of functions, and the calls that go through it.

use crate::*;
use std::ffi::*;
use std::sync::OnceLock;

/// What a plugin reads of a [`Table`]. This layout never changes, and functions are found by name,
/// so a plugin and its host may be built from different releases.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Header {
    /// A [`Platform`]'s discriminant.
    pub(crate) platform: u32,
    pub(crate) lookup: unsafe extern "C" fn(name: *const c_char) -> *const c_void,
}

macro_rules! define_table {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        #[repr(C)]
        pub(crate) struct Table {
            pub(crate) header: Header,
            $(pub(crate) $name: Option<unsafe extern "C" fn($($type),*) -> $result>,)*
        }

        impl Table {
            pub(crate) const NAMES: &[&str] = &[$(stringify!($name)),*];
        }

        const _: () = assert!(size_of::<Table>() == size_of::<Header>() + size_of::<Slots>());
    };
}

/// Adds the entries that are ours, not HIP's.
macro_rules! define_table_with_hooks {
    ($($functions:tt)*) => {
        define_table! {
            $($functions)*
            record_error(error: hipError_t) -> ();
            take_error_detail() -> *const c_char;
            register_cpu_symbol(symbol: *const c_void) -> ();
        }
    };
}

for_each_function!(define_table_with_hooks);

/// The functions of a [`Table`], in the order of [`Table::NAMES`]. Null is an absent one.
type Slots = [*const c_void; Table::NAMES.len()];

/// A [`Table`] without its types.
#[repr(C)]
struct Untyped(Header, Slots);

impl Table {
    pub(crate) fn empty(platform: Platform) -> Self {
        // SAFETY: no function is given.
        unsafe { Self::resolve(platform, |_| std::ptr::null()) }
    }

    /// # Safety
    ///
    /// For each name, `find` returns null or a function of that name's signature that stays loaded.
    pub(crate) unsafe fn resolve(platform: Platform, find: impl Fn(&str) -> *const c_void) -> Self {
        let header = Header { platform: platform as u32, lookup };
        let slots = std::array::from_fn(|index| find(Self::NAMES[index]));
        // SAFETY: both are `repr(C)`, and an optional function is laid out as a nullable pointer.
        unsafe { std::mem::transmute::<Untyped, Self>(Untyped(header, slots)) }
    }

    /// Null if the function is absent.
    pub(crate) fn address(&self, name: &str) -> *const c_void {
        // SAFETY: the layouts are equal, as in `resolve`.
        let Untyped(_, slots) = unsafe { &*std::ptr::from_ref(self).cast() };
        Self::NAMES.iter().position(|known| *known == name).map_or(std::ptr::null(), |at| slots[at])
    }
}

/// # Safety
///
/// `name` is a C string.
unsafe extern "C" fn lookup(name: *const c_char) -> *const c_void {
    // SAFETY: the caller's promise.
    runtime().table.address(&unsafe { CStr::from_ptr(name) }.to_string_lossy())
}

pub(crate) struct Runtime {
    /// If loading failed, this holds only the functions that describe errors.
    pub(crate) table: Table,
    pub(crate) platform: Result<Platform, LoadError>,
}

pub(crate) static RUNTIME: OnceLock<Runtime> = OnceLock::new();

#[inline]
pub(crate) fn runtime() -> &'static Runtime {
    RUNTIME.get_or_init(load)
}

#[cold]
fn load() -> Runtime {
    match select::select(&select::Machine::this()) {
        Ok((platform, table)) => Runtime { table, platform: Ok(platform) },
        Err(error) => {
            let mut table = Table::empty(Platform::Cpu);
            front::errors::install_names(&mut table);
            Runtime { table, platform: Err(error) }
        }
    }
}

/// The platform of this process, chosen at the first call to any function of this crate.
///
/// It is a GPU if one works, else the CPU, among those that `HIP_PLATFORM` lists if it is set. A
/// GPU that is present but cannot be used is an error, never a reason to take the CPU.
#[inline]
pub fn platform() -> Result<Platform, &'static LoadError> {
    runtime().platform.as_ref().copied()
}

/// Whether this process's platform has the function of that C name.
pub fn supports(function: &str) -> bool {
    !runtime().table.address(function).is_null()
}

/// What the platform can add to the status that this thread was last given, such as the block and
/// thread in which a CPU kernel failed. Each detail is returned once.
pub fn take_error_detail() -> Option<String> {
    // SAFETY: the hook returns null, or a string that lives until this thread calls it again.
    unsafe {
        let detail = runtime().table.take_error_detail?();
        (!detail.is_null()).then(|| CStr::from_ptr(detail).to_string_lossy().into_owned())
    }
}

/// Says how a C++ program's host addresses of kernels and device variables are looked up on NVIDIA
/// and the CPU. Alone among HIP's functions it does not load the platform, so that a static
/// constructor can call it before the program sets its environment or forks.
///
/// # Safety
///
/// The resolvers accept any address, and stay loaded.
pub unsafe fn hipExtAddSymbolResolver(
    function: hipExtFunctionResolver,
    variable: hipExtVariableResolver,
) -> hipError_t {
    if RUNTIME.get().is_some() {
        // SAFETY: the caller's promise.
        return unsafe { calls::hipExtAddSymbolResolver(function, variable) };
    }
    front::symbols::add_resolver(function, variable).err().unwrap_or(hipSuccess)
}

/// What a call returns when the table lacks its function.
trait Absent {
    fn absent() -> Self;
}

impl Absent for hipError_t {
    #[cold]
    fn absent() -> Self {
        if let Some(record) = runtime().table.record_error {
            // SAFETY: the hook takes any status.
            unsafe { record(hipErrorNotSupported) };
        }
        platform().map_or_else(LoadError::code, |_| hipErrorNotSupported)
    }
}

impl Absent for *const c_char {
    fn absent() -> Self {
        std::ptr::null()
    }
}

impl Absent for c_int {
    fn absent() -> Self {
        -1
    }
}

impl Absent for hipChannelFormatDesc {
    fn absent() -> Self {
        Self { f: hipChannelFormatKindNone, ..Self::default() }
    }
}

pub(crate) mod calls {
    use super::{Absent, runtime};
    use crate::types::*;
    use std::ffi::*;

    macro_rules! define_calls {
        ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
            #[doc = concat!("HIP's `", stringify!($name), "`.")]
            ///
            /// # Safety
            ///
            /// The C function's rules apply: handles are live, and pointers are valid for what the
            /// call, and any work that it enqueues, does with them.
            #[inline]
            #[allow(clippy::too_many_arguments, unreachable_pub)] // One is wrapped above.
            pub unsafe fn $name($($argument: $type),*) -> $result {
                match runtime().table.$name {
                    // SAFETY: the caller's promise.
                    Some(function) => unsafe { function($($argument),*) },
                    None => Absent::absent(),
                }
            }
        )*};
    }

    for_each_function!(define_calls);
}
