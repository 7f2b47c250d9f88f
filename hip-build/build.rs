//! Embeds the headers under `include/`, and fingerprints the code that shapes a compiled kernel.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=include\ncargo::rerun-if-changed=src");

    let mut table = String::from("&[\n");
    for path in files_under(Path::new("include"))? {
        let name = path.to_string_lossy().replace('\\', "/").split_off("include/".len());
        let absolute = std::path::absolute(&path)?;
        writeln!(table, "({name:?}, include_str!({absolute:?})),").map_err(io::Error::other)?;
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("headers.rs"), table + "]")?;

    // The version number is not enough for a cache key: a git dependency changes under one version.
    let mut fingerprint = DefaultHasher::new();
    for path in files_under(Path::new("src"))? {
        fs::read(path)?.hash(&mut fingerprint);
    }
    println!("cargo::rustc-env=HIP_BUILD_FINGERPRINT={:016x}", fingerprint.finish());
    Ok(())
}

fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_under(&path)? } else { vec![path] });
    }
    files.sort();
    Ok(files)
}
