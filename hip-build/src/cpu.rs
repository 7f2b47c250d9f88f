//! The CPU platform's compiler interface, until `cpu/` replaces this file.
#![allow(dead_code)]
#[derive(Default)]
pub(crate) struct Options {
    pub clang: bool,
    pub whole_program: bool,
    pub sanitizers: Vec<String>,
    pub debug: bool,
}
pub(crate) fn preprocess_flags(_: &Options) -> Vec<String> {
    vec![]
}
pub(crate) fn compile_flags(_: &Options) -> Vec<String> {
    vec![]
}
pub(crate) fn module_link_flags(_: &Options) -> Vec<String> {
    vec![]
}
pub(crate) fn sanitizer_libraries(_: &[String]) -> Vec<String> {
    vec![]
}
pub(crate) fn translate(_: &str, _: &crate::scan::Scan, _: &[String]) -> crate::Result<String> {
    Err(crate::Error::new(crate::ErrorKind::Toolchain, "the CPU platform is not built yet"))
}
