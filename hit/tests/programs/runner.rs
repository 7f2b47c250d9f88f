use crate::Project;

/// Does what its argument says. It is C, which compiles quickly.
const ACTOR: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int count, char** words) {
    const char* word = count > 1 ? words[1] : "0";
    if (strcmp(word, "silent")) puts("PASSED");
    fflush(stdout);
    if (!strcmp(word, "abort")) abort();
    if (!strcmp(word, "hang")) system("sleep 600");
    while (!strcmp(word, "flood")) puts("PASSED");
    return atoi(word);
}
"#;

fn directives(lines: &[&str]) -> String {
    format!("/* HIT_START\n * {}\n * HIT_END\n */\n", lines.join("\n * "))
}

fn actor(lines: &[&str]) -> String {
    directives(lines) + ACTOR
}

#[test]
fn verdicts() {
    let tests = ["0", "1", "127", "silent", "abort", "hang", "flood"]
        .map(|word| format!("TEST: %t {word}"));
    let lines =
        Vec::from_iter(["BUILD: %t %s"].into_iter().chain(tests.iter().map(String::as_str)));
    let project = Project::new(&[("t/a.c", &actor(&lines))]);
    let expected = [
        "1 passed; 5 failed; 1 ignored",
        "exit status: 1",
        "never printed PASSED",
        "SIGABRT",
        "time limit",
        "bytes left out",
    ];
    let text = project.run("hit t --timeout 2 --test-threads 4", 101, &expected);
    assert!(text.len() < 100_000);
}

#[test]
fn a_program_that_cannot_load_is_not_skipped() {
    let build = "BUILD_CMD: %t cc -shared %S/%s -o libgone.so; cc %S/%s -Wl,--no-as-needed -L. -lgone -o %T/%t; rm libgone.so";
    Project::new(&[("t/a.c", &actor(&[build, "TEST: %t"]))]).run(
        "hit t",
        101,
        &["libgone.so", "0 passed; 1 failed"],
    );
}

#[test]
fn names_follow_the_configuration() {
    let list = |environment: &str, options: &str| {
        let command = format!(
            "{environment} hit '{}/tests/directed/directives/exclusions.c' --list {options}",
            env!("CARGO_MANIFEST_DIR")
        );
        Project::new(&[])
            .run(&command, 0, &[])
            .replace("directives/", "")
            .replace(".tst: test\n", " ")
    };
    let on_nvidia = "not-on-amd not-on-rocclr not-on-the-pair half-a-pair ";
    assert_eq!(list("HIP_PLATFORM=nvidia", ""), on_nvidia);
    assert_eq!(list("", "--lib-type static"), format!("{on_nvidia}not-shared "));
    assert_eq!(list("HIP_PLATFORM=amd", ""), "not-on-nvidia not-under-nvcc half-a-pair ");
    assert_eq!(list("", "--as amd"), list("HIP_PLATFORM=amd", ""));
}

#[test]
fn labels_subfolders_performance_and_the_testing_tool() {
    let file = actor(&["BUILD: %t %s", "TEST: %t 0 -x"]);
    let tool = "#!/bin/sh\necho \"tool: ${1##*/} ${2##*/} ${3##*/} $4\"; shift 2; exec \"$@\"";
    let project =
        Project::new(&[("t/a.c", &file), ("t/sub/b.c", &file), ("p/c.c", &file), ("tool", tool)]);
    assert_eq!(project.run("hit t --list", 0, &[]), "t/a0-x.tst: test\nt/sub/b0-x.tst: test\n");
    assert_eq!(project.run("hit x/y=t --list --no-recurse", 0, &[]), "x/y/a0-x.tst: test\n");
    project.run("hit t --performance p", 0, &["-shared: 2", "2 passed; 0 failed; 1 ignored"]);
    project.run("hit t --performance p -C performance", 0, &["3 passed"]);
    let expected = ["t/a0-x.tst.prof", "tool: t out a 0", "2 passed"];
    project.run(
        "chmod +x tool; hit t/a.c --testing-tool ./tool --build-dir out --show-output",
        0,
        &expected,
    );
}

