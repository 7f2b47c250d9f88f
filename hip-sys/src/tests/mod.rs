//! Loading, on stand-ins for the vendors' libraries. The conformance suite tests the functions.

mod amd;
mod coverage;
mod selection;

use crate::library::Search;
use std::process::Command;
use tempfile::TempDir;

/// An installation that holds one library, at `path`, compiled from C.
struct Installation(TempDir);

impl Installation {
    fn new(path: &str, source: &str) -> Self {
        let root = TempDir::with_prefix("a root ").unwrap();
        let (library, source_file) = (root.path().join(path), root.path().join("stub.c"));
        std::fs::create_dir_all(library.parent().unwrap()).unwrap();
        std::fs::write(&source_file, source).unwrap();
        let mut compile = Command::new("cc");
        compile.args(["-shared", "-fPIC", "-o"]).args([library, source_file]);
        assert!(compile.status().unwrap().success());
        Self(root)
    }

    /// A runtime whose `hipGetDeviceCount` returns `status`, and that has `more` functions.
    fn rocm(path: &str, version: i32, status: crate::hipError_t, more: &str) -> Self {
        let source = format!(
            "int hipRuntimeGetVersion(int* out) {{ *out = {version}; return 0; }}
             int hipGetDeviceCount(int* out) {{ *out = {0} == 0; return {0}; }}
             {more}",
            status.0
        );
        Self::new(path, &source)
    }

    fn search(&self) -> Search {
        Search { chosen: vec![self.0.path().into()], ..Search::default() }
    }
}
