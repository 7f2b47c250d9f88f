//! Build times of `hip-build`, beside CMake with Ninja, `cc` and `cudaforge`.

mod builders;
mod timing;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use hip_build::{CompilerKind, Env, Toolchains};

use builders::{CMake, Crate, Project};

/// Compare build times with CMake + Ninja, cc and cudaforge (needs nvcc, NVRTC, hipcc and hipRTC)
#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many kernel files
    #[arg(long, default_value_t = 32, value_parser = clap::value_parser!(u16).range(2..=1000))]
    files: u16,
    /// How often to take each measurement; the median counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
}

/// Each row of the table: its title, our measurement, and the peer's.
const ROWS: [(&str, &str, &str); 12] = [
    ("Kernel stage, cold, sm_90", "cold", "CMake + Ninja + nvcc"),
    ("Kernel stage, cold, sm_90", "cold", "cudaforge, kernel stage"),
    ("Kernel stage, cold, gfx90a", "cold AMD", "CMake + Ninja + hipcc"),
    ("Whole clean build", "whole", "CMake + Ninja + nvcc"),
    ("Whole clean build", "whole", "cc"),
    ("Whole clean build", "whole", "cudaforge"),
    ("Whole clean build, with a runtime", "whole with runtime", "cudaforge + cudarc"),
    ("Kernel stage, one edit", "edit", "Ninja + nvcc"),
    ("Kernel stage, after `cargo clean`", "clean", "CMake + Ninja + nvcc"),
    ("Kernel stage, cold, 10x the files", "cold 10x", "ourselves, 10 times over"),
    (
        "Kernel stage, after `cargo clean`, 10x the files",
        "clean 10x",
        "ourselves after `cargo clean`, 10 times over",
    ),
    ("Peak memory in MB, 10x the files", "memory 10x", "ourselves, 1x the files"),
];

struct Contestants {
    cmake_nvidia: CMake,
    cmake_amd: CMake,
    cc: Crate,
    forge: Crate,
    forge_with_runtime: Crate,
    ours: Crate,
    ours_with_runtime: Crate,
    ours_large: Crate,
}

pub(super) fn run(args: &Args, root: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut contestants = Contestants::new(folder.path(), root, args.files.into())?;
    let mut samples = BTreeMap::<&str, Vec<f64>>::new();
    for run in 0..args.runs {
        eprintln!("run {} of {}", run + 1, args.runs);
        for (name, value) in contestants.measure(run.into(), args.files)? {
            samples.entry(name).or_default().push(value);
        }
    }
    samples.values_mut().for_each(|values| values.sort_by(f64::total_cmp));
    let median = |name: &str| samples[name][samples[name].len() / 2];

    println!(
        "{} files, {} jobs, seconds, median of {} runs\n",
        args.files,
        builders::jobs(),
        args.runs
    );
    println!("| Case | hip-build | Peer | Peer's | Ratio |\n|---|---|---|---|---|");
    for (case, ours, peer) in ROWS {
        let (ours, theirs) = (median(ours), median(peer));
        println!("| {case} | {ours:.3} | {peer} | {theirs:.3} | {:.2} |", theirs / ours);
    }
    println!(
        "\nOne edit compiled one file, `cargo clean` none, and an unchanged build did not run build.rs."
    );
    Ok(())
}

