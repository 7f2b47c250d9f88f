//! Compiles the suite's kernels.

fn main() {
    hip_build::Build::new().file("src/kernels.hip").compile("kernels");
}
