//! What all the compilations of one build share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use crate::cache::{Cache, Inputs, Key, depfile};
use crate::files::{self, Scratch};
use crate::{
    Compiler, CompilerKind, Env, Error, ErrorKind, Result, Toolchains, headers, process, rtc,
};

/// Variables that the compilers read for themselves.
const COMPILER_VARIABLES: [&str; 10] = [
    "CPATH",
    "CPLUS_INCLUDE_PATH",
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "CCC_OVERRIDE_OPTIONS",
    "NVCC_PREPEND_FLAGS",
    "NVCC_APPEND_FLAGS",
    "HIPCC_COMPILE_FLAGS_APPEND",
    "HIPRTC_COMPILE_OPTIONS_APPEND",
    "HIP_CLANG_PATH",
];

/// One build: its compilers, its cache, and one view of its input files. It knows nothing of Cargo.
pub(crate) struct Session {
    pub toolchains: Toolchains,
    pub cache: Cache,
    pub inputs: Inputs,
    work: PathBuf,
    unpacked: Mutex<HashMap<&'static str, PathBuf>>,
    stages: Mutex<HashMap<CompilerKind, Vec<PathBuf>>>,
    helpers: Option<rtc::Helpers>,
}

impl Session {
    /// Compilers run in `base`, where relative paths start. `work` is ours to write in.
    pub(crate) fn new(toolchains: Toolchains, base: PathBuf, work: PathBuf) -> Result<Self> {
        let cache = Cache::new(toolchains.env())?;
        let (unpacked, stages) = Default::default();
        let helpers = Some(rtc::Helpers::default());
        Ok(Self { toolchains, cache, inputs: Inputs::new(base), work, unpacked, stages, helpers })
    }

    /// Keeps NVRTC and hipRTC in this process, which may be a foreign program that loaded us.
    /// They then see its working directory, not the base folder.
    pub(crate) fn without_helpers(self) -> Self {
        Self { helpers: None, ..self }
    }

    pub(crate) fn has_helpers(&self) -> bool {
        self.helpers.is_some()
    }

    /// The items of `HIP_SANITIZE`.
    pub(crate) fn sanitizers(&self) -> Vec<String> {
        let list = self.env().text("HIP_SANITIZE").unwrap_or_default();
        crate::targets::words(&list).map(String::from).collect()
    }

    pub(crate) fn env(&self) -> &Env {
        self.toolchains.env()
    }

    pub(crate) fn work(&self) -> &Path {
        &self.work
    }

    pub(crate) fn scratch(&self) -> Result<Scratch> {
        Scratch::new(&self.work)
    }

    /// The include folder that holds our headers under `root`.
    pub(crate) fn headers(&self, root: &'static str) -> Result<PathBuf> {
        let mut unpacked = self.unpacked.lock().unwrap_or_else(PoisonError::into_inner);
        if !unpacked.contains_key(root) {
            unpacked.insert(root, headers::unpack(root, &self.work.join("include"))?);
        }
        Ok(unpacked[root].clone())
    }

    /// A command for `compiler`. The user's launcher, such as sccache, wraps it if `launched`.
    pub(crate) fn command(&self, compiler: &Compiler, launched: bool) -> Command {
        let mut command = self.toolchains.command(compiler, launched);
        command.current_dir(self.inputs.base());
        command
    }

