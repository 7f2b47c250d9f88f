//! rocFFT's header must compile on its own, as C.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use hip_harness::{Outcome, Stop};

use super::Check;
use crate::accuracy::Rig;
use crate::library::rocfft::{Version, toolchain};

/// The first release that promises it.
const SELF_CONTAINED: Version = [1, 0, 38];

pub(super) fn checks() -> Vec<Check> {
    vec![Check::unit("c_header", installed_header)]
}

/// The header beside the library under test, or else that of the ROCm installation.
fn installed_header(rig: &Rig) -> Outcome {
    let library = rig.client()?.path.as_deref();
    let beside = library.and_then(|path| Some(path.parent()?.parent()?.join("include")));
    let include = beside.filter(|include| include.join("rocfft").is_dir());
    compiles_as_c(&include.unwrap_or_else(|| toolchain::rocm_path().join("include")))
}

pub(super) fn compiles_as_c(include: &Path) -> Outcome {
    let Ok(versions) = fs::read_to_string(include.join("rocfft/rocfft-version.h")) else {
        return Err(Stop::ignore(format!(
            "rocFFT's header is not installed in {}",
            include.display()
        )));
    };
    let number = |part| {
        let name = format!("rocfft_version_{part}");
        versions.lines().find_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["#define", defined, value] if defined == name => value.parse().ok(),
            _ => None,
        })
    };
    let [Some(major), Some(minor), Some(patch)] = ["major", "minor", "patch"].map(number) else {
        return Err(Stop::fail("rocfft-version.h does not define the version"));
    };
    if [major, minor, patch] < SELF_CONTAINED {
        return Err(Stop::ignore(format!(
            "the header of rocFFT {major}.{minor}.{patch} is not meant to stand alone"
        )));
    }
    let mut compiler = Command::new(env::var_os("CC").unwrap_or("cc".into()));
    compiler.args(["-x", "c", "-std=c99", "-fsyntax-only", "-I"]).arg(include);
    Ok(toolchain::run_compiler(compiler.args(["-include", "rocfft/rocfft.h", "/dev/null"]))?)
}
