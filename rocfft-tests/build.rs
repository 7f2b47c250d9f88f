//! Compiles the kernels that make inputs and measure errors.

fn main() {
    hip_build::Build::new()
        .file("kernels/generate.hip")
        .file("kernels/measure.hip")
        .file("kernels/graph.hip")
        .compile("kernels");
}
