//! Our own HIT tests, run on whichever platform is present.

fn main() -> std::process::ExitCode {
    hit::test_target(["tests/directed"])
}
