use std::time::{Duration, Instant};

use hip_harness::Outcome;

use crate::fixture::{Folder, fixture};

pub(crate) fn a_bad_end_fails_one_case() -> Outcome {
    let ran = fixture("--cases crash,pass/1,exit,panic,flood,fail,ignore,pass/2").expect(
        101,
        &["SIGABRT", "exit status: 0", "index out of range", "bytes left out", "no second device"],
    );
    assert!(ran.text.starts_with("platform: amd, device: Mock (gfx1150:xnack-), library: none\n"));
    assert!(ran.after("test result: ").starts_with("FAILED. 2 passed; 5 failed; 1 ignored"));
    assert!(ran.text.len() < 64 << 10);
    Ok(())
}

#[track_caller]
fn assert_child_ends(folder: &Folder) {
    let status = format!("/proc/{}/status", folder.read("child").trim());
    let start = Instant::now();
    while std::fs::read_to_string(&status).is_ok_and(|status| !status.contains("zombie")) {
        assert!(start.elapsed() < Duration::from_secs(20), "the child is still running");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub(crate) fn a_hang_is_killed_with_its_children() -> Outcome {
    let folder = Folder::new();
    folder
        .run("./fixture --cases hang,pass")
        .expect(101, &["killed after 1.0s", "1 passed; 1 failed"]);
    assert_child_ends(&folder);
    Ok(())
}

pub(crate) fn workers_die_with_the_parent() -> Outcome {
    let folder = Folder::new();
    folder.run("./fixture --cases hang --timeout 600 & until [ -s child ]; do sleep 0.01; done; kill -9 $!");
    assert_child_ends(&folder);
    Ok(())
}

pub(crate) fn workers_are_reused_until_spoiled() -> Outcome {
    let ran = fixture("--cases pass/1,variable,ignore,fail,pass/2").expect(101, &["3 passed"]);
    assert_eq!(ran.process_of("pass/1"), ran.process_of("fail"));
    assert_ne!(ran.process_of("pass/1"), ran.process_of("variable"));
    assert_ne!(ran.process_of("pass/1"), ran.process_of("pass/2"));
    Ok(())
}

pub(crate) fn groups_stay_on_one_worker() -> Outcome {
    let ran =
        fixture("--test-threads 4 --cases pass/1@a,pass/2@b,pass/3@b,pass/4@a").expect(0, &[]);
    assert_eq!(ran.process_of("pass/1@a"), ran.process_of("pass/4@a"));
    assert_eq!(ran.process_of("pass/2@b"), ran.process_of("pass/3@b"));
    Ok(())
}

pub(crate) fn the_budget_is_shared() -> Outcome {
    fixture("--test-threads 4 --cases large/1,large/2,exclusive/1,exclusive/2,large/3,huge")
        .expect(0, &["5 passed", "needs 4.00 GiB of host memory; the budget is 3.00 GiB"]);
    Ok(())
}
