//! Generated kernels give what an H100 gave. To record its results again, run
//! `HIP_PLATFORM=nvidia cpu-kernels generated 0 240` there.

use std::ops::Range;

use crate::{CHECKING, run};

const ON_H100: &str = include_str!("h100.txt");

/// Compares the split forms, where kernels have one, and then the general forms in a seeded order.
fn compare(seeds: Range<usize>) {
    let expected = &ON_H100.lines().collect::<Vec<_>>()[seeds.clone()];
    for settings in [&[], CHECKING] {
        let run = run(&format!("generated {} {}", seeds.start, seeds.end), settings);
        assert_eq!(run.stdout.lines().collect::<Vec<_>>(), expected, "{}", run.stderr);
    }
}

#[test]
fn the_first_40_match_the_h100() {
    compare(0..40);
}

#[test]
#[ignore = "takes 40 s to compile"]
fn the_other_200_match_the_h100() {
    compare(40..240);
}
