//! [`Build::compile_library`]: a static library for Cargo to link.

use std::collections::BTreeSet;
use std::path::Path;

use super::arguments::{Input, mistake};
use super::link::write_objects;
use super::object::{Compilation, Object};
use super::{Context, Invocation, Setup, vendor};
use crate::cargo::build::exit_on_error;
use crate::cargo::script::{self, Script};
use crate::options::Options;
use crate::{Build, Env, Error, ErrorKind, Platform, Result, TargetFlags, cpu, jobs, process};

impl Build {
    /// Has [`Self::compile_library`] find and link a library of the vendor's toolkit, such as
    /// `"rocBLAS"`, `"cuBLAS"` or `"CUB"`. It is an error if the platform lacks it, so call this
    /// inside [`Self::only`].
    pub fn vendor_library(&mut self, name: &str) -> &mut Self {
        self.flag(format!("--vendor-library={name}"))
    }

    /// Lets device code in [`Self::compile_library`] use functions and variables of other files.
    pub fn relocatable(&mut self) -> &mut Self {
        self.flag("-fgpu-rdc")
    }

    /// Compiles ordinary HIP C++, host code included, into a position-independent static library
    /// that Cargo links, as the `cc` crate does. On an error, prints it and exits.
    ///
    /// The crate must also have `use hip_c as _;`. That gives the C++ code the same runtime as the
    /// Rust code, so they can share streams and buffers.
    ///
    /// ```no_run
    /// hip_build::Build::new()
    ///     .file("src/solver.cpp")
    ///     .only("amd", |build| build.vendor_library("rocBLAS"))
    ///     .only("nvidia", |build| build.vendor_library("cuBLAS"))
    ///     .compile_library("solver");
    /// ```
    pub fn compile_library(&self, name: &str) {
        exit_on_error(self.try_compile_library(name));
    }

    /// Like [`Self::compile_library`], but returns the error.
    pub fn try_compile_library(&self, name: &str) -> Result<()> {
        let env = Env::current();
        let script = Script::new(&env, name)?;
        let options = self.effective_options(&env)?;
        if env.get("DOCS_RS").is_some() {
            return Ok(());
        }
        let setup = Setup::new(&script.session)?;
        setup.warnings.iter().for_each(|warning| script::warn(warning));
        let context = Context { session: &script.session, setup: &setup };
        let invocation = self.invocation(&options, &setup)?;
        let sources: Vec<_> = invocation.sources().collect();
        if sources.is_empty() {
            return Err(mistake(format!(
                "the library `{name}` has no source for {}",
                setup.platform
            )));
        }
        let objects = jobs::map(&env, &sources, |source| {
            Compilation::new(context, &invocation, source)?.run()
        })?;
        objects.iter().for_each(|object| script::warn(&object.warnings));

        archive(context, &invocation, &objects, &script.out, name)?;
        announce_libraries(context, &invocation)?;

        let files =
            objects.iter().flat_map(|object| object.files.iter().chain(&object.tools)).cloned();
        let searched: BTreeSet<_> =
            objects.iter().flat_map(|object| &object.searched).cloned().collect();
        script.watch(&files.collect(), &searched);
        Ok(())
    }

    /// One compiler run covers all targets, so a setting must apply to all of them or to none.
    fn invocation(&self, options: &Options, setup: &Setup) -> Result<Invocation> {
        let kind = setup.compiler.kind;
        let mut lines = setup.targets.iter().map(|target| {
            let files = self.files.iter().filter(|file| file.applies(target, Some(kind)));
            let mut line = Vec::from_iter(files.map(|file| file.value.display().to_string()));
            line.extend(options.resolve(target, kind).arguments());
            line.extend(
                options
                    .debug
                    .then_some(["-g", "-lineinfo"].map(String::from))
                    .into_iter()
                    .flatten(),
            );
            line
        });
        let first = lines.next().unwrap_or_default();
        if lines.any(|line| line != first) {
            let message = "compile_library builds all targets at once, so `only` cannot tell them apart; \
                           test `__CUDA_ARCH__` or `__gfx942__` in the source instead";
            return Err(mistake(message.into()));
        }
        // nvcc leaves host code unoptimized unless told.
        Invocation::parse(
            (setup.platform == Platform::Nvidia).then(|| "-O2".to_owned()).into_iter().chain(first),
        )
    }
}

/// Makes the library in `folder`, and tells Cargo of it. Rust's linker knows nothing of device code,
/// so relocatable objects are linked here.
fn archive(
    context: Context,
    invocation: &Invocation,
    objects: &[Object],
    folder: &Path,
    name: &str,
) -> Result<()> {
    let bytes: Vec<_> = objects.iter().map(|object| &object.bytes[..]).collect();
    let mut members = write_objects(folder, &bytes)?;
    if context.setup.platform == Platform::Amd && invocation.relocatable {
        let mut command = context.session.command(&context.setup.compiler, false);
        command.args(context.target_flags()).args([
            "-fgpu-rdc",
            "--hip-link",
            "--emit-static-lib",
            "-fPIC",
        ]);
        process::run(command.args(members).arg("-o").arg(folder.join(format!("lib{name}.a"))))?;
        println!("cargo::rustc-link-search=native={}", folder.display());
        println!("cargo::rustc-link-lib=static={name}\ncargo::rustc-link-lib=stdc++");
        return Ok(());
    }
    if context.setup.platform == Platform::Nvidia {
        members.extend(context.link_cuda_device_code(invocation, &members, folder)?);
    }
    let mut archiver = cc::Build::new();
    archiver.cpp(true).out_dir(folder).objects(members);
    archiver.try_compile(name).map_err(|cause| Error::new(ErrorKind::Toolchain, cause.to_string()))
}

/// Tells Cargo what else the library needs.
fn announce_libraries(context: Context, invocation: &Invocation) -> Result<()> {
    let search = |folder: &Path| {
        println!("cargo::rustc-link-search=native={}", folder.display());
        println!("cargo::rustc-link-arg=-Wl,-rpath,{}", folder.display());
    };
    for name in &invocation.vendor_libraries {
        if let Some(binary) = vendor::find(context, name)?.binary {
            binary.parent().map(search);
            println!(
                "cargo::rustc-link-lib=dylib:+verbatim={}",
                binary.file_name().unwrap_or_default().display()
            );
        }
    }
    context.runtime_folder()?.as_deref().map(search);
    let kind = if context.setup.platform == Platform::Nvidia { "static:-bundle" } else { "dylib" };
    for name in context.runtime_libraries() {
        println!("cargo::rustc-link-lib={kind}={name}");
    }
    if context.setup.platform == Platform::Cpu {
        for name in cpu::sanitizer_libraries(&context.session.sanitizers()) {
            println!("cargo::rustc-link-lib={name}");
        }
    }
    for input in &invocation.inputs {
        let Input::Link(word) = input else { continue };
        match word.split_at_checked(2) {
            Some(("-l", name)) => println!("cargo::rustc-link-lib={name}"),
            Some(("-L", folder)) => search(&context.session.inputs.base().join(folder)),
            _ if word.starts_with('-') => println!("cargo::rustc-link-arg={word}"),
            _ => {
                return Err(mistake(format!(
                    "{word} is not a HIP, C++ or C source, going by its extension"
                )));
            }
        }
    }
    TargetFlags::current()?.link();
    Ok(())
}
