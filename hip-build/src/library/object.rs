//! Compiles one source, through the cache.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::arguments::{Action, Audience, Language, Source};
use super::{Context, Invocation, vendor};
use crate::cache::{Closure, Entry, Key};
use crate::scan::Scan;
use crate::{Compiler, CompilerKind, Platform, Result, cpu, files, process, wire};

/// What one source became.
pub(super) struct Object {
    pub bytes: Vec<u8>,
    pub warnings: String,
    /// The source and its headers.
    pub files: Vec<PathBuf>,
    pub tools: Vec<PathBuf>,
    /// Folders in which a new header would hide one of `files`.
    pub searched: BTreeSet<PathBuf>,
    pub cached: bool,
}

/// One source, with all that decides how it is compiled.
pub(super) struct Compilation<'a> {
    context: Context<'a>,
    invocation: &'a Invocation,
    compiler: &'a Compiler,
    source: PathBuf,
    language: Language,
    /// `Object`, `CodeObject` or `Preprocess`.
    action: Action,
    /// Everything on the command line but our headers, the action and the files.
    flags: Vec<String>,
    closure: Closure,
}

impl<'a> Compilation<'a> {
    pub(super) fn new(
        context: Context<'a>,
        invocation: &'a Invocation,
        source: &Source,
    ) -> Result<Self> {
        let compiler = match source.language {
            Language::Hip => &context.setup.compiler,
            Language::C | Language::Cxx => context.session.toolchains.host()?,
        };
        let path = context.session.inputs.relative(&source.path);
        let closure = Closure::new(
            &context.session.inputs,
            std::slice::from_ref(&path),
            &invocation.includes,
        )?;
        let mut compilation = Self {
            context,
            invocation,
            compiler,
            source: path,
            language: source.language,
            action: invocation.action.max(Action::Object),
            flags: Vec::new(),
            closure,
        };
        compilation.flags = compilation.flags()?;
        Ok(compilation)
    }

    /// Equal for compilations of one session that give the same object.
    pub(super) fn identity(&self) -> String {
        format!("{:?}", (&self.source, self.action, &self.flags))
    }

    pub(super) fn run(&self) -> Result<Object> {
        let session = self.context.session;
        let inputs = &session.inputs;

        let mut key = Key::new("host and device code");
        key.add(self.identity());
        session.add_compiler(&mut key, self.compiler, self.roots());
        self.closure.add_to(&mut key, inputs)?;
        if self.is_translated() {
            key.add_all(cpu::compile_flags(&self.cpu_options()));
        }

        let hit = session.cache.get(&key, inputs);
        let cached = hit.is_some();
        let entry = match hit {
            Some(entry) => entry,
            None => self.compile().inspect(|entry| session.cache.put(&key, entry, inputs))?,
        };
        let (tools, vacant) = entry.tools_and_vacancies(inputs);
        let Entry { outputs, sources, .. } = entry;
        let [bytes, warnings] = outputs.try_into().unwrap_or_default();
        Ok(Object {
            bytes,
            warnings: wire::text(&warnings),
            files: sources,
            tools,
            searched: self.closure.searched.iter().cloned().chain(vacant).collect(),
            cached,
        })
    }

    fn is_translated(&self) -> bool {
        self.language == Language::Hip && self.context.setup.platform == Platform::Cpu
    }

