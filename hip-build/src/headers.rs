//! Our own headers, embedded so that an installed program needs no checkout.

use std::path::{Path, PathBuf};

use crate::{Result, files};

/// Each header's path under `include/`, and its text.
pub(crate) static HEADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/headers.rs"));

/// The headers under one include root, such as `cpu`.
pub(crate) fn under(root: &str) -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    HEADERS.iter().filter(move |(path, _)| Path::new(path).starts_with(root))
}

/// Writes the headers under `root` into `folder`, and returns the include folder.
pub(crate) fn unpack(root: &str, folder: &Path) -> Result<PathBuf> {
    for (path, text) in under(root) {
        files::write(&folder.join(path), text)?;
    }
    Ok(folder.join(root))
}
