//! Compiles the general kernel.

fn main() {
    hip_build::Build::new()
        .file("kernels/general.hip")
        .instantiate("general<float>", "general_f32")
        .instantiate("general<double>", "general_f64")
        .compile("kernels");
}
