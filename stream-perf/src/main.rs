//! Benchmarks of HIP's stream and memory-pool calls.
//!
//! As a test, each case runs once and checks what its call did. With `--bench`, it is also timed.

mod bench;
mod cases;
mod fixtures;
mod importer;
mod options;
mod results;
mod suite;

fn main() -> std::process::ExitCode {
    importer::serve_if_asked().unwrap_or_else(hip_harness::main::<suite::StreamPerf>)
}
