//! The real compilers. None of this needs a GPU.

use super::{
    Package, assert_any_editor_will_do, assert_commands_replay, assert_errors_are_located,
    assert_headers_are_tracked, assert_says,
};
use crate::{Build, ErrorKind, Program, Toolchains};

/// Everything that a compiler must get right, with no other to fall back on.
fn check(package: &Package, compiler: &str, target: &str, target_macro: &str) {
    let package = package.with("GPU_TARGETS", target);
    assert_headers_are_tracked(&package, target_macro);
    assert_errors_are_located(&package);
    assert_any_editor_will_do(&package);
    assert_commands_replay(&package);

    let kernels = concat!(env!("CARGO_MANIFEST_DIR"), "/launcher-tests/kernels");
    let mut build = Build::new();
    build.files(["names", "standard", "variables"].map(|name| format!("{kernels}/{name}.hip")));
    build.define("GREETING", "\"a; $b\"").define("PLATFORM_NUMBER", "0");
    build.instantiate("pick<Left, Right, Right>", "pick").instantiate("sum<int, short>", "sum");
    let set = package.build(build.instantiate("pick<Left, Right, Left>", "other"));
    assert_eq!(set.summary, format!("3 by {compiler}"));
    assert_eq!(set.warnings, [""; 0]);
    let native = set.images.iter().filter(|image| image.target.id() == target);
    assert_eq!(
        native.map(|image| image.items.len()).sum::<usize>(),
        13 + usize::from(target == "cpu")
    );
    for (arguments, spelling) in [("Left>", "4Left5RightS0_E"), ("Right>", "4Left5RightS1_E")] {
        let mut items = set.images.iter().flat_map(|image| &image.items);
        let pick = items.find(|item| item.name.template_arguments.ends_with(arguments)).unwrap();
        assert!(target == "cpu" || pick.symbol.contains(spelling), "{pick:?}");
    }

    let linked = package.build(
        Build::new().files(["caller", "callee"].map(|name| format!("{kernels}/{name}.hip"))),
    );
    assert_eq!(linked.images.len(), 1);
    assert_eq!(linked.images[0].items.len(), 3);
}

