use std::time::Duration;

use hip_harness::Outcome;
use hip_harness::categories::{Categories, SIZE_LIMIT};

use crate::fixture::Folder;

const FILE: &str = r#"
test_categories:
  quick:
    test_patterns: ["pass*", "variable"]
    exclude:
    exclude_linux: ["*/linux"]
    exclude_windows: ["*/windows"]
    extra_args: [--seed, 7]
    labels: [quick, full]
  long:
    test_patterns: [".*"]
    exclude: ["pass/*"]
    extra_args: "--seed '-8' -v"
    labels: [full]
  brief:
    test_patterns: ["*"]
  empty: {}
exclude_gpu:
  exclude_gpu_gfx11X:
    test_patterns: [["*/navi"]]
    labels: [quick, ex_gpu_gfx11X]
  exclude_gpu_gfx942_linux:
    test_patterns: ["*/instinct"]
    labels: [quick, ex_gpu_gfx942]
exclude_sanitizer:
  address:
    test_patterns: ["*/leaky"]
    reason: the driver hangs
execution_settings:
  timeout_multiplier: 2
  category_timeouts: {quick: 100, brief: 0.25}
  environment: {DEPTH: 3}
"#;

/// The file as a Windows editor saves it.
fn folder() -> Folder {
    let folder = Folder::new();
    let text = format!("\u{feff}{}", FILE.replace('\n', "\r\n"));
    std::fs::write(folder.0.path().join("c.yaml"), text).unwrap();
    folder
}

pub(crate) fn select_and_add_arguments() -> Outcome {
    let folder = folder();
    let run = |options| {
        folder.run(&format!("./fixture --categories c.yaml --nocapture --cases pass/linux,pass/windows,other {options}"))
    };
    run("--category quick").expect(0, &["1 passed", "pass/windows ran", "seed Some(7)"]);
    run("--category quick --seed 9").expect(0, &["seed Some(9)"]);
    run("--category full").expect(0, &["seed Some(7)", "seed Some(-8), verbosity 1", "other ran"]);
    run("--category nightly").expect(2, &["there are: brief, full, long, quick"]);
    Ok(())
}

pub(crate) fn exclude_by_gpu_and_sanitizer() -> Outcome {
    let folder = folder();
    let command =
        "./fixture --categories c.yaml --category quick --cases pass/navi,pass/instinct,pass/leaky";
    folder.run(command).expect(0, &["2 passed", "excluded on gfx11X"]);
    folder
        .run(&format!("{command} --exclude-gpu gfx942"))
        .expect(0, &["2 passed", "excluded on gfx942"]);
    folder
        .run(&format!("echo 'void __asan_init(void) {{}}' | cc -shared -xc - -o mock.so; LD_PRELOAD=./mock.so {command}"))
        .expect(0, &["excluded under AddressSanitizer: the driver hangs"]);
    Ok(())
}

pub(crate) fn limit_the_whole_run() -> Outcome {
    folder()
        .run("./fixture --categories c.yaml --category brief --cases wait,pass")
        .expect(101, &["0 passed", "time limit ran out before every case had run"]);
    Ok(())
}

pub(crate) fn become_entries_for_ctest() -> Outcome {
    let entries = Categories::load(folder().0.path().join("c.yaml"))?.entries("t");
    let names: Vec<_> = entries.iter().map(|entry| &entry.name).collect();
    assert_eq!(
        names,
        [
            "t_brief_suite",
            "t_long_suite",
            "t_quick_suite",
            "t_quick_gfx11X_suite",
            "t_quick_gfx942_suite"
        ]
    );
    assert_eq!(entries[1].timeout, Duration::from_secs(600));
    assert_eq!(entries[4].timeout, Duration::from_secs(200));
    assert_eq!(
        entries[4].arguments,
        ["--categories=c.yaml", "--category=quick", "--exclude-gpu=gfx942"]
    );
    assert_eq!(entries[4].labels, ["quick", "full", "ex_gpu_gfx942"]);
    assert_eq!(entries[4].environment, [("DEPTH".into(), "3".into())]);
    Ok(())
}

pub(crate) fn name_their_mistakes() -> Outcome {
    for (text, cause) in [
        (FILE.replace("[full]", "{a: b}"), "at line 14"),
        (FILE.replace("'-8'", "'-8"), "test_categories.long: extra_args: a quote is not closed"),
        (FILE.replace("quick: 100", "quick: -1"), "test_categories.quick: a time limit"),
        (FILE.replace("address:", "adress:"), "expected `address` or `thread`"),
        (FILE.replace("test_categories", "categories"), "missing field `test_categories`"),
        ("[".repeat(SIZE_LIMIT), "brackets nest"),
        (" ".repeat(SIZE_LIMIT + 1), "limited to 256 KiB"),
    ] {
        let message = format!("{:#}", Categories::parse(&text).unwrap_err());
        assert!(message.contains(cause), "`{message}` lacks `{cause}`");
    }
    Ok(())
}

pub(crate) fn survive_random_edits() -> Outcome {
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..2000 {
        let mut text = FILE.to_owned();
        let start = random.usize(..text.len() - 4);
        let edit =
            random.choice(["", "\n", ":", "[", "-", "*", "&a ", "'", "1e99", ".nan", "é"]).unwrap();
        text.replace_range(start..start + random.usize(..4), edit);
        if let Ok(categories) = Categories::parse(&text) {
            accepted += 1;
            assert!(categories.entries("t").iter().all(|entry| entry.timeout > Duration::ZERO));
        }
    }
    assert!((100..1900).contains(&accepted));
    Ok(())
}