    /// The user's `arguments`, in a form that reaches `compiler` as text.
    ///
    /// nvcc and hipcc build shell commands, and nvcc splits at commas. So a definition that is more
    /// than a plain word goes through a header, and other text that a shell would run is refused.
    pub(crate) fn shield(
        &self,
        compiler: &Compiler,
        arguments: Vec<String>,
    ) -> Result<Vec<String>> {
        if !matches!(compiler.kind, CompilerKind::Nvcc | CompilerKind::Hipcc) {
            return Ok(arguments);
        }
        let plain = |c: char| c.is_ascii_alphanumeric() || "_=.+-".contains(c);
        let (definitions, mut rest): (Vec<_>, Vec<_>) = arguments
            .into_iter()
            .partition(|word| word.starts_with("-D") && !word.chars().all(plain));
        if let Some(word) = rest.iter().find(|word| word.contains(['$', '`'])) {
            let message = format!(
                "{} would hand `{word}` to a shell; avoid `$` and backquotes in paths and flags",
                compiler.kind
            );
            return Err(Error::new(ErrorKind::Input, message));
        }
        if !definitions.is_empty() {
            let line = |word: &String| {
                let (name, value) = word[2..].split_once('=').unwrap_or((&word[2..], "1"));
                format!(
                    "#undef {}\n#define {name} {}\n",
                    name.split('(').next().unwrap_or(name),
                    value.lines().next().unwrap_or("")
                )
            };
            let text: String = definitions.iter().map(line).collect();
            let header = self
                .work
                .join(format!("definitions-{}.h", &blake3::hash(text.as_bytes()).to_hex()[..16]));
            files::write(&header, text)?;
            rest.splice(..0, ["-include".into(), header.display().to_string()]);
        }
        Ok(rest)
    }

    pub(crate) fn run_rtc(
        &self,
        compiler: &Compiler,
        source: &str,
        options: &[String],
    ) -> Result<rtc::Output> {
        match &self.helpers {
            Some(helpers) => {
                helpers.compile(self.env(), self.inputs.base(), compiler, source, options)
            }
            None => rtc::Api::load(compiler.kind, &compiler.path)?.compile(source, options),
        }
    }

    /// What the depfiles `rules` list, less our own headers and temporary files, which keys cover.
    pub(crate) fn files_read(&self, rules: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let mut read = Vec::new();
        for rule in rules.iter().filter(|rule| rule.is_file()) {
            read.extend(depfile::read(rule)?);
        }
        read.retain(|path| {
            !path.starts_with(&self.work) && self.inputs.base().join(path).is_file()
        });
        Ok(read.iter().map(|path| self.inputs.relative(path)).collect())
    }

    /// Adds `compiler` to `key`, with our headers under `roots` and the variables that steer it.
    pub(crate) fn add_compiler(&self, key: &mut Key, compiler: &Compiler, roots: &[&str]) {
        key.add(compiler.kind.name()).add(self.inputs.tool_stamp(&compiler.path));
        key.add_all(&compiler.arguments).add_all(&compiler.includes).add_all(&compiler.parts);
        key.add_all(COMPILER_VARIABLES.map(|name| self.env().get(name).unwrap_or_default()));
        for (path, text) in roots.iter().flat_map(|root| headers::under(root)) {
            key.add(path).add(text);
        }
    }

    /// Every program and library behind `compiler`. A driver names its own, even through a wrapper.
    pub(crate) fn tools(&self, compiler: &Compiler) -> Vec<PathBuf> {
        let ask_driver = || {
            let mut command = self.command(compiler, false);
            command.env("HCC_AMDGPU_TARGET", "gfx900").args(["-###", "-E", "-x", "c++", "-"]);
            let plan = process::run(&mut command).map(|output| output.stderr).unwrap_or_default();
            let plan = String::from_utf8_lossy(&plan);
            // Each step is an indented line that starts with its program, quoted if need be.
            let program = |step: &str| match step.strip_prefix('"') {
                Some(quoted) => quoted.split('"').next().map(PathBuf::from),
                None => step.split(' ').next().map(PathBuf::from),
            };
            plan.lines()
                .filter_map(|line| program(line.strip_prefix(' ')?))
                .filter(|p| p.is_file())
                .collect()
        };
        let mut tools = [std::slice::from_ref(&compiler.path), &compiler.parts].concat();
        if !compiler.kind.is_runtime() && compiler.kind != CompilerKind::Nvcc {
            let mut stages = self.stages.lock().unwrap_or_else(PoisonError::into_inner);
            tools.extend_from_slice(stages.entry(compiler.kind).or_insert_with(ask_driver));
        }
        tools
    }
}
