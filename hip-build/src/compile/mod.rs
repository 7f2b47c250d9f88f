//! Compiles device code: the fastest compiler that accepts a source, through the cache.

mod attempt;
pub(crate) mod diagnose;
mod elf;
mod export;
mod flags;
mod link;
mod mangling;
mod probe;
mod program;
mod signature;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::cache::{Closure, Entry, Key};
use crate::options::Options;
use crate::scan::Name;
use crate::session::Session;
use crate::{Compiler, Error, ErrorKind, Platform, Result, Target, wire};
use attempt::Attempt;
use export::Export;
pub(crate) use export::parse_name;
pub(crate) use flags::Flags;
pub(crate) use link::link;
pub(crate) use probe::{Item, Shape};
pub use program::{CompiledProgram, Program};
pub(crate) use signature::{Access, Element, Type};

/// One source, for one target.
#[derive(Clone, Copy)]
pub(crate) struct Unit<'a> {
    pub source: &'a Path,
    pub target: &'a Target,
    pub options: &'a Options,
    /// Template instances to make, or under [`Goal::Symbols`] any kernels and variables.
    pub names: &'a [Name],
    pub goal: Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// A loadable module, with every kernel and variable described.
    Module,
    /// The same, but still to be linked with other files.
    Relocatable,
    /// A loadable module, and the symbols of the given names. A GPU needs no host compiler for it.
    Symbols,
}

/// What a compiler made of a [`Unit`].
#[derive(Clone, Default)]
pub(crate) struct Object {
    pub code: Vec<u8>,
    /// NVIDIA only.
    pub ptx: Vec<u8>,
    /// Warnings.
    pub log: String,
    exports: Vec<Export>,
    /// It has no code, because it needs a device function or variable from another file.
    pub unresolved: bool,
    /// Which attempt made it.
    attempt: u8,
}

/// An [`Object`], and what must be watched to know when it is out of date.
#[derive(Clone)]
pub(crate) struct Compiled {
    pub object: Object,
    pub files: BTreeSet<PathBuf>,
    /// Folders in which a new header would hide one of `files`.
    pub searched: BTreeSet<PathBuf>,
    pub compiler: Compiler,
    pub cached: bool,
}

impl Object {
    /// The kernels and variables, as the compiler described them.
    pub(crate) fn describe(&self, target: &Target) -> Result<Vec<Item>> {
        probe::answer(&self.code, &self.exports, target.platform())
    }

    fn encode(&self) -> Vec<Vec<u8>> {
        let exports = wire::encode(self.exports.iter().map(Export::encode));
        let status = vec![self.unresolved.into(), self.attempt];
        vec![self.code.clone(), self.ptx.clone(), self.log.clone().into(), exports, status]
    }

    fn decode(outputs: Vec<Vec<u8>>) -> Option<Self> {
        let [code, ptx, log, exports, status] = outputs.try_into().ok()?;
        let exports =
            wire::decode(&exports)?.into_iter().map(Export::decode).collect::<Option<_>>()?;
        let [unresolved, attempt] = status.try_into().ok()?;
        Some(Self {
            code,
            ptx,
            log: wire::text(&log),
            exports,
            unresolved: unresolved != 0,
            attempt,
        })
    }
}

/// The compilers to try, in order. One that has settings of its own goes first, so they take effect.
pub(crate) fn candidates<'s>(session: &'s Session, unit: &Unit) -> Result<Vec<&'s Compiler>> {
    let mut compilers: Vec<_> =
        session.toolchains.compilers(unit.target.platform())?.iter().collect();
    compilers.sort_by_key(|compiler| !unit.options.single_out(unit.target, compiler.kind));
    Ok(compilers)
}

pub(crate) fn compile(session: &Session, unit: &Unit) -> Result<Compiled> {
    let compilers = candidates(session, unit)?;
    let mut key = Key::new("device code");
    key.add(unit.target.id())
        .add([unit.goal as u8])
        .add_all(unit.names.iter().map(Name::expression));
    let mut attempts = Vec::new();
    let (mut files, mut searched) = (BTreeSet::new(), BTreeSet::new());
    let with_host_code =
        compilers.iter().filter(|compiler| compiler.kind.platform() == Platform::Cpu);
    let lean = compilers.iter().map(|&compiler| (compiler, false));
    for (compiler, host_code) in lean.chain(with_host_code.map(|&compiler| (compiler, true))) {
        let flags = Flags::new(session, unit, compiler, host_code)?;
        let closure = Closure::new(&session.inputs, &[unit.source.into()], &flags.user.includes)?;
        flags.add_to(&mut key, session, compiler);
        closure.add_to(&mut key, &session.inputs)?;
        files.extend(
            closure.files.iter().cloned().chain(session.inputs.named_in(&flags.user.flags)),
        );
        searched.extend(closure.searched.iter().cloned());
        attempts.push(Attempt { session, unit, compiler, flags, closure });
    }

    let hit = session
        .cache
        .get(&key, &session.inputs)
        .and_then(|mut entry| Some((Object::decode(std::mem::take(&mut entry.outputs))?, entry)));
    let cached = hit.is_some();
    let (object, entry) = match hit {
        Some(hit) => hit,
        None => {
            let (object, read) = first_success(&attempts)?;
            let Attempt { compiler, closure, flags, .. } = &attempts[usize::from(object.attempt)];
            let mut tools = session.tools(compiler);
            tools.extend(closure.hiding_places(&session.inputs, &read, &flags.user.includes));
            tools.extend(flags.coverage.iter().map(|stem| stem.with_extension("gcno")));
            files.extend(read);
            let entry =
                Entry { outputs: object.encode(), sources: files.iter().cloned().collect(), tools };
            session.cache.put(&key, &entry, &session.inputs);
            (object, entry)
        }
    };
    let (tools, vacant) = entry.tools_and_vacancies(&session.inputs);
    files.extend(entry.sources.into_iter().chain(tools));
    searched.extend(vacant);
    let compiler = attempts[usize::from(object.attempt)].compiler.clone();
    Ok(Compiled { object, files, searched, compiler, cached })
}

/// Of several failures, reports the one that says most about the source: the first from a compiler
/// that accepts all of HIP, since a leaner one may merely lack a header.
fn first_success(attempts: &[Attempt]) -> Result<(Object, Vec<PathBuf>)> {
    let mut failure: Option<Error> = None;
    for (position, attempt) in (0..).zip(attempts) {
        let error = match attempt.run() {
            Ok((object, read)) => return Ok((Object { attempt: position, ..object }, read)),
            Err(error) => error,
        };
        let Unit { source, target, .. } = attempt.unit;
        let error =
            diagnose::explain(error, attempt.compiler, target, &source.display().to_string());
        if error.kind() == ErrorKind::Compile && attempt.accepts_host_code() {
            return Err(error);
        }
        // The source may need the offline compiler, whose own trouble is then the thing to fix.
        let needs_offline = |earlier: &Error| diagnose::lacks_a_header(&earlier.to_string());
        if failure.as_ref().is_none_or(needs_offline) {
            failure = Some(error);
        }
    }
    Err(failure.unwrap_or_else(|| Error::new(ErrorKind::Toolchain, "no compiler was found")))
}
