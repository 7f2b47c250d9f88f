//! Links Cray MPICH's GPU transport library, if `ROCFFT_CRAY_GTL_DIR` names its folder.

const FOLDER: &str = "ROCFFT_CRAY_GTL_DIR";

fn main() {
    println!("cargo::rerun-if-env-changed={FOLDER}");
    if let Ok(folder) = std::env::var(FOLDER) {
        // MPICH finds the library among those loaded; nothing in a worker refers to it.
        println!("cargo::rustc-link-search=native={folder}");
        println!("cargo::rustc-link-arg=-Wl,--push-state,--no-as-needed,-lmpi_gtl_hsa,--pop-state");
        for argument in ["-Xlinker", "-rpath", "-Xlinker", &folder] {
            println!("cargo::rustc-link-arg={argument}");
        }
    }
}
