//! `hit` and `hip-cc`, run as a user would, on the CPU platform.

mod compiler;
mod runner;

use std::process::Command;

use tempfile::TempDir;

/// A folder with awkward characters in its path, and a cache of its own.
struct Project(TempDir);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::with_prefix("it's a project ").unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    /// Runs a shell command, checks its status and that it printed each of `expected`, and returns
    /// all that it printed.
    #[track_caller]
    fn run(&self, command: &str, status: i32, expected: &[&str]) -> String {
        let programs = std::path::Path::new(env!("CARGO_BIN_EXE_hit")).parent().unwrap();
        let output = Command::new("sh")
            .args(["-c", &format!("exec 2>&1; PATH=\"$0:$PATH\"; {command}")])
            .arg(programs)
            .current_dir(self.0.path())
            .env("HIP_PLATFORM", "cpu")
            .env("HIP_BUILD_CACHE", self.0.path().join(".cache"))
            .env_remove("HIP_CPU_VENDOR")
            .output()
            .unwrap();
        let text = String::from_utf8_lossy(&output.stdout).into_owned();
        assert_eq!(output.status.code(), Some(status), "$ {command}\n{text}");
        for expected in expected {
            assert!(text.contains(expected), "$ {command}\n{text}\nlacks `{expected}`");
        }
        text
    }
}
