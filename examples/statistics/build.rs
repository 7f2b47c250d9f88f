fn main() {
    hip_build::Build::new()
        .file("kernels/histogram.hip")
        .file("kernels/sum.hip")
        .instantiate("sum<float>", "sum_f32")
        .instantiate("sum<unsigned>", "sum_u32")
        .compile("kernels");
}
