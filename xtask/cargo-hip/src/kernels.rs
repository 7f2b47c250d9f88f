//! `kernels`: what the code objects hold, read with another ELF reader than hip-build's own.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result, bail, ensure};
use object::elf::{EM_AMDGPU, EM_CUDA};
use object::{Object, ObjectSymbol};

use crate::{cargo, sets};

/// Build the kernels for GPU_TARGETS, check the code objects, and count their kernels (needs no GPU)
#[derive(clap::Args)]
pub struct Args {
    /// Only these packages [default: the whole workspace]
    #[arg(long, short)]
    package: Vec<String>,
    /// Fail if a kernel exists on some targets but not on all
    #[arg(long)]
    everywhere: bool,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let metadata = cargo::workspace()?;
        let mut gaps = 0;
        for set in sets::build(&metadata, &self.package, &mut cargo::command())? {
            let index = fs::read_to_string(set.folder.join("kernels.tsv"))?;
            let mut launchers = BTreeMap::<&str, BTreeSet<&str>>::new();
            let mut symbols = BTreeMap::<(&str, &str), Vec<&str>>::new();
            for line in index.lines() {
                let [launcher, target, file, symbol] = line.split('\t').collect::<Vec<_>>()[..]
                else {
                    bail!(
                        "another release of hip-build wrote {}; update cargo-hip",
                        set.folder.display()
                    );
                };
                launchers.entry(target).or_default().insert(launcher);
                symbols.entry((target, file)).or_default().push(symbol);
            }
            for ((target, file), symbols) in symbols {
                let path = set.folder.join(file);
                check(&fs::read(&path)?, target, &symbols)
                    .with_context(|| format!("in {}", path.display()))?;
            }

            let counts: Vec<_> = launchers
                .iter()
                .map(|(target, own)| format!("{} on {target}", own.len()))
                .collect();
            println!("{} ({}): {}", set.package.name, set.name, counts.join(", "));
            let all: BTreeSet<&str> = launchers.values().flatten().copied().collect();
            for (target, own) in &launchers {
                for absent in all.difference(own) {
                    println!("  `{absent}` is absent on {target}");
                    gaps += 1;
                }
            }
        }
        ensure!(!self.everywhere || gaps == 0, "some kernels are not on every target");
        Ok(())
    }
}

/// Checks that `code` is for `target`'s vendor, and has each of `symbols` in that vendor's form.
fn check(code: &[u8], target: &str, symbols: &[&str]) -> Result<()> {
    let (machine, suffix) = match target {
        _ if target.starts_with("gfx") => (EM_AMDGPU, ".kd"),
        _ if target.starts_with("sm_") => (EM_CUDA, ""),
        // PTX is text, and a CPU module lists its kernels as strings.
        _ => {
            let text = String::from_utf8_lossy(code);
            return symbols.iter().try_for_each(|symbol| {
                text.contains(symbol)
                    .then_some(())
                    .with_context(|| format!("there is no `{symbol}`"))
            });
        }
    };
    let file = object::read::elf::ElfFile64::<object::Endianness>::parse(code)?;
    ensure!(
        file.elf_header().e_machine.get(file.endian()) == machine,
        "this is not code for {target}"
    );
    let defined: BTreeSet<_> = file
        .symbols()
        .filter(|symbol| !symbol.is_undefined())
        .flat_map(|symbol| symbol.name())
        .collect();
    for symbol in symbols {
        ensure!(defined.contains(&*format!("{symbol}{suffix}")), "there is no `{symbol}`");
    }
    Ok(())
}
