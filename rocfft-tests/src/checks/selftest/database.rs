//! The reproducibility database.

use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use anyhow::Result;
use hip_harness::Outcome;
use rusqlite::Connection;

use super::{FAILED, PASSED, REFUSED, Run, Table};
use crate::accuracy::Rig;
use crate::data::Generator;
use crate::problem::{Problem, Side};
use crate::repro::Database;

pub(super) const TESTS: Table = &[
    ("database_remembers_and_notices", remembers),
    ("database_of_the_first_release_opens", first_release),
    ("database_that_is_unusable", unusable),
    ("database_under_writers_and_a_kill", writers),
];

fn run(database: &std::path::Path) -> Result<Run> {
    Ok(Run::new("bitwise --length 60")?.with("--repro-db", database))
}

fn rows(database: &Connection) -> Result<i64> {
    Ok(database.query_row("SELECT count(*) FROM rocfft_test_run", [], |row| row.get(0))?)
}

fn remembers(_: &Rig) -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("bits of mine.db");
    run(&path)?.with("--gtest_repeat", "2").ends(PASSED, &[])?;
    require!(
        rows(&Connection::open(&path)?)? == 1,
        "two runs of one problem did not leave one row"
    );
    run(&path)?
        .with("--inject", "conjugation")
        .ends(FAILED, &["the output hashes are", "the database has"])?;
    run(&path)?.with("--inputGen", "ramp").ends(REFUSED, &["input generator `splitmix64`"])?;
    Ok(())
}

/// The stored input hashes also pin the generator and the hash, on every platform.
fn first_release(rig: &Rig) -> Outcome {
    let file = tempfile::NamedTempFile::new()?;
    let old = Connection::open(file.path())?;
    old.execute_batch(include_str!("../../../fixtures/repro-v1.sql"))?;
    let database = Database::open(Some(file.path()), Generator::Random)?;
    let mut select = old.prepare("SELECT * FROM rocfft_test_run")?;
    let columns = |row: &rusqlite::Row| {
        (0..8).map(|column| row.get(column)).collect::<Result<Vec<String>, _>>()
    };
    for row in select.query_map([], columns)?.collect::<Result<Vec<_>, _>>()? {
        let problem: Problem = row[4].parse()?;
        let input = Rig { generator: Generator::Random, ..*rig }
            .loaded(&problem)?
            .0
            .fingerprint(Side::Input)?;
        let key = [4, 5, 6, 7].map(|column| row[column].clone());
        database.check(&key, [input.real, input.imaginary, row[2].parse()?, row[3].parse()?])?;
    }
    require!(rows(&old)? == 3, "the stored rows were not found");
    Ok(())
}

fn unusable(_: &Rig) -> Outcome {
    let folder = tempfile::tempdir()?;
    let text = folder.path().join("notes.txt");
    let notes = "These are notes, and no database. ".repeat(20);
    fs::write(&text, &notes)?;
    run(&text)?.ends(REFUSED, &["notes.txt", "not a database"])?;
    require!(fs::read_to_string(&text)? == notes, "the file was changed");

    for (name, change, cause) in [
        ("upstream.db", "DROP TABLE rocfft_test_format", "another input generator and hash"),
        ("hash.db", "UPDATE rocfft_test_format SET hash = 'crc'", "the hash `crc`"),
        ("later.db", "UPDATE rocfft_test_format SET version = 2", "a later release"),
    ] {
        let path = folder.path().join(name);
        Connection::open(&path)?
            .execute_batch(&[include_str!("../../../fixtures/repro-v1.sql"), change].concat())?;
        let error =
            Database::open(Some(&path), Generator::Random).err().map(|error| format!("{error:#}"));
        require!(
            error.as_ref().is_some_and(|error| error.contains(cause)),
            "expected {cause:?}, got {error:?}"
        );
    }
    Ok(())
}

/// Two runs fill one new file while a third is killed in the middle of doing the same.
fn writers(_: &Rig) -> Outcome {
    let folder = tempfile::tempdir()?;
    let path = &folder.path().join("shared.db");
    let run = |seed: &str| {
        anyhow::Ok(
            Run::new("--gtest_filter=prime_1D/bitwise*:len1*/bitwise* --test-threads 2")?
                .with("--seed", seed)
                .with("--repro-db", path),
        )
    };
    let mut victim = run("1")?.with("--gtest_repeat", "1000").0.stdout(Stdio::null()).spawn()?;
    let finished = thread::scope(|scope| {
        let writers =
            ["1", "2"].map(|seed| scope.spawn(move || run(seed)?.ends(PASSED, &["12 passed"])));
        writers.map(|writer| {
            writer.join().unwrap_or_else(|_| Err(anyhow::anyhow!("a writer panicked")))
        })
    });
    thread::sleep(Duration::from_millis(20));
    victim.kill()?;
    victim.wait()?;
    finished.into_iter().try_for_each(|result| result.map(drop))?;
    let database = Connection::open(path)?;
    database.busy_timeout(Duration::from_secs(30))?;
    let verdict: String = database.query_row("PRAGMA integrity_check", [], |row| row.get(0))?;
    require!(verdict == "ok" && rows(&database)? > 12, "{verdict}, with {} rows", rows(&database)?);
    run("1")?.ends(PASSED, &["12 passed"])?;
    Ok(())
}
