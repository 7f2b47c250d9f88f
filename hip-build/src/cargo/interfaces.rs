//! Carries interfaces from a package to its dependents, through Cargo's `links` metadata.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::build::exit_on_error;
use super::script;
use crate::target_flags::is_library_name;
use crate::targets::distinct;
use crate::{Env, Error, ErrorKind, FlagKind, Interface, Result, TargetFlags, files};

/// The metadata key, whose value is the path of the exported file.
const KEY: &str = "HIP_INTERFACES";

/// What this build script has exported so far.
static EXPORTED: Mutex<Vec<Interface>> = Mutex::new(Vec::new());

impl Interface {
    /// Applies the interface to this package's later builds and to its dependents'. Relative paths
    /// start at the package's root. On an error, prints it and exits.
    pub fn export(&self) {
        exit_on_error(self.try_export());
    }

    /// Like [`Self::export`], but returns the error.
    pub fn try_export(&self) -> Result<()> {
        let env = Env::current();
        let base = script::cargo_path(&env, "CARGO_MANIFEST_DIR")?;
        if env.untracked("CARGO_MANIFEST_LINKS").is_none() {
            let message = "Cargo passes an interface on only from a package with a `links` key; \
                           add `links = \"NAME\"` under [package]";
            return Err(Error::new(ErrorKind::Input, message));
        }
        let mut anchored = self.clone();
        for (kind, value) in &mut anchored.flags {
            let is_path = *kind == FlagKind::Library
                && value.contains(['/', '\\'])
                && !value.starts_with('-');
            if is_path || matches!(kind, FlagKind::Include | FlagKind::LinkFolder) {
                *value = base.join(&value).display().to_string();
            }
        }
        EXPORTED.lock().unwrap_or_else(PoisonError::into_inner).push(anchored);

        let path = script::cargo_path(&env, "OUT_DIR")?.join("hip-build/.interfaces");
        files::write(&path, Interface::encode_all(&visible(&env)?))?;
        // Cargo reports variables, but not metadata, to tools such as `cargo hip flags`.
        println!("cargo::metadata={KEY}={0}\ncargo::rustc-env={KEY}={0}", path.display());
        Ok(())
    }
}

impl TargetFlags {
    /// In a build script: the flags of what this package has exported, and of its dependencies.
    pub fn current() -> Result<Self> {
        Self::flatten(&visible(&Env::current())?)
    }

    /// In a build script: has Cargo link with the link folders, link options and libraries.
    /// `Build::compile_library` does this itself.
    pub fn link(&self) {
        for (kind, value) in self.iter() {
            match kind {
                FlagKind::LinkFolder => println!("cargo::rustc-link-search=native={value}"),
                FlagKind::Library if is_library_name(value) => {
                    println!("cargo::rustc-link-lib={value}")
                }
                FlagKind::Library | FlagKind::LinkOption => {
                    println!("cargo::rustc-link-arg={value}")
                }
                FlagKind::Option | FlagKind::Definition | FlagKind::Include => {}
            }
        }
    }
}

fn visible(env: &Env) -> Result<Vec<Interface>> {
    let mut interfaces = EXPORTED.lock().unwrap_or_else(PoisonError::into_inner).clone();
    for (_, path) in env.all().filter(|(name, _)| name.starts_with("DEP_") && name.ends_with(KEY)) {
        interfaces.extend(Interface::read_all(Path::new(path))?);
    }
    Ok(distinct(interfaces))
}
