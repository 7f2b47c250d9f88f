//! `sanitize`: tests under AddressSanitizer or ThreadSanitizer.

use std::process::Command;

use anyhow::{Result, bail};
use cargo_metadata::semver::Version;
use clap::ValueEnum;
use hip_build::{Env, Platform, Selection, Target, Toolchains};

use crate::{cargo, tools};

/// The AMD GPUs whose device code can be instrumented.
const XNACK_PROCESSORS: [&str; 4] = ["gfx908", "gfx90a", "gfx942", "gfx950"];

/// Run `cargo test` with HIP code instrumented, and Rust too if a nightly toolchain is installed
#[derive(clap::Args)]
pub struct Args {
    /// Leave Rust uninstrumented, even if a nightly toolchain is installed
    #[arg(long)]
    stable: bool,
    /// `address` or `thread` (THEROCK_SANITIZER gives the default), then the arguments of `cargo test`
    #[arg(
        trailing_var_arg = true,
        allow_hyphen_values = true,
        value_name = "SANITIZER, ARGUMENTS"
    )]
    words: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Sanitizer {
    Address,
    Thread,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let setting = std::env::var("THEROCK_SANITIZER").unwrap_or_default();
        let (sanitizer, arguments) = choose(&self.words, &setting)?;
        let (name, library) = match sanitizer {
            Sanitizer::Address => ("address", "asan"),
            Sanitizer::Thread => ("thread", "tsan"),
        };
        let targets = Selection::new(&Toolchains::new(Env::current()))?.targets;
        let on_device = sanitizer == Sanitizer::Address && setting != "HOST_ASAN";
        let targets = if on_device { with_xnack(targets)? } else { targets };
        let targets: Vec<_> = targets.iter().map(Target::id).collect();

        let workspace = cargo::workspace()?;
        // The workspace depends on our crates, so it needs their Rust too.
        let ours = Version::parse(concat!(env!("CARGO_PKG_RUST_VERSION"), ".0"))?;
        let theirs = workspace.packages.iter().flat_map(|package| &package.rust_version);
        let oldest = theirs.fold(&ours, Ord::max);
        let has_nightly = !self.stable && nightly_can_do(sanitizer, oldest);
        let mut rustflags = format!("-l {library} -C force-frame-pointers=yes");
        let mut test = cargo::command();
        if has_nightly {
            test = Command::new("rustup");
            test.args(["run", "nightly", "cargo"])
                .args((sanitizer == Sanitizer::Thread).then_some("-Zbuild-std"));
            rustflags += &format!(" -Zsanitizer={name} -Zexternal-clangrt");
        }
        let folder = workspace.target_directory.join(format!("sanitize-{name}"));
        cargo::instrumented_test(&mut test, folder.as_ref(), &rustflags)?;
        test.args(arguments).env("HIP_SANITIZE", name).env("GPU_TARGETS", targets.join(";"));

        if on_device && targets.iter().any(|target| target.contains("xnack+")) {
            test.env("HSA_XNACK", "1");
        }
        if let (None, Ok(symbolizer)) =
            (std::env::var_os("ASAN_SYMBOLIZER_PATH"), which::which("llvm-symbolizer"))
        {
            test.env("ASAN_SYMBOLIZER_PATH", symbolizer);
        }
        // Running out of memory stays an error value; CUDA maps the gap; the leak check misjudges
        // a plugin's thread-local storage; stable Rust's locks are invisible.
        let unseen = format!("ignore_noninstrumented_modules={}", u8::from(!has_nightly));
        for (variable, ours) in [
            ("ASAN_OPTIONS", "protect_shadow_gap=0:intercept_tls_get_addr=0"),
            ("TSAN_OPTIONS", &unseen),
        ] {
            let theirs = std::env::var(variable).unwrap_or_default();
            test.env(variable, format!("allocator_may_return_null=1:{ours}:{theirs}"));
        }

        let checked = |target: &&str| *target == "cpu" || on_device && target.contains("xnack+");
        let (checked, unchecked): (Vec<&str>, Vec<&str>) =
            targets.iter().copied().partition(checked);
        let rust =
            if has_nightly { "and Rust" } else { "but not Rust, which needs a recent nightly" };
        eprintln!("{name} sanitizer: HIP code for [{}], {rust}", checked.join(", "));
        if !unchecked.is_empty() {
            eprintln!(
                "not instrumented: HIP code for {}; HIP_PLATFORM=cpu checks it",
                unchecked.join(", ")
            );
        }
        cargo::run(&mut test)
    }
}