impl Contestants {
    fn new(folder: &Path, root: &Path, files: usize) -> Result<Self> {
        let toolchains = Toolchains::new(Env::current());
        let path = |kind: CompilerKind| -> Result<String> {
            let compiler = toolchains
                .compilers(kind.platform())?
                .iter()
                .find(|compiler| compiler.kind == kind);
            Ok(compiler
                .with_context(|| format!("{kind} was not found; see `cargo xtask doctor`"))?
                .path
                .display()
                .to_string())
        };
        let project = |name: &str, extension| Project::new(folder.join(name), files, extension);
        let local = |name: &str| format!("{name} = {{ path = {:?} }}", root.join(name));

        let ours = format!("[build-dependencies]\n{}", local("hip-build"));
        let our_script = r#"hip_build::Build::new().files(FILES).compile("kernels");"#;
        let forge = "[build-dependencies]\ncudaforge = \"=0.1.6\"";
        let forge_script = r#"cudaforge::KernelBuilder::new().source_files(FILES.to_vec()).watch(["src/common.h"])
            .thread_percentage(1.0).arg("-O3").arg("-std=c++17").build_ptx().unwrap();"#;
        let cudarc = r#"cudarc = { version = "0.19", default-features = false, features = ["std", "driver", "dynamic-loading", "cuda-12080"] }"#;
        let nvcc = vec![
            format!("-DCMAKE_CUDA_COMPILER={}", path(CompilerKind::Nvcc)?),
            "-DCMAKE_CUDA_ARCHITECTURES=90-real".into(),
        ];
        let hipcc = vec![
            format!("-DCMAKE_CXX_COMPILER={}", path(CompilerKind::Hipcc)?),
            "-DCMAKE_CXX_FLAGS=--offload-arch=gfx90a".into(),
        ];
        Ok(Self {
            cmake_nvidia: CMake::new(project("cmake-nvidia", "cu")?, "CUDA", nvcc)?,
            cmake_amd: CMake::new(project("cmake-amd", "cpp")?, "CXX", hipcc)?,
            cc: Crate::new(
                project("with-cc", "cu")?,
                "[build-dependencies]\ncc = { version = \"1\", features = [\"parallel\"] }",
                r#"cc::Build::new().cuda(true).cudart("none").flag("-arch=sm_90").files(FILES).compile("kernels");"#,
                "",
            )?,
            forge: Crate::new(project("forge", "cu")?, forge, forge_script, "")?,
            forge_with_runtime: Crate::new(
                project("forge-runtime", "cu")?,
                &format!("{forge}\n[dependencies]\n{cudarc}"),
                forge_script,
                "use cudarc as _;",
            )?,
            ours: Crate::new(project("ours", "hip")?, &ours, our_script, "")?,
            ours_with_runtime: Crate::new(
                project("ours-runtime", "hip")?,
                &format!("{ours}\n[dependencies]\n{}", local("hip-runtime")),
                our_script,
                r#"hip_runtime::include_kernels!("kernels");"#,
            )?,
            ours_large: Crate::new(
                Project::new(folder.join("ours-large"), 10 * files, "hip")?,
                &ours,
                our_script,
                "",
            )?,
        })
    }

    fn measure(&mut self, run: usize, files: u16) -> Result<Vec<(&'static str, f64)>> {
        let mut found = vec![
            ("CMake + Ninja + nvcc", self.cmake_nvidia.cold()?),
            ("CMake + Ninja + hipcc", self.cmake_amd.cold()?),
            ("cc", self.cc.whole_clean_build()?),
            ("cudaforge", self.forge.whole_clean_build()?),
            ("cudaforge + cudarc", self.forge_with_runtime.whole_clean_build()?),
            ("whole", self.ours.whole_clean_build()?),
            ("whole with runtime", self.ours_with_runtime.whole_clean_build()?),
            (
                "cudaforge, kernel stage",
                self.forge.kernel_stage(&self.forge.script()?, &["out"])?.seconds,
            ),
        ];

        let script = self.ours.script()?;
        ensure!(self.ours.is_fresh()?, "build.rs ran although nothing had changed");

        let expect = |cost: timing::Cost, summary: String| {
            ensure!(
                cost.output.contains(&format!("kernels: {summary}\n")),
                "expected {summary}:\n{}",
                cost.output
            );
            Ok(cost)
        };
        self.ours.target = "gfx90a";
        let cold_amd = expect(
            self.ours.kernel_stage(&script, &["out", "cache"])?,
            format!("{files} by hiprtc"),
        )?;
        self.ours.target = "sm_90";
        let cold = expect(
            self.ours.kernel_stage(&script, &["out", "cache"])?,
            format!("{files} by nvrtc"),
        )?;
        let clean =
            expect(self.ours.kernel_stage(&script, &["out"])?, format!("{files} from the cache"))?;
        self.ours.project.edit(run)?;
        self.cmake_nvidia.project.edit(run)?;
        let edit = expect(
            self.ours.kernel_stage(&script, &[])?,
            format!("1 by nvrtc, {} from the cache", files - 1),
        )?;
        let large_script = self.ours_large.script()?;
        let large = self.ours_large.kernel_stage(&large_script, &["out", "cache"])?;
        found.extend([
            ("cold AMD", cold_amd.seconds),
            ("cold", cold.seconds),
            ("clean", clean.seconds),
            ("edit", edit.seconds),
            ("Ninja + nvcc", self.cmake_nvidia.ninja()?),
            ("cold 10x", large.seconds),
            ("clean 10x", self.ours_large.kernel_stage(&large_script, &["out"])?.seconds),
            ("ourselves, 10 times over", 10.0 * cold.seconds),
            ("ourselves after `cargo clean`, 10 times over", 10.0 * clean.seconds),
            ("memory 10x", large.megabytes),
            ("ourselves, 1x the files", cold.megabytes),
        ]);
        Ok(found)
    }
}
