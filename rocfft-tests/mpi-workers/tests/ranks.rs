//! Both workers under `mpirun`, and what happens when a rank fails.

use std::process::{Command, Output};

use rocfft_tests::problem::{Kind, Placement, Precision, Problem, Side};

const WORKER: &str = env!("CARGO_BIN_EXE_rocfft_mpi_worker");
const DYNAMIC_WORKER: &str = env!("CARGO_BIN_EXE_dyna_rocfft_mpi_worker");

/// Seconds after which a job counts as hanging, and what `timeout` then returns.
const PATIENCE: &str = "120";
const TIMED_OUT: i32 = 124;

/// A problem whose sides are cut by `grids`, batch first, with one brick for each rank.
fn token(kind: Kind, lengths: &[usize], batch: usize, grids: [&[usize]; 2]) -> String {
    let mut problem =
        Problem::packed(kind, lengths, Precision::Double, Placement::OutOfPlace, batch);
    for (side, grid) in Side::BOTH.into_iter().zip(grids) {
        problem.distribute(side, grid);
        for brick in &mut problem.layout_mut(side).bricks {
            brick.rank = std::mem::take(&mut brick.device);
        }
    }
    problem.to_string()
}

fn slabs() -> String {
    token(Kind::ComplexForward, &[45, 26], 1, [&[1, 2, 1], &[1, 1, 2]])
}

fn mpirun(arguments: &[&[&str]]) -> Output {
    let mut command = Command::new("timeout");
    command.args([PATIENCE, "mpirun"]).args(arguments.concat());
    // Open MPI otherwise refuses more ranks than cores, and a container's root user.
    for setting in
        ["MCA_rmaps_base_oversubscribe", "ALLOW_RUN_AS_ROOT", "ALLOW_RUN_AS_ROOT_CONFIRM"]
    {
        command.env(format!("OMPI_{setting}"), "1");
    }
    let output =
        command.env("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe").output().unwrap();
    assert_ne!(output.status.code(), Some(TIMED_OUT), "the job hung: {output:?}");
    output
}

#[track_caller]
fn passes(output: Output, says: &str) {
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stdout).contains(says),
        "{output:?}"
    );
}

#[track_caller]
fn fails(output: Output, says: &str) {
    assert!(
        !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(says),
        "{output:?}"
    );
}

#[test]
fn two_ranks() {
    let batches = token(Kind::RealForward, &[211], 5, [&[2, 1], &[1, 2]]);
    for token in [slabs(), batches] {
        passes(
            mpirun(&[&["-n", "2", WORKER, "--accuracy", "--token", &token]]),
            "2 ranks: L2 error",
        );
    }
}

#[test]
fn four_ranks() {
    let pencils = token(Kind::RealInverse, &[9, 14, 21], 2, [&[1, 2, 2, 1], &[1, 2, 1, 2]]);
    // Rank 3 holds nothing, and ranks 1 and 2 no output.
    let uneven = token(Kind::RealForward, &[16, 37, 10], 1, [&[1, 1, 3, 1], &[1; 4]]);
    for token in [pencils, uneven] {
        passes(
            mpirun(&[&["-n", "4", WORKER, "--accuracy", "--token", &token]]),
            "4 ranks: L2 error",
        );
    }
}

#[test]
fn a_library_loaded_by_path() {
    let library =
        hip_harness::dependency_folder!(portable_rocfft).unwrap().join("libportable_rocfft.so");
    let (library, token) = (library.to_str().unwrap(), slabs());
    let job = ["--accuracy", "--benchmark", "-N", "2", "--token", &token];
    let output = mpirun(&[&["-n", "2", DYNAMIC_WORKER, "--lib", library, "--lib", library], &job]);
    passes(output, "libportable_rocfft.so) on 2 ranks: slowest rank's time");
}

#[test]
fn an_error_beyond_the_bound_fails() {
    let job = ["-n", "2", WORKER, "--accuracy", "--epsilon", "1e-20", "--token", &slabs()];
    fails(mpirun(&[&job]), "L2 error");
}

#[test]
fn too_few_ranks_are_refused() {
    fails(mpirun(&[&["-n", "1", WORKER, "--accuracy", "--token", &slabs()]]), "needs 2 ranks");
}

#[test]
fn a_rank_that_is_killed_ends_the_job() {
    let endless = ["--benchmark", "-N", "1000000000", "--token", &slabs()];
    let doomed = [":", "-n", "1", "timeout", "--foreground", "--signal=KILL", "3", WORKER];
    let output = mpirun(&[&["-n", "1", WORKER], &endless, &doomed, &endless]);
    assert_eq!(output.status.code(), Some(128 + 9), "{output:?}");
}
