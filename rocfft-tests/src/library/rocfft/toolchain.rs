//! Compiles what rocFFT takes, or writes, as source.

use std::ffi::c_void;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use hip_runtime::{Module, Program, Stream};

use crate::library::Callback;

/// The root of the ROCm installation.
pub(crate) fn rocm_path() -> PathBuf {
    env::var_os("ROCM_PATH").map_or("/opt/rocm".into(), PathBuf::from)
}

/// A command that compiles HIP with `amdclang++`.
pub(crate) fn amdclang() -> Command {
    let mut command = Command::new(rocm_path().join("bin/amdclang++"));
    command.args(["-x", "hip", "-c", "-std=c++17", "-I"]).arg(rocm_path().join("include"));
    command
}

/// Runs a compiler, and fails with its messages.
pub(crate) fn run_compiler(command: &mut Command) -> Result<()> {
    let output =
        command.output().with_context(|| format!("cannot start {:?}", command.get_program()))?;
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}

/// Compiles a callback to SPIR-V, which rocFFT links into its kernels.
pub(super) fn spirv(source: &str) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("callback.hip"), folder.path().join("callback.spv"));
    fs::write(&input, source)?;
    let target = ["--offload-device-only", "--offload-arch=amdgcnspirv", "-o"];
    run_compiler(amdclang().arg(&input).args(target).arg(&output))?;
    Ok(fs::read(output)?)
}

/// Compiles a callback for releases before 1.0.40, which take its address in the returned module.
pub(super) fn function_pointer(
    stream: &Stream,
    callback: &Callback,
) -> Result<(Module, *mut c_void)> {
    let symbol = callback.symbol.to_str()?;
    let source = format!("{}__device__ decltype(&{symbol}) address = {symbol};\n", callback.source);
    let compiled =
        Program::new("callback.hip", source).export("address").compile(stream.device())?;
    // SAFETY: the code is the suite's own.
    let module = unsafe { compiled.load(stream.device())? };
    let address = module.variable::<usize>("address")?.read(stream)?;
    Ok((module, std::ptr::without_provenance_mut(address)))
}
