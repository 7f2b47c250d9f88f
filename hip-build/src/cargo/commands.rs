//! Writes `compile_commands.json`, for clangd and clang-tidy.

use std::fmt::Write;

use super::{Build, kernel_set};
use crate::compile::{Flags, Goal, Unit, candidates};
use crate::options::Options;
use crate::session::Session;
use crate::{CompilerKind, Platform, Result, Target};

/// One entry for each file and target, whether or not the cache spared us the command.
///
/// A run-time compiler has no command line, so the entry names the offline compiler. Without one,
/// it checks the file as the CPU platform sees it.
pub(super) fn database(
    build: &Build,
    options: &Options,
    session: &Session,
    targets: &[Target],
) -> Result<String> {
    let cpu = Target::cpu();
    let mut entries = Vec::new();
    for (source, target) in kernel_set::sources(build, session, targets)? {
        let mut unit = Unit { source: &source, target, options, names: &[], goal: Goal::Module };
        let compiler = match candidates(session, &unit)?.into_iter().find(|c| !c.kind.is_runtime())
        {
            Some(offline) => offline,
            None if targets.contains(&cpu) => continue,
            None => {
                unit.target = &cpu;
                session.toolchains.host()?
            }
        };
        let flags =
            Flags::new(session, &unit, compiler, compiler.kind.platform() == Platform::Cpu)?;
        let mut arguments = vec![compiler.path.display().to_string()];
        arguments
            .extend(compiler.arguments.iter().map(|argument| argument.to_string_lossy().into()));
        arguments.extend(flags.arguments(session, compiler, &[])?);
        let output = session.work().join("replay.cubin").display().to_string();
        let action: &[&str] = match compiler.kind {
            CompilerKind::Nvcc => &["-cubin", "-o", &output],
            kind if kind.platform() == Platform::Amd => &["-fsyntax-only"],
            _ => &["-D__HIP_CPU_SYNTAX_ONLY__", "-fsyntax-only", "-x", "c++"],
        };
        arguments.extend(action.iter().map(|&argument| argument.into()));
        arguments.push(source.display().to_string());

        let base = session.inputs.base();
        let entry = format!(
            "{{\"directory\": {}, \"file\": {}, \"arguments\": [{}]}}",
            quote(&base.to_string_lossy()),
            quote(&base.join(&source).to_string_lossy()),
            arguments.iter().map(|argument| quote(argument)).collect::<Vec<_>>().join(", "),
        );
        // Editors take a file's first entry, and the host's is the one that they can always parse.
        entries.push((unit.target != &cpu, entry));
    }
    entries.sort();
    entries.dedup();
    Ok(format!(
        "[\n{}\n]\n",
        entries.into_iter().map(|(_, entry)| entry).collect::<Vec<_>>().join(",\n")
    ))
}

/// A JSON string. A JSON library would double the time that this crate takes to build.
fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        let _ = match character {
            '"' | '\\' | '\0'..' ' => write!(quoted, "\\u{:04x}", u32::from(character)),
            _ => quoted.write_char(character),
        };
    }
    quoted + "\""
}
