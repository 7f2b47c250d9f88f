//! Finds hipRTC, clang and hipcc.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::search::{Root, library_in, newest_first, version};
use super::{Compiler, CompilerKind};
use crate::Env;

/// Where AMD's packages, Python wheels, Fedora, and conda or Windows keep LLVM's programs.
const LLVM_FOLDERS: [&str; 4] = ["llvm/bin", "lib/llvm/bin", "lib64/rocm/llvm/bin", "bin"];

pub(super) fn roots(env: &Env) -> Vec<Root> {
    let mut roots = Root::named_by(env, &["ROCM_PATH", "HIP_PATH"]);
    if roots.is_empty() {
        roots = Root::active(env, "hipcc", &["_rocm_sdk_devel", "_rocm_sdk_core"]);
        // A distribution's old hipcc on PATH must not hide AMD's own packages.
        roots.retain(|root| root.path != Path::new("/usr"));
        let mut usual = Vec::from(["/opt/rocm", "/opt/rocm/core"].map(PathBuf::from));
        usual.extend(newest_first(Path::new("/opt"), "rocm-"));
        usual.extend(newest_first(Path::new(r"C:\Program Files\AMD\ROCm"), ""));
        usual.push("/usr".into());
        roots.extend(usual.into_iter().map(|path| Root::new(path, "a usual place")));
    }
    roots
}

pub(super) fn compilers(env: &Env, roots: &[Root]) -> Vec<Compiler> {
    let hiprtc = roots.iter().find_map(hiprtc);
    let clang = roots.iter().find_map(|root| clang(env, root));
    let hipcc = roots.iter().find_map(|root| {
        let mut hipcc = Compiler::new(CompilerKind::Hipcc, root.program(&["bin"], "hipcc")?, root);
        hipcc.parts = device_libraries(env, root).map(|f| newest_first(&f, "")).unwrap_or_default();
        Some(hipcc)
    });
    [hiprtc, clang, hipcc].into_iter().flatten().collect()
}

pub(super) fn enumerators(roots: &[Root]) -> Vec<PathBuf> {
    let tools = ["amdgpu-arch", "offload-arch", "rocm_agent_enumerator"];
    roots
        .iter()
        .flat_map(|root| tools.map(|tool| root.program(&LLVM_FOLDERS, tool)))
        .flatten()
        .collect()
}

fn hiprtc(root: &Root) -> Option<Compiler> {
    let mut compiler = Compiler::new(CompilerKind::Hiprtc, root.library("hiprtc")?, root);
    let folder = compiler.path.parent()?;
    // The compiler proper and the device libraries are inside comgr.
    compiler.parts.extend(
        ["amd_comgr", "hiprtc-builtins"].map(|name| library_in(folder, name)).into_iter().flatten(),
    );
    let too_old = compiler.library_version().first().is_some_and(|&major| major < 6);
    (!too_old).then_some(compiler)
}

/// Any clang will do, given the installation's headers and device libraries.
fn clang(env: &Env, root: &Root) -> Option<Compiler> {
    let libraries = device_libraries(env, root)?;
    if !root.path.join("include/hip/hip_runtime.h").is_file() {
        return None;
    }
    let named = Root::named_by(env, &["HIP_CLANG_PATH"]).pop();
    let versioned = || {
        let mut all = newest_first(&root.path.join("bin"), "clang++-").into_iter();
        all.find(|path| !version(path).is_empty())
    };
    let path = match &named {
        Some(folder) => folder.program(&[""], "clang++")?,
        None => root.program(&LLVM_FOLDERS, "clang++").or_else(versioned)?,
    };
    let option = |name: &str, path: &Path| OsString::from_iter([name.as_ref(), path.as_os_str()]);
    let mut compiler = Compiler::new(CompilerKind::AmdClang, path, root);
    compiler.arguments =
        vec![option("--rocm-path=", &root.path), option("--rocm-device-lib-path=", &libraries)];
    compiler.parts = newest_first(&libraries, "");
    Some(compiler)
}

fn device_libraries(env: &Env, root: &Root) -> Option<PathBuf> {
    let mut parents = vec![root.path.clone(), root.path.join("lib/llvm")];
    parents.extend(root.library_folders());
    for llvm in ["llvm", "lib/llvm", "lib64/rocm/llvm"] {
        parents.extend(
            newest_first(&root.path.join(llvm).join("lib/clang"), "")
                .iter()
                .flat_map(|c| [c.join("lib"), c.clone()]),
        );
    }
    let mut folders = parents.into_iter().map(|parent| parent.join("amdgcn/bitcode"));
    env.path("HIP_DEVICE_LIB_PATH").or_else(|| folders.find(|f| f.join("ocml.bc").is_file()))
}
