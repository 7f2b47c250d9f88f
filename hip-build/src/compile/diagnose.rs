//! Recognizes the compiler messages that have a known fix.

use crate::{Compiler, CompilerKind, Error, ErrorKind, Target};

/// Whether `log` says that a device function or variable is defined in no file at hand.
pub(super) fn is_unresolved(log: &str) -> bool {
    let phrases = [
        "Unresolved extern",
        // Only a warning, after which NVIDIA's compilers make up a second variable.
        "is treated as a static definition",
        "undefined reference",
        "undefined symbol",
        "undefined hidden symbol",
        "undefined protected symbol",
    ];
    phrases.iter().any(|phrase| log.contains(phrase))
}

pub(super) fn lacks_a_header(log: &str) -> bool {
    ["open source file", "file not found", "No such file"].iter().any(|phrase| log.contains(phrase))
}

/// Drops what speaks of our own doing, such as how we included the user's file.
pub(super) fn without_noise(log: &str) -> String {
    let noise = [
        "detected in the compilation of",
        "included from <built-in>",
        "included from <command-line>",
        "The warnings can be suppressed with",
    ];
    // CUDA's headers define the standard limits too, with the same values as our prelude.
    let is_ours =
        |message: &&str| message.contains("warning #47-D") && message.contains("prelude.h)");
    let log =
        log.split("\n\n").filter(|message| !is_ours(message)).collect::<Vec<_>>().join("\n\n");
    let lines = log.lines().filter(|line| !noise.iter().any(|phrase| line.contains(phrase)));
    lines.collect::<Vec<_>>().join("\n").trim_end().into()
}

/// Turns a compiler's log into one message, with the fix where we know it.
pub(crate) fn explain(error: Error, compiler: &Compiler, target: &Target, what: &str) -> Error {
    let log = without_noise(&error.to_string());
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| log.contains(phrase));
    let (kind, fix) = if says(&[
        "invalid value for --gpu-architecture",
        "Unsupported gpu architecture",
        "unsupported HIP gpu architecture",
        "invalid target ID",
        "cannot find ROCm device library for",
    ]) {
        (ErrorKind::Target, "check the name in GPU_TARGETS, or install a toolkit that supports it")
    } else if says(&[
        "unsupported GNU version",
        "unsupported clang version",
        "unsupported Microsoft",
    ]) {
        (
            ErrorKind::Toolchain,
            "nvcc does not support this host compiler; point NVCC_CCBIN at an older one, such as g++-13",
        )
    } else if says(&["'cmath' file not found", "Could not find standard C++ header"]) {
        (
            ErrorKind::Toolchain,
            "clang uses the newest GCC's C++ headers, which are missing; install its libstdc++ development package (libstdc++-N-dev or libstdc++-devel)",
        )
    } else if compiler.kind == CompilerKind::Hiprtc && says(&["SIGSEGV"]) {
        (
            ErrorKind::Target,
            "hipRTC crashes on a target that it does not know; check the name in GPU_TARGETS",
        )
    } else if says(&["No space left on device"]) {
        (ErrorKind::Io, "free some disk space")
    } else if says(&[
        "unrecognized command-line option",
        "unrecognized option",
        "unknown argument",
        "Unknown option",
    ]) {
        (ErrorKind::Compile, "give a flag that only one compiler knows inside `Build::only`")
    } else if compiler.kind.is_runtime() && lacks_a_header(&log) {
        (
            ErrorKind::Compile,
            "if that is a standard or system header, install nvcc or hipcc, which have them all",
        )
    } else {
        (error.kind(), "")
    };
    let help = if fix.is_empty() { String::new() } else { format!("\nhelp: {fix}") };
    Error::new(
        kind,
        format!("{} could not compile {what} for {target}:\n{log}{help}", compiler.kind),
    )
}
