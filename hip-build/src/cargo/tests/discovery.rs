//! Toolchains and GPUs, as stand-in files and scripts.

use std::env::consts::ARCH;
use std::fs;

use super::{Package, assert_says};
use crate::{
    Build, CompilerKind as Kind, ErrorKind, Gpu, Platform, Selection, Toolchains, detect_gpus,
};

/// A package that sees no real ROCm or CUDA.
fn isolated() -> Package {
    let package = Package::new().with("HIP_PATH", "").with("HIP_DEVICE_LIB_PATH", "");
    package.write("k.hip", "__global__ void k() {}");
    package.with("ROCM_PATH", package.path("rocm")).with("CUDA_PATH", package.path("cuda"))
}

fn kinds(package: &Package, platform: Platform) -> Vec<Kind> {
    let toolchains = Toolchains::new(package.env.clone());
    let found = toolchains.compilers(platform).unwrap().iter();
    found
        .filter(|compiler| compiler.path.starts_with(package.path("")))
        .map(|compiler| compiler.kind)
        .collect()
}

#[test]
fn rocm_is_found_in_each_layout() {
    let multiarch = format!("lib/{ARCH}-linux-gnu");
    for (libraries, clang, bitcode) in [
        ("lib", "llvm/bin/clang++", "amdgcn/bitcode"),
        (&multiarch, "bin/clang++-19", &format!("{multiarch}/amdgcn/bitcode")),
        ("lib64", "lib64/rocm/llvm/bin/clang++", "lib64/rocm/llvm/lib/clang/19/amdgcn/bitcode"),
        ("lib", "bin/clang++", "lib/amdgcn/bitcode"),
        ("lib", "lib/llvm/bin/clang++", "lib/llvm/amdgcn/bitcode"),
    ] {
        let package = isolated();
        let files = [&format!("{libraries}/libhiprtc.so.6"), clang, &format!("{bitcode}/ocml.bc")];
        for file in files.iter().chain(&["bin/hipcc", "include/hip/hip_runtime.h"]) {
            package.write(&format!("rocm/{file}"), "");
        }
        assert_eq!(
            kinds(&package, Platform::Amd),
            [Kind::Hiprtc, Kind::AmdClang, Kind::Hipcc],
            "{clang}"
        );
    }
}

#[test]
fn cuda_is_found_in_each_layout_and_wheels_in_the_active_environment() {
    for folder in
        ["lib64", "lib", &format!("lib/{ARCH}-linux-gnu"), &format!("targets/{ARCH}-linux/lib")]
    {
        let package = isolated();
        package.write(&format!("cuda/{folder}/libnvrtc.so.13"), "");
        package.write("cuda/bin/nvcc", "");
        assert_eq!(kinds(&package, Platform::Nvidia), [Kind::Nvrtc, Kind::Nvcc]);
        assert_eq!(
            kinds(&package.with("HIP_COMPILER", "hipcc,nvcc"), Platform::Nvidia),
            [Kind::Nvcc]
        );
    }
    let package = isolated()
        .with("CUDA_PATH", "")
        .with("CUDA_HOME", "")
        .with("ROCM_PATH", "")
        .with("PATH", "");
    package.write("venv/lib/python3.12/site-packages/nvidia/cu13/lib/libnvrtc.so.13", "");
    package.write("venv/lib/python3.12/site-packages/_rocm_sdk_core/lib/libhiprtc.so.7", "");
    let package = package.with("VIRTUAL_ENV", package.path("venv"));
    assert_eq!(kinds(&package, Platform::Nvidia), [Kind::Nvrtc]);
    assert_eq!(kinds(&package, Platform::Amd), [Kind::Hiprtc]);
}

#[test]
fn a_missing_compiler_is_an_error_and_never_an_empty_set() {
    for (target, phrases) in [("sm_90", ["nvcc", "CUDA_PATH"]), ("gfx942", ["hipcc", "ROCM_PATH"])]
    {
        let package = isolated().with("GPU_TARGETS", target);
        let error = package.fail(Build::new().file("k.hip"));
        assert_says(&error, &[&phrases[..], &["HIP_PLATFORM=cpu", "my crate"]].concat());
        assert!(!package.output("kernels.rs").exists());
    }
}

#[test]
fn enumerators_name_gpus_and_compilers_are_not_asked() {
    let package = isolated();
    package.script("rocm/bin/amdgpu-arch", "echo 'Failed to load a driver'; exit 1");
    package.script("rocm/bin/rocm_agent_enumerator", "printf 'gfx000\\r\\ngfx1100\\r\\n'");
    package.script("rocm/bin/hipcc", "echo '-target-cpu gfx906'");
    let toolchains = Toolchains::new(package.env.clone());
    let gpus = crate::targets::amd_gpus(&toolchains, &package.path("no kfd")).unwrap();
    assert_eq!(gpus.iter().map(|gpu| gpu.target.id()).collect::<Vec<_>>(), ["gfx1100"]);
    assert_eq!(detect_gpus(&toolchains, &[Platform::Cpu]).unwrap(), []);
}

#[test]
fn a_gpu_newer_than_the_toolkit_gets_the_newest_target_and_a_warning() {
    let package = isolated().with("GPU_TARGETS", "");
    package.script("cuda/bin/nvcc", "printf 'sm_80\\nsm_87\\nsm_86\\n'");
    let gpu = || Gpu { target: "sm_89".parse().unwrap(), source: "a test".into() };
    let selection =
        Selection::with_detector(&Toolchains::new(package.env), |_| Ok(vec![gpu()])).unwrap();
    assert_eq!(selection.targets[0].id(), "sm_87");
    assert!(selection.warnings[0].contains("sm_89"));
}

#[test]
fn nvcc_gets_one_host_compiler_and_a_hint_when_it_refuses_it() {
    let package = isolated().with("GPU_TARGETS", "sm_90").with("NVCC_CCBIN", "g++-13");
    package.script(
        "cuda/bin/nvcc",
        "printf '%s\\n' \"$@\" >seen; echo '#error -- unsupported GNU version!' >&2; exit 1",
    );
    for (flag, expected) in [("-DA", "-ccbin=g++-13"), ("-ccbin=g++-12", "-ccbin=g++-12")] {
        let error = package.fail(Build::new().file("k.hip").flag(flag));
        assert_says(&error, &["NVCC_CCBIN"]);
        let seen = fs::read_to_string(package.path("seen")).unwrap();
        assert_eq!(
            seen.lines().filter(|word| word.contains("ccbin")).collect::<Vec<_>>(),
            [expected]
        );
        assert!(!seen.lines().any(|word| word == "-G"));
    }
}

#[test]
fn missing_cpp_headers_name_their_package() {
    let package = isolated().with("GPU_TARGETS", "gfx942");
    package.script(
        "rocm/bin/hipcc",
        "echo \"wrapper.h:41:10: fatal error: 'cmath' file not found\" >&2; exit 1",
    );
    let error = package.fail(Build::new().file("k.hip"));
    assert_says(&error, &["libstdc++-N-dev"]);
    assert_eq!(error.kind(), ErrorKind::Toolchain);
}
