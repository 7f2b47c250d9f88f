//! Follows `#include` lines without running a preprocessor.
//!
//! Conditions are ignored, so the result covers every target at once, and it notices a new header
//! that hides an old one, which no depfile can.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::{Inputs, Key};
use crate::Result;

#[derive(Debug, PartialEq)]
pub(super) struct Include {
    name: String,
    quoted: bool,
}

/// All the user's files that some sources might include.
#[derive(Default)]
pub(crate) struct Closure {
    /// The sources first, then the headers.
    pub files: Vec<PathBuf>,
    /// The folders where a header was sought and not found.
    pub searched: BTreeSet<PathBuf>,
}

impl Closure {
    pub(crate) fn new(inputs: &Inputs, sources: &[PathBuf], folders: &[PathBuf]) -> Result<Self> {
        let mut closure = Self { files: sources.to_vec(), searched: BTreeSet::new() };
        // A header may be reached again by a longer path, through `..`.
        let mut seen = HashSet::new();
        let mut next = 0;
        while let Some(file) = closure.files.get(next).cloned() {
            next += 1;
            for include in inputs.read(&file)?.includes() {
                let beside = file.parent().filter(|_| include.quoted);
                for folder in beside.into_iter().chain(folders.iter().map(PathBuf::as_path)) {
                    let candidate = inputs.relative(&folder.join(&include.name));
                    match inputs.base().join(&candidate).canonicalize() {
                        Ok(real) if real.is_file() => {
                            closure.files.extend(seen.insert(real).then_some(candidate));
                            break;
                        }
                        _ => closure
                            .searched
                            .insert(candidate.parent().unwrap_or(Path::new("")).into()),
                    };
                }
            }
        }
        Ok(closure)
    }

    /// The paths at which a new header could hide one of `read` that a macro named, and that the
    /// closure therefore lacks.
    pub(crate) fn hiding_places(
        &self,
        inputs: &Inputs,
        read: &[PathBuf],
        folders: &[PathBuf],
    ) -> Vec<PathBuf> {
        let homes = self
            .files
            .iter()
            .filter_map(|file| file.parent())
            .chain(folders.iter().map(PathBuf::as_path));
        let homes: BTreeSet<PathBuf> = homes.map(|home| inputs.base().join(home)).collect();
        let mut places = Vec::new();
        for file in read
            .iter()
            .filter(|file| !self.files.contains(file))
            .map(|file| inputs.base().join(file))
        {
            for name in homes.iter().filter_map(|home| file.strip_prefix(home).ok()) {
                let absent =
                    homes.iter().map(|home| home.join(name)).filter(|place| !place.exists());
                places.extend(absent.map(|place| inputs.relative(&place)));
            }
        }
        places
    }

    pub(crate) fn add_to(&self, key: &mut Key, inputs: &Inputs) -> Result<()> {
        key.add_all(&self.files);
        for file in &self.files {
            key.add(inputs.read(file)?.digest.as_bytes());
        }
        Ok(())
    }
}

/// Every `#include` and `__has_include` with a literal name. One in a comment does no harm.
pub(super) fn directives(text: &str) -> Vec<Include> {
    let directive = |(at, word): (usize, &str)| {
        let before = text[..at].trim_end_matches([' ', '\t']);
        let rest = text[at + word.len()..].trim_start_matches([' ', '\t', '(', '\\', '\r', '\n']);
        let quoted = rest.starts_with('"');
        let rest = rest
            .strip_prefix(['"', '<'])
            .filter(|_| before.ends_with('#') || before.ends_with("__has_"))?;
        let name = &rest[..rest.find([if quoted { '"' } else { '>' }, '\n'])?];
        Some(Include { name: name.into(), quoted })
    };
    text.match_indices("include").filter_map(directive).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn directives_are_found_however_they_are_spaced() {
        let text = "\u{feff}#include \"a b.h\"\r\n  #\tinclude<x/y.h> // include \"no\"\n\
                    #if __has_include(\"c.h\")\n#include \\\n \"d.h\"\n#include MACRO\n#include \"";
        let found: Vec<_> = directives(text).into_iter().map(|i| (i.name, i.quoted)).collect();
        let expected = [("a b.h", true), ("x/y.h", false), ("c.h", true), ("d.h", true)];
        assert_eq!(found, expected.map(|(name, quoted)| (name.to_owned(), quoted)));
    }
}
