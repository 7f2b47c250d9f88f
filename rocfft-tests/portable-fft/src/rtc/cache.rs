//! Kernels compiled at run time, and their serialized form.
//!
//! The form is [`MAGIC`]; a version; for each kernel its key, its size and its code; and the BLAKE3
//! hash of all that. Numbers are 64 bits, little-endian.

use std::collections::BTreeMap;

use crate::error::{Result, error, require};

const MAGIC: &[u8; 8] = b"PFFTKERN";
const VERSION: u64 = 1;

/// The largest serialized cache that is read.
pub(crate) const MAX_BYTES: usize = 1 << 32;

/// A hash of the architecture and of every text that went into a kernel.
pub(super) type Key = [u8; 32];

#[derive(Debug, Default, PartialEq)]
pub(super) struct Cache(pub BTreeMap<Key, Vec<u8>>);

impl Cache {
    pub(super) fn serialize(&self) -> Vec<u8> {
        let mut bytes = [*MAGIC, VERSION.to_le_bytes()].concat();
        for (key, code) in &self.0 {
            bytes.extend([key, &(code.len() as u64).to_le_bytes()[..], code].concat());
        }
        let hash = blake3::hash(&bytes);
        bytes.extend(hash.as_bytes());
        bytes
    }

    pub(super) fn deserialize(bytes: &[u8]) -> Result<Self> {
        let damaged = || error!(FAILURE, "the kernel cache is damaged; serialize it again");
        require!(
            bytes.starts_with(MAGIC),
            FAILURE,
            "this is not a kernel cache of the portable FFT"
        );
        let (content, hash) = bytes.split_last_chunk::<32>().ok_or_else(damaged)?;
        let mut rest = content.get(MAGIC.len()..).ok_or_else(damaged)?;
        let version = u64::from_le_bytes(take(&mut rest).ok_or_else(damaged)?);
        require!(
            version == VERSION,
            FAILURE,
            "kernel cache version {version} needs a newer release"
        );
        if blake3::hash(content) != *hash {
            return Err(damaged());
        }
        let mut cache = Self::default();
        while !rest.is_empty() {
            let key = take(&mut rest).ok_or_else(damaged)?;
            let size = take(&mut rest).map(u64::from_le_bytes).ok_or_else(damaged)?;
            cache.0.insert(key, rest.split_off(..size as usize).ok_or_else(damaged)?.to_vec());
        }
        Ok(cache)
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Cache {
        Cache(BTreeMap::from([([1; 32], b"first kernel".to_vec()), ([2; 32], Vec::new())]))
    }

    #[test]
    fn version_1_still_opens() {
        let stored = include_bytes!("../../tests/fixtures/kernel-cache-v1.bin");
        assert_eq!(Cache::deserialize(stored).unwrap(), sample());
    }

    #[test]
    fn any_cut_or_changed_byte_is_refused() {
        let whole = sample().serialize();
        assert_eq!(Cache::deserialize(&whole).unwrap(), sample());
        let mut random = fastrand::Rng::with_seed(1);
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= random.u8(1..);
            assert!(Cache::deserialize(&changed).is_err(), "changed at {at}");
            assert!(Cache::deserialize(&whole[..at]).is_err(), "cut at {at}");
        }
    }

    /// A valid checksum lets any bytes through to the parser.
    #[test]
    fn forged_caches_never_panic() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut opened = 0;
        for _ in 0..20_000 {
            let mut bytes = sample().serialize();
            bytes.truncate(random.usize(1..=bytes.len() - 32));
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
            let hash = blake3::hash(&bytes);
            bytes.extend(hash.as_bytes());
            if let Ok(cache) = Cache::deserialize(&bytes) {
                assert_eq!(cache.serialize().len(), bytes.len());
                opened += 1;
            }
        }
        assert!(opened > 0);
    }
}
