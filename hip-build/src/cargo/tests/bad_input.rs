//! Each mistake gets one message, with the fix.

use std::fs;

use super::{Package, assert_any_editor_will_do, assert_errors_are_located, assert_says};
use crate::{Build, ErrorKind};

#[test]
fn errors_are_located() {
    assert_errors_are_located(&Package::new());
}

#[test]
fn any_editor_will_do() {
    assert_any_editor_will_do(&Package::new());
}

#[test]
fn mistakes_in_the_build_script() {
    let package = Package::new();
    package.write("k.hip", "__global__ void k() {}");
    let build = || Build::new().file("k.hip").clone();
    assert_says(&package.fail(&Build::new()), &["Build::file"]);
    assert_says(&package.fail(build().file("gone.hip")), &["no file gone.hip", "my crate"]);
    assert_says(&package.fail(build().only("nvida", |build| build)), &["`nvida`", "nvidia"]);
    assert_says(&package.fail(build().instantiate("k<int>; int x", "k")), &["not a kernel's name"]);
    assert_says(
        &package.fail(build().instantiate("gone<int>", "g")),
        &["template for `gone<int>`"],
    );
    assert_says(&package.fail(build().flag("--maxrregcount=8")), &["Build::only"]);
    assert_says(&build().compile_in(&package.env, "../up").err().unwrap(), &["cannot name"]);
}

#[test]
fn mistakes_in_the_environment() {
    let package = Package::new();
    package.write("k.hip", "__global__ void k() {}");
    let fail =
        |name, value: &std::ffi::OsStr| package.with(name, value).fail(Build::new().file("k.hip"));
    assert_says(&fail("GPU_TARGETS", "sm90".as_ref()), &["GPU_TARGETS", "`sm90`", "sm_90"]);
    assert_says(&fail("HIP_BUILD_CACHE_SIZE", "lots".as_ref()), &["HIP_BUILD_CACHE_SIZE", "2G"]);
    assert_says(&fail("CXX", "no-such-c++".as_ref()), &["no-such-c++", "install g++"]);
    let other = package.script("cl", "echo Some Other Compiler");
    assert_says(&fail("CXX", other.as_ref()), &["neither GCC nor Clang", "CXX"]);
}

#[test]
fn a_huge_source_is_refused_unread() {
    let package = Package::new();
    fs::File::create(package.path("k.hip")).unwrap().set_len(1 << 36).unwrap();
    assert_says(&package.fail(Build::new().file("k.hip")), &["larger than 64 MiB"]);
}

#[test]
fn a_function_that_no_file_defines_is_named() {
    let package = Package::new();
    package
        .write("k.hip", "__device__ int nowhere(); __global__ void k(int* x) { *x = nowhere(); }");
    let error = package.fail(Build::new().file("k.hip"));
    assert_says(&error, &["nowhere"]);
    assert_eq!(error.kind(), ErrorKind::Compile);
}

#[test]
fn ambiguous_kernels_do_not_stop_the_others() {
    let package = Package::new();
    package.write(
        "k.hip",
        "__global__ void twice(int*) {} __global__ void twice(float*) {} __global__ void once() {}
         template <class T> __global__ void deduced(T*) {} template __global__ void deduced(int*);
         template __global__ void deduced(float*);",
    );
    let set = package.build(Build::new().file("k.hip"));
    let names: Vec<_> = set.images[0].items.iter().map(|item| item.name.expression()).collect();
    assert_eq!(names, ["once"]);
    assert!(["`twice`", "`deduced`"].iter().all(|name| set.warnings.concat().contains(name)));
}

#[test]
fn documentation_builds_without_any_toolchain() {
    let package = Package::new()
        .with("DOCS_RS", "1")
        .with("GPU_TARGETS", "gfx942")
        .with("ROCM_PATH", "/nowhere");
    package.write("k.hip", "__global__ void documented() {}");
    for (compiler, has_launchers) in [("c++", true), ("no-such-c++", false)] {
        package.with("CXX", compiler).build(Build::new().file("k.hip"));
        let source = fs::read_to_string(package.output("kernels.rs")).unwrap();
        assert_eq!(source.contains("fn documented"), has_launchers);
    }
}
