//! Links objects into a program or a shared library, through the cache.

use std::path::{Path, PathBuf};

use super::arguments::{Action, Audience, Input};
use super::{Context, Invocation, vendor};
use crate::cache::{Entry, Key};
use crate::{Error, ErrorKind, Platform, Result, cpu, files, process, wire};

/// The section in which nvcc puts relocatable device code.
const RELOCATABLE_MARK: &[u8] = b"__nv_relfatbin";

/// What CUDA's static runtime and our own need of the system.
const SYSTEM_LIBRARIES: [&str; 4] = ["-lpthread", "-ldl", "-lrt", "-lm"];

impl Context<'_> {
    /// `objects` stand for the invocation's sources, and `runtime` is our C library.
    pub(super) fn link(
        &self,
        invocation: &Invocation,
        objects: &[&[u8]],
        runtime: Option<&Path>,
    ) -> Result<Vec<u8>> {
        let session = self.session;
        let linker = self.linker()?;
        let flags = self.link_flags(invocation);
        let libraries = self.libraries(invocation, runtime)?;
        let mut key = Key::new("link");
        key.add(format!("{:?}", invocation.inputs))
            .add_all(&flags)
            .add_all(&libraries)
            .add_all(self.target_flags());
        key.add_all(
            ["LIBRARY_PATH", "LD_RUN_PATH"].map(|name| session.env().get(name).unwrap_or_default()),
        );
        session.add_compiler(&mut key, linker, &[]);
        for object in objects {
            key.add(object);
        }
        // Relative paths on the command line mean other files elsewhere.
        key.add_all([session.inputs.base()]);
        if let Some(mut entry) = session.cache.get(&key, &session.inputs) {
            return Ok(entry.outputs.pop().unwrap_or_default());
        }

        let scratch = session.scratch()?;
        let mut paths = write_objects(&scratch, objects)?.into_iter();
        let mut inputs: Vec<PathBuf> = invocation
            .inputs
            .iter()
            .filter_map(|input| match input {
                Input::Source(_) => paths.next(),
                Input::Link(word) => (!self.is_provided(word)).then(|| word.into()),
            })
            .collect();
        if self.setup.platform == Platform::Nvidia {
            inputs.extend(self.link_cuda_device_code(invocation, &inputs, &scratch)?);
        }
        let output = scratch.join("output");
        let mut command = session.command(linker, false);
        command
            .args(&flags)
            .args(&inputs)
            .args(&libraries)
            .args(["-Wl,--trace", "-o"])
            .arg(&output);
        let trace = wire::text(&process::run(&mut command)?.stdout);

        // The linker lists what it opened. A library that appears in one of the user's folders counts too.
        let words = || inputs.iter().filter_map(|input| input.to_str());
        let candidates = words().filter_map(|word| word.strip_prefix("-L")).flat_map(|folder| {
            let names = words().filter_map(|word| word.strip_prefix("-l"));
            names.flat_map(move |name| {
                ["so", "a"].map(|kind| Path::new(folder).join(format!("lib{name}.{kind}")))
            })
        });
        let opened = trace.lines().map(|line| line.split('(').next().unwrap_or(line));
        let named = words().flat_map(|word| word.split([',', '=']));
        let base = session.inputs.base();
        let existing =
            opened.chain(named).map(|path| base.join(path)).filter(|path| path.is_file());
        let mut tools: Vec<_> = existing.filter(|path| !path.starts_with(&*scratch)).collect();
        tools.extend(candidates.map(|path| base.join(path)).chain(session.tools(linker)));
        let mut entry = Entry { outputs: vec![files::read(&output)?], sources: Vec::new(), tools };
        session.cache.put(&key, &entry, &session.inputs);
        Ok(entry.outputs.pop().unwrap_or_default())
    }

    fn link_flags(&self, invocation: &Invocation) -> Vec<String> {
        let mut flags = Vec::from_iter(invocation.flags_for(&[Audience::Host]).map(String::from));
        flags.extend((invocation.action == Action::SharedLibrary).then(|| "-shared".into()));
        match self.setup.platform {
            Platform::Amd => {
                flags.extend(self.target_flags());
                flags.push("--hip-link".into());
                flags.extend(invocation.relocatable.then(|| "-fgpu-rdc".into()));
            }
            Platform::Cpu => flags.extend(cpu::sanitizer_link_flags(&self.session.sanitizers())),
            Platform::Nvidia => {}
        }
        flags
    }

    /// Whether `word` names a vendor's runtime library whose functions are in ours.
    fn is_provided(&self, word: &str) -> bool {
        match self.setup.platform {
            Platform::Amd => false,
            _ => {
                ["-lamdhip64", "-lhiprtc", "-lcudart"].contains(&word)
                    || (self.setup.platform == Platform::Cpu && word == "-lnvrtc")
            }
        }
    }

    /// The vendor libraries, the HIP runtime and what they need, as arguments to the host compiler.
    fn libraries(&self, invocation: &Invocation, runtime: Option<&Path>) -> Result<Vec<String>> {
        let mut words = Vec::new();
        let mut shared = Vec::from_iter(runtime.map(Path::to_owned));
        for name in &invocation.vendor_libraries {
            shared.extend(vendor::find(*self, name)?.binary);
        }
        for library in &shared {
            let (folder, file) =
                (library.parent().unwrap_or(library), library.file_name().unwrap_or_default());
            words.extend([format!("-L{}", folder.display()), format!("-l:{}", file.display())]);
            words.extend(["-Xlinker", &format!("-rpath={}", folder.display())].map(String::from));
        }
        if let Some(folder) = self.runtime_folder()? {
            words.push(format!("-L{}", folder.display()));
            words.extend(["-Xlinker", &format!("-rpath={}", folder.display())].map(String::from));
        }
        words.extend(self.runtime_libraries().iter().map(|name| format!("-l{name}")));
        words.extend(SYSTEM_LIBRARIES.map(String::from));
        Ok(words)
    }

    /// The vendor's own runtime, which registers kernels and launches them.
    pub(super) fn runtime_libraries(&self) -> &'static [&'static str] {
        match self.setup.platform {
            Platform::Amd => &["amdhip64"],
            Platform::Nvidia => &["cudadevrt", "cudart_static"],
            Platform::Cpu => &[],
        }
    }

    pub(super) fn runtime_folder(&self) -> Result<Option<PathBuf>> {
        let file = match self.setup.platform {
            Platform::Amd => "libamdhip64.so",
            Platform::Nvidia => "libcudart_static.a",
            Platform::Cpu => return Ok(None),
        };
        let folder =
            vendor::library_folders(*self).into_iter().find(|folder| folder.join(file).is_file());
        folder.map(Some).ok_or_else(|| {
            let root = self.setup.compiler.root.display();
            let message =
                format!("{file} is not under {root}; install the runtime's development package");
            Error::new(ErrorKind::Toolchain, message)
        })
    }

    /// The extra object that relocatable device code needs, if `inputs` hold any.
    pub(super) fn link_cuda_device_code(
        &self,
        invocation: &Invocation,
        inputs: &[PathBuf],
        folder: &Path,
    ) -> Result<Option<PathBuf>> {
        let is_code =
            |path: &&PathBuf| path.extension().is_some_and(|kind| kind == "o" || kind == "a");
        let is_relocatable = |path: &PathBuf| {
            let bytes = std::fs::read(self.session.inputs.base().join(path)).unwrap_or_default();
            bytes.windows(RELOCATABLE_MARK.len()).any(|window| window == RELOCATABLE_MARK)
        };
        if !invocation.relocatable && !inputs.iter().filter(is_code).any(is_relocatable) {
            return Ok(None);
        }
        let is_library = |path: &&PathBuf| {
            path.to_str().is_some_and(|word| word.starts_with("-l") || word.starts_with("-L"))
        };
        let output = folder.join("device.o");
        let mut command = self.session.command(&self.setup.compiler, false);
        command.args(self.target_flags()).args([
            "-dlink",
            "-Xcompiler=-fPIC",
            "-Wno-deprecated-gpu-targets",
        ]);
        command.args(inputs.iter().filter(|path| is_code(path) || is_library(path)));
        process::run(command.arg("-o").arg(&output))?;
        Ok(Some(output))
    }
}

pub(super) fn write_objects(folder: &Path, objects: &[&[u8]]) -> Result<Vec<PathBuf>> {
    let write = |(index, bytes)| {
        let path = folder.join(format!("{index}.o"));
        files::write(&path, bytes).map(|()| path)
    };
    objects.iter().enumerate().map(write).collect()
}
