//! The host compiler's flags for the CPU platform.

/// How one source is built.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// Whether the compiler is clang rather than g++.
    pub clang: bool,
    /// Whether the source may hold host code.
    pub whole_program: bool,
    /// The platform to pass for, which also fixes the warp size.
    pub vendor: Option<Vendor>,
    /// The items of `HIP_SANITIZE`.
    pub sanitizers: Vec<String>,
    /// Whether a debugger should see variables, and not only lines.
    pub debug: bool,
    /// Whether lines are counted.
    pub coverage: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Vendor {
    Amd,
    Nvidia,
}

const STANDARD: &str = "-std=gnu++17";

impl Options {
    fn sanitizes(&self, kind: &str) -> bool {
        self.sanitizers.iter().any(|name| name == kind)
    }

    /// Flags that also decide predefined macros, and so go to both steps.
    fn common_flags(&self) -> Vec<String> {
        let level = if self.debug { "-O0" } else { "-O2" };
        let sanitizers = self.sanitizers.iter().map(|name| format!("-fsanitize={name}"));
        [STANDARD, level, "-fPIC"].map(String::from).into_iter().chain(sanitizers).collect()
    }
}

pub(crate) fn preprocess_flags(options: &Options) -> Vec<String> {
    let mut defines = vec!["__HIP_PLATFORM_CPU__", "__HIPCC__"];
    defines.extend(match options.vendor {
        Some(Vendor::Amd) => &["__HIP_PLATFORM_AMD__", "__HIP_PLATFORM_HCC__"][..],
        Some(Vendor::Nvidia) => &["__HIP_PLATFORM_NVIDIA__", "__HIP_PLATFORM_NVCC__"],
        None => &[],
    });
    if !options.whole_program {
        // The last leaves out <cmath>'s special functions: no GPU has them, and they parse slowly.
        defines.extend([
            "__HIP_DEVICE_ONLY__",
            "__HIP_DEVICE_COMPILE__",
            "_GLIBCXX_BITS_SPECFUN_H",
        ]);
    }
    if options.sanitizes("address") {
        defines.push("__HIP_CPU_GUARD_SHARED__");
    }
    if options.coverage || !options.sanitizers.is_empty() {
        defines.push("__HIP_CPU_INSTRUMENTED__");
    }
    let mut flags = options.common_flags();
    flags.extend(defines.iter().map(|name| format!("-D{name}=1")));
    flags
}

pub(crate) fn compile_flags(options: &Options) -> Vec<String> {
    let mut flags = vec![
        "-pipe",
        if options.debug { "-g" } else { "-g1" },
        // Kernels pun types freely.
        "-fno-strict-aliasing",
        // A GPU has neither errno nor floating-point traps.
        "-fno-math-errno",
        "-fno-trapping-math",
        // Results must not depend on which instructions this machine has.
        "-ffp-contract=off",
        // A large frame must not step over the guard below a thread's stack.
        "-fstack-clash-protection",
        "-fno-semantic-interposition",
        "-Wno-attributes",
        "-Wno-psabi",
    ];
    if cfg!(target_arch = "x86_64") {
        // Tuned for that level, clang would split each unaligned AVX access in two.
        flags.extend(["-march=x86-64-v2", "-mtune=generic"]);
    }
    if options.clang {
        flags.extend(["-Wno-pass-failed", "-Wno-gnu-line-marker", "-Wno-c++2b-extensions"]);
    } else {
        flags.extend(["-fvect-cost-model=dynamic", "-funswitch-loops", "-fno-gnu-unique"]);
    }
    if !options.whole_program {
        flags.extend(["-fno-exceptions", "-fno-rtti"]);
    }
    if options.sanitizes("address") {
        // That check moves locals to a heap that knows one stack for each host thread.
        flags.push(match options.clang {
            true => "-fsanitize-address-use-after-return=never",
            false => "--param=asan-use-after-return=0",
        });
    }
    if options.sanitizes("thread") {
        // Its record of calls would not follow a switch of stacks.
        flags.extend(match options.clang {
            true => &["-mllvm", "-tsan-instrument-func-entry-exit=0"][..],
            false => &["--param=tsan-instrument-func-entry-exit=0", "-Wno-tsan"],
        });
    }
    let language = ["-x", "c++-cpp-output"].map(String::from);
    let flags = flags.into_iter().map(String::from);
    language.into_iter().chain(options.common_flags()).chain(flags).collect()
}

/// Links translated files into a code object.
pub(crate) fn module_link_flags(options: &Options) -> Vec<String> {
    // An undefined symbol is how we learn that a file calls into another.
    let mut flags = vec!["-shared".into(), "-Wl,-Bsymbolic,--no-undefined".into()];
    flags.extend(sanitizer_link_flags(&options.sanitizers));
    flags.push("-Wl,--as-needed".into());
    flags
}

/// Links [`sanitizer_libraries`], wherever on the command line the objects stand.
pub(crate) fn sanitizer_link_flags(sanitizers: &[String]) -> impl Iterator<Item = String> + use<> {
    let libraries = sanitizer_libraries(sanitizers).into_iter();
    libraries.flat_map(|name| ["-Wl,--no-as-needed".into(), format!("-l{name}")])
}

/// What a program must link to load code that was built with `sanitizers`.
pub(crate) fn sanitizer_libraries(sanitizers: &[String]) -> Vec<&'static str> {
    let libraries = [("address", "asan"), ("thread", "tsan"), ("undefined", "ubsan")];
    let used = libraries.into_iter().filter(|(name, _)| sanitizers.iter().any(|s| s == name));
    used.map(|(_, library)| library).collect()
}
