//! Kernels that are compiled when a plan is made.

mod cache;

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use hip_runtime::{Device, Function, Module, Program};

use crate::array::Precision;
use crate::error::Result;
use crate::log::{self, Layer};
use crate::pass::Pass;
pub(crate) use cache::MAX_BYTES as MAX_CACHE_BYTES;
use cache::{Cache, Key};

const HEADERS: [(&str, &str); 5] = [
    ("butterfly.h", include_str!("../../kernels/butterfly.h")),
    ("line.h", include_str!("../../kernels/line.h")),
    ("pass.h", include_str!("../../kernels/pass.h")),
    ("scalars.h", include_str!("../../kernels/scalars.h")),
    ("tile.h", include_str!("../../kernels/tile.h")),
];

#[derive(Default)]
struct Kernels {
    compiled: Cache,
    /// By key and device.
    loaded: HashMap<(Key, usize), Function>,
}

fn kernels() -> MutexGuard<'static, Kernels> {
    static KERNELS: LazyLock<Mutex<Kernels>> = LazyLock::new(Mutex::default);
    KERNELS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The kernel that runs this pass and no other.
pub(crate) fn pass_kernel(device: &Device, precision: Precision, pass: &Pass) -> Result<Function> {
    kernel(device, "fft_pass", &pass_source(precision, pass))
}

fn pass_source(precision: Precision, pass: &Pass) -> String {
    let real = if precision == Precision::Double { "double" } else { "float" };
    let (threads, pass) = (pass.tile.threads().to_string(), pass.initializer());
    let defines = define(&[("FFT_REAL", real), ("FFT_THREADS", &threads), ("FFT_PASS", &pass)]);
    defines + include_str!("../../kernels/specialized.hip")
}

/// The kernel that calls a function of the user's `source` on every element.
pub(crate) fn callback_kernel(
    device: &Device,
    source: &str,
    defines: &[(&str, &str)],
) -> Result<Function> {
    kernel(device, "fft_callback", &callback_source(source, defines))
}

fn callback_source(source: &str, defines: &[(&str, &str)]) -> String {
    let source = source.trim_start_matches('\u{feff}');
    let (defines, walk) = (define(defines), include_str!("../../kernels/callback.hip"));
    format!("#include <hip/hip_fp16.h>\n#line 1\n{source}\n{defines}{walk}")
}

fn define(macros: &[(&str, &str)]) -> String {
    macros.iter().map(|(name, value)| format!("#define {name} {value}\n")).collect()
}

fn kernel(device: &Device, name: &str, source: &str) -> Result<Function> {
    let mut hasher = blake3::Hasher::new();
    for text in [device.architecture(), source].into_iter().chain(HEADERS.map(|header| header.1)) {
        hasher.update(text.as_bytes()).update(b"\0");
    }
    let key = *hasher.finalize().as_bytes();
    if let Some(function) = kernels().loaded.get(&(key, device.ordinal())) {
        return Ok(function.clone());
    }

    // The lock is not held while compiling, so that threads can make plans side by side.
    let known = kernels().compiled.0.get(&key).cloned();
    let code = known.map_or_else(|| compile(device, name, source), Ok)?;
    // SAFETY: the code is the compiler's for this architecture, or a cache's that has its hash.
    let function = unsafe { Module::load(device, &code) }?.function(name)?;
    let mut kernels = kernels();
    kernels.compiled.0.insert(key, code);
    Ok(kernels.loaded.entry((key, device.ordinal())).or_insert(function).clone())
}

fn compile(device: &Device, name: &str, source: &str) -> Result<Vec<u8>> {
    let entry = format_args!("// ROCFFT_RTC_BEGIN {name}\n{source}// ROCFFT_RTC_END {name}");
    log::write(Layer::Compiler, entry);
    let mut program = Program::new(format!("{name}.hip"), source);
    for (name, text) in HEADERS {
        program.header(name, text);
    }
    Ok(program.compile(device)?.code().to_vec())
}

pub(crate) fn serialize() -> Vec<u8> {
    kernels().compiled.serialize()
}

/// Adds the kernels of a serialized cache.
pub(crate) fn deserialize(bytes: &[u8]) -> Result<()> {
    let cache = Cache::deserialize(bytes)?;
    kernels().compiled.0.extend(cache.0);
    Ok(())
}

/// Empties the cache. Plans keep the kernels that they use.
pub(crate) fn forget_kernels() {
    *kernels() = Kernels::default();
}

#[cfg(test)]
mod tests {
    use hip_build::{Env, Toolchains};

    use super::*;
    use crate::array::{Array, Format, Place, Transform};
    use crate::schedule::{Target, Work, schedule};

    #[test]
    #[ignore = "needs hipRTC and NVRTC"]
    fn run_time_kernels_build_for_both_vendors() {
        // A folded axis, a convolution, and an axis in two passes.
        let lengths = [240, 37, 4096, 1];
        let [input, output] = [Format::Real, Format::Interleaved]
            .map(|format| Array::packed(Place::Input, format, Precision::Half, lengths));
        let transform = Transform { axes: 0..3, ..Transform::copy(lengths, input, output) };
        let precision = Precision::Single;
        let target = Target { precision, serial: false, specialized: true, shared_bytes: 64 << 10 };
        let steps = schedule(&transform, target, &mut Work::default());
        let load = "__device__ __half2 load(__half2* x, size_t at, void*, void*) { return x[at]; }";
        let callback = callback_source(load, &[("FFT_ELEMENT", "__half2"), ("FFT_LOAD", "load")]);

        let passes = steps.iter().map(|step| ("fft_pass", pass_source(precision, &step.pass)));
        for (name, source) in passes.chain([("fft_callback", callback)]) {
            let headers = HEADERS.map(|(name, text)| (name.into(), text.into())).into();
            let names = vec![name.into()];
            let program = hip_build::Program { source, headers, names, ..Default::default() };
            for gpu in ["gfx942", "sm_90"] {
                let compiled =
                    program.compile(Toolchains::new(Env::current()), &gpu.parse().unwrap());
                assert_eq!(compiled.unwrap().symbols, [name], "{gpu}");
            }
        }
    }
}
