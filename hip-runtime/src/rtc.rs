//! Compiling kernels while the program runs.

use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char};
use std::fmt;

use crate::{Device, Error, Module, Result, sys};

/// HIP source, to be compiled at run time. Results go into the cache that `hip-build` uses, so
/// each distinct program is compiled once on a machine.
///
/// ```
/// use hip_runtime::{Device, Launch, Program};
///
/// let stream = Device::new(0)?.stream()?;
/// let source = "template <class T> __global__ void scale(T* x) { x[threadIdx.x] *= FACTOR; }";
/// let compiled = Program::new("scale.hip", source)
///     .define("FACTOR", "3")
///     .export("scale<float>")
///     .compile(stream.device())?;
/// // SAFETY: the source is the one above.
/// let scale = unsafe { compiled.load(stream.device()) }?.function("scale<float>")?;
///
/// let mut x = stream.upload(&[1.0f32, 2.0])?;
/// let mut address = x.as_mut_ptr();
/// // SAFETY: the kernel takes one `float*`, and each of its two threads touches one element.
/// unsafe { scale.launch(&stream, Launch::new(1, 2), &mut [(&raw mut address).cast()]) }?;
/// assert_eq!(stream.download(&x)?, [3.0, 6.0]);
/// # Ok::<(), hip_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Program {
    name: String,
    source: String,
    header_names: Vec<String>,
    header_texts: Vec<String>,
    flags: Vec<String>,
    exports: Vec<String>,
}

/// The code of a [`Program`] for one architecture.
#[derive(Clone)]
pub struct Compiled {
    code: Vec<u8>,
    log: String,
    symbols: HashMap<String, CString>,
}

impl Program {
    /// `name` is the file name that the compiler's messages show.
    pub fn new(name: impl Into<String>, source: impl Into<String>) -> Self {
        let [header_names, header_texts, flags, exports] = Default::default();
        Self {
            name: name.into(),
            source: source.into(),
            header_names,
            header_texts,
            flags,
            exports,
        }
    }

    /// Supplies the `text` that `#include "name"` finds.
    pub fn header(&mut self, name: impl Into<String>, text: impl Into<String>) -> &mut Self {
        self.header_names.push(name.into());
        self.header_texts.push(text.into());
        self
    }

    /// Defines a macro.
    pub fn define(&mut self, name: &str, value: impl fmt::Display) -> &mut Self {
        self.flag(format!("-D{name}={value}"))
    }

    /// Passes one argument to the compiler, such as `-std=c++20` or `-I/some/folder`.
    pub fn flag(&mut self, flag: impl Into<String>) -> &mut Self {
        self.flags.push(flag.into());
        self
    }

    /// Lets the module find a kernel or variable by this C++ name, such as `blas::gemm<float>`,
    /// and instantiates it if it is a template. `extern "C"` kernels are found without it.
    pub fn export(&mut self, name: impl Into<String>) -> &mut Self {
        self.exports.push(name.into());
        self
    }

    /// Compiles for the architecture of `device`.
    pub fn compile(&self, device: &Device) -> Result<Compiled> {
        let target = format!("--offload-arch={}", device.architecture());
        self.compile_with(target).map_err(|log| Error::Compile { name: self.name.clone(), log })
    }

