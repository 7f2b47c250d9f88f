//! FFTW's measured plans, in one file for both precisions and all workers.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::fftw::Fftw;

/// Takes in the plans of `path`, which need not exist yet.
pub(super) fn import(fftw: &Fftw, path: &Path) -> Result<()> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        text => text.with_context(|| format!("cannot read the wisdom in {}", path.display()))?,
    };
    let mut rest = text.trim_start_matches('\u{feff}').trim();
    while !rest.is_empty() {
        let (earlier, last) = rest.split_at(rest.rfind("(fftw-").unwrap_or(0));
        ensure!(
            fftw.flavors.iter().any(|flavor| flavor.import_wisdom(last)),
            "{} is not wisdom of {fftw}; remove it, or name another file with -W",
            path.display()
        );
        rest = earlier.trim();
    }
    Ok(())
}

/// Adds this process's plans to `path`. The file is replaced whole, so a kill cannot tear it.
pub(super) fn export(fftw: &Fftw, path: &Path) -> Result<()> {
    let write = || -> Result<()> {
        let absolute = std::path::absolute(path)?;
        let folder = absolute.parent().context("it has no folder")?;
        let lock = File::open(folder)?;
        lock.lock()?;
        import(fftw, path)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        fftw.flavors.iter().try_for_each(|flavor| file.write_all(&flavor.export_wisdom()))?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot save wisdom to {}", path.display()))
}
