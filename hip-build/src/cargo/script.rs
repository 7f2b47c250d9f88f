//! Talks to Cargo from inside a build script.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::session::Session;
use crate::{Env, Error, ErrorKind, Result, Toolchains};

/// One `compile` or `compile_library` call of a build script.
pub(crate) struct Script {
    pub session: Session,
    /// Where this call's output goes.
    pub out: PathBuf,
}

impl Script {
    /// `name` becomes a folder under `OUT_DIR`.
    pub(crate) fn new(env: &Env, name: &str) -> Result<Self> {
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            let message = format!("`{name}` cannot name a build; use letters, digits and `_`");
            return Err(Error::new(ErrorKind::Input, message));
        }
        let base = cargo_path(env, "CARGO_MANIFEST_DIR")?;
        let root = cargo_path(env, "OUT_DIR")?.join("hip-build");
        let session = Session::new(toolchains(env), base, root.join(".work"))?;
        Ok(Self { session, out: root.join(name) })
    }

    /// Has Cargo run the script again when one of `files` changes, or a setting that was read, or
    /// when a header appears in one of the `searched` folders.
    pub(crate) fn watch(&self, files: &BTreeSet<PathBuf>, searched: &BTreeSet<PathBuf>) {
        let base = self.session.inputs.base();
        // Cargo takes a missing path as always changed, and so it would a folder that we write in.
        let folders = searched.iter().filter_map(|folder| {
            let existing =
                base.join(folder).ancestors().find_map(|folder| folder.canonicalize().ok())?;
            let out = self.out.ancestors().find_map(|folder| folder.canonicalize().ok())?;
            (!out.starts_with(&existing)).then(|| self.session.inputs.relative(&existing))
        });
        // What the script itself generates is newer than its start, and follows from its own inputs.
        let out_dir = self.out.ancestors().nth(2).unwrap_or(&self.out);
        for path in BTreeSet::from_iter(files.iter().cloned().chain(folders)) {
            if !base.join(&path).starts_with(out_dir) {
                println!("cargo::rerun-if-changed={}", path.display());
            }
        }
        for name in self.session.env().names_read() {
            println!("cargo::rerun-if-env-changed={name}");
        }
    }
}

/// A folder that Cargo gives to every build script.
pub(super) fn cargo_path(env: &Env, variable: &str) -> Result<PathBuf> {
    env.untracked(variable).map(PathBuf::from).ok_or_else(|| {
        Error::new(
            ErrorKind::Input,
            format!("{variable} is not set; call this from a build script"),
        )
    })
}

/// Shows `text` as a Cargo warning, once however many builds and targets repeat it.
pub(crate) fn warn(text: &str) {
    static SHOWN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SHOWN.lock().is_ok_and(|mut shown| shown.insert(text.to_owned())) {
        for line in text.lines().filter(|line| !line.trim().is_empty()) {
            println!("cargo::warning={line}");
        }
    }
}

/// `cc` knows the compilers of other targets, and the many spellings of `CXX` and `CXXFLAGS`. It
/// starts processes to find out, so it is asked only when one of those is in play.
fn toolchains(env: &Env) -> Toolchains {
    let text = |name| env.untracked(name).unwrap_or_default().to_string_lossy();
    let (host, target) = (text("HOST"), text("TARGET"));
    let spellings = |name: &str| {
        [
            format!("{name}_{target}"),
            format!("{name}_{}", target.replace('-', "_")),
            format!("HOST_{name}"),
        ]
    };
    let names = [&spellings("CXX")[..], &spellings("CXXFLAGS"), &["CXXFLAGS".into()]].concat();
    let special = names.iter().filter(|name| env.get(name).is_some()).count() > 0
        || env
            .text("CXX")
            .is_some_and(|command| command.contains(' ') && !Path::new(&command).is_file());
    let toolchains = Toolchains::new(env.clone());
    if host == target && !special {
        return toolchains;
    }
    let mut finder = cc::Build::new();
    finder.cpp(true).opt_level(2).debug(false).warnings(false).inherit_rustflags(false);
    match finder.try_get_compiler() {
        Ok(tool) => toolchains.with_host(tool.path(), tool.args().to_vec()),
        Err(cause) => {
            warn(&cause.to_string());
            toolchains
        }
    }
}
