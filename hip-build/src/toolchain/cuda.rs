//! Finds NVRTC and nvcc.

use std::env::consts::{ARCH, EXE_SUFFIX};
use std::path::{Path, PathBuf};

use super::search::{Root, library_in, newest_first};
use super::{Compiler, CompilerKind, Toolchains};
use crate::{Env, Result, process, rtc};

pub(super) fn roots(env: &Env) -> Vec<Root> {
    let mut roots = Root::named_by(env, &["CUDA_PATH"]);
    if roots.is_empty() {
        roots = Root::named_by(env, &["CUDA_HOME"]);
        roots.extend(Root::active(env, "nvcc", &["nvidia/cu13", "nvidia/cuda_nvrtc"]));
        let mut usual = vec![PathBuf::from("/usr/local/cuda")];
        usual.extend(newest_first(Path::new("/usr/local"), "cuda-"));
        usual.extend(["/opt/cuda", "/usr/lib/cuda", "/usr"].map(PathBuf::from));
        roots.extend(usual.into_iter().map(|path| Root::new(path, "a usual place")));
    }
    roots
}

pub(super) fn compilers(env: &Env, roots: &[Root]) -> Vec<Compiler> {
    let nvrtc = roots.iter().find_map(nvrtc);
    let nvcc = roots.iter().find_map(|root| nvcc(env, root));
    nvrtc.into_iter().chain(nvcc).collect()
}

fn nvrtc(root: &Root) -> Option<Compiler> {
    let mut compiler = Compiler::new(CompilerKind::Nvrtc, root.library("nvrtc")?, root);
    compiler.parts.extend(library_in(compiler.path.parent()?, "nvrtc-builtins"));
    // CUDA 12's wheels keep the headers in a sibling package.
    let folders = ["include", &format!("targets/{ARCH}-linux/include"), "../cuda_runtime/include"];
    let mut folders = folders.map(|folder| root.path.join(folder)).into_iter();
    if let Some(include) = folders.find(|folder| folder.join("cuda_fp16.h").is_file()) {
        compiler.includes.extend(Some(include.join("cccl")).filter(|cccl| cccl.is_dir()));
        compiler.includes.push(include);
    }
    Some(compiler)
}

fn nvcc(env: &Env, root: &Root) -> Option<Compiler> {
    let mut compiler = Compiler::new(CompilerKind::Nvcc, root.program(&["bin"], "nvcc")?, root);
    let programs =
        ["bin/ptxas", "bin/cudafe++", "nvvm/bin/cicc"].map(|p| format!("{p}{EXE_SUFFIX}"));
    let data = ["bin/nvcc.profile", "nvvm/libdevice/libdevice.10.bc"].map(String::from);
    let parts = programs.iter().chain(&data).map(|part| root.path.join(part));
    compiler.parts = parts.filter(|part| part.is_file()).collect();

    // nvcc needs MSVC on Windows, where a plain shell does not have it on PATH.
    let msvc = || cc::windows_registry::find_tool(ARCH, "cl.exe").map(|cl| cl.path().to_owned());
    let host = env.path("NVCC_CCBIN").or_else(|| env.path("CUDAHOSTCXX"));
    compiler.host = host.or_else(|| cfg!(windows).then(msvc)?);
    Some(compiler)
}

pub(super) fn capabilities(toolchains: &Toolchains, compiler: &Compiler) -> Result<Vec<u32>> {
    if compiler.kind == CompilerKind::Nvrtc {
        return rtc::Api::load(compiler.kind, &compiler.path)?.capabilities();
    }
    let listing = process::run(toolchains.env.command(&compiler.path).arg("--list-gpu-code"))?;
    let listing = String::from_utf8_lossy(&listing.stdout);
    Ok(listing.lines().filter_map(|line| line.trim().strip_prefix("sm_")?.parse().ok()).collect())
}
