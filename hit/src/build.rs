//! Building the targets that the chosen tests need.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use hip_build::{Driver, Env, Invocation, Platform};

use crate::compiler::{self, target_list};
use crate::configuration::Configuration;
use crate::directive::{self, Program, Recipe};
use crate::options::{LibType, Vendor};
use crate::plan::{Plan, Target};

/// A command that prints more than this is cut off, which ends it.
const OUTPUT_LIMIT: u64 = 4 << 20;

const PROGRESS_INTERVAL: Duration = Duration::from_secs(15);

/// Inside the build folder, the stand-in for a HIP installation.
pub(crate) const HIP_ROOT: &str = ".hip";

/// Why each target could not be built. It stays unset for those that nothing needs.
pub(crate) type Failures = Vec<OnceLock<Option<String>>>;

pub(crate) struct Builder {
    pub(crate) driver: Driver,
    configuration: Configuration,
    folder: PathBuf,
    /// The include folders and options of every build.
    common: Vec<String>,
}

impl Builder {
    pub(crate) fn new(
        configuration: Configuration,
        folder: PathBuf,
        common: Vec<String>,
    ) -> Result<Self> {
        // Whole targets run in parallel, so the sources of each need not.
        let env = Env::current()
            .with("NUM_JOBS", "1")
            .with("HIP_CPU_VENDOR", configuration.vendor_names()[0]);
        let work = folder.join(HIP_ROOT).join("work");
        let driver = Driver::new(env, folder.clone(), work, compiler::runtime())?;
        Ok(Self { driver, configuration, folder, common })
    }

