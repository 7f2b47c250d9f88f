//! hipRTC's functions over [`hip_build::Program`]. Bitcode and linking are AMD's alone.
//!
//! The functions here are reached only through the `unsafe` ones that have hipRTC's names, whose
//! callers vouch for every pointer.

use std::ffi::{CStr, CString, c_char, c_int};
use std::ptr;

use hip_build::{Env, ErrorKind, Toolchains};

use super::{Functions, options};
use crate::*;

type Result<T = ()> = std::result::Result<T, hiprtcResult>;
type Strings = *const *const c_char;

/// What ROCm 6 and 7 report.
const VERSION: [c_int; 2] = [9, 0];

#[derive(Default)]
struct Program {
    input: hip_build::Program,
    /// Terminated, unless it is empty.
    log: Vec<u8>,
    output: Option<Output>,
}

struct Output {
    code: Vec<u8>,
    /// One for each of the input's names.
    symbols: Vec<CString>,
}

/// Makes a C function of a body that can use `?`.
macro_rules! c_function {
    (|$($argument:ident: $type:ty),*| $body:expr) => {{
        unsafe extern "C" fn function($($argument: $type),*) -> hiprtcResult {
            let body = || -> Result { $body };
            body().err().unwrap_or(HIPRTC_SUCCESS)
        }
        Some(function)
    }};
}

pub(super) fn functions() -> Functions {
    Functions {
        hiprtcGetErrorString: Some(error_name),
        hiprtcVersion: c_function!(|major: *mut c_int, minor: *mut c_int| {
            set(major, VERSION[0]).and(set(minor, VERSION[1]))
        }),
        hiprtcCreateProgram: c_function!(
            |out: *mut hiprtcProgram,
             source: *const c_char,
             name: *const c_char,
             count: c_int,
             headers: Strings,
             names: Strings| {
                set(out, ptr::null_mut()).or(Err(HIPRTC_ERROR_INVALID_PROGRAM))?;
                let input = hip_build::Program {
                    name: text(name).unwrap_or_default(),
                    source: text(source)?,
                    headers: texts(names, count)?.into_iter().zip(texts(headers, count)?).collect(),
                    ..Default::default()
                };
                set(out, Box::into_raw(Box::new(Program { input, ..Default::default() })).cast())
            }
        ),
        hiprtcDestroyProgram: c_function!(|handle: *mut hiprtcProgram| destroy(handle)),
        hiprtcAddNameExpression: c_function!(|handle: hiprtcProgram, name: *const c_char| {
            program(handle)?.add_name(text(name)?)
        }),
        hiprtcCompileProgram: c_function!(|handle: hiprtcProgram, count: c_int, flags: Strings| {
            program(handle)?.compile(texts(flags, count)?)
        }),
        hiprtcGetLoweredName: c_function!(
            |handle: hiprtcProgram, name: *const c_char, out: *mut *const c_char| {
                set(out, program(handle)?.symbol(&text(name)?)?.as_ptr())
            }
        ),
        hiprtcGetProgramLogSize: c_function!(|handle: hiprtcProgram, out: *mut usize| {
            set(out, program(handle)?.log.len())
        }),
        hiprtcGetProgramLog: c_function!(|handle: hiprtcProgram, out: *mut c_char| {
            set_bytes(out, &program(handle)?.log)
        }),
        hiprtcGetCodeSize: c_function!(|handle: hiprtcProgram, out: *mut usize| {
            set(out, program(handle)?.code()?.len())
        }),
        hiprtcGetCode: c_function!(|handle: hiprtcProgram, out: *mut c_char| {
            set_bytes(out, program(handle)?.code()?)
        }),
        ..Default::default()
    }
}

