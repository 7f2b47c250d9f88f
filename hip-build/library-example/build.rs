//! Builds the C++ half of this crate.

fn main() {
    let mut build = hip_build::Build::new();
    // The kernel in one file calls a device function in the other.
    build.files(["cpp/smooth.cpp", "cpp/window.cpp"]).relocatable();
    if cfg!(feature = "vendor-libraries") {
        build
            .file("cpp/norm.cpp")
            .only("amd", |build| build.vendor_library("rocBLAS"))
            .only("nvidia", |build| build.vendor_library("cuBLAS").vendor_library("CUB"));
    }
    build.compile_library("signal");
}
