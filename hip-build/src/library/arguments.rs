//! A hipcc-style command line, sorted by whom each argument is meant for.

use std::path::{Path, PathBuf};

use crate::{Error, ErrorKind, Result, Target};

/// What [`Driver::run`](crate::Driver::run) is asked to do.
///
/// It takes the options of GCC, of clang in HIP mode and of nvcc together. Those that only the other
/// vendor's compiler knows are left out, so one command line serves every platform.
#[derive(Clone, Debug, Default)]
pub struct Invocation {
    pub(super) action: Action,
    pub(super) output: Option<PathBuf>,
    /// In order, because linking depends on it.
    pub(super) inputs: Vec<Input>,
    pub(super) flags: Vec<(Audience, String)>,
    pub(super) includes: Vec<PathBuf>,
    pub(super) standard: Option<String>,
    pub(super) relocatable: bool,
    pub(super) static_runtime: bool,
    pub(super) vendor_libraries: Vec<String>,
    pub(super) depfile: Depfile,
    targets: Vec<Target>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    #[default]
    Executable,
    SharedLibrary,
    Object,
    CodeObject,
    Preprocess,
}

#[derive(Clone, Debug)]
pub(super) enum Input {
    Source(Source),
    /// An object, a library or an option for the linker.
    Link(String),
}

#[derive(Clone, Debug)]
pub(super) struct Source {
    pub path: PathBuf,
    pub language: Language,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    Hip,
    C,
    Cxx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Audience {
    /// Spelt alike by every compiler.
    Preprocessor,
    /// GCC and clang. Under nvcc, its host compiler.
    Host,
    Nvcc,
    AmdClang,
    /// A long option that we do not know: whichever compiler runs must judge it.
    Unknown,
}

/// `-MD`, `-MF` and `-MT`.
#[derive(Clone, Debug, Default)]
pub(super) struct Depfile {
    pub wanted: bool,
    pub path: Option<PathBuf>,
    pub target: Option<String>,
}

/// Options whose value may be the next argument. A short one also takes it joined, a long one after `=`.
const WITH_VALUE: &str = "-o -x -I -D -U -L -l -MF -MT -MQ -isystem -iquote -idirafter -include -imacros \
    -std --std -arch --gpu-architecture -gencode --generate-code -code --gpu-code --offload-arch \
    --amdgpu-target --cuda-gpu-arch -rdc --relocatable-device-code --vendor-library -Xcompiler \
    --compiler-options -Xlinker --linker-options -Xclang -mllvm -Xptxas --ptxas-options -Xcudafe -Xnvlink \
    -Xfatbin -ccbin --compiler-bindir -maxrregcount --maxrregcount --default-stream -default-stream \
    --diag-suppress -diag-suppress --threads --cudart -cudart";

/// Beginnings of options for nvcc alone, after their one or two hyphens.
const NVCC: &str = "Xptxas ptxas-options Xcudafe Xnvlink Xfatbin ccbin compiler-bindir maxrregcount \
    default-stream diag-suppress threads expt- extended-lambda lineinfo generate-line-info device-debug \
    Wno-deprecated-gpu-targets ftz prec-div prec-sqrt fmad res-usage resource-usage restrict \
    allow-unsupported-compiler forward-unknown extra-device-vectorization";

/// Likewise for clang in HIP mode.
const AMD_CLANG: &str = "Xclang mllvm fgpu- fno-gpu- fhip- fno-hip- fcuda- fno-cuda- munsafe-fp-atomics \
    mno-unsafe-fp-atomics mcumode mno-cumode mwavefrontsize mno-wavefrontsize mcode-object-version \
    rocm- hip- gpu-max-threads offload- no-offload- Rpass";

const LINKER: [&str; 7] =
    ["-Wl,", "-static", "-rdynamic", "-fuse-ld", "-pie", "-no-pie", "-nostdlib"];

impl Invocation {
    /// Parses arguments, without the program's name.
    pub fn parse(arguments: impl IntoIterator<Item: Into<String>>) -> Result<Self> {
        let mut invocation = Self::default();
        let mut language = None;
        let mut cxx = Language::Hip;
        let mut arguments = arguments.into_iter().map(Into::into);
        while let Some(argument) = arguments.next() {
            let Some((option, joined)) = split_value(&argument) else {
                if argument == "--host-only" {
                    cxx = Language::Cxx;
                } else if argument.starts_with('-') {
                    invocation.switch(argument)?;
                } else {
                    invocation.file(argument, language, cxx);
                }
                continue;
            };
            let value = joined.map(str::to_owned).or_else(|| arguments.next());
            let value = value.ok_or_else(|| mistake(format!("{option} needs a value")))?;
            match (option, &*value) {
                ("-x", "hip" | "cu" | "cuda") => language = Some(Language::Hip),
                ("-x", "c") => language = Some(Language::C),
                ("-x", "c++") => language = Some(Language::Cxx),
                ("-x", "none") => language = None,
                ("-x", _) => return Err(mistake(format!("-x {value}: use hip, c++, c or none"))),
                _ => invocation.option(option, value)?,
            }
        }
        Ok(invocation)
    }

