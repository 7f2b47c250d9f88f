//! `hip-cc`: a thin front on [`hip_build::Driver`].

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use hip_build::{Driver, Env, Invocation, Target};

/// The name under which the runner acts as the compiler, so that a test target needs no second program.
pub(crate) const ALIAS: &str = "hipcc";

const USAGE: &str = "\
Compiles and links HIP C++ for AMD, NVIDIA or the CPU

Usage: hip-cc [OPTIONS] FILES...

  -o FILE                 Where the result goes
  -c, -shared, -E         Make objects, a shared library, or preprocessed text
  --genco                 Make a code object for hipModuleLoad
  --offload-arch=TARGET   gfx942, sm_90, cpu, …; replaces GPU_TARGETS. Also -arch and -gencode
  -fgpu-rdc, -rdc=true    Let device code use functions and variables of other files
  --vendor-library=NAME   Find and link a library of the toolkit: rocBLAS, cuBLAS, CUB, …
  --host-only             Compile the .cpp files that follow as plain C++, not as HIP
  -static-runtime         Link the HIP runtime statically (NVIDIA and the CPU)
  --version               Name the platform, the targets and the compiler

The usual options of GCC, clang and nvcc work too; those of another vendor's compiler are left out.
HIP_PLATFORM picks amd, nvidia or cpu. On the CPU, HIP_CPU_VENDOR=amd|nvidia adds that vendor's macros.";

/// The `hip-cc` program.
pub fn hip_cc() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("hip-cc: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Whether this process was started as `%hc`.
pub(crate) fn is_wanted() -> bool {
    std::env::args_os().next().is_some_and(|program| Path::new(&program).ends_with(ALIAS))
}

fn run() -> Result<()> {
    let text = |word: std::ffi::OsString| {
        word.into_string().map_err(|word| anyhow!("{word:?} is not UTF-8"))
    };
    let arguments = std::env::args_os().skip(1).map(text).collect::<Result<Vec<_>>>()?;
    let has = |flag| arguments.iter().any(|argument| argument == flag);
    if has("--help") || has("-h") {
        println!("{USAGE}");
        return Ok(());
    }
    let invocation = Invocation::parse(&arguments)?;
    let mut env = Env::current();
    if !invocation.targets().is_empty() {
        env = env.with("GPU_TARGETS", target_list(invocation.targets()));
    }
    let work = tempfile::tempdir().context("cannot create a temporary folder")?;
    let driver = Driver::new(env, std::env::current_dir()?, work.path().into(), runtime())?;
    driver.warnings().iter().for_each(|warning| eprintln!("hip-cc: warning: {warning}"));
    if has("--version") {
        println!("hip-cc {}", env!("CARGO_PKG_VERSION"));
        println!("platform: {}\ntargets: {}", driver.platform(), target_list(driver.targets()));
        println!("compiler: {}", driver.compiler().path.display());
        return Ok(());
    }
    if arguments.is_empty() {
        bail!("no input files; see --help");
    }
    eprint!("{}", driver.run(&invocation)?);
    Ok(())
}

pub(crate) fn target_list(targets: &[Target]) -> String {
    targets.iter().map(Target::id).collect::<Vec<_>>().join(",")
}

/// The shared library of `hip-c`: where Cargo built it, or in an installed tree. Its name has a hash
/// if it came from a registry or from Git.
pub(crate) fn runtime() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    let chosen = std::env::var_os("HIP_RUNTIME_DIR").map(PathBuf::from);
    let folders = match chosen.or_else(|| hip_harness::dependency_folder!(hip_c)) {
        Some(folder) => vec![folder],
        None => ["../lib", "."].map(|folder| program.with_file_name(folder)).to_vec(),
    };
    let runtime_in = |folder: &PathBuf| {
        let is_runtime = |name: &str| name.starts_with("libhip_c") && name.ends_with(".so");
        let mut entries = folder.canonicalize().ok()?.read_dir().ok()?.flatten();
        entries.find(|entry| entry.file_name().to_str().is_some_and(is_runtime))
    };
    folders.iter().find_map(runtime_in).map(|entry| entry.path())
}