/// The one sanitizer that `words` and `THEROCK_SANITIZER` ask for, and the rest of `words`.
fn choose<'a>(words: &'a [String], setting: &str) -> Result<(Sanitizer, &'a [String])> {
    let mut wanted = match setting {
        "" | "OFF" => vec![],
        "ASAN" | "HOST_ASAN" => vec![Sanitizer::Address],
        "TSAN" => vec![Sanitizer::Thread],
        other => bail!("THEROCK_SANITIZER is `{other}`; use ASAN, HOST_ASAN or TSAN"),
    };
    let names = |word: &String| {
        word.split(',').map(|name| Sanitizer::from_str(name, true).ok()).collect::<Option<Vec<_>>>()
    };
    let given: Vec<_> = words.iter().map_while(names).collect();
    wanted.extend(given.iter().flatten());
    wanted.dedup();
    match wanted[..] {
        [one] => Ok((one, &words[given.len()..])),
        [] => bail!("name a sanitizer: `address` or `thread`"),
        _ => bail!(
            "the address and thread sanitizers cannot share a build; run one after the other, and check THEROCK_SANITIZER"
        ),
    }
}

/// It must be no older than the workspace allows. ThreadSanitizer must see the standard library's
/// locks, so it needs that library's source too.
fn nightly_can_do(sanitizer: Sanitizer, oldest: &Version) -> bool {
    let rustup = |arguments: &str| {
        let mut rustup = Command::new("rustup");
        tools::output(rustup.args(arguments.split(' ')).env("RUSTUP_AUTO_INSTALL", "0"))
    };
    let has_source = || {
        let components = rustup("component list --installed --toolchain nightly");
        components.is_ok_and(|list| list.contains("rust-src"))
    };
    // As in `rustc 1.101.0-nightly (…)`.
    let banner = rustup("run nightly rustc --version").unwrap_or_default();
    let version = banner.split([' ', '-']).nth(1).and_then(|text| Version::parse(text).ok());
    version.is_some_and(|version| version >= *oldest)
        && (sanitizer == Sanitizer::Address || has_source())
}

fn with_xnack(targets: Vec<Target>) -> Result<Vec<Target>> {
    let enable = |target: Target| {
        if target.platform() != Platform::Amd || !XNACK_PROCESSORS.contains(&target.processor()) {
            return Ok(target);
        }
        let features = target.id().split(':').filter(|part| !part.starts_with("xnack"));
        Ok(features.chain(["xnack+"]).collect::<Vec<_>>().join(":").parse()?)
    };
    targets.into_iter().map(enable).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_one_sanitizer_is_chosen() {
        let choose = |words: &str, setting| {
            let words: Vec<_> = words.split_whitespace().map(String::from).collect();
            choose(&words, setting).map(|(sanitizer, rest)| (sanitizer, rest.join(" "))).ok()
        };
        assert_eq!(
            choose("address -p thread", "ASAN"),
            Some((Sanitizer::Address, "-p thread".into()))
        );
        assert_eq!(choose("--lib", "TSAN"), Some((Sanitizer::Thread, "--lib".into())));
        for (words, setting) in [
            ("address thread", ""),
            ("address,thread", ""),
            ("thread", "ASAN"),
            ("", ""),
            ("address", "MSAN"),
        ] {
            assert_eq!(choose(words, setting), None, "{words} {setting}");
        }
    }

    #[test]
    fn only_data_center_gpus_get_xnack() {
        let targets =
            with_xnack(Target::parse_list("gfx90a:sramecc+:xnack- gfx942 gfx1100 cpu").unwrap());
        assert_eq!(
            targets.unwrap(),
            Target::parse_list("gfx90a:sramecc+:xnack+ gfx942:xnack+ gfx1100 cpu").unwrap()
        );
    }
}
