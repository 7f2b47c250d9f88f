//! Compiles every file of a build for every target.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::Build;
use crate::cache::Closure;
use crate::compile::{self, Compiled, Goal, Item, Object, Unit};
use crate::options::Options;
use crate::scan::Name;
use crate::session::Session;
use crate::targets::distinct;
use crate::{CompilerKind, Error, ErrorKind, Result, Target, jobs};

/// All that one `compile` call embeds, and what it depends on.
#[derive(Default)]
pub(super) struct KernelSet {
    pub targets: Vec<Target>,
    pub images: Vec<Image>,
    pub warnings: Vec<String>,
    pub files: BTreeSet<PathBuf>,
    pub searched: BTreeSet<PathBuf>,
    /// Such as `2 by nvrtc, 1 from the cache`.
    pub summary: String,
}

/// One loadable module.
pub(super) struct Image {
    pub target: Target,
    pub source: PathBuf,
    pub bytes: Vec<u8>,
    pub items: Vec<Item>,
}

impl KernelSet {
    pub(super) fn build(
        build: &Build,
        options: &Options,
        session: &Session,
        targets: &[Target],
    ) -> Result<Self> {
        let sources = sources(build, session, targets)?;
        let names = assign_instances(build, options, session, &sources)?;
        let mut units: Vec<Unit> = (sources.iter().zip(&names))
            .map(|((source, target), names)| Unit {
                source,
                target,
                options,
                names,
                goal: Goal::Module,
            })
            .collect();
        // The files that take longest must not start last.
        units.sort_by_cached_key(|unit| {
            let source = session.inputs.read(unit.source);
            std::cmp::Reverse(source.map_or(0, |file| likely_work(&file.text(), unit.names.len())))
        });
        let compile_all = |units: &[Unit]| {
            jobs::map(session.env(), units, |unit| compile::compile(session, unit))
        };
        let mut set = Self::default();

        let compiled = compile_all(&units)?;
        let to_link = distinct(
            units.iter().zip(&compiled).filter(|(_, c)| c.object.unresolved).map(|(u, _)| u.target),
        );
        let mut parts: Vec<Unit> =
            units.iter().filter(|unit| to_link.contains(&unit.target)).copied().collect();
        parts.iter_mut().for_each(|unit| unit.goal = Goal::Relocatable);
        let relocatable = compile_all(&parts)?;
        set.note(compiled.iter().chain(&relocatable));

        for (unit, compiled) in
            units.iter().zip(compiled).filter(|(unit, _)| !to_link.contains(&unit.target))
        {
            set.add(unit, compiled.object, targets)?;
        }
        for target in to_link {
            let (units, parts): (Vec<&Unit>, Vec<&Compiled>) =
                parts.iter().zip(&relocatable).filter(|(unit, _)| unit.target == target).unzip();
            let linked = compile::link(session, units[0], &parts)?;
            set.add(&Unit { source: "linked".as_ref(), ..*units[0] }, linked, targets)?;
        }
        set.images.sort_by(|a, b| (&a.source, &a.target).cmp(&(&b.source, &b.target)));
        set.targets = distinct(
            targets.iter().cloned().chain(set.images.iter().map(|image| image.target.clone())),
        );
        Ok(set)
    }

    /// Documentation needs the launchers but no GPU toolchain, and must build even with no compiler.
    pub(super) fn for_documentation(build: &Build, options: &Options, session: &Session) -> Self {
        Self::build(build, options, session, &[Target::cpu()]).unwrap_or_else(|error| Self {
            warnings: vec![format!("DOCS_RS is set and no launchers could be made: {error}")],
            ..Self::default()
        })
    }