    /// The targets that `--offload-arch`, `-arch` and `-gencode` name. They are for the caller to
    /// choose a [`Driver`](crate::Driver) by; a driver always builds for its own.
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    pub(super) fn sources(&self) -> impl Iterator<Item = &Source> {
        self.inputs.iter().filter_map(|input| match input {
            Input::Source(source) => Some(source),
            Input::Link(_) => None,
        })
    }

    pub(super) fn flags_for(&self, audiences: &[Audience]) -> impl Iterator<Item = &str> {
        self.flags
            .iter()
            .filter(|(audience, _)| audiences.contains(audience))
            .map(|(_, flag)| &**flag)
    }

    /// `language` is that of `-x`, and `cxx` is what a C++ extension stands for.
    fn file(&mut self, path: String, language: Option<Language>, cxx: Language) {
        let by_extension =
            match Path::new(&path).extension().and_then(|extension| extension.to_str()) {
                Some("hip" | "cu") => Some(Language::Hip),
                Some("cpp" | "cc" | "cxx" | "c++" | "C") => Some(cxx),
                Some("c") => Some(Language::C),
                Some("o" | "a" | "so") => return self.inputs.push(Input::Link(path)),
                _ => None,
            };
        self.inputs.push(match language.or(by_extension) {
            Some(language) => Input::Source(Source { path: path.into(), language }),
            None => Input::Link(path),
        });
    }

    fn option(&mut self, option: &str, value: String) -> Result<()> {
        match option {
            "-o" => self.output = Some(value.into()),
            "-I" => self.includes.push(value.into()),
            "-D" | "-U" => self.flags.push((Audience::Preprocessor, format!("{option}{value}"))),
            "-isystem" | "-include" => {
                self.flags.extend([option.into(), value].map(|flag| (Audience::Preprocessor, flag)))
            }
            "-iquote" | "-idirafter" | "-imacros" => {
                self.flags.push((Audience::Host, format!("{option}{value}")))
            }
            "-L" | "-l" => self.inputs.push(Input::Link(format!("{option}{value}"))),
            "-Xlinker" | "--linker-options" => {
                self.inputs.push(Input::Link(format!("-Wl,{value}")))
            }
            "-MF" => self.depfile.path = Some(value.into()),
            "-MT" | "-MQ" => self.depfile.target = Some(value),
            "-std" | "--std" => self.standard = Some(value),
            "-rdc" | "--relocatable-device-code" => self.relocatable = value == "true",
            "--vendor-library" => self.vendor_libraries.push(value),
            "-Xcompiler" | "--compiler-options" => {
                let flags = value.split([',', ' ']).filter(|flag| !flag.is_empty());
                self.flags.extend(flags.map(|flag| (Audience::Host, flag.to_owned())));
            }
            "--offload-arch" | "--amdgpu-target" | "--cuda-gpu-arch" | "-arch"
            | "--gpu-architecture" | "-code" | "--gpu-code" => {
                self.add_targets(&value)?;
            }
            "-gencode" | "--generate-code" => {
                self.add_targets(value.rsplit("code=").next().unwrap_or_default())?
            }
            // CUDA's runtime is always linked statically.
            "--cudart" | "-cudart" => {}
            _ => self.flags.extend([option.into(), value].map(|flag| (audience(option), flag))),
        }
        Ok(())
    }

    fn add_targets(&mut self, list: &str) -> Result<()> {
        if list != "native" {
            self.targets.extend(Target::parse_list(&list.replace(['[', ']'], ""))?);
        }
        Ok(())
    }

