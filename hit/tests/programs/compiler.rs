use crate::Project;

const MAIN: &str = r#"
#include "value.h"
int twice(int);
int main() { printf("result %d\n", twice(VALUE)); }
"#;

const KERNEL: &str = "
__global__ void doubling(int* x) { *x *= 2; }
int twice(int value) {
    int* x;
    if (hipMallocManaged(&x, sizeof value)) abort();
    *x = value;
    doubling<<<1, 1>>>(x);
    return hipDeviceSynchronize() ? -1 : *x;
}
";

#[test]
fn programs_objects_and_libraries() {
    let project =
        Project::new(&[("a.cpp", MAIN), ("b.hip", KERNEL), ("value.h", "#define VALUE 21")]);
    project.run("hip-cc a.cpp b.hip -o app && ./app", 0, &["result 42"]);
    project.run(
        "hip-cc -c -MD a.cpp b.hip && hip-cc a.o b.o && ./a.out && cat a.d",
        0,
        &["result 42", "a.o: ", "value.h"],
    );
    project.run(
        "hip-cc -shared b.hip -o libb.so && hip-cc a.cpp -L. -lb '-Wl,-rpath,$ORIGIN' && ./a.out",
        0,
        &["result 42"],
    );
    project.run(
        "hip-cc -static-runtime a.o b.o && ./a.out && ! ldd a.out | grep hip_c",
        0,
        &["result 42"],
    );
    // The link is cached too, and must notice a changed object.
    project.write("value.h", "#define VALUE 4");
    project.run("hip-cc -c a.cpp && hip-cc a.o b.o && ./a.out", 0, &["result 8"]);
    // A program for the CPU runs there or not at all.
    project.run("HIP_PLATFORM=nvidia ./a.out", 134, &[]);
}

#[test]
fn the_cache_sees_files_that_only_a_macro_or_a_flag_names() {
    let main = "#define NAME \"value.h\"\n#include NAME\nint main() { return VALUE + MORE; }";
    let project =
        Project::new(&[("a.c", main), ("far/value.h", "#define VALUE 1"), ("more", "-DMORE=10")]);
    let build = "hip-cc a.c -Ifar -Wp,@more && ./a.out";
    project.run(build, 11, &[]);
    project.write("value.h", "#define VALUE 2");
    project.run(build, 12, &[]);
    project.write("more", "-DMORE=20");
    project.run(build, 22, &[]);
}

#[test]
fn mistakes_are_named_and_lose_nothing() {
    let project =
        Project::new(&[("bad.hip", "__global__ void k() {\n oops; }"), ("c.c", "int c;")]);
    for (arguments, cause) in [
        ("-c bad.hip", "bad.hip:2"),
        ("-c gone.cpp", "gone.cpp"),
        ("-O2", "no input files"),
        ("-c c.c -o ./c.c", "would be lost"),
        ("c.c --offload-arch=gfx", "unknown GPU target"),
        ("c.c --vendor-library=cuBLAS", "the cpu platform lacks cuBLAS"),
    ] {
        project.run(&format!("hip-cc {arguments}"), 1, &[cause]);
    }
    project.run("cat c.c", 0, &["int c;"]);
}
