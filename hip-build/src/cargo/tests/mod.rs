//! Whole builds of temporary packages, with the environment passed as a value.

mod bad_input;
mod discovery;
mod gpu_compilers;
mod rebuilds;

use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::Arc;

use super::kernel_set::KernelSet;
use crate::{Build, Env, Error};

/// A package with spaces in all its paths, and a cache of its own.
#[derive(Clone)]
struct Package {
    root: Arc<tempfile::TempDir>,
    env: Env,
}

impl Package {
    fn new() -> Self {
        let root = Arc::new(tempfile::Builder::new().prefix("a b").tempdir().unwrap());
        let mut env = Env::current().with("HIP_BUILD_CACHE", root.path().join("the cache"));
        for inherited in ["HIP_PLATFORM", "HIP_COMPILER", "HIP_SANITIZE", "NUM_JOBS"] {
            env = env.with(inherited, "");
        }
        Self { root, env }.with("GPU_TARGETS", "cpu").checkout("my crate")
    }

    fn with(&self, name: &str, value: impl AsRef<OsStr>) -> Self {
        Self { root: self.root.clone(), env: self.env.clone().with(name, value) }
    }

    /// Another source folder and output folder, with the same cache.
    fn checkout(&self, name: &str) -> Self {
        let folder = self.root.path().join(name);
        fs::create_dir_all(&folder).unwrap();
        self.with("CARGO_MANIFEST_DIR", folder)
            .with("OUT_DIR", self.root.path().join(format!("{name} out")))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.env.path("CARGO_MANIFEST_DIR").unwrap().join(name)
    }

    fn output(&self, name: &str) -> PathBuf {
        self.env.path("OUT_DIR").unwrap().join("hip-build/kernels").join(name)
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
        crate::files::write(&self.path(name), text).unwrap();
        self.path(name)
    }

    /// Writes a shell script. A child process does it, since a file that this one holds open while
    /// another test forks could not be run.
    fn script(&self, name: &str, body: &str) -> PathBuf {
        let text = self.write(&format!("{name}.text"), format!("#!/bin/sh\n{body}\n"));
        let path = self.path(name);
        assert!(std::process::Command::new("cp").arg(text).arg(&path).status().unwrap().success());
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    /// Writes a kernel whose code object holds the value of the macro `MARK`.
    fn marked(&self, name: &str, preamble: &str) {
        let kernel = name.replace(['/', '.', ' '], "_");
        self.write(
            name,
            format!(
                "{preamble}\n__device__ char mark_{kernel}[] = MARK;\n\
             __global__ void {kernel}(char* out) {{ *out = mark_{kernel}[threadIdx.x]; }}\n"
            ),
        );
    }

    #[track_caller]
    fn build(&self, build: &Build) -> KernelSet {
        build.compile_in(&self.env, "kernels").unwrap()
    }

    #[track_caller]
    fn fail(&self, build: &Build) -> Error {
        build.compile_in(&self.env, "kernels").err().expect("the build should fail")
    }
}

impl KernelSet {
    /// Whether every native image holds `mark`.
    fn is_marked(&self, mark: &str) -> bool {
        let mut native = self.images.iter().filter(|image| !image.target.is_virtual());
        !self.images.is_empty()
            && native
                .all(|image| image.bytes.windows(mark.len()).any(|bytes| bytes == mark.as_bytes()))
    }

    fn compiled_nothing(&self) -> bool {
        !self.summary.contains(" by ")
    }
}

#[track_caller]
fn assert_says(error: &Error, phrases: &[&str]) {
    for phrase in phrases {
        assert!(error.to_string().contains(phrase), "`{phrase}` is not in: {error}");
    }
}

/// A header's edit, a header that only this target includes, and a new header that hides an old one.
fn assert_headers_are_tracked(package: &Package, target_macro: &str) {
    package.marked("src/k.hip", &format!("#ifdef {target_macro}\n#include \"outer.h\"\n#endif"));
    package.write("my include/outer.h", "#define INNER \"deep/inner.h\"\n#include INNER\n");
    let mut build = Build::new();
    build.file("src/k.hip").include("my include");
    for (header, mark) in [
        ("my include/deep/inner.h", "first mark"),
        ("my include/deep/inner.h", "second mark"),
        ("src/outer.h", "hiding mark"),
    ] {
        package.write(header, format!("#define MARK \"{mark}\"\n"));
        let set = package.build(&build);
        assert!(set.is_marked(mark), "{mark}");
        assert!(set.files.contains(&PathBuf::from(header)), "{header} is not watched");
        assert!(package.build(&build).compiled_nothing());
    }
}

/// The message names the user's own file and line, once.
fn assert_errors_are_located(package: &Package) {
    package.write("src/bad.h", "\n\n__device__ int f() { return missing_name; }\n");
    package.write("src/bad.hip", "#include \"bad.h\"\n__global__ void k() {}\n");
    let message = package.fail(Build::new().file("src/bad.hip")).to_string();
    let located = |line: &&str| {
        line.contains("error") && (line.contains("src/bad.h:3") || line.contains("src/bad.h(3)"))
    };
    assert_eq!(message.lines().filter(located).count(), 1, "{message}");
}

/// A byte order mark, CRLF and tabs change nothing.
fn assert_any_editor_will_do(package: &Package) {
    package.write("saved.h", "\u{feff}#define MARK \\\r\n\t\"saved mark\"\r\n");
    package.marked("saved.hip", "\u{feff}#include\t\"saved.h\"\r\n// caf\u{e9}\r");
    assert!(package.build(Build::new().file("saved.hip")).is_marked("saved mark"));
}

/// Runs each entry of `compile_commands.json`, after a build that came from the cache.
fn assert_commands_replay(package: &Package) {
    package.marked("replay.hip", "");
    let mut build = Build::new();
    build.file("replay.hip").define("MARK", r#""a \"quoted\" mark""#);
    package.build(&build);
    fs::remove_dir_all(package.env.path("OUT_DIR").unwrap()).unwrap();
    assert!(package.build(&build).compiled_nothing());

    let database = fs::read(package.output("compile_commands.json")).unwrap();
    let entries: Vec<serde_json::Value> = serde_json::from_slice(&database).unwrap();
    assert!(!entries.is_empty());
    for entry in entries {
        assert_eq!(entry["file"].as_str(), package.path("replay.hip").to_str());
        let mut words =
            entry["arguments"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let mut command = std::process::Command::new(words.next().unwrap());
        command.args(words).current_dir(entry["directory"].as_str().unwrap());
        crate::process::run(command.env("HIP_PLATFORM", "amd").env_remove("ROCM_PATH")).unwrap();
    }
}
