//! Compares our bindings with those that the crate `cubecl-hip-sys` generated from AMD's own
//! headers, for each release of ROCm 6 and 7 that it has.

mod facts;

use anyhow::{Context, Result, ensure};
use facts::Facts;
use std::fs;
use std::path::{Path, PathBuf};

/// Subjects that may differ in ROCm 6.
const HANDLED_IN_ROCM_6: &[&str] = &[
    // `hip-sys` converts the argument.
    "hipDrvGraphAddMemsetNode()",
    "hipDrvGraphExecMemsetNodeSetParams()",
    // `hip-sys` does not call it.
    "hipDeviceGetTexture1DLinearMaxWidth()",
    // The union has since been padded. ROCm 6 takes it by pointer and reads only its start.
    "hipLaunchAttributeValue",
    "hipGraphKernelNodeSetAttribute()",
    "hipGraphKernelNodeGetAttribute()",
];

/// Subjects that are in none of the reference's headers.
const WITHOUT_REFERENCE: &[&str] = &[
    "hipExtModuleLaunchKernel()",
    "hipHccModuleLaunchKernel()",
    "hipCpuDeviceId",
    "hipInvalidDeviceId",
    "hipDeviceProp_t",
    // Ours.
    "hipExtAddSymbolResolver()",
    "hipExtFunctionResolver",
    "hipExtVariableResolver",
];

pub(super) fn check(root: &Path) -> Result<()> {
    let ours = our_facts(&root.join("hip-sys/src/generated"))?;
    let mut unchecked: Vec<_> = ours.keys().filter(|it| !among(it, WITHOUT_REFERENCE)).collect();
    let mut differences = Vec::new();
    let mut majors = Vec::new();
    for path in reference_files(root)? {
        let theirs =
            facts::read(&fs::read_to_string(&path)?).with_context(|| path.display().to_string())?;
        let part =
            |name: &str| theirs.get(&format!("HIP_VERSION_{name}")).map_or("?", String::as_str);
        let version = format!("HIP {}.{}.{}", part("MAJOR"), part("MINOR"), part("PATCH"));
        let handled = if part("MAJOR") == "6" { HANDLED_IN_ROCM_6 } else { &[] };
        let found = compare(&ours, &theirs, handled);
        let shared = ours.keys().filter(|subject| theirs.contains_key(*subject)).count();
        println!("{version}: {shared} facts compared, {} differ", found.len());
        differences.extend(found.into_iter().map(|line| format!("{version}: {line}")));
        unchecked.retain(|subject| !theirs.contains_key(*subject));
        majors.push(part("MAJOR").to_owned());
    }
    ensure!(
        ["6", "7"].iter().all(|major| majors.iter().any(|it| it == major)),
        "the reference lacks ROCm 6 or 7"
    );
    differences.extend(unchecked.iter().map(|subject| format!("{subject} is in no release")));
    ensure!(differences.is_empty(), "the ABI differs from AMD's:\n{}", differences.join("\n"));
    Ok(())
}

/// Whether `subject` is one of `names`, or a field of one.
fn among(subject: &str, names: &[&str]) -> bool {
    names.iter().any(|name| subject.split('.').next() == Some(name))
}

fn compare(ours: &Facts, theirs: &Facts, handled: &[&str]) -> Vec<String> {
    let differing = ours.iter().filter_map(|(subject, our)| {
        let their =
            theirs.get(subject).filter(|their| *their != our && !among(subject, handled))?;
        Some(format!("{subject} is {our} here and {their} there"))
    });
    differing.collect()
}

fn our_facts(generated: &Path) -> Result<Facts> {
    let mut source = fs::read_to_string(generated.join("types.rs"))?;
    for line in fs::read_to_string(generated.join("functions.rs"))?.lines() {
        if line.trim_start().starts_with("hip") {
            source += &format!("unsafe extern \"C\" {{ fn {line} }}\n");
        }
    }
    facts::read(&source)
}

/// The crate is a dependency for no target: Cargo pins and downloads it, and never builds it.
fn reference_files(root: &Path) -> Result<Vec<PathBuf>> {
    let metadata = cargo_metadata::MetadataCommand::new().current_dir(root).exec()?;
    let package = metadata.packages.iter().find(|it| it.name.as_str() == "cubecl-hip-sys");
    let folder = package
        .context("xtask no longer depends on cubecl-hip-sys")?
        .manifest_path
        .with_file_name("src/bindings");
    let mut files =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|path| !path.ends_with("mod.rs"));
    files.sort();
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "
        pub struct hipPair { pub a: c_int, pub b: *mut c_void }
        pub const hipKind_hipKindOne: hipKind = 1;
        pub type hipKind = c_uint;
        extern \"C\" { pub fn hipUse(pair: *const hipPair, size: usize) -> hipKind; }";

    #[test]
    fn layouts_follow_c() {
        let facts = facts::read(SOURCE).unwrap();
        assert_eq!(facts["hipPair"], "16 bytes, aligned to 8");
        assert_eq!(facts["hipPair.b"], "8 bytes at 8");
        assert_eq!(facts["hipKindOne"], "1");
    }

    #[test]
    fn each_kind_of_change_is_reported() {
        let theirs = facts::read(SOURCE).unwrap();
        for (from, to, subject) in [
            ("a: c_int", "a: [c_int; 3]", "hipPair.b"),
            ("hipKind = 1", "hipKind = 2", "hipKindOne"),
            ("size: usize", "size: c_uint", "hipUse()"),
        ] {
            let found = compare(&facts::read(&SOURCE.replace(from, to)).unwrap(), &theirs, &[]);
            assert!(found.iter().any(|line| line.starts_with(subject)), "{found:?}");
        }
    }
}
