//! The HIP runtime under its C symbols. Each one forwards to [`hip_sys`].
//!
//! `hip-cc` links programs with the shared or static library. A crate whose build script calls
//! `compile_library` links this one, so that its Rust and its C++ share one runtime:
//!
//! ```
//! use hip_c as _;
//! ```

#![allow(non_snake_case)]

use std::ffi::*;

use hip_sys::*;

macro_rules! export {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($argument: $type),*) -> $result {
            // SAFETY: the C caller keeps the contract of the function of the same name.
            unsafe { hip_sys::$name($($argument),*) }
        }
    )*};
}

for_each_function!(export);
#[cfg(feature = "rtc")]
for_each_rtc_function!(export);

/// Called from static constructors, for each kernel and device variable that is compiled for the CPU.
#[unsafe(no_mangle)]
unsafe extern "C" fn hipCpuRegister(symbol: *const c_void) {
    // SAFETY: our headers pass a static description, laid out as the executor expects.
    unsafe { register_cpu_symbol(symbol) }
}

/// Called from the static constructors of code that was compiled for one platform.
#[unsafe(no_mangle)]
unsafe extern "C" fn hipExtRequirePlatform(name: *const c_char) {
    // SAFETY: our headers pass a string literal.
    let is_cpu = unsafe { CStr::from_ptr(name) } == c"cpu";
    require_platform(if is_cpu { Platform::Cpu } else { Platform::Nvidia });
}