    /// Builds `wanted` and what they depend on, `jobs` at a time.
    pub(crate) fn build(
        &self,
        plan: &Plan,
        wanted: impl Iterator<Item = usize>,
        jobs: usize,
    ) -> Result<Failures> {
        let mut needed = vec![false; plan.targets.len()];
        wanted.for_each(|index| needed[index] = true);
        for &index in plan.order.iter().rev() {
            if needed[index] {
                plan.targets[index]
                    .depends
                    .iter()
                    .for_each(|&dependency| needed[dependency] = true);
            }
        }
        let order: Vec<usize> = plan.order.iter().copied().filter(|&index| needed[index]).collect();
        let _lock = self
            .prepare_folder()
            .with_context(|| format!("cannot set up {}", self.folder.display()))?;

        let failures: Failures = plan.targets.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            while let Some(&index) = order.get(next.fetch_add(1, Relaxed)) {
                let target = &plan.targets[index];
                // Each dependency came earlier in the order, so some thread has it in hand.
                let inherited = target
                    .depends
                    .iter()
                    .find_map(|&dependency| failures[dependency].wait().clone());
                let failure =
                    target.problem.clone().or(inherited).or_else(|| self.build_target(target));
                if let (Some(_), Some(product)) = (&failure, &target.product) {
                    self.discard(product);
                }
                failures[index].get_or_init(|| failure);
            }
        };
        if order.is_empty() {
            return Ok(failures);
        }
        eprintln!("targets to build in {}: {}", self.folder.display(), order.len());
        let start = Instant::now();
        std::thread::scope(|scope| {
            let (working, idle) = mpsc::channel::<()>();
            for working in vec![working; jobs.min(order.len())] {
                scope.spawn(move || {
                    work();
                    drop(working);
                });
            }
            while idle.recv_timeout(PROGRESS_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let done = failures.iter().filter_map(OnceLock::get).count();
                eprintln!("progress: {done} of {} targets", order.len());
            }
        });
        let (compiled, cached) = self.driver.object_counts();
        eprintln!(
            "built in {:.1?}; BUILD sources: {compiled} compiled, {cached} from the cache",
            start.elapsed()
        );
        Ok(failures)
    }

    /// What `%hip-path` and `HIP_PATH` are.
    pub(crate) fn hip_path(&self) -> PathBuf {
        match self.driver.platform() {
            Platform::Amd => self.driver.compiler().root.clone(),
            _ => self.folder.join(HIP_ROOT),
        }
    }

    /// Lays out the HIP root, and keeps other runs out of the folder until the file is dropped.
    fn prepare_folder(&self) -> Result<File> {
        let root = self.folder.join(HIP_ROOT);
        fs::create_dir_all(root.join("bin"))?;
        fs::create_dir_all(root.join("lib"))?;
        let lock = File::create(root.join("lock"))?;
        lock.lock()?;
        let link = |original: PathBuf, name: PathBuf| {
            fs::read_link(&name).is_ok().then(|| fs::remove_file(&name)).transpose()?;
            symlink(original, name)
        };
        link(std::env::current_exe()?, root.join("bin").join(compiler::ALIAS))?;
        if let Some(runtime) =
            compiler::runtime().filter(|_| self.driver.platform() != Platform::Amd)
        {
            link(runtime, root.join("lib/libamdhip64.so"))?;
            Driver::write_headers(&root.join("include"))?;
        }
        Ok(lock)
    }

    /// An old product must not pass for the one that failed. Only our own folder is touched.
    fn discard(&self, product: &str) {
        let path = self.folder.join(product);
        if path.starts_with(&self.folder) && !product.contains("..") {
            let _ = fs::remove_file(path);
        }
    }

    /// Why the target could not be built, if it could not.
    fn build_target(&self, target: &Target) -> Option<String> {
        let result =
            fs::create_dir_all(self.folder.join(&target.place.source.label)).map_err(Into::into);
        let result = result.and_then(|()| match &target.recipe {
            Recipe::Program(program) => self.build_program(target, program),
            Recipe::Command(words) => self.run_command(target, words),
        });
        result.err().map(|error| {
            target.place.describe(format_args!("cannot build {}:\n{error:#}", target.name))
        })
    }

    fn is_static(&self) -> bool {
        self.configuration.lib_type == LibType::Static
    }

    fn driver_options(&self) -> impl Iterator<Item = String> {
        self.common.iter().cloned().chain(self.is_static().then(|| "-static-runtime".into()))
    }

    fn build_program(&self, target: &Target, program: &Program) -> Result<()> {
        let mut arguments: Vec<String> = self.driver_options().collect();
        for source in &program.sources {
            // Without `..` in its path, a shared source is seen to be one file.
            let path = target.place.source.folder().join(source);
            let folder = path.parent().unwrap_or(&path).canonicalize()?;
            // When a subfolder is run alone, common headers are still found beside the common source.
            if !folder.starts_with(&target.place.source.tree_folder) {
                arguments.push(format!("-I{}", folder.display()));
            }
            arguments.push(folder.join(path.file_name().unwrap_or_default()).display().to_string());
        }
        let vendor_options = match self.configuration.vendor {
            Vendor::Amd => &program.clang_options,
            Vendor::Nvidia => &program.nvcc_options,
        };
        arguments.extend(program.hipcc_options.iter().chain(vendor_options).cloned());
        // These went to `target_link_libraries`, where a bare word names a library.
        let as_argument = |word: &String| {
            if word.contains(['/', '.']) || word.starts_with('-') {
                word.clone()
            } else {
                format!("-l{word}")
            }
        };
        arguments.extend(program.link_options.iter().map(as_argument));
        arguments.extend(["-o".into(), target.name.clone()]);
        self.driver.run(&Invocation::parse(arguments)?)?;
        Ok(())
    }

    fn run_command(&self, target: &Target, words: &[String]) -> Result<()> {
        let line = self.command_line(target, words)?;
        let (reader, writer) = io::pipe()?;
        let mut child = Command::new("sh")
            .args(["-c", &line])
            .current_dir(&self.folder)
            .env("HIP_PLATFORM", self.driver.platform().name())
            .env("GPU_TARGETS", target_list(self.driver.targets()))
            .env("HIP_CPU_VENDOR", self.configuration.vendor_names()[0])
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()
            .context("cannot start sh")?;
        let mut output = Vec::new();
        reader.take(OUTPUT_LIMIT).read_to_end(&mut output)?;
        let status = child.wait()?;
        output.truncate(32 << 10);
        ensure!(
            status.success(),
            "{line}\n{}\nthe command ended with {status}",
            String::from_utf8_lossy(&output).trim_end()
        );
        Ok(())
    }

    /// Every value is quoted, so that a path is never read as shell syntax.
    fn command_line(&self, target: &Target, words: &[String]) -> Result<String> {
        let source = target.place.source;
        let text = |path: &Path| path.display().to_string();
        let hip_path = self.hip_path();
        let hipcc = self.folder.join(HIP_ROOT).join("bin").join(compiler::ALIAS);
        let one_word = [
            ("hip-path", text(&hip_path)),
            ("rocm-path", text(&hip_path)),
            ("S", text(source.folder())),
            ("T", source.label.clone()),
            ("s", source.name.clone()),
            ("t", directive::stem(&source.name).into()),
        ];
        let hc = quote([text(&hipcc)].into_iter().chain(self.driver_options()))?;
        // The driver runs the host's own compiler for these, adding the cache and the runtime's whereabouts.
        let mut values =
            vec![("cxx", format!("{hc} -x c++")), ("cc", format!("{hc} --host-only")), ("hc", hc)];
        for (name, value) in one_word {
            values.push((name, quote([value])?));
        }
        Ok(Vec::from_iter(words.iter().map(|word| directive::substitute(word, &values))).join(" "))
    }
}

fn quote(words: impl IntoIterator<Item = String>) -> Result<String> {
    let words: Vec<_> = words.into_iter().collect();
    Ok(shlex::try_join(words.iter().map(String::as_str))?)
}
