//! One runtime for a program and its plugins.
//!
//! A plugin (`cdylib`) has its own copy of this crate, which on the CPU would be a second device
//! with streams and memory of its own. So the plugin invokes [`accept_runtime!`] once, and its
//! loader calls [`share_runtime`] before anything else in it. A plugin that holds HIP C++ must
//! then stay loaded, because the runtime keeps the addresses of its kernels.

use crate::table::{Header, RUNTIME, Runtime, runtime};
use crate::*;
use libloading::Library;
use std::ffi::CString;

pub use crate::accept_runtime;

/// Exports the symbol through which [`share_runtime`] reaches this plugin.
#[doc(hidden)]
#[macro_export]
macro_rules! accept_runtime {
    () => {
        const _: () = {
            #[unsafe(no_mangle)]
            unsafe extern "C" fn accept_hip_runtime(
                table: *const ::core::ffi::c_void,
            ) -> $crate::hipError_t {
                // SAFETY: `share_runtime` passes its process's table.
                unsafe { $crate::plugin::adopt(table) }
            }
        };
    };
}

/// Makes the plugin's HIP calls go to this program's runtime. Returns `false`, having done nothing,
/// for a library that does not invoke [`accept_runtime!`], such as one written in C++.
pub fn share_runtime(plugin: &Library) -> Result<bool, LoadError> {
    type Accept = unsafe extern "C" fn(*const c_void) -> hipError_t;
    // SAFETY: only `accept_runtime!` defines this symbol, with this signature.
    let Ok(accept) = (unsafe { plugin.get::<Accept>(b"accept_hip_runtime") }) else {
        return Ok(false);
    };
    let platform = platform().map_err(LoadError::clone)?;
    // SAFETY: the table lives as long as the process.
    match unsafe { accept((&raw const runtime().table).cast()) } {
        hipSuccess => Ok(true),
        code @ hipErrorSetOnActiveProcess => Err(LoadError::new(
            code,
            "the plugin started a HIP runtime of its own while it was loading",
        )),
        code => Err(LoadError::new(code, format!("the plugin was not built for {platform}"))),
    }
}

/// # Safety
///
/// `table` comes from [`share_runtime`].
#[doc(hidden)]
pub unsafe fn adopt(table: *const c_void) -> hipError_t {
    // SAFETY: every release's table starts with a header.
    let header = unsafe { *table.cast::<Header>() };
    let Some(&platform) = Platform::ALL.get(header.platform as usize) else {
        return hipErrorNotSupported;
    };
    if select::required().iter().any(|required| *required != platform) {
        return hipErrorNoBinaryForGpu;
    }
    let find = |name: &str| {
        // SAFETY: the name is a C string.
        CString::new(name)
            .map_or(std::ptr::null(), |name| unsafe { (header.lookup)(name.as_ptr()) })
    };
    let adopted = RUNTIME.get_or_init(|| {
        // SAFETY: the host's functions have these names' signatures, and outlive its plugins.
        Runtime { table: unsafe { Table::resolve(platform, find) }, platform: Ok(platform) }
    });
    // Handing the same runtime over twice is harmless.
    if adopted.table.address("hipMalloc") != find("hipMalloc") {
        return hipErrorSetOnActiveProcess;
    }
    // SAFETY: the plugin's static constructors gave these to its own copy, with the same promises.
    unsafe {
        for (function, variable) in front::symbols::resolvers().collect::<Vec<_>>() {
            hipExtAddSymbolResolver(function, variable);
        }
        if let Some(register) = adopted.table.register_cpu_symbol {
            cpu::registered_symbols().into_iter().for_each(|symbol| register(symbol));
        }
    }
    hipSuccess
}
