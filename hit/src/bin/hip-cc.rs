//! Compiles and links HIP C++, like hipcc, for AMD, NVIDIA or the CPU.

fn main() -> std::process::ExitCode {
    hit::hip_cc()
}
