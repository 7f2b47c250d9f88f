//! hipRTC: AMD's own library on AMD, and `hip-build`'s compilers and cache elsewhere.
//!
//! These functions are not in the table that plugins share, since a program has no state outside
//! its handle.

mod options;
mod program;

use std::ffi::*;
use std::mem::ManuallyDrop;
use std::sync::LazyLock;

use libloading::Library;

use crate::*;

const AMD_LIBRARY: [&str; 2] = ["libhiprtc.so.7", "libhiprtc.so.6"];

/// What a function returns where it does not exist.
trait Absent {
    const ABSENT: Self;
}

impl Absent for hiprtcResult {
    const ABSENT: Self = HIPRTC_ERROR_INTERNAL_ERROR;
}

impl Absent for *const c_char {
    const ABSENT: Self = c"hipRTC is not available".as_ptr();
}

/// Without AMD's library, `hip-build` tries clang, and says in the log what is missing.
static FUNCTIONS: LazyLock<Functions> = LazyLock::new(|| {
    let on_amd = platform().is_ok_and(|platform| platform == Platform::Amd);
    let library = on_amd.then(|| open_library(Platform::Amd, &AMD_LIBRARY).ok()).flatten();
    library.map_or_else(program::functions, Functions::of)
});

macro_rules! define_functions {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        #[derive(Default)]
        struct Functions {
            $($name: Option<unsafe extern "C" fn($($type),*) -> $result>,)*
        }

        impl Functions {
            fn of(library: Library) -> Self {
                let library = ManuallyDrop::new(library);
                Self {$(
                    // SAFETY: the type is the one in hipRTC's header, and the library stays loaded.
                    $name: unsafe { library.get(stringify!($name).as_bytes()) }.ok().map(|it| *it),
                )*}
            }
        }

        $(
            #[doc = concat!("hipRTC's `", stringify!($name), "`.")]
            ///
            /// # Safety
            ///
            /// The C function's rules apply: handles are live, strings are terminated, and buffers
            /// are as large as hipRTC said.
            #[allow(clippy::too_many_arguments)]
            pub unsafe fn $name($($argument: $type),*) -> $result {
                match FUNCTIONS.$name {
                    // SAFETY: the caller's promise.
                    Some(function) => unsafe { function($($argument),*) },
                    None => Absent::ABSENT,
                }
            }
        )*
    };
}

for_each_rtc_function!(define_functions);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs ROCm's libhiprtc"]
    fn amds_library_compiles_through_our_declarations() {
        let library = open_library(Platform::Amd, &AMD_LIBRARY).unwrap();
        let amd = Functions::of(library);
        let source = c"extern \"C\" __attribute__((global)) void one(int* x) { *x = 1; }";
        let options = [c"--offload-arch=gfx942".as_ptr(), c"-nostdinc".as_ptr()];
        let (mut program, mut size, none) = (std::ptr::null_mut(), 0, std::ptr::null());
        // SAFETY: every argument is valid for its call.
        let results = unsafe {
            [
                amd.hiprtcCreateProgram.unwrap()(
                    &mut program,
                    source.as_ptr(),
                    c"one".as_ptr(),
                    0,
                    none,
                    none,
                ),
                amd.hiprtcCompileProgram.unwrap()(program, 2, options.as_ptr()),
                amd.hiprtcGetCodeSize.unwrap()(program, &mut size),
                amd.hiprtcDestroyProgram.unwrap()(&mut program),
            ]
        };
        assert_eq!(results, [HIPRTC_SUCCESS; 4]);
        assert!(size > 0);
    }
}
