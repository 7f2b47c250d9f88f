//! The product as other people's crates meet it: from a git URL, through Cargo.

mod examples;
mod target_flags;
mod tools;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const KEPT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/downstream");

/// The URL of a repository that holds the working tree. The same tree gives the same commit, so
/// what an earlier run built is still fresh.
static URL: LazyLock<String> = LazyLock::new(|| {
    let repository = Path::new(KEPT).join("hip.git");
    let _ = fs::remove_dir_all(&repository);
    fs::create_dir_all(&repository).unwrap();
    for arguments in ["init", "add --all", "commit --no-gpg-sign --no-verify --message=snapshot"] {
        let mut git = Command::new("git");
        git.current_dir(ROOT).env("GIT_DIR", &repository).env("GIT_WORK_TREE", ".");
        for role in ["AUTHOR", "COMMITTER"] {
            for (field, value) in [("NAME", "test"), ("EMAIL", "test"), ("DATE", "@0 +0000")] {
                git.env(format!("GIT_{role}_{field}"), value);
            }
        }
        succeed(git.args(arguments.split(' ')));
    }
    format!("file://{}", repository.display())
});

/// A folder outside the checkout, with a space in its path.
struct Outside(tempfile::TempDir);

impl Outside {
    fn new() -> Self {
        let outside = Self(tempfile::Builder::new().prefix("my crate").tempdir().unwrap());
        // The same versions as ours, which Cargo has already downloaded.
        outside.write("Cargo.lock", &fs::read_to_string(format!("{ROOT}/Cargo.lock")).unwrap());
        outside
    }

    /// A copy of one of our examples, which depends on us by URL.
    fn example(name: &str) -> Self {
        let outside = Self::new();
        let example = Path::new(ROOT).join("examples").join(name);
        let wanted = |entry: &walkdir::DirEntry| {
            !["target", "Cargo.lock"].iter().any(|name| entry.file_name() == *name)
        };
        for entry in
            walkdir::WalkDir::new(&example).into_iter().filter_entry(wanted).map(Result::unwrap)
        {
            if entry.file_type().is_file() {
                let mut text = fs::read_to_string(entry.path()).unwrap();
                for library in ["hip-build", "hip-runtime"] {
                    text = text.replace(
                        &format!("path = \"../../{library}\""),
                        &format!("git = {:?}", *URL),
                    );
                }
                outside.write(entry.path().strip_prefix(&example).unwrap(), &text);
            }
        }
        outside
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: impl AsRef<Path>, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Replaces `old` in a file until the result is dropped.
    fn edit<'a>(&'a self, name: &'a str, old: &str, new: &str) -> Edit<'a> {
        let original = fs::read_to_string(self.path(name)).unwrap();
        assert!(original.contains(old), "{name} lacks {old}");
        self.write(name, &original.replace(old, new));
        Edit { outside: self, name, original }
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).args(arguments.split(' '));
        command.env("CARGO_TARGET_DIR", Path::new(KEPT).join("target")).env("HIP_PLATFORM", "cpu");
        command.env("CARGO_TERM_COLOR", "never").env_remove("GPU_TARGETS");
        command
    }

    fn cargo(&self, arguments: &str) -> Command {
        self.command(env!("CARGO"), arguments)
    }
}

struct Edit<'a> {
    outside: &'a Outside,
    name: &'a str,
    original: String,
}

impl Drop for Edit<'_> {
    fn drop(&mut self) {
        self.outside.write(self.name, &self.original);
    }
}

#[track_caller]
fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}\n{}", text(&output.stderr));
    output
}

#[track_caller]
fn assert_fails_saying(command: &mut Command, phrase: &str) {
    let output = command.output().unwrap();
    let log = text(&output.stderr);
    assert!(!output.status.success() && log.contains(phrase), "expected `{phrase}` in:\n{log}");
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
