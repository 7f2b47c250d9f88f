//! How kernels run on the CPU platform. Each runs in a process of its own.

mod bugs;
mod correct;
mod generated;

use std::process::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_cpu-kernels");

type Settings<'a> = &'a [(&'a str, &'a str)];

const CHECKING: Settings = &[("HIP_CPU_CHECK", "1")];
const WARPS_OF_64: Settings = &[("HIP_CPU_WARP_SIZE", "64")];

struct Run {
    succeeded: bool,
    stdout: String,
    stderr: String,
}

fn command(program: &str, settings: Settings) -> Command {
    let mut command = Command::new(program);
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cpu"));
    for name in ["HIP_CPU_CHECK", "HIP_CPU_WARP_SIZE", "HIP_SANITIZE"] {
        command.env_remove(name);
    }
    command.env("HIP_PLATFORM", "cpu").envs(settings.iter().copied());
    command
}

/// Runs `cpu-kernels` with the words of `arguments`.
fn run(arguments: &str, settings: Settings) -> Run {
    let output = command(PROGRAM, settings).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
    Run { succeeded: output.status.success(), stdout, stderr }
}

/// The same under a sanitizer, whose library must be the first in the process.
fn run_sanitized(arguments: &str, sanitizer: &str) -> Run {
    let option = format!("-print-file-name=lib{}san.so", &sanitizer[..1]);
    let library = Command::new("g++").arg(option).output().unwrap().stdout;
    let library = String::from_utf8(library).unwrap();
    let settings = [
        ("CXX", "g++"),
        ("HIP_SANITIZE", sanitizer),
        ("LD_PRELOAD", library.trim()),
        ("ASAN_OPTIONS", "detect_leaks=0"),
        ("TSAN_OPTIONS", "ignore_noninstrumented_modules=1"),
    ];
    run(arguments, &settings)
}

impl Run {
    /// What the kernel left in `out`.
    #[track_caller]
    fn values(&self) -> Vec<i32> {
        assert!(self.succeeded && self.stderr.is_empty(), "{}", self.stderr);
        let list = self.stdout.lines().last().unwrap().trim_matches(['[', ']']);
        list.split(", ").map(|value| value.parse().unwrap()).collect()
    }

    #[track_caller]
    fn assert_reports(&self, phrases: &[&str]) {
        assert!(!self.succeeded, "no report; it printed {}", self.stdout);
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "`{phrase}` is not in:\n{}", self.stderr);
        }
    }
}
