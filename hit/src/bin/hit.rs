//! Finds HIT directives in source files, builds the tests that they declare, and runs them.

fn main() -> std::process::ExitCode {
    hit::main()
}
