fn main() {
    hip_build::Build::new().file("src/saxpy.hip").compile("kernels");
}