impl Program {
    fn add_name(&mut self, name: String) -> Result {
        if self.output.is_some() {
            return Err(HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
        }
        self.input.names.push(name);
        Ok(())
    }

    fn compile(&mut self, flags: Vec<String>) -> Result {
        self.input.flags = flags;
        self.output = None;
        let target = options::take_architecture(&mut self.input.flags).and_then(options::target);
        let target = target.map_err(|cause| self.fail(HIPRTC_ERROR_INVALID_OPTION, &cause))?;
        let compiled = self.input.compile(Toolchains::new(Env::current()), &target);
        let mut compiled = compiled.map_err(|error| {
            let result = match error.kind() {
                ErrorKind::Compile => HIPRTC_ERROR_COMPILATION,
                ErrorKind::Input => HIPRTC_ERROR_INVALID_INPUT,
                ErrorKind::Target => HIPRTC_ERROR_INVALID_OPTION,
                _ => HIPRTC_ERROR_INTERNAL_ERROR,
            };
            self.fail(result, &error.to_string())
        })?;
        self.set_log(&compiled.log);
        // PTX is text, and the loader is given no size.
        if !compiled.code.starts_with(b"\x7fELF") {
            compiled.code.push(0);
        }
        let symbols = compiled.symbols.into_iter().map(|it| CString::new(it).unwrap_or_default());
        self.output = Some(Output { code: compiled.code, symbols: symbols.collect() });
        Ok(())
    }

    fn set_log(&mut self, log: &str) {
        self.log = log.bytes().chain((!log.is_empty()).then_some(0)).collect();
    }

    fn fail(&mut self, result: hiprtcResult, cause: &str) -> hiprtcResult {
        self.set_log(cause);
        result
    }

    fn code(&self) -> Result<&[u8]> {
        Ok(&self.output.as_ref().ok_or(HIPRTC_ERROR_INVALID_PROGRAM)?.code)
    }

    fn symbol(&self, name: &str) -> Result<&CStr> {
        let output =
            self.output.as_ref().ok_or(HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION)?;
        let position = self.input.names.iter().position(|added| added == name);
        Ok(&output.symbols[position.ok_or(HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID)?])
    }
}

fn program<'a>(handle: hiprtcProgram) -> Result<&'a mut Program> {
    // SAFETY: a handle is a box made above, which its holder uses from one thread at a time.
    unsafe { handle.cast::<Program>().as_mut() }.ok_or(HIPRTC_ERROR_INVALID_PROGRAM)
}

fn destroy(handle: *mut hiprtcProgram) -> Result {
    // SAFETY: the caller passes null or the place of a handle, and gives the program up.
    unsafe {
        let handle = handle.as_mut().ok_or(HIPRTC_ERROR_INVALID_PROGRAM)?;
        drop(Box::from_raw(program(*handle)?));
        *handle = ptr::null_mut();
    }
    Ok(())
}

fn given<T>(pointer: *const T) -> Result {
    if pointer.is_null() { Err(HIPRTC_ERROR_INVALID_INPUT) } else { Ok(()) }
}

fn text(text: *const c_char) -> Result<String> {
    given(text)?;
    // SAFETY: the caller passes a C string.
    Ok(unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}

fn texts(first: Strings, count: c_int) -> Result<Vec<String>> {
    let count = usize::try_from(count).or(Err(HIPRTC_ERROR_INVALID_INPUT))?;
    // SAFETY: the caller passes `count` strings.
    (0..count).map(|at| given(first).and_then(|()| text(unsafe { *first.add(at) }))).collect()
}

fn set<T>(out: *mut T, value: T) -> Result {
    // SAFETY: the caller passes a place for the answer.
    given(out).map(|()| unsafe { out.write(value) })
}

fn set_bytes(out: *mut c_char, bytes: &[u8]) -> Result {
    // SAFETY: the caller's buffer has the size that it was told.
    given(out).map(|()| unsafe { out.copy_from_nonoverlapping(bytes.as_ptr().cast(), bytes.len()) })
}

extern "C" fn error_name(result: hiprtcResult) -> *const c_char {
    macro_rules! name_among {
        ($($name:ident)*) => {
            match result {
                $($name => concat!(stringify!($name), "\0").as_ptr().cast(),)*
                _ => c"Invalid HIPRTC error code".as_ptr(),
            }
        };
    }
    name_among! {
        HIPRTC_SUCCESS HIPRTC_ERROR_OUT_OF_MEMORY HIPRTC_ERROR_PROGRAM_CREATION_FAILURE
        HIPRTC_ERROR_INVALID_INPUT HIPRTC_ERROR_INVALID_PROGRAM HIPRTC_ERROR_INVALID_OPTION
        HIPRTC_ERROR_COMPILATION HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE
        HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION
        HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID
        HIPRTC_ERROR_INTERNAL_ERROR HIPRTC_ERROR_LINKING
    }
}
