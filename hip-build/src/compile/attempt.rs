//! One compiler's try at one source: preprocess, scan, then compile with the probe.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::export::{self, Export, Role};
use super::flags::{self, Flags};
use super::{Goal, Object, Unit, diagnose, probe};
use crate::cache::Closure;
use crate::scan::Scan;
use crate::session::Session;
use crate::{Compiler, CompilerKind as Kind, Error, Platform, Result, cpu, files, process, wire};

/// The main file of every compilation. The user's source is included ahead of it.
const PROBE: &str = "signatures.cpp";
const BOM: &[u8] = "\u{feff}".as_bytes();

pub(super) struct Attempt<'a> {
    pub session: &'a Session,
    pub unit: &'a Unit<'a>,
    pub compiler: &'a Compiler,
    pub flags: Flags,
    pub closure: Closure,
}

impl Attempt<'_> {
    /// The object, and the files that the compiler read.
    pub(super) fn run(&self) -> Result<(Object, Vec<PathBuf>)> {
        let Unit { source, names, goal, .. } = *self.unit;
        let scratch = self.session.scratch()?;
        let text = match (goal, self.platform()) {
            (Goal::Symbols, Platform::Amd | Platform::Nvidia) => String::new(),
            _ => self.preprocess(&scratch)?,
        };
        let scan = Scan::new(&text)?;
        let (mut exports, overloaded) = match goal {
            Goal::Symbols => (
                names.iter().map(|n| Export::new(source, n.clone(), Role::Named, vec![])).collect(),
                vec![],
            ),
            _ => export::collect(source, &scan, names),
        };
        let build = |exports: &[Export]| self.build(&scratch, &text, &scan, exports);

        let mut skipped = overloaded.clone();
        let mut result = build(&exports);
        // The source's own instances may have arguments that are deduced, or out of scope here.
        if result.is_err() && exports.iter().any(|export| export.role == Role::Instantiated) {
            let instances = exports.extract_if(.., |export| export.role == Role::Instantiated);
            skipped.extend(instances.map(|export| export.name.expression()));
            result = build(&exports);
        }
        // The code object has the last word, if it saw a macro that the host's preprocessor did not.
        if let (Ok(object), true) =
            (&result, self.compiler.kind.is_runtime() && goal != Goal::Symbols)
        {
            let known: std::collections::HashSet<_> =
                scan.kernels.iter().map(|k| &k.name.identifier).collect();
            let missed = probe::plain_kernels(&object.code)
                .into_iter()
                .filter(|name| !known.contains(&name.identifier));
            let count = exports.len();
            exports.extend(missed.map(|name| Export::new(source, name, Role::Kernel, vec![])));
            if exports.len() > count {
                result = build(&exports);
            }
        }

        let log = result.as_ref().map_or_else(Error::to_string, |object| object.log.clone());
        let mut object = match result {
            _ if goal == Goal::Module && diagnose::is_unresolved(&log) => {
                Object { unresolved: true, ..Object::default() }
            }
            result => Object { exports, log: diagnose::without_noise(&log), ..result? },
        };
        for name in skipped {
            object.log += &format!(
                "\n{}: `{name}` gets no launcher, because its name is ambiguous; rename an \
                 overload, or name a template's instance with `Build::instantiate`",
                source.display()
            );
        }
        let rules = ["preprocess.d", "compile.d"].map(|name| scratch.join(name));
        Ok((object, self.session.files_read(&rules)?))
    }

    pub(super) fn accepts_host_code(&self) -> bool {
        match self.platform() {
            Platform::Cpu => self.flags.cpu.whole_program,
            _ => !self.compiler.kind.is_runtime(),
        }
    }

    fn platform(&self) -> Platform {
        self.unit.target.platform()
    }

    /// The compiler's command with all flags, and with the user's source included.
    fn command(&self, launched: bool) -> Result<Command> {
        let mut command = self.session.command(self.compiler, launched);
        command.args(self.flags.arguments(self.session, self.compiler, &[self.unit.source])?);
        Ok(command)
    }

    fn preprocess(&self, scratch: &Path) -> Result<String> {
        let mut command = if self.compiler.kind.is_runtime() {
            let host = self.session.toolchains.host()?;
            let macros = |flag: &&String| {
                flag.starts_with("-D")
                    || flag.starts_with("-U")
                    || flag.starts_with("-I")
                    || flag.starts_with("-std=")
            };
            let mut command = self.session.command(host, false);
            command
                .args(["-nostdinc", "-undef", "-w"])
                .args(flags::predefined(self.unit.target, self.compiler));
            command.args(self.flags.ours.iter().chain(&self.flags.user.arguments()).filter(macros));
            command.args(self.flags.headers(
                self.session,
                self.compiler,
                host.kind,
                &[self.unit.source],
            )?);
            command
        } else {
            self.command(false)?
        };
        let (main, rule) = (scratch.join(PROBE), scratch.join("preprocess.d"));
        files::write(&main, "")?;
        command.arg("-E").arg(&main).args(["-o", "-"]);
        // nvcc lists what it read only when it compiles.
        if self.compiler.kind != Kind::Nvcc {
            command.args(["-MD", "-MF"]).arg(rule);
        }
        files::source_text(process::run(&mut command)?.stdout, self.unit.source)
    }

    fn build(&self, scratch: &Path, text: &str, scan: &Scan, exports: &[Export]) -> Result<Object> {
        let question = probe::question(exports, self.platform());
        if self.compiler.kind.is_runtime() {
            return self.build_with_library(scratch, &question);
        }
        let (main, output) = (scratch.join(PROBE), scratch.join("signatures.out"));
        let mut command;
        if self.platform() == Platform::Cpu {
            let names: Vec<String> =
                exports.iter().map(|export| export.name.expression()).collect();
            files::write(
                &main,
                format!("{}\n# 1 \"{PROBE}\"\n{question}", cpu::translate(text, scan, &names)?),
            )?;
            command = self.session.command(self.compiler, true);
            command.args(cpu::compile_flags(&self.flags.cpu));
            if let Some(stem) = &self.flags.coverage {
                files::write(&stem.with_extension("gcno"), "")?;
                command.args([
                    "--coverage",
                    "-fprofile-update=atomic",
                    "-fprofile-abs-path",
                    "-O0",
                ]);
                command.args(["-dumpdir", "", "-dumpbase"]).arg(stem);
            }
            if self.accepts_host_code() {
                // The linker then drops the host code, with its calls into a runtime that is not there.
                command.args(["-fvisibility=hidden", "-ffunction-sections", "-Wl,--gc-sections"]);
            }
            match self.unit.goal {
                Goal::Relocatable => command.arg("-c"),
                _ => command.args(cpu::module_link_flags(&self.flags.cpu)),
            };
            let preprocessing = |flag: &&String| flag.starts_with("-D") || flag.starts_with("-U");
            command.args(self.flags.user.flags.iter().filter(|flag| !preprocessing(flag)));
        } else {
            files::write(&main, question)?;
            command = self.command(true)?;
            match self.compiler.kind {
                Kind::Nvcc => command
                    .args(["-cubin", "--keep", "--keep-dir"])
                    .arg(scratch)
                    .args(["-MD", "-MF"])
                    .arg(scratch.join("compile.d")),
                _ => command.arg("-c"),
            };
        }
        let log = wire::text(&process::run(command.arg(&main).arg("-o").arg(&output))?.stderr);
        let ptx = match self.compiler.kind {
            Kind::Nvcc => files::read(&main.with_extension("ptx"))?,
            _ => Vec::new(),
        };
        Ok(Object { code: files::read(&output)?, ptx, log, ..Object::default() })
    }

    fn build_with_library(&self, scratch: &Path, question: &str) -> Result<Object> {
        let root = self.source_root(scratch)?;
        let place = |path: &Path| match &root {
            Some(root) => files::nest(root, &self.session.inputs.base().join(path)),
            None => path.to_owned(),
        };
        let kind = self.compiler.kind;
        let mut options = self.flags.ours.clone();
        options.extend(
            self.flags.user.includes.iter().map(|folder| format!("-I{}", place(folder).display())),
        );
        options.extend(self.flags.user.flags.iter().cloned());
        options.extend(self.flags.headers(
            self.session,
            self.compiler,
            kind,
            &[&place(self.unit.source)],
        )?);
        if kind == Kind::Hiprtc {
            options.extend([
                "-MD".into(),
                "-MF".into(),
                scratch.join("compile.d").display().to_string(),
            ]);
        }
        let prefix = root.as_ref().map(|_| place(Path::new("")).join("").display().to_string());
        let tidy =
            |log: &str| prefix.as_ref().map_or(log.to_owned(), |prefix| log.replace(prefix, ""));
        let output = self.session.run_rtc(self.compiler, question, &options);
        let output = output.map_err(|error| Error::new(error.kind(), tidy(&error.to_string())))?;
        Ok(Object {
            code: output.code,
            ptx: output.ptx,
            log: tidy(&output.log),
            ..Object::default()
        })
    }

    /// Where a run-time compiler finds absolute paths to the sources, if relative ones will not do.
    ///
    /// NVRTC trips over a byte order mark, so it gets a copy of the user's files without any.
    fn source_root(&self, scratch: &Path) -> Result<Option<PathBuf>> {
        let inputs = &self.session.inputs;
        let contents =
            self.closure.files.iter().map(|file| inputs.read(file)).collect::<Result<Vec<_>>>()?;
        if self.compiler.kind != Kind::Nvrtc
            || !contents.iter().any(|file| file.bytes.starts_with(BOM))
        {
            return Ok((!self.session.has_helpers()).then(PathBuf::new));
        }
        let root = scratch.join("copy");
        for (path, file) in self.closure.files.iter().zip(contents) {
            files::write(
                &files::nest(&root, &inputs.base().join(path)),
                file.bytes.strip_prefix(BOM).unwrap_or(&file.bytes),
            )?;
        }
        Ok(Some(root))
    }
}
