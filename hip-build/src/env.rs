//! The environment as a value.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError};

/// A snapshot of environment variables that remembers which ones were read.
///
/// Every setting passes through here, so Cargo is told of each, and tests need not touch the
/// process's own environment.
#[derive(Clone, Debug, Default)]
pub struct Env {
    variables: BTreeMap<OsString, OsString>,
    read: Arc<Mutex<BTreeSet<String>>>,
}

impl Env {
    /// The variables of this process.
    pub fn current() -> Self {
        let fold = |name: OsString| if cfg!(windows) { name.to_ascii_uppercase() } else { name };
        let variables = std::env::vars_os().map(|(name, value)| (fold(name), value)).collect();
        Self { variables, read: Arc::default() }
    }

    /// Sets one variable. An empty value counts as unset.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.variables.insert(name.into(), value.as_ref().into());
        self
    }

    /// A setting that a build depends on.
    pub(crate) fn get(&self, name: &str) -> Option<&OsStr> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned());
        self.untracked(name)
    }

    /// A variable whose change is no reason to build again, such as `PATH` or `NUM_JOBS`.
    pub(crate) fn untracked(&self, name: &str) -> Option<&OsStr> {
        let value = self.variables.get(OsStr::new(name))?;
        (!value.is_empty()).then_some(value)
    }

    pub(crate) fn text(&self, name: &str) -> Option<String> {
        self.get(name).map(|value| value.to_string_lossy().trim().to_owned())
    }

    pub(crate) fn path(&self, name: &str) -> Option<PathBuf> {
        self.get(name).map(PathBuf::from)
    }

    /// The folders of a list such as `PATH`.
    pub(crate) fn folders(&self, name: &str) -> Vec<PathBuf> {
        self.untracked(name).map(|list| std::env::split_paths(list).collect()).unwrap_or_default()
    }

    /// The names and values of all variables, for those that Cargo makes up (`DEP_*`).
    pub(crate) fn all(&self) -> impl Iterator<Item = (&str, &OsStr)> {
        self.variables.iter().filter_map(|(name, value)| Some((name.to_str()?, &**value)))
    }

    pub(crate) fn names_read(&self) -> BTreeSet<String> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// A command that sees exactly this environment.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.variables.iter().filter(|(_, value)| !value.is_empty()));
        command
    }
}
