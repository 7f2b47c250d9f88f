//! Links files that call each other's device functions into one module.

use super::{Compiled, Flags, Goal, Object, Unit, diagnose, flags};
use crate::cache::{Entry, Key};
use crate::session::Session;
use crate::{
    Compiler, CompilerKind as Kind, Error, ErrorKind, Platform, Result, cpu, files, process, wire,
};

/// Links relocatable `parts`. `unit` is any of theirs, and gives the target and the options.
pub(crate) fn link(session: &Session, unit: &Unit, parts: &[&Compiled]) -> Result<Object> {
    let linker = linker(session, unit, parts)?;
    let unit = &Unit { goal: Goal::Module, ..*unit };
    let flags = Flags::new(session, unit, linker, false)?;
    let mut key = Key::new("device link");
    flags.add_to(&mut key, session, linker);
    for part in parts {
        key.add(&part.object.code);
    }

    let cached = session.cache.get(&key, &session.inputs).and_then(|mut entry| entry.outputs.pop());
    let code = match cached {
        Some(code) => code,
        None => {
            let code = run(session, unit, linker, &flags, parts).map_err(|error| {
                diagnose::explain(error, linker, unit.target, "and link the files")
            })?;
            let entry = Entry {
                outputs: vec![code.clone()],
                sources: vec![],
                tools: session.tools(linker),
            };
            session.cache.put(&key, &entry, &session.inputs);
            code
        }
    };
    let exports = parts.iter().flat_map(|part| part.object.exports.iter().cloned()).collect();
    Ok(Object { code, exports, ..Object::default() })
}

fn linker<'a>(session: &'a Session, unit: &Unit, parts: &[&'a Compiled]) -> Result<&'a Compiler> {
    let missing = |why: &str| {
        Error::new(ErrorKind::Toolchain, format!("files call each other's device code, {why}"))
    };
    if unit.target.is_virtual() {
        return Err(missing("and linking them leaves no PTX; name an `sm_` target in GPU_TARGETS"));
    }
    match unit.target.platform() {
        Platform::Nvidia => (session.toolchains.compilers(Platform::Nvidia)?.iter())
            .find(|compiler| compiler.kind == Kind::Nvcc)
            .ok_or_else(|| missing("and linking them needs nvcc; install it beside NVRTC")),
        _ => (parts.iter().map(|part| &part.compiler))
            .min_by_key(|compiler| compiler.kind.is_runtime())
            .ok_or_else(|| missing("but there are none")),
    }
}

fn run(
    session: &Session,
    unit: &Unit,
    linker: &Compiler,
    flags: &Flags,
    parts: &[&Compiled],
) -> Result<Vec<u8>> {
    let scratch = session.scratch()?;
    let extension = ["bc", "cubin", "o"][unit.target.platform() as usize];
    let mut inputs = Vec::new();
    for (number, part) in parts.iter().enumerate() {
        let path = scratch.join(format!("{number}.{extension}"));
        files::write(&path, &part.object.code)?;
        inputs.push(path.display().to_string());
    }
    let mut command = session.command(linker, false);
    match unit.target.platform() {
        Platform::Cpu => {
            command.args(flags.coverage.iter().map(|_| "--coverage"));
            command.args(cpu::module_link_flags(&flags.cpu)).args(inputs).args(&flags.user.flags)
        }
        Platform::Nvidia => {
            let wanted = |flag: &&String| flag.starts_with("-arch") || flag.starts_with("-ccbin");
            command.args(["-dlink", "-cubin"]).args(flags.ours.iter().filter(wanted)).args(inputs)
        }
        // hipRTC's own linker asks a GPU for its target, so an empty source takes the bitcode in.
        Platform::Amd => {
            let mut options = flags::amd(session, unit, linker.kind);
            for input in inputs {
                options.extend([
                    "-Xclang".into(),
                    "-mlink-bitcode-file".into(),
                    "-Xclang".into(),
                    input,
                ]);
            }
            if linker.kind.is_runtime() {
                return Ok(session.run_rtc(linker, "\n", &options)?.code);
            }
            let empty = scratch.join("empty.hip");
            files::write(&empty, "")?;
            command.args(options).arg("-c").arg(empty)
        }
    };
    let output = scratch.join("linked");
    let log = wire::text(&process::run(command.arg("-o").arg(&output))?.stderr);
    if diagnose::is_unresolved(&log) {
        return Err(Error::new(ErrorKind::Compile, log));
    }
    files::read(&output)
}
