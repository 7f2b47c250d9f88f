//! The simplest suite: a list of functions.

use std::process::ExitCode;
use std::sync::OnceLock;

use crate::{Case, Cases, Outcome, Subject, Suite};

/// A case's name and body, as [`functions!`](crate::functions) makes them.
pub type Function = (&'static str, fn() -> Outcome);

/// Lists functions for [`run_functions`], each named by its path.
#[macro_export]
macro_rules! functions {
    ($($function:path),* $(,)?) => {
        [$((stringify!($function), $function as fn() -> $crate::Outcome)),*]
    };
}

/// The `main` of a suite that has no options and no state.
///
/// # Panics
///
/// If it is called twice.
pub fn run_functions(
    describe: fn() -> anyhow::Result<Subject>,
    functions: impl IntoIterator<Item = Function>,
) -> ExitCode {
    let table = Table { describe, functions: functions.into_iter().collect() };
    assert!(TABLE.set(table).is_ok(), "a program has one suite");
    crate::main::<&Table>()
}

static TABLE: OnceLock<Table> = OnceLock::new();

struct Table {
    describe: fn() -> anyhow::Result<Subject>,
    functions: Vec<Function>,
}

impl Suite for &'static Table {
    type Options = ();
    type Input = usize;
    type Record = ();

    const NAME: &'static str = "tests";

    fn new((): ()) -> anyhow::Result<Self> {
        Ok(TABLE.wait())
    }

    fn describe(&mut self) -> anyhow::Result<Subject> {
        (self.describe)()
    }

    fn cases(&mut self, cases: &mut Cases<usize>) -> anyhow::Result<()> {
        for (index, (name, _)) in self.functions.iter().enumerate() {
            cases.add(Case::new(*name, index));
        }
        Ok(())
    }

    fn run(&mut self, index: usize, _records: &mut Vec<()>) -> Outcome {
        (self.functions[index].1)()
    }
}
