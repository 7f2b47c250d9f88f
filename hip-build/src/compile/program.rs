//! Compiles source text at run time.

use std::path::{Component, Path};

use super::{Goal, Unit, compile, parse_name, probe};
use crate::files::{self, Scratch};
use crate::options::{Options, Scoped, Setting};
use crate::session::Session;
use crate::{Error, ErrorKind, Result, Target, Toolchains};

/// Device code held in memory, as hipRTC takes it. It goes through the same compilers and the same
/// cache as a build script's.
///
/// ```
/// use hip_build::{Env, Program, Target, Toolchains};
///
/// let program = Program {
///     name: "fill.hip".into(),
///     source: "template <class T> __global__ void fill(T* x) { *x = 1; }".into(),
///     names: vec!["fill<float>".into()],
///     ..Program::default()
/// };
/// let compiled = program.compile(Toolchains::new(Env::current()), &Target::cpu())?;
/// assert!(compiled.code.starts_with(b"\x7fELF"));
/// # Ok::<(), hip_build::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The file name that diagnostics show.
    pub name: String,
    /// The source text.
    pub source: String,
    /// The name and text of each header that it may include.
    pub headers: Vec<(String, String)>,
    /// Compiler flags, such as `-DN=4`.
    pub flags: Vec<String>,
    /// Kernels and variables whose symbols are wanted. Naming a template's instance makes it.
    pub names: Vec<String>,
}

/// What [`Program::compile`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompiledProgram {
    /// A code object for `hipModuleLoadData`. For a `compute_` target it is PTX.
    pub code: Vec<u8>,
    /// The compiler's warnings.
    pub log: String,
    /// What `hipModuleGetFunction` or `hipModuleGetGlobal` finds each of the names by.
    pub symbols: Vec<String>,
    /// Whether it came from the cache.
    pub cached: bool,
}

impl Program {
    /// Compiles for `target`, in this process where a run-time compiler accepts the source.
    pub fn compile(&self, toolchains: Toolchains, target: &Target) -> Result<CompiledProgram> {
        let scratch = Scratch::new(&std::env::temp_dir())?;
        let base = scratch.join("source");
        let source = Path::new(Path::new(&self.name).file_name().unwrap_or("program.hip".as_ref()));
        for (name, text) in &self.headers {
            let inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
            if !Path::new(name).components().all(inside) || Path::new(name) == source {
                let message =
                    format!("the header `{name}` needs a relative name of its own, without `..`");
                return Err(Error::new(ErrorKind::Input, message));
            }
            files::write(&base.join(name), text)?;
        }
        files::write(&base.join(source), &self.source)?;

        let everywhere = |value| Scoped { scopes: vec![], value };
        let mut options = Options::default();
        options.settings.push(everywhere(Setting::Include(base.clone())));
        options
            .settings
            .extend(self.flags.iter().map(|flag| everywhere(Setting::Flag(flag.clone()))));
        options.origin = std::env::current_dir().unwrap_or_default();

        let session = Session::new(toolchains, base, scratch.join("work"))?.without_helpers();
        let names = self.names.iter().map(|name| parse_name(name)).collect::<Result<Vec<_>>>()?;
        let mut distinct = crate::targets::distinct(names.iter().cloned());
        distinct.sort_by_key(|name| name.expression());
        let compiled = compile(
            &session,
            &Unit { source, target, options: &options, names: &distinct, goal: Goal::Symbols },
        )?;
        let object = compiled.object;

        let found = probe::symbols(&object.code, &object.exports, target.platform());
        let symbol = |name: &crate::scan::Name| {
            let position = object.exports.iter().position(|export| export.name == *name);
            position.and_then(|at| found[at].clone()).ok_or_else(|| {
                let message = format!(
                    "{} has no kernel or variable `{}`",
                    source.display(),
                    name.expression()
                );
                Error::new(ErrorKind::Compile, message)
            })
        };
        let symbols = names.iter().map(symbol).collect::<Result<_>>()?;
        let code = if target.is_virtual() { object.ptx } else { object.code };
        Ok(CompiledProgram { code, log: object.log, symbols, cached: compiled.cached })
    }
}
