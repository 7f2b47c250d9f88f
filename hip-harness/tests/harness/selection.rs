use hip_harness::Outcome;

use crate::fixture::{Folder, fixture};

pub(crate) fn filters() -> Outcome {
    let listed = |options| fixture(&format!("--cases a.x,a.xy,b.x --list {options}")).listed();
    assert_eq!(listed("a."), ["a.x", "a.xy"]);
    assert_eq!(listed("--exact a.x"), ["a.x"]);
    assert_eq!(listed("--skip y --format terse"), ["a.x", "b.x"]);
    assert_eq!(listed("--gtest_filter='*.x*-b*:*y'"), ["a.x"]);
    fixture("b --cases a,b")
        .expect(0, &["1 passed; 0 failed; 0 ignored; 0 measured; 1 filtered out"]);
    Ok(())
}

pub(crate) fn ignored_cases() -> Outcome {
    fixture("--cases pass,slow").expect(0, &["too slow", "1 passed; 0 failed; 1 ignored"]);
    fixture("--cases pass,slow --include-ignored").expect(0, &["2 passed"]);
    fixture("--cases pass,slow --ignored").expect(0, &["1 passed", "slow ran"]);
    assert_eq!(fixture("--cases pass,slow --list --ignored").listed(), ["slow"]);
    Ok(())
}

pub(crate) fn shards_are_disjoint_and_stable() -> Outcome {
    let folder = Folder::new();
    let shard = |index, count| {
        let variables = format!(
            "GTEST_SHARD_INDEX={index} GTEST_TOTAL_SHARDS=3 GTEST_SHARD_STATUS_FILE=status"
        );
        folder.run(&format!("{variables} ./fixture --list --cases $(seq -w 001 {count})")).listed()
    };
    let shards = [0, 1, 2].map(|index| shard(index, 300));
    assert!(shards.iter().all(|shard| (70..130).contains(&shard.len())));
    let mut all = shards.concat();
    all.sort();
    assert_eq!(all, Vec::from_iter((1..=300).map(|number| format!("{number:03}"))));
    assert!(shards[1].starts_with(&shard(1, 100)));
    assert_eq!(fixture("--list --shard 2/3 --cases $(seq -w 300)").listed(), shards[1]);
    assert_eq!(folder.read("status"), "");
    for empty_or_not in ["1/2", "2/2"] {
        fixture(&format!("--cases pass --shard {empty_or_not}")).expect(0, &[]);
    }
    Ok(())
}

pub(crate) fn an_empty_run_fails_except_under_cargo() -> Outcome {
    let folder = Folder::new();
    folder
        .run("./fixture typo --cases pass")
        .expect(101, &["no case ran: 0 ignored, 1 filtered out"]);
    folder.run("ln fixture t-0123456789abcdef; ./t-* typo --cases pass").expect(0, &[]);
    folder.run("./t-* --cases pass --gtest_filter=typo").expect(101, &["no case ran"]);
    folder.run("./t-* --cases ignore").expect(101, &["no case ran: 1 ignored"]);
    Ok(())
}

pub(crate) fn bad_options_are_named() -> Outcome {
    for (options, cause) in [
        ("--shard 3/2", "expected 1/4"),
        ("--timeout 1e300", "at most a year"),
        ("--gtest_output=json", "the only report format"),
        ("--test-threads 0", "at least 1"),
        ("--junit fixture/out.xml", "cannot create the report"),
        ("--category quick", "has no categories"),
    ] {
        fixture(&format!("--cases pass {options}")).expect(2, &[cause]);
    }
    Folder::new().run("GTEST_SHARD_INDEX=0 ./fixture").expect(2, &["GTEST_TOTAL_SHARDS"]);
    Ok(())
}
