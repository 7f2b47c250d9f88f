//! `cargo xtask fftw`: builds FFTW where the FFT suite, and `install`, find it.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_hip::cargo;
use cargo_metadata::MetadataCommand;
use sha2::{Digest, Sha256};

/// Build FFTW, threaded, in single and double precision, as the FFT suite's reference
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The source archive: a URL, or a local file
    #[arg(long, default_value = "https://www.fftw.org/fftw-3.3.9.tar.gz")]
    source: String,
    /// The archive's SHA-256
    #[arg(
        long,
        default_value = "bf2c7ce40b04ae811af714deb512510cc2c17b9ab9d6ddcf49fe4487eea7af3d"
    )]
    sha256: String,
}

pub(crate) fn run(args: &Args, root: &Path) -> Result<()> {
    let target = MetadataCommand::new().current_dir(root).no_deps().exec()?.target_directory;
    // FFTW's build cannot cope with a space in its path, which the checkout's may have.
    let scratch = tempfile::tempdir()?;
    let source = unpack(args, scratch.path())?;

    let folder = target.as_std_path().join("lib/fftw");
    fs::create_dir_all(target.join("lib"))?;
    let fresh = tempfile::tempdir_in(target.join("lib"))?;
    for (suffix, precision) in [("", "--disable-float"), ("f", "--enable-float")] {
        let build = scratch.path().join(format!("build{suffix}"));
        compile(&source, &build, precision)?;
        for name in ["", "_threads"].map(|part| format!("libfftw3{suffix}{part}.so.3")) {
            fs::copy(build.join("staged/usr/lib").join(&name), fresh.path().join(&name))
                .with_context(|| format!("the build made no {name}"))?;
        }
    }
    fs::copy(source.join("COPYING"), fresh.path().join("COPYING"))?;
    // Only a whole build replaces the last one.
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::rename(fresh.keep(), &folder)?;
    println!("FFTW is in {}", folder.display());
    Ok(())
}

/// Fetches and checks the archive, and returns the folder of its contents.
fn unpack(args: &Args, scratch: &Path) -> Result<std::path::PathBuf> {
    let archive = scratch.join("archive");
    if args.source.contains("://") {
        let mut curl = Command::new("curl");
        curl.args(["--fail", "--location", "--globoff", "--url", &args.source, "--output"]);
        cargo::run(curl.arg(&archive))
            .context("cannot download FFTW; --source also takes a local file")?;
    } else {
        fs::copy(&args.source, &archive).with_context(|| format!("cannot read {}", args.source))?;
    }
    let found = hex::encode(Sha256::digest(fs::read(&archive)?));
    ensure!(
        found.eq_ignore_ascii_case(args.sha256.trim()),
        "{} has the SHA-256 {found}, not {}; for another release, give its checksum with --sha256",
        args.source,
        args.sha256
    );
    let source = scratch.join("source");
    fs::create_dir(&source)?;
    cargo::run(
        Command::new("tar")
            .args(["--strip-components=1", "-xf"])
            .arg(archive)
            .arg("-C")
            .arg(&source),
    )?;
    ensure!(source.join("configure").exists(), "{} is not a release of FFTW", args.source);
    Ok(source)
}

/// Builds one precision, and installs it under `build/staged`.
fn compile(source: &Path, build: &Path, precision: &str) -> Result<()> {
    fs::create_dir(build)?;
    let mut configure = Command::new(source.join("configure"));
    configure.args([
        "--quiet",
        "--prefix=/usr",
        "--libdir=/usr/lib",
        precision,
        "--enable-threads",
    ]);
    configure.args(["--enable-shared", "--disable-static", "--disable-fortran", "--disable-doc"]);
    if cfg!(target_arch = "x86_64") {
        // FFTW checks the processor when it runs, so the build works on older ones too.
        configure.arg("--enable-avx2");
    }
    cargo::run(configure.current_dir(build))?;
    let jobs = format!("--jobs={}", std::thread::available_parallelism()?);
    let make = || {
        let mut make = Command::new("make");
        make.current_dir(build).args(["--silent", "LIBTOOLFLAGS=--silent"]);
        make
    };
    cargo::run(make().arg(jobs))?;
    cargo::run(make().arg("install").env("DESTDIR", build.join("staged")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_archive_is_unpacked_only_if_its_checksum_matches() -> Result<()> {
        let folder = tempfile::tempdir()?;
        fs::create_dir(folder.path().join("fftw"))?;
        fs::write(folder.path().join("fftw/configure"), "")?;
        cargo::run(Command::new("tar").current_dir(&folder).args(["-czf", "my fftw.tgz", "fftw"]))?;
        let archive = folder.path().join("my fftw.tgz");
        let mut args = Args { source: archive.display().to_string(), sha256: "0".repeat(64) };

        let scratch = tempfile::tempdir()?;
        let error = unpack(&args, scratch.path()).unwrap_err().to_string();
        assert!(
            error.contains("has the SHA-256") && !scratch.path().join("source").exists(),
            "{error}"
        );

        args.sha256 = hex::encode_upper(Sha256::digest(fs::read(archive)?));
        assert!(unpack(&args, scratch.path())?.join("configure").exists());
        Ok(())
    }
}
