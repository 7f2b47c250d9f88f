//! hipRTC.

use std::ffi::{CStr, CString, c_char};
use std::ptr::{null, null_mut};

use hip_sys::*;

use crate::support::*;

tests![
    headers_and_options_reach_the_compiler,
    name_expressions_make_and_find_instances,
    errors_come_with_their_place,
    calls_out_of_order_are_refused,
];

pub(crate) struct Program(hiprtcProgram);

fn pointers<'a>(texts: impl IntoIterator<Item = &'a CStr>) -> Vec<*const c_char> {
    texts.into_iter().map(CStr::as_ptr).collect()
}

impl Program {
    /// Each header is a name and a text.
    pub(crate) fn new(source: &str, headers: &[(&CStr, &CStr)]) -> Self {
        let (source, name, count) =
            (CString::new(source).unwrap(), c"test.hip", headers.len() as i32);
        let names = pointers(headers.iter().map(|header| header.0));
        let texts = pointers(headers.iter().map(|header| header.1));
        Self(out!(program => hiprtcCreateProgram(
            program, source.as_ptr(), name.as_ptr(), count, texts.as_ptr(), names.as_ptr()
        )))
    }

    fn compile(&self, options: &[&CStr]) -> hiprtcResult {
        let options = pointers(options.iter().copied());
        call!(hiprtcCompileProgram(self.0, options.len() as i32, options.as_ptr()))
    }

    #[track_caller]
    pub(crate) fn compiled(self, options: &[&CStr]) -> Self {
        assert_eq!(self.compile(options), HIPRTC_SUCCESS, "{}", self.log());
        self
    }

    fn log(&self) -> String {
        let mut log = vec![0; out!(size => hiprtcGetProgramLogSize(self.0, size)) + 1];
        ok!(hiprtcGetProgramLog(self.0, log.as_mut_ptr()));
        text(&log)
    }

    pub(crate) fn code(&self) -> Vec<u8> {
        let mut code = vec![0; out!(size => hiprtcGetCodeSize(self.0, size))];
        ok!(hiprtcGetCode(self.0, code.as_mut_ptr().cast()));
        code
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        gives!(HIPRTC_SUCCESS, hiprtcDestroyProgram(&mut self.0));
    }
}

/// What a kernel that takes an `int*` writes there.
fn result_of(module: hipModule_t, name: *const c_char) -> i32 {
    let out = device_memory(4);
    launch(
        out!(it => hipModuleGetFunction(it, module, name)),
        [1, 1],
        NULL_STREAM,
        arguments![*out],
    );
    download(*out, 1)[0]
}

fn headers_and_options_reach_the_compiler() {
    let source = "#include \"tens.h\"\r\n\
        extern \"C\" __global__ void answer(int* out) { *out = TENS * 10 + ONES; }\r\n";
    // The second compilation differs only in a header, which no cache may overlook.
    for (header, expected) in [(c"#define TENS 4", 42), (c"#define TENS 5", 52)] {
        let program = Program::new(source, &[(c"tens.h", header)]).compiled(&[c"-DONES=2"]);
        assert_eq!(result_of(*load(&program.code()), c"answer".as_ptr()), expected);
    }
}

fn name_expressions_make_and_find_instances() {
    let source = "namespace n { __device__ int base = 100;
        template <class T> __global__ void size(int* out) { *out = base + sizeof(T); } }";
    let (program, names) =
        (Program::new(source, &[]), [c"n::size<short>", c"n::size<double>", c"&n::base"]);
    names.iter().for_each(|name| ok!(hiprtcAddNameExpression(program.0, name.as_ptr())));
    let program = program.compiled(&[]);
    let module = load(&program.code());
    let [short, double, base] =
        names.map(|it| out!(name => hiprtcGetLoweredName(program.0, it.as_ptr(), name)));
    assert_eq!([result_of(*module, short), result_of(*module, double)], [102, 108]);
    assert_eq!(
        download::<i32>(out!(at => hipModuleGetGlobal(at, &mut 0, *module, base)), 1),
        [100]
    );

    let other = c"n::size<int>".as_ptr();
    gives!(
        HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID,
        hiprtcGetLoweredName(program.0, other, &mut null())
    );
    gives!(
        HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION,
        hiprtcAddNameExpression(program.0, other)
    );
}

fn errors_come_with_their_place() {
    let program = Program::new("\n\n__global__ void broken() { undeclared = 1; }", &[]);
    assert_eq!(program.compile(&[]), HIPRTC_ERROR_COMPILATION);
    let log = program.log();
    let has_place = log.contains("test.hip:3") || log.contains("test.hip(3)");
    assert!(has_place && log.contains("undeclared"), "{log}");
}

fn calls_out_of_order_are_refused() {
    let (program, name) = (Program::new("", &[]), c"name".as_ptr());
    let too_early = HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    gives!(too_early, hiprtcGetLoweredName(program.0, name, &mut null()));
    gives!(HIPRTC_ERROR_INVALID_INPUT, hiprtcAddNameExpression(program.0, null()));
    gives!(
        HIPRTC_ERROR_INVALID_INPUT,
        hiprtcCreateProgram(&mut null_mut(), name, name, -1, null(), null())
    );
    gives!(HIPRTC_ERROR_INVALID_PROGRAM, hiprtcCompileProgram(null_mut(), 0, null()));
}
