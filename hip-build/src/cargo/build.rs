//! The builder that a build script configures.

use std::path::{Path, PathBuf};

use super::kernel_set::KernelSet;
use super::script::{self, Script};
use super::{commands, output};
use crate::compile::parse_name;
use crate::options::{Options, Scope, Scoped, Setting};
use crate::scan::Name;
use crate::{Env, Error, FlagKind, Result, Selection, TargetFlags, files};

/// Compiles HIP sources from a build script.
///
/// ```no_run
/// hip_build::Build::new()
///     .files(["src/saxpy.hip", "src/reduce.hip"])
///     .include("include")
///     .define("BLOCK", "256")
///     .instantiate("reduce<float>", "reduce_f32")
///     .only("nvidia", |build| build.flag("--maxrregcount=64"))
///     .compile("kernels");
/// ```
///
/// Relative paths start at the package's root. The environment picks the platforms and targets:
/// see [`Selection`].
#[derive(Clone, Debug, Default)]
pub struct Build {
    pub(crate) files: Vec<Scoped<PathBuf>>,
    pub(crate) options: Options,
    pub(super) instances: Vec<Instance>,
    /// The scopes of the enclosing calls of [`Self::only`].
    scopes: Vec<Scope>,
    /// The first bad argument. The builder's methods chain, so it is reported by `compile`.
    mistake: Option<Error>,
}

/// A template instance that the build script names.
#[derive(Clone, Debug)]
pub(super) struct Instance {
    pub name: Scoped<Name>,
    pub launcher: String,
    /// How many files had been added by then.
    pub files_before: usize,
}

impl Build {
    /// A build with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a source file.
    pub fn file(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.files.push(self.scoped(path.as_ref().into()));
        self
    }

    /// Adds several source files.
    pub fn files(&mut self, paths: impl IntoIterator<Item: AsRef<Path>>) -> &mut Self {
        paths.into_iter().fold(self, Self::file)
    }

    /// Adds a folder to search for headers. They are tracked without being listed.
    pub fn include(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.set(Setting::Include(folder.as_ref().into()))
    }

    /// Defines a macro: `define("N", "4")` or `define("FAST", None)`.
    pub fn define<'a>(&mut self, name: &str, value: impl Into<Option<&'a str>>) -> &mut Self {
        match value.into() {
            Some(value) => self.flag(format!("-D{name}={value}")),
            None => self.flag(format!("-D{name}")),
        }
    }

    /// Passes one argument to the compilers.
    ///
    /// `-D`, `-U`, `-I`, `-std=`, `-O1` to `-O3`, `-Wall` and `-ffast-math` work with all of them.
    /// Give others inside [`Self::only`].
    pub fn flag(&mut self, flag: impl AsRef<str>) -> &mut Self {
        self.set(Setting::Flag(flag.as_ref().into()))
    }

    /// Adds debug information, as `HIP_DEBUG=1` does. GPU code stays optimized, and CPU code does
    /// not. Cargo's profile has no say, so that all profiles share the cache.
    pub fn debug(&mut self, debug: bool) -> &mut Self {
        self.options.debug = debug;
        self
    }

    /// Makes an instance of a kernel template, such as `ns::fill<float, 8>`, with a launcher called
    /// `launcher` in the module of the template's namespace.
    ///
    /// It is compiled with the latest file so far that mentions the template, or else the first.
    pub fn instantiate(
        &mut self,
        instance: impl AsRef<str>,
        launcher: impl AsRef<str>,
    ) -> &mut Self {
        if let Some(name) = self.accept(parse_name(instance.as_ref())) {
            let (launcher, files_before) = (launcher.as_ref().into(), self.files.len());
            self.instances.push(Instance { name: self.scoped(name), launcher, files_before });
        }
        self
    }

    /// Limits whatever `configure` adds to one platform (`"amd"`), target (`"sm_90"`) or compiler
    /// (`"nvcc"`; see [`CompilerKind::name`](crate::CompilerKind::name)). Calls can nest.
    ///
    /// A compiler that has settings of its own is preferred to one that has none.
    pub fn only(
        &mut self,
        scope: &str,
        configure: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        if let Some(scope) = self.accept(scope.parse()) {
            self.scopes.push(scope);
            configure(self);
            self.scopes.pop();
        }
        self
    }

    /// Compiles the files' device code for every target, and writes the launchers that
    /// `hip_runtime::include_kernels!(name)` includes. On an error, prints it and exits.
    pub fn compile(&self, name: &str) {
        exit_on_error(self.try_compile(name));
    }

    /// Like [`Self::compile`], but returns the error.
    pub fn try_compile(&self, name: &str) -> Result<()> {
        self.compile_in(&Env::current(), name).map(drop)
    }

    pub(super) fn compile_in(&self, env: &Env, name: &str) -> Result<KernelSet> {
        let script = Script::new(env, name)?;
        let options = self.effective_options(env)?;
        let set = if env.get("DOCS_RS").is_some() {
            KernelSet::for_documentation(self, &options, &script.session)
        } else {
            let selection = Selection::new(&script.session.toolchains)?;
            selection.warnings.iter().for_each(|warning| script::warn(warning));
            let set = KernelSet::build(self, &options, &script.session, &selection.targets)?;
            files::write(
                &script.out.join("compile_commands.json"),
                commands::database(self, &options, &script.session, &selection.targets)?,
            )?;
            set
        };
        set.warnings.iter().for_each(|warning| script::warn(warning));
        println!("hip-build: {name}: {}", set.summary);
        output::write(name, &set, self, &script.out)?;
        // `OUT_DIR` keeps old sets, but a variable is gone once the script stops making its set.
        println!("cargo::rustc-env=HIP_KERNELS_{name}={}", script.out.display());
        if set.targets.contains(&crate::Target::cpu()) {
            for library in crate::cpu::sanitizer_libraries(&script.session.sanitizers()) {
                println!("cargo::rustc-link-lib={library}");
            }
        }
        script.watch(&set.files, &set.searched);
        Ok(set)
    }

    /// The options, with what interfaces and the environment add. Fails if the builder was given a bad argument.
    pub(crate) fn effective_options(&self, env: &Env) -> Result<Options> {
        self.mistake.clone().map_or(Ok(()), Err)?;
        let mut options = self.options.clone();
        for (kind, value) in TargetFlags::current()?.iter() {
            let value = match kind {
                FlagKind::Option => Setting::Flag(value.into()),
                FlagKind::Definition => Setting::Flag(format!("-D{value}")),
                FlagKind::Include => Setting::Include(value.into()),
                FlagKind::LinkFolder | FlagKind::LinkOption | FlagKind::Library => continue,
            };
            options.settings.push(Scoped { scopes: vec![], value });
        }
        options.debug |= env.text("HIP_DEBUG").is_some_and(|value| value != "0");
        Ok(options)
    }

    fn set(&mut self, setting: Setting) -> &mut Self {
        self.options.settings.push(self.scoped(setting));
        self
    }

    fn scoped<T>(&self, value: T) -> Scoped<T> {
        Scoped { scopes: self.scopes.clone(), value }
    }

    fn accept<T>(&mut self, argument: Result<T>) -> Option<T> {
        argument.map_err(|error| self.mistake.get_or_insert(error)).ok()
    }
}

/// A panic would bury the compiler's message under a backtrace.
pub(crate) fn exit_on_error<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        std::process::exit(1)
    })
}
