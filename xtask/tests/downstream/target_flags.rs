use hip_build::{Interface, TargetFlags};

use super::{Outside, URL, succeed, text};

fn package(outside: &Outside, name: &str, dependencies: &[&str], script: &str) {
    let dependencies: String =
        dependencies.iter().map(|name| format!("{name} = {{ path = \"../{name}\" }}\n")).collect();
    let manifest = format!(
        "[package]\nname = \"{name}\"\nedition = \"2024\"\nlinks = \"{name}\"\n\
         [build-dependencies]\nhip-build = {{ git = {:?} }}\n[dependencies]\n{dependencies}",
        *URL
    );
    outside.write(format!("{name}/Cargo.toml"), &manifest);
    outside
        .write(format!("{name}/build.rs"), &format!("use hip_build::*;\nfn main() {{ {script} }}"));
    outside.write(format!("{name}/src/lib.rs"), "");
}

#[test]
fn flags_reach_dependents_of_dependents() {
    let outside = Outside::new();
    outside.write("Cargo.toml", "[workspace]\nresolver = \"3\"\nmembers = [\"app\"]");
    outside.write("base/my include/base.h", "constexpr int from_header = 3;");
    outside.write("app/k.hip", "#include <base.h>\nstatic_assert(BASE + MIDDLE == from_header);");
    let base = r#"Interface::new("base").library("m").include("my include").define("BASE", "1").export();"#;
    let middle =
        r#"Interface::new("middle").library("base").library("dl").define("MIDDLE", "2").export();"#;
    package(&outside, "base", &[], base);
    package(&outside, "middle", &["base"], middle);
    package(&outside, "app", &["middle"], r#"Build::new().file("k.hip").compile("kernels");"#);

    let printed =
        text(&succeed(&mut outside.command(env!("CARGO_BIN_EXE_xtask"), "flags app")).stdout);
    let include = outside.path("base/my include").display().to_string();
    assert_eq!(
        shlex::split(&printed).unwrap(),
        ["-DMIDDLE=2", "-DBASE=1", "-isystem", &include, "-lm", "-ldl"]
    );
}

#[test]
fn a_diamond_repeats_and_a_cycle_ends() {
    let interface = |name: &str, libraries: &[&str]| {
        let mut interface = Interface::new(name);
        libraries.iter().fold(&mut interface, |interface, library| interface.library(library));
        interface.link_option(&format!("-{name}")).clone()
    };
    let graph = [
        interface("a", &["b", "c"]),
        interface("b", &["d"]),
        interface("c", &["d"]),
        interface("d", &["a", "m"]),
    ];
    assert_eq!(
        TargetFlags::flatten(&graph).unwrap().arguments().join(" "),
        "-a -b -d -lm -c -d -lm"
    );

    let rung = |step: usize| interface(&step.to_string(), &[(step + 1).to_string().as_str(); 2]);
    let error = TargetFlags::flatten(&(0..40).map(rung).collect::<Vec<_>>()).unwrap_err();
    assert!(error.to_string().contains("name each library once"));
}
