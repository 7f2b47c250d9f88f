//! What libraries ask of their users, and how that flattens into one list of flags.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::{Error, ErrorKind, Result, files, wire};

/// A library that is reached by many paths repeats on each, so a list can grow without bound.
const MAX_STEPS: usize = 1_000_000;

/// The kinds of flag, in the order that CMake lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FlagKind {
    /// A compiler option.
    Option,
    /// A macro, as `NAME` or `NAME=value`.
    Definition,
    /// A folder of headers.
    Include,
    /// A folder of libraries.
    LinkFolder,
    /// A linker option.
    LinkOption,
    /// A library's name or path, or a flag that must stay among the libraries.
    Library,
}

const KINDS: [FlagKind; 6] = {
    use FlagKind as K;
    [K::Option, K::Definition, K::Include, K::LinkFolder, K::LinkOption, K::Library]
};

/// What a library requires of the code that uses it: CMake's `INTERFACE_*` properties.
///
/// ```no_run
/// // In the build script of a package whose manifest has a `links` key.
/// hip_build::Interface::new("solver")
///     .define("SOLVER_ORDER", "4")
///     .include("include")
///     .library("m")
///     .export();
/// ```
///
/// Every [`Build`](crate::Build) of a dependent package then gets these, with those of the
/// package's own dependencies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interface {
    name: String,
    pub(crate) flags: Vec<(FlagKind, String)>,
}

impl Interface {
    /// Other interfaces refer to this one by `name`, in [`Self::library`].
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), flags: Vec::new() }
    }

    /// Adds a compiler option.
    pub fn option(&mut self, option: &str) -> &mut Self {
        self.add(FlagKind::Option, option)
    }

    /// Defines a macro, as [`Build::define`](crate::Build::define) does.
    pub fn define<'a>(&mut self, name: &str, value: impl Into<Option<&'a str>>) -> &mut Self {
        self.add(
            FlagKind::Definition,
            value.into().map_or(name.into(), |value| format!("{name}={value}")),
        )
    }

    /// Adds a folder of headers.
    pub fn include(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.add(FlagKind::Include, folder.as_ref().to_string_lossy())
    }

    /// Adds a folder of libraries.
    pub fn link_folder(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.add(FlagKind::LinkFolder, folder.as_ref().to_string_lossy())
    }

    /// Adds a linker option.
    pub fn link_option(&mut self, option: &str) -> &mut Self {
        self.add(FlagKind::LinkOption, option)
    }

    /// Adds a library by name or path. The name of another interface stands for all of its flags.
    pub fn library(&mut self, library: &str) -> &mut Self {
        self.add(FlagKind::Library, library)
    }

    fn add(&mut self, kind: FlagKind, value: impl Into<String>) -> &mut Self {
        self.flags.insert(
            self.flags.partition_point(|(earlier, _)| *earlier <= kind),
            (kind, value.into()),
        );
        self
    }

    pub(crate) fn encode_all(interfaces: &[Self]) -> Vec<u8> {
        let flag = |(kind, value): &(FlagKind, String)| [&[*kind as u8], value.as_bytes()].concat();
        let one = |this: &Self| {
            wire::encode(
                [this.name.clone().into_bytes()].into_iter().chain(this.flags.iter().map(flag)),
            )
        };
        wire::encode(interfaces.iter().map(one))
    }

    /// Reads the file that [`Self::export`] wrote: a package's interfaces, then its dependencies'.
    pub fn read_all(path: &Path) -> Result<Vec<Self>> {
        let flag = |bytes: &&[u8]| {
            Some((*KINDS.get(usize::from(*bytes.first()?))?, wire::text(&bytes[1..])))
        };
        let one = |bytes| {
            let fields = wire::decode(bytes)?;
            let (name, flags) = fields.split_first()?;
            Some(Self {
                name: wire::text(name),
                flags: flags.iter().map(flag).collect::<Option<_>>()?,
            })
        };
        let bytes = files::read(path)?;
        wire::decode(&bytes).and_then(|all| all.into_iter().map(one).collect()).ok_or_else(|| {
            Error::new(ErrorKind::Io, format!("{} is damaged; run `cargo clean`", path.display()))
        })
    }
}

/// Interfaces, flattened in the order of ROCm's `target_flags`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TargetFlags(Vec<(FlagKind, String)>);

impl TargetFlags {
    /// Expands the first interface, then each later one that has not come up yet.
    ///
    /// An interface that is reached twice is listed twice, since static libraries need that. One
    /// that is reached from inside itself is skipped.
    pub fn flatten(interfaces: &[Interface]) -> Result<Self> {
        let mut flags = Vec::new();
        let mut reached = HashSet::new();
        let mut steps = 0;
        for root in interfaces {
            if !reached.insert(&root.name) {
                continue;
            }
            let mut open = vec![(&root.name, root.flags.iter())];
            while let Some((_, rest)) = open.last_mut() {
                steps += 1;
                if steps > MAX_STEPS {
                    let message = format!(
                        "`{}` expands to over {MAX_STEPS} flags; name each library once",
                        root.name
                    );
                    return Err(Error::new(ErrorKind::Input, message));
                }
                let Some((kind, value)) = rest.next() else {
                    open.pop();
                    continue;
                };
                match interfaces
                    .iter()
                    .find(|other| *kind == FlagKind::Library && other.name == *value)
                {
                    Some(inner) if open.iter().any(|(name, _)| **name == inner.name) => {}
                    Some(inner) => {
                        reached.insert(&inner.name);
                        open.push((&inner.name, inner.flags.iter()));
                    }
                    None => flags.push((*kind, value.clone())),
                }
            }
        }
        Ok(Self(flags))
    }

    /// Each flag's kind and bare value.
    pub fn iter(&self) -> impl Iterator<Item = (FlagKind, &str)> {
        self.0.iter().map(|(kind, value)| (*kind, value.as_str()))
    }

    /// The flags as arguments for a compiler driver. A path with spaces stays one argument.
    pub fn arguments(&self) -> Vec<String> {
        let spell = |(kind, value): (FlagKind, &str)| match kind {
            FlagKind::Definition => vec![format!("-D{value}")],
            FlagKind::Include => vec!["-isystem".into(), value.into()],
            FlagKind::LinkFolder => vec!["-L".into(), value.into()],
            FlagKind::Library if is_library_name(value) => vec![format!("-l{value}")],
            _ => vec![value.into()],
        };
        self.iter().flat_map(spell).collect()
    }
}

/// Whether a library is given by name, and not as a flag or a path.
pub(crate) fn is_library_name(library: &str) -> bool {
    !library.starts_with('-') && !PathBuf::from(library).is_absolute()
}
