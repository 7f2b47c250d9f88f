//! Compiles the kernels, with one batch normalization for each element type and access pattern.

fn main() {
    let mut build = hip_build::Build::new();
    build.file("kernels/batchnorm.hip");
    for pass in ["inference", "training", "backward"] {
        for (element, suffix) in [("float", "f32"), ("__half", "f16"), ("__hip_bfloat16", "bf16")] {
            for (shape, access) in [("1, 1", "single"), ("4, 1", "planar"), ("4, 4", "interleaved")]
            {
                build.instantiate(
                    format!("batchnorm_{pass}<{element}, {shape}>"),
                    format!("{pass}_{suffix}_{access}"),
                );
            }
        }
    }
    build
        .file("kernels/convolution.hip")
        .instantiate("convolution_tiled<64>", "convolution_tiled_64")
        .instantiate("convolution_tiled<128>", "convolution_tiled_128")
        .file("kernels/attention.hip")
        .file("kernels/pointwise.hip")
        .compile("kernels");
}
