//! What a suite must know about the Cargo build that it came from.

use std::env;
use std::path::{Path, PathBuf};

/// The folder in which Cargo built a dependency for this very program, which is where its shared
/// library is. It is `None` for a program that has left Cargo's folders, such as an installed one.
#[macro_export]
macro_rules! dependency_folder {
    ($name:ident) => {{
        use $name as _;
        $crate::cargo::folder_of($crate::cargo::extern_path!($name))
    }};
}

pub use hip_harness_macros::extern_path;

/// The folder of `file`, which was built with this program.
pub fn folder_of(file: &str) -> Option<PathBuf> {
    let built_in = Path::new(file).parent()?;
    // `build/PACKAGE/HASH/out` is looked for from the program, as the target folder may have moved.
    let unit = built_in.strip_prefix(built_in.ancestors().nth(4)?).ok()?;
    let program = env::current_exe().ok()?;
    let nearby = program.ancestors().map(|folder| folder.join(unit));
    // With `build.build-dir` set, `cargo run` starts the program from another tree.
    let elsewhere = env::var_os("CARGO").map(|_| built_in.to_owned());
    nearby.chain(elsewhere).find(|folder| folder.is_dir())
}

/// Cargo names a test's program `NAME-HASH`.
pub(crate) fn is_test_target() -> bool {
    let has_hash = |program: PathBuf| {
        let (_, hash) = program.file_stem()?.to_str()?.rsplit_once('-')?;
        Some(hash.len() == 16 && hash.bytes().all(|digit| digit.is_ascii_hexdigit()))
    };
    env::current_exe().ok().and_then(has_hash) == Some(true)
}
