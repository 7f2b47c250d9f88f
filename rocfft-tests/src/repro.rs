//! Bitwise reproducibility: a problem's hashes, and the database that remembers them.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use hip_runtime::{Error, sys};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};

use crate::accuracy::Rig;
use crate::data::Generator;
use crate::problem::{Problem, Side};

/// The first table and its index are upstream's. The second says what made the hashes.
const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS rocfft_test_run (
        ibuffer_hash_real TEXT NOT NULL, ibuffer_hash_imag TEXT NOT NULL,
        obuffer_hash_real TEXT NOT NULL, obuffer_hash_imag TEXT NOT NULL,
        token TEXT NOT NULL, runtime_version TEXT NOT NULL, lib_version TEXT NOT NULL,
        gpu_architecture TEXT NOT NULL);
    CREATE UNIQUE INDEX IF NOT EXISTS idx_unique_run
        ON rocfft_test_run (token, runtime_version, lib_version, gpu_architecture);
    CREATE TABLE IF NOT EXISTS rocfft_test_format (
        version INTEGER NOT NULL, generator TEXT NOT NULL, hash TEXT NOT NULL);";

const FORMAT_VERSION: i64 = 1;
const HASH: &str = "splitmix64 sum";

/// The hashes of the input's real and imaginary parts, and then the output's.
pub(crate) type Hashes = [u64; 4];

/// What must be equal for two results to be comparable: token, runtime, library and architecture.
pub(crate) type Key = [String; 4];

impl Rig<'_> {
    /// Plans and runs `problem` afresh, and hashes both sides.
    pub(crate) fn hashes(&self, problem: &Problem) -> Result<Hashes> {
        let (mut arrays, _) = self.loaded(problem)?;
        let input = arrays.fingerprint(Side::Input)?;
        self.transform(problem, &mut arrays)?;
        let output = arrays.fingerprint(Side::Output)?;
        Ok([input.real, input.imaginary, output.real, output.imaginary])
    }

    /// Compares `problem` with its row in `database`, or with a second plan if there is no row.
    pub(crate) fn verify_bits(&self, problem: &Problem, database: &Database) -> Result<()> {
        let mut runtime = 0;
        // SAFETY: `runtime` is writable.
        Error::check("hipRuntimeGetVersion", unsafe { sys::hipRuntimeGetVersion(&mut runtime) })?;
        let key = [
            problem.to_string(),
            format!("{}.{}", runtime / 10_000_000, runtime / 100_000 % 100),
            self.library.version(),
            self.stream.device().architecture().to_owned(),
        ];
        let hashes = self.hashes(problem)?;
        if database.find(&key)?.is_none() {
            ensure!(hashes == self.hashes(problem)?, "two plans gave different bits");
        }
        database.check(&key, hashes)
    }
}

/// An SQLite file that any number of workers and runs may share.
pub(crate) struct Database(Connection);

impl Database {
    /// Opens or creates the database at `path`, or one in memory.
    pub(crate) fn open(path: Option<&Path>, generator: Generator) -> Result<Self> {
        let Some(path) = path else {
            return Self::prepare(Connection::open_in_memory()?, generator);
        };
        // An absolute path is never taken for one of SQLite's special names.
        let open = || Self::prepare(Connection::open(std::path::absolute(path)?)?, generator);
        open().with_context(|| {
            format!("cannot use {} as the reproducibility database", path.display())
        })
    }

    fn prepare(mut connection: Connection, generator: Generator) -> Result<Self> {
        let generator = match generator {
            Generator::Random => "splitmix64",
            Generator::Ramp => "ramp",
        };
        connection.busy_timeout(Duration::from_secs(30))?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        transaction.execute_batch(SCHEMA)?;
        let format: Option<(i64, String, String)> = transaction
            .query_row("SELECT version, generator, hash FROM rocfft_test_format", [], |row| {
                row.try_into()
            })
            .optional()?;
        match format {
            Some((version, ..)) if version > FORMAT_VERSION => {
                bail!("its format, {version}, is from a later release")
            }
            Some((_, theirs, hash)) => ensure!(
                theirs == generator && hash == HASH,
                "it was made with the input generator `{theirs}` and the hash `{hash}`, but this run \
                 uses `{generator}` and `{HASH}`; name a new file"
            ),
            None => {
                let used = transaction.prepare("SELECT 1 FROM rocfft_test_run")?.exists([])?;
                ensure!(
                    !used,
                    "it was made with another input generator and hash, such as upstream's; name a new file"
                );
                let insert = "INSERT INTO rocfft_test_format VALUES (?, ?, ?)";
                transaction.execute(insert, (FORMAT_VERSION, generator, HASH))?;
            }
        }
        transaction.commit()?;
        // SQLite does not wait for this lock. Whoever holds it is making the same change, or
        // writing under the default journal, which is as safe.
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(error) if error.sqlite_error_code() == Some(rusqlite::ErrorCode::DatabaseBusy) => {}
            result => result?,
        }
        Ok(Self(connection))
    }

    fn find(&self, key: &Key) -> Result<Option<[String; 4]>> {
        let select =
            "SELECT ibuffer_hash_real, ibuffer_hash_imag, obuffer_hash_real, obuffer_hash_imag
            FROM rocfft_test_run
            WHERE token = ? AND runtime_version = ? AND lib_version = ? AND gpu_architecture = ?";
        let row = self.0.query_row(select, key.each_ref(), |row| <(_, _, _, _)>::try_from(row));
        Ok(row.optional()?.map(Into::into))
    }

    /// Stores `hashes` if `key` is new, and fails if it has others. Of two writers, the first wins.
    pub(crate) fn check(&self, key: &Key, hashes: Hashes) -> Result<()> {
        let hashes = hashes.map(|hash| hash.to_string());
        let insert = "INSERT OR IGNORE INTO rocfft_test_run VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        self.0.execute(insert, rusqlite::params_from_iter(hashes.iter().chain(key)))?;
        let stored = self.find(key)?.context("the database did not keep the row")?;
        for (side, range) in [("input", 0..2), ("output", 2..4)] {
            let (now, then) = (&hashes[range.clone()], &stored[range]);
            ensure!(now == then, "the {side} hashes are {now:?}, but the database has {then:?}");
        }
        Ok(())
    }
}
