//! Finding the files that hold directives.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use memchr::memmem;
use walkdir::{DirEntry, WalkDir};

use crate::build::HIP_ROOT;

/// Directives are looked for in this many bytes of each file, so large data files cost little.
const SCANNED_BYTES: u64 = 16 << 20;

/// A `[LABEL=]PATH` of the command line.
pub(crate) struct Tree {
    pub(crate) folder: PathBuf,
    label: String,
    /// If a file was named, its neighbours supply only the builds that it depends on.
    only: Option<PathBuf>,
    performance: bool,
}

/// A file that may hold directives.
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) name: String,
    pub(crate) tree_folder: PathBuf,
    /// The tree's label and the subfolder: where products go, and how test names start.
    pub(crate) label: String,
    pub(crate) text: io::Result<String>,
    /// Whether its tests were asked for.
    pub(crate) wanted: bool,
    pub(crate) performance: bool,
}

impl Source {
    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.tree_folder)
    }
}

impl Tree {
    pub(crate) fn new(argument: &Path, performance: bool) -> Result<Self> {
        let labelled =
            argument.to_str().and_then(|text| text.split_once('=')).filter(|_| !argument.exists());
        let given = labelled.map_or(argument, |(_, path)| Path::new(path));
        let path =
            given.canonicalize().with_context(|| format!("cannot read {}", given.display()))?;
        let (folder, only) = match path.parent() {
            Some(parent) if !path.is_dir() => (parent.to_owned(), Some(path)),
            _ => (path, None),
        };
        let label = match labelled {
            Some((label, _)) => label.to_owned(),
            None => folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        };
        ensure!(
            label.split('/').all(|part| !["", ".", ".."].contains(&part)),
            "`{label}` cannot be a label, which is also a folder inside the build folder; write LABEL=PATH"
        );
        Ok(Self { folder, label, only, performance })
    }

    /// The tree's files, sorted by name. Hidden folders and those that a build made are left out.
    fn sources(&self, recurse: bool) -> Vec<Source> {
        let depth = if recurse && self.only.is_none() { usize::MAX } else { 1 };
        let is_skipped = |entry: &DirEntry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            let is_built =
                || ["CACHEDIR.TAG", HIP_ROOT].iter().any(|mark| entry.path().join(mark).exists());
            entry.depth() > 0 && (is_hidden || (entry.file_type().is_dir() && is_built()))
        };
        let walk =
            WalkDir::new(&self.folder).follow_links(true).max_depth(depth).sort_by_file_name();
        let source = |entry: Result<DirEntry, walkdir::Error>| match entry {
            Ok(entry) if entry.file_type().is_file() => {
                Some(self.source(entry.path(), read(entry.path()).transpose()?))
            }
            Ok(_) => None,
            // A link to nothing, or to a folder above it, hides no test.
            Err(error)
                if error.io_error().is_none_or(|cause| cause.kind() == io::ErrorKind::NotFound) =>
            {
                None
            }
            Err(error) => {
                let path = error.path()?.to_owned();
                Some(self.source(&path, Err(error.into())))
            }
        };
        walk.into_iter().filter_entry(|entry| !is_skipped(entry)).filter_map(source).collect()
    }

    fn source(&self, path: &Path, text: io::Result<String>) -> Source {
        let subfolder = path.parent().and_then(|folder| folder.strip_prefix(&self.folder).ok());
        let label: PathBuf =
            Path::new(&self.label).iter().chain(subfolder.into_iter().flatten()).collect();
        Source {
            path: path.to_owned(),
            name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            tree_folder: self.folder.clone(),
            label: label.to_string_lossy().into_owned(),
            text,
            wanted: self.only.as_deref().is_none_or(|only| only == path),
            performance: self.performance,
        }
    }
}

/// The files of all trees. One that several trees reach under the same label appears once.
pub(crate) fn sources(trees: &[Tree], recurse: bool) -> Vec<Source> {
    let mut sources = Vec::<Source>::new();
    let mut positions = HashMap::new();
    for source in trees.iter().flat_map(|tree| tree.sources(recurse)) {
        let position =
            *positions.entry((source.path.clone(), source.label.clone())).or_insert(sources.len());
        match sources.get_mut(position) {
            Some(earlier) if !earlier.wanted => *earlier = source,
            Some(_) => {}
            None => sources.push(source),
        }
    }
    sources
}

/// The file's text, unless it plainly holds no directive.
fn read(path: &Path) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(SCANNED_BYTES).read_to_end(&mut bytes)?;
    let has_keyword =
        ["BUILD", "TEST"].iter().any(|word| memmem::find(&bytes, word.as_bytes()).is_some());
    Ok(has_keyword.then(|| String::from_utf8_lossy(&bytes).into_owned()))
}