    fn note<'a>(&mut self, all: impl Iterator<Item = &'a Compiled>) {
        let mut counts = BTreeMap::<String, usize>::new();
        for compiled in all {
            self.files.extend(compiled.files.iter().cloned());
            self.searched.extend(compiled.searched.iter().cloned());
            self.warnings
                .extend(Some(compiled.object.log.clone()).filter(|log| !log.trim().is_empty()));
            let origin = if compiled.cached {
                "from the cache".into()
            } else {
                format!("by {}", compiled.compiler.kind)
            };
            *counts.entry(origin).or_default() += 1;
        }
        self.summary = counts
            .iter()
            .map(|(origin, count)| format!("{count} {origin}"))
            .collect::<Vec<_>>()
            .join(", ");
    }

    /// The newest plain NVIDIA target also brings its PTX, for the GPUs that come after it.
    fn add(&mut self, unit: &Unit, object: Object, targets: &[Target]) -> Result<()> {
        let items = object.describe(unit.target)?;
        let newest = targets
            .iter()
            .filter_map(Target::capability)
            .filter(|(_, suffix)| suffix.is_empty())
            .max();
        let portable: Result<Target> = unit.target.id().replace("sm_", "compute_").parse();
        let portable = portable.ok().filter(|portable| {
            let implied = unit.target.capability() == newest && !targets.contains(portable);
            !object.ptx.is_empty() && (unit.target.is_virtual() || implied)
        });
        let mut push = |target, bytes| {
            self.images.push(Image {
                target,
                source: unit.source.into(),
                bytes,
                items: items.clone(),
            })
        };
        if let Some(portable) = portable {
            push(portable, object.ptx);
        }
        if !unit.target.is_virtual() {
            push(unit.target.clone(), object.code);
        }
        Ok(())
    }
}

/// Each file with each target that it is built for.
pub(super) fn sources<'t>(
    build: &Build,
    session: &Session,
    targets: &'t [Target],
) -> Result<Vec<(PathBuf, &'t Target)>> {
    if build.files.is_empty() {
        return Err(Error::new(
            ErrorKind::Input,
            "there is nothing to compile; add a source with `Build::file`",
        ));
    }
    let mut sources = BTreeSet::new();
    for file in &build.files {
        let path = session.inputs.relative(&file.value);
        if !session.inputs.base().join(&path).is_file() {
            let base = session.inputs.base().display();
            let message =
                format!("there is no file {}; paths in build.rs start at {base}", path.display());
            return Err(Error::new(ErrorKind::Input, message));
        }
        sources.extend(
            targets
                .iter()
                .filter(|target| file.applies(target, None))
                .map(|target| (path.clone(), target)),
        );
    }
    Ok(sources.into_iter().collect())
}

/// The instances to make in each of `sources`. Each is made once a target, so that naming one more
/// recompiles one file.
fn assign_instances(
    build: &Build,
    options: &Options,
    session: &Session,
    sources: &[(PathBuf, &Target)],
) -> Result<Vec<Vec<Name>>> {
    let mut names = vec![Vec::new(); sources.len()];
    let mut mentions = BTreeMap::new();
    for target in distinct(sources.iter().map(|(_, target)| *target)) {
        let kinds =
            CompilerKind::ALL.into_iter().filter(|kind| kind.platform() == target.platform());
        let includes = distinct(kinds.flat_map(|kind| options.resolve(target, kind).includes));
        for instance in
            build.instances.iter().filter(|instance| instance.name.applies(target, None))
        {
            let name = &instance.name.value;
            let (before, after) = build.files.split_at(instance.files_before);
            let paths =
                before.iter().rev().chain(after).map(|file| session.inputs.relative(&file.value));
            let candidates: Vec<usize> =
                paths.filter_map(|path| sources.binary_search(&(path, target)).ok()).collect();
            let mut mentioned = |at: &usize| {
                *mentions.entry((*at, &name.identifier)).or_insert_with(|| {
                    let closure =
                        Closure::new(&session.inputs, &[sources[*at].0.clone()], &includes)
                            .unwrap_or_default();
                    closure
                        .files
                        .iter()
                        .flat_map(|file| session.inputs.read(file))
                        .any(|file| has_word(&file.text(), &name.identifier))
                })
            };
            let home =
                candidates.iter().copied().find(&mut mentioned).or(candidates.first().copied());
            if let Some(home) = home.filter(|&home| !names[home].contains(name)) {
                names[home].push(name.clone());
            }
        }
    }
    Ok(names)
}

fn has_word(text: &str, word: &str) -> bool {
    let continues = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(continues) && !text[at + word.len()..].starts_with(continues)
    })
}

/// Roughly how many bytes a source grows to. A short file is often the slowest, because each of
/// its lines makes a kernel: by calling a macro, or as an instance of a template.
fn likely_work(source: &str, named_instances: usize) -> usize {
    const KERNEL_BYTES: usize = 1024;
    let makes_kernel = |line: &&str| {
        line.starts_with(|first: char| first.is_ascii_uppercase()) && line.contains('(')
            || line.starts_with("template __global__")
    };
    source.len() + KERNEL_BYTES * (source.lines().filter(makes_kernel).count() + named_instances)
}