    fn switch(&mut self, flag: String) -> Result<()> {
        let mut ask = |action| self.action = self.action.max(action);
        match &*flag {
            "-shared" | "--shared" => ask(Action::SharedLibrary),
            "-c" | "--compile" => ask(Action::Object),
            "--genco" | "--cuda-device-only" | "--offload-device-only" | "--fatbin" | "-fatbin" => {
                ask(Action::CodeObject)
            }
            "-E" => ask(Action::Preprocess),
            "-dc" | "--device-c" => {
                ask(Action::Object);
                self.relocatable = true;
            }
            "-fgpu-rdc" | "-fno-gpu-rdc" => self.relocatable = flag == "-fgpu-rdc",
            "-static-runtime" => self.static_runtime = true,
            "-MD" | "-MMD" => self.depfile.wanted = true,
            // Each holds in any case.
            "-MP" | "--hip-link" | "-m64" | "--expt-relaxed-constexpr" => {}
            "-ffast-math" | "--use_fast_math" | "-use_fast_math" => {
                self.flags.push((Audience::Host, "-ffast-math".into()));
                self.flags.push((Audience::Nvcc, "--use_fast_math".into()));
            }
            "--Wno-deprecated-declarations" => self.flags.push((Audience::Host, flag[1..].into())),
            "-" | "-S" | "-M" | "-MM" | "-fsyntax-only" | "-ptx" | "--ptx" | "-cubin"
            | "--cubin" => {
                return Err(mistake(format!(
                    "`{flag}` is not supported; use -E, -c, -shared or --genco, on files"
                )));
            }
            _ if LINKER.iter().any(|start| flag.starts_with(start)) => {
                self.inputs.push(Input::Link(flag))
            }
            _ => self.flags.push((audience(&flag), flag)),
        }
        Ok(())
    }
}

/// An option that takes a value, and the value if it is part of the same argument.
fn split_value(argument: &str) -> Option<(&'static str, Option<&str>)> {
    let is_short =
        |option: &str| option.len() == 2 || option.starts_with("-M") || option.starts_with("-i");
    if argument == "-lineinfo" {
        return None;
    }
    WITH_VALUE.split_whitespace().find_map(|option| match argument.strip_prefix(option)? {
        "" => Some((option, None)),
        value if is_short(option) => Some((option, Some(value))),
        value => Some((option, Some(value.strip_prefix('=')?))),
    })
}

fn audience(flag: &str) -> Audience {
    let listed = |list: &str| {
        list.split_whitespace().any(|name| flag.trim_start_matches('-').starts_with(name))
    };
    match flag {
        _ if flag == "-G" || listed(NVCC) => Audience::Nvcc,
        _ if listed(AMD_CLANG) => Audience::AmdClang,
        _ if flag.starts_with("--") && flag != "--coverage" => Audience::Unknown,
        _ => Audience::Host,
    }
}

pub(super) fn mistake(message: String) -> Error {
    Error::new(ErrorKind::Input, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Invocation> {
        Invocation::parse(line.split(' '))
    }

    #[test]
    fn each_flag_finds_its_compiler() {
        let line =
            "-D A=1 -Xptxas -v -lineinfo -Xclang -fa -Wall -Xcompiler=-fPIC,-g --novel -lm a.cpp";
        let invocation = parse(line).unwrap();
        let flags = |audience| Vec::from_iter(invocation.flags_for(&[audience])).join(" ");
        assert_eq!(flags(Audience::Preprocessor), "-DA=1");
        assert_eq!(flags(Audience::Nvcc), "-Xptxas -v -lineinfo");
        assert_eq!(flags(Audience::AmdClang), "-Xclang -fa");
        assert_eq!(flags(Audience::Host), "-Wall -fPIC -g");
        assert_eq!(flags(Audience::Unknown), "--novel");
    }

    #[test]
    fn targets_are_read_in_every_spelling() {
        let line = "--offload-arch=gfx90a:xnack+,gfx942 -arch sm_80 -gencode arch=compute_90,code=[sm_90,compute_90]";
        let invocation = parse(line).unwrap();
        let ids = Vec::from_iter(invocation.targets().iter().map(Target::id));
        assert_eq!(ids, ["gfx90a:xnack+", "gfx942", "sm_80", "sm_90", "compute_90"]);
    }

    #[test]
    fn a_joined_value_means_the_same_as_a_separate_one() {
        let pairs = [
            ("-o", ""),
            ("-I", ""),
            ("-D", ""),
            ("-l", ""),
            ("-MF", ""),
            ("--std", "="),
            ("-Xptxas", "="),
        ];
        let values = ["a", "é", "-c", "x=y", "a,b", "-"];
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..2000 {
            let (mut joined, mut separate) = (Vec::new(), Vec::new());
            for _ in 0..4 {
                let ((option, glue), value) = (pairs[random.usize(..7)], values[random.usize(..6)]);
                joined.push(format!("{option}{glue}{value}"));
                separate.extend([option, value]);
            }
            assert_eq!(
                format!("{:?}", Invocation::parse(joined)),
                format!("{:?}", Invocation::parse(separate))
            );
        }
        assert_eq!(parse("a.cpp -o").unwrap_err().to_string(), "-o needs a value");
    }
}