#[test]
#[ignore = "needs NVRTC and nvcc"]
fn nvrtc() {
    // Linking needs nvcc, so the summary is what shows that NVRTC did the rest.
    check(&Package::new(), "nvrtc", "sm_90", "__CUDA_ARCH__");
    let alone = Package::new().with("HIP_COMPILER", "nvrtc").with("GPU_TARGETS", "sm_90");
    assert_errors_are_located(&alone);
    assert_any_editor_will_do(&alone);

    let source = "#include <hip/hip_cooperative_groups.h>\n#define A 1\n#define A 2\n";
    let warnings =
        alone.build(Build::new().file(alone.write("groups.hip", source))).warnings.concat();
    assert_eq!(warnings.matches("warning").count(), 1, "only the user's own: {warnings}");
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc() {
    check(&Package::new().with("HIP_COMPILER", "nvcc"), "nvcc", "sm_90", "__CUDA_ARCH__");
}

#[test]
#[ignore = "needs hipRTC"]
fn hiprtc() {
    check(&Package::new().with("HIP_COMPILER", "hiprtc"), "hiprtc", "gfx942", "__gfx942__");
}

#[test]
#[ignore = "needs clang, HIP's headers and ROCm's device libraries"]
fn amdclang() {
    check(&Package::new().with("HIP_COMPILER", "amdclang"), "amdclang", "gfx942", "__gfx942__");
}

#[test]
#[ignore = "needs hipcc"]
fn hipcc() {
    let package = Package::new().with("HIP_COMPILER", "hipcc").with("HIP_DEVICE_LIB_PATH", "");
    check(&package, "hipcc", "gfx90a", "__gfx90a__");
}

#[test]
#[ignore = "needs clang++-19"]
fn clang_as_host() {
    check(&Package::new().with("CXX", "clang++-19"), "clang++", "cpu", "__clang__");
}

#[test]
#[ignore = "needs NVRTC and hipRTC"]
fn one_set_holds_native_code_for_each_target_and_the_newest_ptx() {
    let package =
        Package::new().with("GPU_TARGETS", "sm_80;sm_90 sm_90a,gfx90a:xnack+;gfx1100;cpu");
    package.write(
        "k.hip",
        "__global__ void everywhere() {}
         #if __CUDA_ARCH__ >= 900 || defined(__GFX11__)
         __global__ void recent() {}
         #endif
         #if defined(__OPTIMIZE__) && defined(__gfx90a__)
         __global__ void unforeseen(int) {}
         #endif",
    );
    let set = package.build(Build::new().file("k.hip"));
    let described: Vec<_> = (set.images.iter())
        .map(|image| {
            format!(
                "{} {} {}",
                image.target,
                image.bytes.starts_with(b"\x7fELF"),
                image.items.len()
            )
        })
        .collect();
    let expected = "gfx1100 true 2, gfx90a:xnack+ true 2, compute_90 false 2, sm_80 true 1, \
                    sm_90 true 2, sm_90a true 2, cpu true 1";
    assert_eq!(described.join(", "), expected);
}

#[test]
#[ignore = "needs NVRTC, nvcc and hipRTC"]
fn fallbacks_and_refusals() {
    let package = Package::new().with("GPU_TARGETS", "sm_90");
    package.write(
        "host.hip",
        "#include <vector>\nvoid host() { std::vector<int> v(1); }\n__global__ void k() {}",
    );
    assert_eq!(package.build(Build::new().file("host.hip")).summary, "1 by nvcc");
    assert_says(
        &package.with("HIP_COMPILER", "nvrtc").fail(Build::new().file("host.hip")),
        &["install nvcc"],
    );

    package.marked("k.hip", "");
    let set = package.build(
        Build::new().file("k.hip").only("nvcc", |build| build.define("MARK", "\"nvcc's mark\"")),
    );
    assert!(set.is_marked("nvcc's mark"));

    package.write("k.hip", "#ifdef __CUDA_ARCH__\n#define T int\n#else\n#define T float\n#endif\n__global__ void k(T) {}");
    assert_says(
        &package.with("GPU_TARGETS", "sm_90,cpu").fail(Build::new().file("k.hip")),
        &["(i32) on ", "(f32) on cpu"],
    );
    for unknown in ["sm_999", "gfx9999"] {
        let error = package.with("GPU_TARGETS", unknown).fail(Build::new().file("k.hip"));
        assert_says(&error, &[unknown, "GPU_TARGETS"]);
        assert_eq!(error.kind(), ErrorKind::Target);
    }
}

#[test]
#[ignore = "needs NVRTC and hipRTC"]
fn programs_compile_with_no_host_compiler() {
    let package = Package::new().with("CXX", "no-such-c++").with("HIP_COMPILER", "nvrtc,hiprtc");
    let program = Program {
        name: "fill.cu".into(),
        source:
            "#include \"sub/n.h\"\n__device__ int total;\nextern \"C\" __global__ void plain() {}\n\
                 template <class T> __global__ void fill(T* x) { *x = N + M + total; }"
                .into(),
        headers: vec![("sub/n.h".into(), "#define N 1".into())],
        flags: vec!["-DM=2".into()],
        names: ["&fill<float>", "plain", "&total"].map(String::from).into(),
    };
    for target in ["sm_90", "gfx942"] {
        for cached in [false, true] {
            let compiled = program
                .compile(Toolchains::new(package.env.clone()), &target.parse().unwrap())
                .unwrap();
            assert_eq!(compiled.symbols, ["_Z4fillIfEvPT_", "plain", "total"]);
            assert_eq!(compiled.cached, cached);
        }
    }
}
