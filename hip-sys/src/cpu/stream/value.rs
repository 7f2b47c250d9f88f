//! Stream-ordered waits on, and writes to, a word of memory.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use crate::backend::{Condition, Result, Word};
use crate::cpu::memory;
use crate::cpu::sync::poll_until;

/// A word that the device can reach.
#[derive(Clone, Copy)]
pub(super) struct SharedWord {
    address: usize,
    is_wide: bool,
}

#[derive(Clone, Copy)]
pub(in crate::cpu) struct ValueWait {
    pub(super) word: SharedWord,
    pub(super) until: Condition,
    pub(super) value: u64,
    pub(super) mask: u64,
}

#[derive(Clone, Copy)]
pub(in crate::cpu) struct ValueWrite {
    pub(super) word: SharedWord,
    pub(super) value: u64,
}

impl SharedWord {
    pub(super) fn new(word: Word) -> Result<Self> {
        let (address, bytes) = match word {
            Word::U32(address) => (address as usize, 4),
            Word::U64(address) => (address as usize, 8),
        };
        memory::require_device_access(address, bytes)?;
        Ok(Self { address, is_wide: bytes == 8 })
    }

    fn load(self) -> u64 {
        // SAFETY: the word is aligned, in an allocation that is freed only after queued work.
        unsafe {
            if self.is_wide {
                AtomicU64::from_ptr(self.address as _).load(Ordering::Acquire)
            } else {
                AtomicU32::from_ptr(self.address as _).load(Ordering::Acquire).into()
            }
        }
    }
}

impl ValueWait {
    pub(super) fn run(&self) {
        poll_until(|| {
            let word = self.word.load() & self.mask;
            match self.until {
                Condition::AtLeast => word >= self.value,
                Condition::Equal => word == self.value,
                Condition::And => word & self.value != 0,
                Condition::Nor => !(word | self.value) & self.mask != 0,
            }
        });
    }
}

impl ValueWrite {
    pub(super) fn run(&self) {
        let SharedWord { address, is_wide } = self.word;
        // SAFETY: as in `SharedWord::load`.
        unsafe {
            if is_wide {
                AtomicU64::from_ptr(address as _).store(self.value, Ordering::Release);
            } else {
                AtomicU32::from_ptr(address as _).store(self.value as u32, Ordering::Release);
            }
        }
    }
}