    /// Our include roots. AMD's own headers are used there.
    fn roots(&self) -> &'static [&'static str] {
        match (self.context.setup.platform, self.language) {
            (Platform::Amd, _) => &[],
            (Platform::Nvidia, Language::Hip) => &["nvidia", "host", "api"],
            (Platform::Cpu, Language::Hip) => &["cpu", "host", "api"],
            _ => &["host", "api"],
        }
    }

    fn cpu_options(&self) -> cpu::Options {
        cpu::Options {
            clang: self.compiler.kind == CompilerKind::Clang,
            whole_program: true,
            vendor: self.context.setup.vendor,
            sanitizers: self.context.session.sanitizers(),
            debug: self.invocation.flags_for(&[Audience::Host]).any(|flag| flag == "-O0"),
            coverage: false,
        }
    }

    fn flags(&self) -> Result<Vec<String>> {
        let Self { context, invocation, .. } = self;
        let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
        let mut preprocessor = Vec::from_iter(
            invocation.includes.iter().map(|folder| format!("-I{}", folder.display())),
        );
        preprocessor.extend(invocation.flags_for(&[Audience::Preprocessor]).map(String::from));
        for name in &invocation.vendor_libraries {
            preprocessor.extend(vendor::find(*context, name)?.include_flags());
        }

        let mut flags;
        let mut audiences = vec![Audience::Host, Audience::Unknown];
        match (context.setup.platform, self.language) {
            (Platform::Nvidia, Language::Hip) => {
                flags = words(
                    "-x cu --expt-relaxed-constexpr -Wno-deprecated-gpu-targets -Xcompiler=-fPIC",
                );
                flags.extend(context.target_flags());
                flags.extend(invocation.relocatable.then(|| "-rdc=true".into()));
                flags.extend(
                    self.declares_texture_references()
                        .then(|| "-D__HIP_TEXTURE_REFERENCES__".into()),
                );
                // nvcc splits this value at commas.
                let for_host = |flag: &str| format!("-Xcompiler={}", flag.replace(',', "\\,"));
                flags.extend(invocation.flags_for(&[Audience::Host]).map(for_host));
                audiences = vec![Audience::Nvcc, Audience::Unknown];
            }
            (Platform::Amd, Language::Hip) => {
                flags = words("-x hip -O3 -fPIC");
                flags.extend(context.target_flags());
                flags.extend(invocation.relocatable.then(|| "-fgpu-rdc".into()));
                audiences.push(Audience::AmdClang);
            }
            (Platform::Cpu, Language::Hip) => {
                flags = [words("-x c++"), cpu::preprocess_flags(&self.cpu_options())].concat();
                flags.extend(
                    (self.action == Action::CodeObject).then(|| "-D__HIP_CPU_MODULE__".into()),
                );
            }
            (_, language) => {
                flags = words(if language == Language::C { "-x c -fPIC" } else { "-x c++ -fPIC" });
                flags.extend(context.host_only_flags());
            }
        }
        flags.extend(self.standard().map(|standard| format!("-std={standard}")));
        flags.extend(preprocessor);
        flags.extend(invocation.flags_for(&audiences).map(String::from));
        Ok(flags)
    }

    /// On NVIDIA they need `texture` to be a macro, which would break code that has a variable of that name.
    fn declares_texture_references(&self) -> bool {
        let declares = |line: &str| {
            let line =
                line.trim_start().trim_start_matches("static ").trim_start_matches("extern ");
            line.strip_prefix("texture").is_some_and(|rest| rest.trim_start().starts_with('<'))
        };
        let mut files = self
            .closure
            .files
            .iter()
            .filter_map(|file| self.context.session.inputs.read(file).ok());
        files.any(|file| file.text().lines().any(declares))
    }

    fn standard(&self) -> Option<String> {
        let is_for_c = self.language == Language::C;
        let asked =
            self.invocation.standard.as_deref().filter(|name| name.contains("++") != is_for_c);
        let is_old = |name: &str| {
            ["98", "03", "0x", "11", "1y", "14"].iter().any(|year| name.ends_with(year))
        };
        // Our headers and CUDA 13's need C++17.
        let raised = asked.filter(|name| !is_old(name));
        match (self.language, self.context.setup.platform) {
            (Language::Hip, Platform::Nvidia) => {
                Some(raised.unwrap_or("c++17").replace("gnu", "c"))
            }
            (Language::Hip, Platform::Cpu) => raised.map(|name| name.replace("c++", "gnu++")),
            _ => asked.map(String::from),
        }
    }

    /// The compiler with all its flags. Our headers come first, ahead of any installed HIP.
    fn command(&self, launched: bool) -> Result<Command> {
        let session = self.context.session;
        let mut command = session.command(self.compiler, launched);
        for root in self.roots() {
            command.arg("-I").arg(session.headers(root)?);
        }
        // A CUDA file may well define HIP's names for itself.
        let is_cuda = self.compiler.kind == CompilerKind::Nvcc
            && self.source.extension().is_some_and(|e| e == "cu");
        if self.language == Language::Hip && !self.roots().is_empty() && !is_cuda {
            command
                .arg("-include")
                .arg(session.headers(self.roots()[0])?.join("hip/hip_runtime.h"));
        }
        command.args(session.shield(self.compiler, self.flags.clone())?);
        Ok(command)
    }

    fn compile(&self) -> Result<Entry> {
        let session = self.context.session;
        let scratch = session.scratch()?;
        let (output, rule) = (scratch.join("output.o"), scratch.join("output.d"));
        let action: &[&str] = match (self.action, self.compiler.kind) {
            _ if self.is_translated() => &["-E"],
            (Action::Preprocess, CompilerKind::AmdClang | CompilerKind::Hipcc) => {
                &["-E", "--cuda-host-only"]
            }
            (Action::Preprocess, _) => &["-E"],
            (Action::CodeObject, CompilerKind::Nvcc) => &["-fatbin"],
            (Action::CodeObject, _) => &["-c", "--cuda-device-only"],
            _ => &["-c"],
        };
        let mut command = self.command(!self.is_translated())?;
        command
            .args(action)
            .args(["-MD", "-MF"])
            .arg(&rule)
            .arg(&self.source)
            .arg("-o")
            .arg(&output);
        let mut warnings = process::run(&mut command)?.stderr;
        if self.is_translated() && self.action != Action::Preprocess {
            warnings.extend(self.translate_and_compile(&output)?);
        }

        let inputs = &session.inputs;
        let read = session.files_read(&[rule])?;
        let mut tools = session.tools(self.compiler);
        tools.extend(self.closure.hiding_places(inputs, &read, &self.invocation.includes));
        let mut sources = BTreeSet::from_iter(read);
        sources.extend(inputs.named_in(&self.flags).into_iter().chain([self.source.clone()]));
        if self.compiler.kind == CompilerKind::Nvcc {
            tools.extend(session.tools(session.toolchains.host()?));
        }
        Ok(Entry {
            outputs: vec![files::read(&output)?, warnings],
            sources: Vec::from_iter(sources),
            tools,
        })
    }

    /// Replaces the preprocessed text in `file` with what it compiles to, and returns the warnings.
    fn translate_and_compile(&self, file: &Path) -> Result<Vec<u8>> {
        let text = files::source_text(files::read(file)?, &self.source)?;
        let translated = file.with_extension("ii");
        files::write(&translated, cpu::translate(&text, &Scan::new(&text)?, &[])?)?;

        let options = self.cpu_options();
        let mut command = self.context.session.command(self.compiler, true);
        command.args(cpu::compile_flags(&options));
        command.args(self.standard().map(|standard| format!("-std={standard}")));
        command.args(self.invocation.flags_for(&[Audience::Host, Audience::Unknown]));
        match self.action {
            Action::CodeObject => command.args(cpu::module_link_flags(&options)),
            _ => command.arg("-c"),
        };
        Ok(process::run(command.arg(translated).arg("-o").arg(file))?.stderr)
    }
}

impl Context<'_> {
    /// What a plain C or C++ compiler needs, beside our headers, to call the runtime.
    fn host_only_flags(&self) -> Vec<String> {
        let define = |platform: &str| format!("-D__HIP_PLATFORM_{}__", platform.to_uppercase());
        let mut flags = vec![define(self.setup.platform.name())];
        match self.setup.platform {
            Platform::Cpu => {
                flags.extend(self.setup.vendor.map(|vendor| define(&format!("{vendor:?}"))))
            }
            _ => flags.extend(vendor::include_flags(&vendor::include_folders(*self))),
        }
        flags
    }
}
