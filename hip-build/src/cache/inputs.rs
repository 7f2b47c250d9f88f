//! Reads each input file once a build.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use super::includes::{self, Include};
use crate::{Error, ErrorKind, Result, files};

/// The largest source, header or depfile that is read.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// The files that a build reads, as they were when it first read them.
pub(crate) struct Inputs {
    base: PathBuf,
    started: SystemTime,
    files: Mutex<HashMap<PathBuf, Arc<Input>>>,
}

pub(crate) struct Input {
    pub digest: blake3::Hash,
    stamp: Option<Stamp>,
    pub bytes: Vec<u8>,
    includes: std::sync::OnceLock<Vec<Include>>,
}

type Stamp = (u64, SystemTime);

impl Input {
    pub(super) fn includes(&self) -> &[Include] {
        self.includes.get_or_init(|| includes::directives(&self.text()))
    }

    pub(crate) fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
}

impl Inputs {
    /// Relative paths start at `base`, so that checkouts in different places share cache entries.
    pub(crate) fn new(base: PathBuf) -> Self {
        Self { base, started: SystemTime::now(), files: Mutex::default() }
    }

    pub(crate) fn base(&self) -> &Path {
        &self.base
    }

    /// `path` without the base folder and without `.` components.
    pub(crate) fn relative(&self, path: &Path) -> PathBuf {
        let path = path.strip_prefix(&self.base).unwrap_or(path);
        let path: PathBuf = path.strip_prefix(".").unwrap_or(path).components().collect();
        if path.as_os_str().is_empty() { ".".into() } else { path }
    }

    pub(crate) fn read(&self, path: &Path) -> Result<Arc<Input>> {
        let files = || self.files.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = files().get(path) {
            return Ok(known.clone());
        }
        let absolute = self.base.join(path);
        let stamp = stamp(&absolute);
        let bytes = read_bounded(&absolute)?;
        let input =
            Input { digest: blake3::hash(&bytes), stamp, bytes, includes: Default::default() };
        Ok(files().entry(path.into()).or_insert(Arc::new(input)).clone())
    }

    /// The files that `flags` name, such as a response file or a bitcode library.
    pub(crate) fn named_in(&self, flags: &[String]) -> Vec<PathBuf> {
        let words = flags.iter().flat_map(|flag| flag.split(['=', ',', '@']));
        words.map(PathBuf::from).filter(|path| self.base.join(path).is_file()).collect()
    }

    /// Whether the compiler may have seen other contents than [`Self::read`] did.
    pub(super) fn was_edited(&self, path: &Path) -> bool {
        let now = stamp(&self.base.join(path));
        let recent = now.is_some_and(|(_, time)| (self.started..SystemTime::now()).contains(&time));
        recent || self.read(path).is_ok_and(|input| input.stamp != now)
    }

    /// Stands for the contents of a program or library, which are too large to hash each build.
    pub(crate) fn tool_stamp(&self, path: &Path) -> String {
        let path = self.base.join(path);
        format!("{:?} {:?}", path.canonicalize().ok(), stamp(&path))
    }
}

pub(super) fn read_bounded(path: &Path) -> Result<Vec<u8>> {
    if stamp(path).is_some_and(|(size, _)| size > MAX_FILE_BYTES) {
        let limit = MAX_FILE_BYTES >> 20;
        let message = format!("{} is larger than {limit} MiB; split it", path.display());
        return Err(Error::new(ErrorKind::Input, message));
    }
    files::read(path)
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
