//! Writes files so that no reader ever sees half of one.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use crate::{Error, Result};

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(Error::io("read", path))
}

/// The preprocessed `bytes` of `source`, as text.
pub(crate) fn source_text(bytes: Vec<u8>, source: &Path) -> Result<String> {
    String::from_utf8(bytes).map_err(|_| {
        let message =
            format!("{} or a header of it is not UTF-8; save it as that", source.display());
        Error::new(crate::ErrorKind::Input, message)
    })
}

/// Replaces `path` in one step, making its folder. An unchanged file keeps its time stamp.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let contents = contents.as_ref();
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let partial = folder.join(unique_name());
    let written = fs::create_dir_all(folder)
        .and_then(|()| fs::write(&partial, contents))
        .and_then(|()| fs::rename(&partial, path));
    if written.is_err() {
        let _ = fs::remove_file(&partial);
    }
    written.map_err(Error::io("write", path))
}

/// The absolute `path`, moved under `root`. An empty `root` leaves it where it is.
pub(crate) fn nest(root: &Path, path: &Path) -> PathBuf {
    let anchor = path.ancestors().last().filter(|_| !root.as_os_str().is_empty());
    root.join(anchor.and_then(|anchor| path.strip_prefix(anchor).ok()).unwrap_or(path))
}

/// A private folder that is removed on drop.
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    pub(crate) fn new(parent: &Path) -> Result<Self> {
        let path = parent.join(unique_name());
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        fs::create_dir_all(parent)
            .and_then(|()| builder.create(&path))
            .map_err(Error::io("create", &path))?;
        Ok(Self(path))
    }
}

impl std::ops::Deref for Scratch {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// Random, because containers that share a cache also share process IDs.
fn unique_name() -> String {
    format!("hip-{:016x}.tmp", RandomState::new().hash_one(()))
}
