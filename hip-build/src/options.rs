//! The user's include folders, definitions and flags, and where each applies.

use std::path::PathBuf;
use std::str::FromStr;

use crate::{CompilerKind, Error, ErrorKind, Platform, Result, Target};

/// A platform, target or compiler that a setting is limited to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Scope {
    Platform(Platform),
    Target(Target),
    Compiler(CompilerKind),
}

impl Scope {
    /// A target without features stands for all its variants.
    pub(crate) fn admits(&self, target: &Target, compiler: Option<CompilerKind>) -> bool {
        match self {
            Self::Platform(platform) => *platform == target.platform(),
            Self::Target(only) => only == target || only.id() == target.processor(),
            Self::Compiler(kind) => match compiler {
                Some(compiler) => compiler == *kind,
                None => kind.platform() == target.platform(),
            },
        }
    }
}

impl FromStr for Scope {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let compiler = CompilerKind::ALL.into_iter().find(|kind| kind.name() == name);
        (compiler.map(Self::Compiler))
            .or_else(|| name.parse().ok().map(Self::Platform))
            .or_else(|| name.parse().ok().map(Self::Target))
            .ok_or_else(|| {
                let compilers = CompilerKind::ALL.map(CompilerKind::name).join(", ");
                let message = format!(
                    "`{name}` is not a platform (amd, nvidia, cpu), a target (gfx942, sm_90) or a \
                     compiler ({compilers})"
                );
                Error::new(ErrorKind::Input, message)
            })
    }
}

/// A value that applies where all of its scopes do.
#[derive(Clone, Debug)]
pub(crate) struct Scoped<T> {
    pub scopes: Vec<Scope>,
    pub value: T,
}

impl<T> Scoped<T> {
    /// Without a `compiler`, whether it could apply under any.
    pub(crate) fn applies(&self, target: &Target, compiler: Option<CompilerKind>) -> bool {
        self.scopes.iter().all(|scope| scope.admits(target, compiler))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Setting {
    Include(PathBuf),
    /// A definition is a flag too: `-DNAME=value` means the same to every compiler.
    Flag(String),
}

/// What the user asks of the compilers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub settings: Vec<Scoped<Setting>>,
    /// Full debug information, which also makes the cache entries differ.
    pub debug: bool,
    /// Where relative include folders start, if not in the session's base folder.
    pub origin: PathBuf,
}

/// The settings for one target and compiler.
#[derive(Default)]
pub(crate) struct Resolved {
    pub includes: Vec<PathBuf>,
    pub flags: Vec<String>,
}

impl Options {
    pub(crate) fn resolve(&self, target: &Target, compiler: CompilerKind) -> Resolved {
        let applying =
            self.settings.iter().filter(|setting| setting.applies(target, Some(compiler)));
        let mut settings = applying.map(|setting| &setting.value);
        let mut resolved = Resolved::default();
        while let Some(setting) = settings.next() {
            let flag = match setting {
                Setting::Include(folder) => {
                    resolved.includes.push(self.origin.join(folder));
                    continue;
                }
                Setting::Flag(flag) => flag.clone(),
            };
            // NVRTC takes these only joined, and a folder must be known for its headers to be watched.
            let flag = match (flag.as_str(), settings.clone().next()) {
                ("-I" | "-D" | "-U", Some(Setting::Flag(value))) => {
                    settings.next();
                    flag + value
                }
                _ => flag,
            };
            match flag.strip_prefix("-I") {
                Some(folder) => resolved.includes.push(self.origin.join(folder)),
                None => resolved.flags.push(flag),
            }
        }
        resolved
    }

    /// Whether any setting is meant for `compiler` alone.
    pub(crate) fn single_out(&self, target: &Target, compiler: CompilerKind) -> bool {
        let own = |setting: &&Scoped<Setting>| setting.scopes.contains(&Scope::Compiler(compiler));
        self.settings.iter().filter(own).any(|setting| setting.applies(target, Some(compiler)))
    }
}

impl Resolved {
    /// The include folders and flags, as arguments.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let includes = self.includes.iter().map(|folder| format!("-I{}", folder.display()));
        includes.chain(self.flags.iter().cloned()).collect()
    }
}
