//! The cache's folder: one checksummed file an entry, least recently used out first.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use blake3::Hash;

use crate::{Env, Error, ErrorKind, Result, files};

const DEFAULT_LIMIT: u64 = 2 << 30;
/// Each shard keeps its own share of the limit, so a write lists only a small folder.
const SHARDS: u8 = 64;

pub(super) struct Store {
    pub folder: PathBuf,
    limit: u64,
}

impl Store {
    pub(super) fn new(env: &Env) -> Result<Option<Self>> {
        let variable = |name| env.untracked(name).map(PathBuf::from);
        let folder = match variable("HIP_BUILD_CACHE") {
            Some(off) if off.as_os_str().eq_ignore_ascii_case("off") => None,
            Some(folder) => Some(folder),
            None => variable("XDG_CACHE_HOME")
                .or_else(|| variable("LOCALAPPDATA"))
                .or_else(|| Some(variable("HOME")?.join(".cache")))
                .map(|caches| caches.join("hip-build")),
        };
        let limit = match env.untracked("HIP_BUILD_CACHE_SIZE").map(|size| size.to_string_lossy()) {
            None => DEFAULT_LIMIT,
            Some(size) => parse_size(&size).ok_or_else(|| {
                let message = format!("HIP_BUILD_CACHE_SIZE is `{size}`; write it like 500M or 2G");
                Error::new(ErrorKind::Input, message)
            })?,
        };
        Ok(folder.map(|folder| Self { folder, limit }))
    }

    pub(super) fn read(&self, key: Hash) -> Option<Vec<u8>> {
        let path = self.path(key);
        let mut bytes = fs::read(&path).ok()?;
        let checksum = bytes.split_off(bytes.len().checked_sub(blake3::OUT_LEN)?);
        // Marks the entry as used. A read-only cache still serves hits.
        let _ = File::options()
            .append(true)
            .open(&path)
            .and_then(|file| file.set_modified(SystemTime::now()));
        (blake3::keyed_hash(key.as_bytes(), &bytes) == checksum[..]).then_some(bytes)
    }

    pub(super) fn write(&self, key: Hash, bytes: &[u8]) {
        let path = self.path(key);
        let checksum = blake3::keyed_hash(key.as_bytes(), bytes);
        if files::write(&path, [bytes, checksum.as_bytes()].concat()).is_ok() {
            self.trim_around(&path);
        }
    }

    fn path(&self, key: Hash) -> PathBuf {
        let shard = format!("entries/{:02}", key.as_bytes()[0] % SHARDS);
        self.folder.join(shard).join(format!("hip-{}", &key.to_hex()[..40]))
    }

    /// Removes the oldest neighbours of `newest`, and only files that we named.
    fn trim_around(&self, newest: &Path) {
        let listing = newest.parent().and_then(|shard| fs::read_dir(shard).ok());
        let mut entries: Vec<_> = (listing.into_iter().flatten().flatten())
            .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"hip-"))
            .filter_map(|entry| {
                let metadata = entry.metadata().ok()?;
                Some((metadata.modified().ok()?, metadata.len(), entry.path()))
            })
            .collect();
        entries.sort_unstable_by_key(|entry| std::cmp::Reverse(entry.0));
        let mut total = 0;
        for (_, size, path) in entries {
            total += size;
            if total > self.limit / u64::from(SHARDS) && path != newest {
                let _ = fs::remove_file(path);
            }
        }
    }
}

fn parse_size(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let power = ["", "K", "M", "G", "T"]
        .iter()
        .position(|&known| known == unit.trim().trim_end_matches(['I', 'B']))?;
    number.parse::<u64>().ok()?.checked_mul(1 << (10 * power))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn store(folder: &Path, size: &str) -> Store {
        let env = Env::default().with("HIP_BUILD_CACHE", folder).with("HIP_BUILD_CACHE_SIZE", size);
        Store::new(&env).unwrap().unwrap()
    }

    #[test]
    fn the_size_stays_bounded_and_used_entries_stay() {
        let folder = tempfile::tempdir().unwrap();
        let store = store(folder.path(), "1 MiB");
        let keys: Vec<_> = (0..1000u32).map(|n| blake3::hash(&n.to_le_bytes())).collect();
        for &key in &keys {
            store.write(key, &[7; 4000]);
            assert!(store.read(keys[0]).is_some());
        }
        let kept = keys.iter().filter(|&&key| store.read(key).is_some()).count();
        assert!((200..=(1 << 20) / 4032).contains(&kept), "{kept}");
    }

    #[test]
    fn a_damaged_or_misplaced_entry_is_a_miss() {
        let folder = tempfile::tempdir().unwrap();
        let store = store(folder.path(), "1G");
        let (key, other) = (blake3::hash(b"a"), blake3::hash(b"b"));
        store.write(key, b"kernel");
        let whole = fs::read(store.path(key)).unwrap();
        files::write(&store.path(other), &whole).unwrap();
        assert_eq!(store.read(other), None);
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 1;
            for damaged in [&whole[..at], &flipped] {
                fs::write(store.path(key), damaged).unwrap();
                assert_eq!(store.read(key), None);
            }
        }
    }
}
