//! Exactly what changed is compiled again, and nothing stale is ever used.

use std::fs;

use super::{Package, assert_commands_replay, assert_headers_are_tracked};
use crate::Build;

fn one_file(package: &Package, mark: &str) -> Build {
    package.marked("k.hip", &format!("#define MARK \"{mark}\""));
    Build::new().file("k.hip").clone()
}

#[test]
fn headers_are_tracked() {
    assert_headers_are_tracked(&Package::new(), "__HIP_PLATFORM_CPU__");
}

#[test]
fn a_header_that_a_macro_names_can_be_hidden_too() {
    let package = Package::new();
    package.marked("src/k.hip", "#include NAME");
    for (header, mark) in [("far/mark.h", "far mark"), ("near/mark.h", "near mark")] {
        package.write(header, format!("#define MARK \"{mark}\""));
        let set = package.build(
            Build::new()
                .file("src/k.hip")
                .include("near")
                .include("far")
                .define("NAME", "<mark.h>"),
        );
        assert!(set.is_marked(mark) && set.searched.contains(std::path::Path::new("src")));
    }
}

#[test]
fn compile_commands_replay() {
    assert_commands_replay(&Package::new());
}

#[test]
fn one_edit_compiles_one_file() {
    let package = Package::new();
    let files = ["a.hip", "b.hip", "c.hip"];
    files.iter().for_each(|file| package.marked(file, ""));
    package.write("b.hip", "template <int N> __global__ void b(int* x) { *x = N; }");
    let mut build = Build::new();
    build.files(files).define("MARK", "\"mark\"");
    assert!(package.build(&build).summary.starts_with("3 by "));
    let one_compiled = |build: &Build| {
        let summary = package.build(build).summary;
        assert!(summary.starts_with("1 by ") && summary.ends_with("2 from the cache"), "{summary}");
    };
    package.marked("c.hip", "// An edit.");
    one_compiled(&build);
    one_compiled(build.instantiate("b<1>", "b1"));
}

#[test]
fn the_cache_serves_other_checkouts_and_leaves_sources_alone() {
    let package = Package::new();
    let first = package.build(&one_file(&package, "shared mark"));
    let other = package.checkout("another clone").with("PROFILE", "release").with("DEBUG", "false");
    one_file(&other, "shared mark");
    let second = other.build(Build::new().file(other.path("k.hip")));
    assert!(second.compiled_nothing());
    assert_eq!(first.images[0].bytes, second.images[0].bytes);
    assert_eq!(fs::read_dir(package.path("")).unwrap().count(), 1);
    assert!(
        !other.with("HIP_BUILD_CACHE", "off").build(Build::new().file("k.hip")).compiled_nothing()
    );
}

#[test]
fn an_unchanged_build_rewrites_nothing() {
    let package = Package::new();
    let build = one_file(&package, "mark");
    let written = || {
        package.build(&build);
        fs::metadata(package.output("kernels.rs")).unwrap().modified().unwrap()
    };
    assert_eq!(written(), written());
}

#[test]
fn flags_their_files_and_the_compiler_are_in_the_key() {
    let package = Package::new();
    package.marked("k.hip", "");
    for mark in ["one mark", "two mark"] {
        let quoted = format!("\"{mark}\"");
        assert!(package.build(Build::new().file("k.hip").define("MARK", &*quoted)).is_marked(mark));

        package.write("flags", format!("'-DMARK={quoted}'"));
        assert!(package.build(Build::new().file("k.hip").flag("@flags")).is_marked(mark));

        let compiler = package.script("my c++", &format!("exec c++ '-DMARK={quoted}' \"$@\""));
        assert!(package.with("CXX", compiler).build(Build::new().file("k.hip")).is_marked(mark));
    }
}

#[test]
fn an_edit_during_the_build_is_not_cached_under_the_old_text() {
    let package = Package::new();
    let build = one_file(&package, "old mark");
    let editor = "case \"$*\" in *' -E '*) sed -i 's/old mark/new mark!/' k.hip;; esac";
    let compiler =
        package.script("editing c++", &format!("[ -e edit ] && {{ {editor}; }}\nexec c++ \"$@\""));
    let package = package.with("CXX", compiler);
    let switch = package.write("edit", "");
    assert!(package.build(&build).is_marked("new mark"));
    fs::remove_file(switch).unwrap();
    one_file(&package, "old mark");
    assert!(package.build(&build).is_marked("old mark"));
}

#[test]
fn a_killed_compiler_or_a_full_disk_leaves_nothing_behind() {
    let package = Package::new();
    let build = one_file(&package, "whole mark");
    for mishap in [
        "\"$@\"; for last; do :; done; truncate -s 100 \"$last\"; kill -9 $$",
        "ulimit -f 1; exec \"$@\"",
    ] {
        package.with("HIP_COMPILER_LAUNCHER", package.script("launcher", mishap)).fail(&build);
    }
    let set = package.build(&build);
    assert!(set.is_marked("whole mark") && !set.compiled_nothing());
}

#[test]
fn an_unusable_cache_only_costs_time() {
    let package = Package::new();
    let build = one_file(&package, "true mark");
    let unwritable = package.with("HIP_BUILD_CACHE", package.write("a file", "").join("cache"));
    assert!(unwritable.build(&build).is_marked("true mark"));

    package.build(&build);
    let shards =
        fs::read_dir(package.env.path("HIP_BUILD_CACHE").unwrap().join("entries")).unwrap();
    for entry in shards.flat_map(|shard| fs::read_dir(shard.unwrap().path()).unwrap()) {
        let path = entry.unwrap().path();
        let mut bytes = fs::read(&path).unwrap();
        let at = bytes.windows(9).position(|window| window == b"true mark").unwrap();
        bytes[at] = b'T';
        fs::write(path, bytes).unwrap();
    }
    assert!(package.build(&build).is_marked("true mark"));
    assert!(package.build(&build).compiled_nothing());
}

#[test]
fn eight_builds_share_one_cache() {
    let package = Package::new();
    std::thread::scope(|scope| {
        for number in 0..8 {
            let checkout = package.checkout(&format!("clone {number}"));
            scope.spawn(move || {
                for round in 0..2 {
                    let mark = format!("mark {}", (number + round) % 2);
                    assert!(checkout.build(&one_file(&checkout, &mark)).is_marked(&mark));
                }
            });
        }
    });
}

#[test]
fn one_job_means_one_compiler_at_a_time() {
    let package = Package::new();
    let launcher =
        package.script("launcher", "mkdir busy || exit 1\n\"$@\"\necho >>runs\nrmdir busy");
    let files: Vec<_> = (0..8).map(|number| format!("k{number}.hip")).collect();
    files.iter().for_each(|file| package.marked(file, "#define MARK \"mark\""));
    package
        .with("HIP_COMPILER_LAUNCHER", launcher)
        .with("NUM_JOBS", "1")
        .build(Build::new().files(&files));
    assert_eq!(fs::read_to_string(package.path("runs")).unwrap().lines().count(), 8);
}
