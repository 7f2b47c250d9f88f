//! A line now and then that says how far a long run has come.

use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::outcome::Finished;

const INTERVAL: Duration = Duration::from_secs(15);

/// Reports to standard error until the sender of `running` is dropped.
pub(crate) fn report(results: &[OnceLock<Finished>], running: &Receiver<()>) {
    let finished = || results.iter().filter_map(OnceLock::get);
    let start = Instant::now();
    // Cases that were ignored from the start say nothing about speed.
    let settled = finished().count();
    while running.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
        let failed = finished().filter(|case| case.failed()).count();
        eprintln!(
            "{}",
            line(finished().count() - settled, results.len() - settled, failed, start.elapsed())
        );
    }
}

fn line(done: usize, total: usize, failed: usize, elapsed: Duration) -> String {
    let mut line = format!("progress: {done} of {total} in {}, {failed} failed", clock(elapsed));
    if done > 0 {
        line += &format!(
            ", about {} left",
            clock(elapsed.mul_f64((total - done) as f64 / done as f64))
        );
    }
    line
}

fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

#[test]
fn time_left_follows_the_rate_so_far() {
    let minute = Duration::from_secs(60);
    assert_eq!(
        line(10, 1000, 2, minute),
        "progress: 10 of 1000 in 0:01:00, 2 failed, about 1:39:00 left"
    );
    assert_eq!(line(0, 5, 0, minute), "progress: 0 of 5 in 0:01:00, 0 failed");
}
