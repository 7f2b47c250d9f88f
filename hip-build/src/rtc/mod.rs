//! Calls NVRTC or hipRTC. The two share one API, under different prefixes.

#[cfg(target_os = "linux")]
mod helper;

use std::ffi::{CString, c_char, c_int, c_void};
use std::mem::ManuallyDrop;
use std::path::Path;
use std::ptr::{null, null_mut};

use libloading::Library;

use crate::{CompilerKind, Error, ErrorKind, Result, wire};

#[cfg(target_os = "linux")]
pub(crate) use helper::Helpers;

/// Elsewhere the compilers run in this process, whose working directory Cargo has set.
#[cfg(not(target_os = "linux"))]
#[derive(Default)]
pub(crate) struct Helpers;

#[cfg(not(target_os = "linux"))]
impl Helpers {
    pub(crate) fn compile(
        &self,
        _: &crate::Env,
        _: &Path,
        compiler: &crate::Compiler,
        source: &str,
        options: &[String],
    ) -> Result<Output> {
        Api::load(compiler.kind, &compiler.path)?.compile(source, options)
    }
}

type Program = *mut c_void;
type Strings = *const *const c_char;

/// What one compilation made.
#[derive(Default)]
pub(crate) struct Output {
    /// A cubin, an AMD code object, or bitcode where relocatable code was asked of hipRTC.
    pub code: Vec<u8>,
    pub ptx: Vec<u8>,
    pub log: String,
}

pub(crate) struct Api {
    kind: CompilerKind,
    /// Never unloaded: both compilers leave exit handlers behind.
    library: ManuallyDrop<Library>,
}

impl Api {
    pub(crate) fn load(kind: CompilerKind, path: &Path) -> Result<Self> {
        let open = |path: &Path| {
            // SAFETY: this is the toolchain that the user chose to run.
            unsafe { Library::new(path) }.map(ManuallyDrop::new).map_err(|error| {
                let cause = std::error::Error::source(&error).unwrap_or(&error);
                Error::new(ErrorKind::Toolchain, format!("cannot load {}: {cause}", path.display()))
            })
        };
        // NVRTC opens its built-ins by bare name, which finds them only if they are loaded already.
        let folder = path.parent().unwrap_or(path);
        if let Some(builtins) = crate::toolchain::library_in(folder, "nvrtc-builtins") {
            open(&builtins)?;
        }
        Ok(Self { kind, library: open(path)? })
    }

    /// Compiles `source`. A rejection is a [`ErrorKind::Compile`] error that holds the log.
    pub(crate) fn compile(&self, source: &str, options: &[String]) -> Result<Output> {
        let terminate = |text: &str| {
            CString::new(text).map_err(|_| Error::new(ErrorKind::Input, "a flag holds a NUL byte"))
        };
        // hipRTC refuses an empty source.
        let source = terminate(&format!("{source}\n"))?;
        let options = options.iter().map(|option| terminate(option)).collect::<Result<Vec<_>>>()?;
        let pointers: Vec<_> = options.iter().map(|option| option.as_ptr()).collect();

        type Create = unsafe extern "C" fn(
            *mut Program,
            *const c_char,
            *const c_char,
            c_int,
            Strings,
            Strings,
        ) -> c_int;
        type Compile = unsafe extern "C" fn(Program, c_int, Strings) -> c_int;
        type Destroy = unsafe extern "C" fn(*mut Program) -> c_int;
        // SAFETY: the signatures are those of nvrtc.h and hiprtc.h, every string outlives the call
        // that reads it, and the program is not used after it is destroyed.
        unsafe {
            let (compile, destroy): (Compile, Destroy) =
                (self.function("CompileProgram")?, self.function("DestroyProgram")?);
            let mut program = null_mut();
            let create = self.function::<Create>("CreateProgram")?;
            self.check(create(
                &mut program,
                source.as_ptr(),
                c"signatures.hip".as_ptr(),
                0,
                null(),
                null(),
            ))?;
            let status = compile(program, pointers.len() as c_int, pointers.as_ptr());
            let output = self.collect(program, status, &options);
            destroy(&mut program);
            output
        }
    }

    /// The compute capabilities that NVRTC can build.
    pub(crate) fn capabilities(&self) -> Result<Vec<u32>> {
        type Query = unsafe extern "C" fn(*mut u32) -> c_int;
        let mut count = 0;
        // SAFETY: the signatures are those of nvrtc.h, and the list has the length it asked for.
        unsafe {
            self.check(self.function::<Query>("GetNumSupportedArchs")?(&mut count))?;
            let mut list = vec![0; count as usize];
            self.check(self.function::<Query>("GetSupportedArchs")?(list.as_mut_ptr()))?;
            Ok(list)
        }
    }

    /// # Safety
    /// `program` is live.
    unsafe fn collect(
        &self,
        program: Program,
        status: c_int,
        options: &[CString],
    ) -> Result<Output> {
        let fetch = |what: &str| -> Result<Vec<u8>> {
            let mut size = 0;
            // SAFETY: each getter pairs with a size query, and fills exactly that many bytes.
            unsafe {
                type Size = unsafe extern "C" fn(Program, *mut usize) -> c_int;
                type Get = unsafe extern "C" fn(Program, *mut u8) -> c_int;
                self.check(self.function::<Size>(&format!("Get{what}Size"))?(program, &mut size))?;
                let mut bytes = vec![0; size];
                if size > 0 {
                    self.check(self.function::<Get>(&format!("Get{what}"))?(
                        program,
                        bytes.as_mut_ptr(),
                    ))?;
                }
                Ok(bytes)
            }
        };
        let log = wire::text(&fetch("ProgramLog")?).trim_end_matches(['\0', '\n']).to_owned();
        if status != 0 {
            return Err(Error::new(ErrorKind::Compile, log));
        }
        let (code, ptx) = match self.kind {
            CompilerKind::Nvrtc => (fetch("CUBIN")?, fetch("PTX")?),
            _ if options.iter().any(|option| **option == *c"-fgpu-rdc") => {
                (fetch("Bitcode")?, vec![])
            }
            _ => (fetch("Code")?, vec![]),
        };
        Ok(Output { code, ptx, log })
    }

    /// # Safety
    /// `F` is the function's type.
    unsafe fn function<F: Copy>(&self, name: &str) -> Result<F> {
        // SAFETY: the caller vouches for the type, and the library is never unloaded.
        let symbol = unsafe { self.library.get::<F>(format!("{}{name}", self.kind).as_bytes()) };
        symbol.map(|symbol| *symbol).map_err(|cause| {
            Error::new(ErrorKind::Toolchain, format!("this {} is too old: {cause}", self.kind))
        })
    }

    fn check(&self, status: c_int) -> Result<()> {
        match status {
            0 => Ok(()),
            _ => Err(Error::new(
                ErrorKind::Toolchain,
                format!("{} failed with status {status}", self.kind),
            )),
        }
    }
}