    fn compile_with(&self, target: String) -> Result<Compiled, String> {
        let main = Strings::new([&self.source, &self.name])?;
        let (names, texts) = (Strings::new(&self.header_names)?, Strings::new(&self.header_texts)?);
        let flags = Strings::new([&target].into_iter().chain(&self.flags))?;
        let exports = Strings::new(&self.exports)?;

        let mut handle = Handle(std::ptr::null_mut());
        // SAFETY: each list has as many C strings as is stated, and all outlive the handle.
        unsafe {
            let (source, name) = (main.pointers[0], main.pointers[1]);
            let (count, texts, names) = (names.count(), texts.list(), names.list());
            check(sys::hiprtcCreateProgram(&mut handle.0, source, name, count, texts, names))?;
            for &export in &exports.pointers {
                check(sys::hiprtcAddNameExpression(handle.0, export))?;
            }
            let status = sys::hiprtcCompileProgram(handle.0, flags.count(), flags.list());

            let log = handle.read(sys::hiprtcGetProgramLogSize, sys::hiprtcGetProgramLog)?;
            let log = String::from_utf8_lossy(&log).trim_end_matches('\0').to_owned();
            check(status).map_err(|status| if log.is_empty() { status } else { log.clone() })?;

            let mut symbols = HashMap::new();
            for (name, &export) in self.exports.iter().zip(&exports.pointers) {
                let mut symbol = std::ptr::null();
                check(sys::hiprtcGetLoweredName(handle.0, export, &mut symbol))?;
                symbols.insert(name.clone(), CStr::from_ptr(symbol).to_owned());
            }
            let code = handle.read(sys::hiprtcGetCodeSize, sys::hiprtcGetCode)?;
            Ok(Compiled { code, log, symbols })
        }
    }
}

impl Compiled {
    /// Loads the code. The module finds what was [exported](Program::export) by its C++ name.
    ///
    /// # Safety
    ///
    /// The source must be trusted: on the CPU, loading runs its initializers.
    pub unsafe fn load(&self, device: &Device) -> Result<Module> {
        // SAFETY: the compiler made a whole image, and the caller trusts its source.
        unsafe { Module::load_with_symbols(device, &self.code, self.symbols.clone()) }
    }

    /// The code object, which [`Module::load`] also accepts.
    pub fn code(&self) -> &[u8] {
        &self.code
    }

    /// The compiler's warnings.
    pub fn log(&self) -> &str {
        &self.log
    }

    /// The name in the code object of something that was [exported](Program::export).
    pub fn symbol(&self, export: &str) -> Option<&str> {
        self.symbols.get(export)?.to_str().ok()
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Compiled({} bytes, {:?})", self.code.len(), self.symbols)
    }
}

/// A list of C strings.
struct Strings {
    pointers: Vec<*const c_char>,
    _owned: Vec<CString>,
}

impl Strings {
    fn new<'a>(strings: impl IntoIterator<Item = &'a String>) -> Result<Self, String> {
        let owned = strings.into_iter().map(|string| CString::new(string.as_str()));
        let owned = owned.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
        Ok(Self { pointers: owned.iter().map(|string| string.as_ptr()).collect(), _owned: owned })
    }

    fn count(&self) -> i32 {
        self.pointers.len() as i32
    }

    fn list(&self) -> *const *const c_char {
        if self.pointers.is_empty() { std::ptr::null() } else { self.pointers.as_ptr() }
    }
}

struct Handle(sys::hiprtcProgram);

impl Handle {
    /// # Safety
    ///
    /// `fill` must write at most as many bytes as `measure` reports.
    unsafe fn read(
        &self,
        measure: unsafe fn(sys::hiprtcProgram, *mut usize) -> sys::hiprtcResult,
        fill: unsafe fn(sys::hiprtcProgram, *mut c_char) -> sys::hiprtcResult,
    ) -> Result<Vec<u8>, String> {
        let mut len = 0;
        // SAFETY: the program is alive.
        check(unsafe { measure(self.0, &mut len) })?;
        let mut bytes = vec![0u8; len];
        if len > 0 {
            // SAFETY: there is room for all of it.
            check(unsafe { fill(self.0, bytes.as_mut_ptr().cast()) })?;
        }
        Ok(bytes)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        if !self.0.is_null() {
            // SAFETY: nothing else has the program.
            _ = unsafe { sys::hiprtcDestroyProgram(&mut self.0) };
        }
    }
}

fn check(status: sys::hiprtcResult) -> Result<(), String> {
    if status == sys::HIPRTC_SUCCESS {
        return Ok(());
    }
    // SAFETY: the call returns a static C string for any status.
    Err(unsafe { CStr::from_ptr(sys::hiprtcGetErrorString(status)) }.to_string_lossy().into_owned())
}