#[test]
fn mistakes_fail_only_what_they_touch() {
    let project = Project::new(&[
        ("t/good.c", &actor(&["BUILD: %t %s", "TEST: %t", "TEST_NAMED: %t"])),
        (
            "t/broken.c",
            &(directives(&["BUILD: %t %s", "TEST: %t"]) + "int main() { return oops; }"),
        ),
        ("t/missing.c", &actor(&["BUILD: %t %s gone.c", "TEST: %t"])),
        ("t/unknown.c", &actor(&["BUILD: %t %s DEPENDS ghost", "TEST: nothing"])),
        ("t/cycle.c", &actor(&["BUILD: a %s DEPENDS b", "BUILD: b %s DEPENDS a", "TEST: a"])),
        ("t/endless.c", &directives(&["BUILD_CMD: %t yes", "TEST: %t"])),
    ]);
    let expected = [
        "good.c:4: TEST_NAMED: no test name follows `good`",
        "broken.c:2: cannot build t/broken",
        "oops",
        "missing.c:2: the source ",
        "unknown.c:2: DEPENDS names `ghost`",
        "unknown.c:3: nothing in this folder builds t/nothing",
        "cycle.c:3: DEPENDS forms a cycle: t/a -> t/b -> t/a",
        "endless.c:2: cannot build",
        "1 passed; 9 failed",
    ];
    project.run("hit t", 101, &expected);
    project.run("hit nowhere", 2, &["cannot read nowhere"]);
}

#[test]
fn only_what_is_needed_and_changed_is_compiled() {
    let user = directives(&["BUILD: %t %s ../common.c", "TEST: %t"]);
    let project = Project::new(&[
        ("t/one/a.c", &user),
        ("t/two/b.c", &user),
        (
            "t/common.c",
            "#include <stdio.h>\n#include <word.h>\nint main() { puts(WORD); return STATUS; }",
        ),
        ("extra/word.h", "#define WORD \"PASSED\""),
    ]);
    let hit = "hit t -I extra --option -DSTATUS=0";
    project.run(&format!("HIP_BUILD_CACHE=off {hit}"), 0, &["sources: 3 compiled", "2 passed"]);
    project.run(&format!("{hit} --filter one/"), 0, &["-shared: 1", "sources: 2 compiled"]);
    project.run(hit, 0, &["sources: 1 compiled, 2 from the cache"]);
    project.run(hit, 0, &["sources: 0 compiled"]);
    project.run(
        &format!("mv target/hit/* moved; {hit} --no-build --build-dir moved"),
        0,
        &["2 passed"],
    );
    project.write("extra/word.h", "#define WORD \"changed\"");
    project.run(hit, 101, &["sources: 1 compiled", "changed"]);
}

#[test]
fn files_of_a_subfolder_run_alone() {
    let user = directives(&["BUILD: %t %s ../common.c", "TEST: %t"]) + "#include <common.h>";
    let project = Project::new(&[
        ("t/sub/a.c", &user),
        ("t/sub/b.c", &user),
        ("t/sub/c.c", &user),
        ("t/common.c", ACTOR),
        ("t/common.h", ""),
    ]);
    project.run("hit t/sub/a.c t/sub/c.c", 0, &["sub/a.tst", "sub/c.tst", "2 passed; 0 failed"]);
}

#[test]
fn commands_use_the_cache_too() {
    let lines = [
        "BUILD_CMD: a %cc %S/%s -o %T/a",
        "BUILD_CMD: b %hc -g %S/%s -o %T/b",
        "TEST: a",
        "TEST: b",
    ];
    let project = Project::new(&[("t/a.c", &actor(&lines))]);
    project.run("hit t", 0, &["2 passed"]);
    project.run("HIP_COMPILER_LAUNCHER=false hit t", 0, &["2 passed"]);
    project.run("HIP_COMPILER_LAUNCHER=false hit t --option -O1", 101, &["2 failed"]);
}

#[test]
fn line_ends_tabs_and_spaces_in_paths_change_nothing() {
    let plain = actor(&[
        "BUILD: %t %s",
        "BUILD_CMD: other %hc %S/%s -o %T/other",
        "TEST: %t 0",
        "TEST: other",
    ]);
    let (head, body) = plain.split_once("*/").unwrap();
    let saved = format!("\u{feff}{}*/{body}", head.replace(' ', "\t")).replace('\n', "\r\n");
    let project = Project::new(&[("my tests; $(x)/a b.c", &saved)]);
    project.run("hit 'my tests; $(x)'", 0, &["my tests; $(x)/a b0.tst", "2 passed"]);
}
