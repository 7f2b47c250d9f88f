//! Replaces an installed tree's files: all of them or none, and only our own.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Holds one file for each component, which lists what it installed.
const RECEIPTS: &str = "share/hip-install";

pub(super) enum Content {
    Copy(PathBuf),
    Text(String),
    /// To a file in the same folder.
    Link(PathBuf),
}

/// Contents by their path in the tree.
pub(super) type Files = BTreeMap<PathBuf, Content>;
/// Files by component.
pub(super) type Plan = BTreeMap<String, Files>;

pub(super) fn install(plan: &Plan, prefix: &Path) -> Result<()> {
    let cannot_write = || format!("cannot write to {}; choose another --prefix", prefix.display());
    fs::create_dir_all(prefix.join(RECEIPTS)).with_context(cannot_write)?;
    let receipts = read_receipts(prefix)?;
    let ours: BTreeSet<_> = receipts.values().flatten().collect();

    let listing =
        |files: &Files| files.keys().map(|path| format!("{}\n", path.display())).collect();
    let new_receipts: Files = plan
        .iter()
        .map(|(name, files)| (Path::new(RECEIPTS).join(name), Content::Text(listing(files))))
        .collect();
    let files: BTreeMap<_, _> = plan.values().flatten().collect();
    for path in files.keys().filter(|path| !ours.contains(*path)) {
        let path = prefix.join(path);
        ensure!(
            path.symlink_metadata().is_err(),
            "{} exists and is not ours; remove it, or choose another --prefix",
            path.display()
        );
    }
    let (replaced, kept): (Vec<_>, Vec<_>) =
        receipts.iter().partition(|(name, _)| plan.contains_key(*name));
    let kept: BTreeSet<_> = kept.into_iter().flat_map(|(_, paths)| paths).collect();
    let outdated = replaced
        .into_iter()
        .flat_map(|(_, paths)| paths)
        .filter(|path| !kept.contains(path) && !files.contains_key(path));

    // All that is slow or likely to fail happens here, beside the tree. Then only renames are left.
    let staging = tempfile::Builder::new()
        .prefix(".install")
        .tempdir_in(prefix)
        .with_context(cannot_write)?;
    let (new, old) = (staging.path().join("new"), staging.path().join("old"));
    let mut moves = Vec::new();
    let retire = |path: &PathBuf| {
        prefix
            .join(path)
            .symlink_metadata()
            .is_ok_and(|m| !m.is_dir())
            .then(|| (prefix.join(path), old.join(path)))
    };
    moves.extend(outdated.collect::<BTreeSet<_>>().into_iter().filter_map(retire));
    let mut arriving: Vec<_> =
        new_receipts.iter().chain(files.iter().map(|(path, content)| (*path, *content))).collect();
    arriving.sort_by_key(|(_, content)| matches!(content, Content::Link(_)));
    for (path, content) in arriving {
        stage(content, &new.join(path))
            .with_context(|| format!("cannot prepare {}", path.display()))?;
        moves.extend(retire(path).into_iter().chain([(new.join(path), prefix.join(path))]));
    }

    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(cause) = make_parent(to).and_then(|()| fs::rename(from, to)) {
            if let Err(second) =
                moves[..done].iter().rev().try_for_each(|(from, to)| fs::rename(to, from))
            {
                eprintln!(
                    "cannot undo the install ({second}); the old files are in {}",
                    staging.keep().display()
                );
            }
            return Err(cause).with_context(|| format!("cannot install {}", to.display()));
        }
    }
    Ok(())
}

fn read_receipts(prefix: &Path) -> Result<BTreeMap<String, Vec<PathBuf>>> {
    let mut receipts = BTreeMap::new();
    for entry in prefix.join(RECEIPTS).read_dir()? {
        let entry = entry?;
        let paths: Vec<PathBuf> =
            fs::read_to_string(entry.path())?.lines().map(PathBuf::from).collect();
        let inside = paths
            .iter()
            .flat_map(|path| path.components())
            .all(|part| matches!(part, Component::Normal(_)));
        ensure!(inside, "{} names a file outside the tree; delete it", entry.path().display());
        receipts.insert(entry.file_name().to_string_lossy().into_owned(), paths);
    }
    Ok(receipts)
}

fn stage(content: &Content, path: &Path) -> io::Result<()> {
    make_parent(path)?;
    match content {
        Content::Copy(from) => fs::copy(from, path).map(drop),
        Content::Text(text) => fs::write(path, text),
        #[cfg(unix)]
        Content::Link(target) => std::os::unix::fs::symlink(target, path),
        #[cfg(not(unix))]
        Content::Link(target) => fs::hard_link(path.with_file_name(target), path),
    }
}

fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(component: &str, files: &[(&str, &str)]) -> Plan {
        let files = files.iter().map(|&(path, text)| (path.into(), Content::Text(text.into())));
        Plan::from([(component.into(), files.collect())])
    }

    /// Every file but the receipts, as `path=text`.
    fn listing(prefix: &Path) -> String {
        let entries =
            walkdir::WalkDir::new(prefix).sort_by_file_name().into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| {
            entry.path().is_file() && !entry.path().starts_with(prefix.join(RECEIPTS))
        });
        let describe = |path: &Path| {
            format!(
                "{}={}",
                path.strip_prefix(prefix).unwrap().display(),
                fs::read_to_string(path).unwrap()
            )
        };
        files.map(|entry| describe(entry.path())).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_new_install_removes_only_its_own_old_files() {
        let prefix = tempfile::tempdir().unwrap();
        install(&plan("a", &[("bin/old", "1"), ("bin/tool", "1")]), prefix.path()).unwrap();
        install(&plan("b", &[("bin/other", "1")]), prefix.path()).unwrap();
        fs::write(prefix.path().join("bin/mine"), "0").unwrap();
        install(&plan("a", &[("bin/tool", "2")]), prefix.path()).unwrap();
        assert_eq!(listing(prefix.path()), "bin/mine=0 bin/other=1 bin/tool=2");
    }

    #[test]
    fn a_failed_install_leaves_the_previous_one_whole() {
        let prefix = tempfile::tempdir().unwrap();
        install(&plan("a", &[("bin/old", "1"), ("bin/tool", "1")]), prefix.path()).unwrap();
        fs::write(prefix.path().join("lib"), "0").unwrap();
        let mut missing = plan("a", &[("bin/tool", "2")]);
        missing.get_mut("a").unwrap().insert("bin/z".into(), Content::Copy("no such file".into()));
        let foreign = plan("a", &[("bin/tool", "2"), ("lib", "2")]);
        let blocked_midway = plan("a", &[("bin/tool", "2"), ("lib/x", "2")]);
        for doomed in [missing, foreign, blocked_midway] {
            assert!(install(&doomed, prefix.path()).is_err());
            assert_eq!(listing(prefix.path()), "bin/old=1 bin/tool=1 lib=0");
            assert_eq!(read_receipts(prefix.path()).unwrap()["a"].len(), 2);
        }
    }
}
