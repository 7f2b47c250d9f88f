//! How installations are laid out, whoever packaged them.

use std::env::consts::{ARCH, EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use crate::Env;

/// A folder that may hold an installation.
#[derive(Clone, Debug)]
pub(super) struct Root {
    pub path: PathBuf,
    pub found_by: String,
}

impl Root {
    pub(super) fn new(path: impl Into<PathBuf>, found_by: &str) -> Self {
        Self { path: path.into(), found_by: found_by.into() }
    }

    /// The roots that `variables` name. When there are any, no others are searched.
    pub(super) fn named_by(env: &Env, variables: &[&str]) -> Vec<Self> {
        variables.iter().filter_map(|name| Some(Self::new(env.path(name)?, name))).collect()
    }

    /// The installation of `program` on `PATH`, the active conda environment, the `wheels` of the
    /// active Python environment, and the parents of the loader's folders.
    pub(super) fn active(env: &Env, program: &str, wheels: &[&str]) -> Vec<Self> {
        let prefix = |path: PathBuf| Some(path.canonicalize().ok()?.parent()?.parent()?.to_owned());
        let mut roots =
            Vec::from_iter(on_path(env, program).and_then(prefix).map(|p| Self::new(p, "PATH")));
        for prefix in Self::named_by(env, &["VIRTUAL_ENV", "CONDA_PREFIX"]) {
            let mut pythons = newest_first(&prefix.path.join("lib"), "python3");
            pythons.push(prefix.path.join("Lib"));
            roots.push(prefix.clone());
            for python in pythons {
                let wheels = wheels.iter().map(|wheel| python.join("site-packages").join(wheel));
                roots.extend(wheels.filter(|p| p.is_dir()).map(|p| Self::new(p, &prefix.found_by)));
            }
        }
        let loader = env.folders("LD_LIBRARY_PATH");
        roots.extend(loader.iter().filter_map(|p| Some(Self::new(p.parent()?, "LD_LIBRARY_PATH"))));
        roots
    }

    /// The first of `folders` under this root that holds `program`.
    pub(super) fn program(&self, folders: &[&str], program: &str) -> Option<PathBuf> {
        folders.iter().find_map(|folder| executable(&self.path.join(folder), program))
    }

    /// The newest `lib{name}.so.N`, or `{name}N.dll`. Run-time packages have no unversioned name.
    pub(super) fn library(&self, name: &str) -> Option<PathBuf> {
        self.library_folders().iter().find_map(|folder| library_in(folder, name))
    }

    pub(super) fn library_folders(&self) -> Vec<PathBuf> {
        let multiarch = format!("lib/{ARCH}-linux-gnu");
        let cuda = format!("targets/{ARCH}-linux/lib");
        let folders: &[&str] =
            if cfg!(windows) { &["bin", "bin/x64"] } else { &["lib64", "lib", &multiarch, &cuda] };
        folders.iter().map(|folder| self.path.join(folder)).collect()
    }
}

impl fmt::Display for Root {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.path.display(), self.found_by)
    }
}

pub(crate) fn library_in(folder: &Path, name: &str) -> Option<PathBuf> {
    if cfg!(windows) {
        let versioned = |path: &PathBuf| {
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            file.ends_with(".dll")
                && file[name.len()..].starts_with(|c: char| c.is_ascii_digit() || c == '_')
        };
        return newest_first(folder, name).into_iter().find(versioned);
    }
    newest_first(folder, &format!("lib{name}.so")).into_iter().find(|path| path.is_file())
}

pub(super) fn on_path(env: &Env, program: &str) -> Option<PathBuf> {
    env.folders("PATH").iter().find_map(|folder| executable(folder, program))
}

fn executable(folder: &Path, program: &str) -> Option<PathBuf> {
    let suffix = if program.ends_with(EXE_SUFFIX) { "" } else { EXE_SUFFIX };
    Some(folder.join(format!("{program}{suffix}"))).filter(|path| path.is_file())
}

/// The entries of `folder` whose names start with `prefix`, highest version first.
pub(super) fn newest_first(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let named =
        entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()));
    let mut paths: Vec<PathBuf> = named.map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| std::cmp::Reverse((version(path), path.clone())));
    paths
}

/// The numbers in a file's name.
pub(super) fn version(path: &Path) -> Vec<u32> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok()).collect()
}
