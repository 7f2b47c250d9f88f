//! The address range in which one host thread runs its blocks.
//!
//! ```text
//! | slot 0 | slot 1 | ... | slot 1023 | Header | guard | dynamic shared | guard | signal stack |
//! ^ aligned to 1 GiB
//! ```
//!
//! It is reserved once, and only the stacks that blocks have needed take memory.

use std::cell::RefCell;
use std::io;
use std::ops::Range;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::abi::{Block, MAX_THREADS, SLOT_BYTES};
use super::{MAX_SHARED_BYTES, STACK_BYTES, trap};

const SLOTS_BYTES: usize = MAX_THREADS * SLOT_BYTES;
/// A multiple of every page size.
const GUARD_BYTES: usize = 64 << 10;
const SHARED_OFFSET: usize = size_of::<Header>().next_multiple_of(GUARD_BYTES) + GUARD_BYTES;
const SIGNAL_STACK_OFFSET: usize = SHARED_OFFSET + MAX_SHARED_BYTES + GUARD_BYTES;
const SIGNAL_STACK_BYTES: usize = 256 << 10;
const BYTES: usize = SLOTS_BYTES + SIGNAL_STACK_OFFSET + SIGNAL_STACK_BYTES;

/// Each guarded stack is two mappings, of the 65,530 that Linux allows a process. Past this many,
/// stacks adjoin. The guarded ones still catch a kernel that overflows, as all run the same code.
const MAX_GUARDS: usize = 20_000;
static GUARDS: AtomicUsize = AtomicUsize::new(0);

#[repr(C)]
pub(super) struct Header {
    pub block: Block,
    pub thread_indices: [[u32; 3]; MAX_THREADS],
    pub block_index: [u32; 3],
}

pub(super) struct Arena {
    base: usize,
    usable_slots: usize,
    guards: usize,
    has_signal_stack: bool,
}

impl Arena {
    /// Lends the calling thread's arena to `work`.
    pub(super) fn with<T>(work: impl FnOnce(&mut Self) -> T) -> io::Result<T> {
        thread_local!(static ARENA: RefCell<Option<Arena>> = const { RefCell::new(None) });
        // An exit handler may launch a kernel after this thread's variables are gone.
        let kept = ARENA.try_with(RefCell::take).ok().flatten();
        let mut arena = kept.map_or_else(Self::new, Ok)?;
        let result = work(&mut arena);
        let _ = ARENA.try_with(|slot| slot.replace(Some(arena)));
        Ok(result)
    }

    fn new() -> io::Result<Self> {
        let (reserved, flags) = (BYTES + SLOTS_BYTES, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: this makes a new mapping and gives back its unaligned ends.
        let base = unsafe {
            let start = libc::mmap(
                null_mut(),
                reserved,
                libc::PROT_NONE,
                flags | libc::MAP_NORESERVE,
                -1,
                0,
            );
            if start == libc::MAP_FAILED {
                return Err(io::Error::last_os_error());
            }
            let base = (start as usize).next_multiple_of(SLOTS_BYTES);
            libc::munmap(start, base - start as usize);
            libc::munmap((base + BYTES) as _, start as usize + reserved - (base + BYTES));
            // A huge page for each stack would waste a thousand times what it uses.
            libc::madvise(base as _, BYTES, libc::MADV_NOHUGEPAGE);
            base
        };
        let mut arena = Self { base, usable_slots: 0, guards: 0, has_signal_stack: false };
        let (header, signal_stack) = (base + SLOTS_BYTES, base + BYTES - SIGNAL_STACK_BYTES);
        arena.commit(header..header + SHARED_OFFSET - GUARD_BYTES)?;
        arena.commit(header + SHARED_OFFSET..header + SHARED_OFFSET + MAX_SHARED_BYTES)?;
        arena.commit(signal_stack..base + BYTES)?;
        // SAFETY: the range is ours, and `drop` withdraws it.
        arena.has_signal_stack = unsafe { trap::prepare_thread(signal_stack..base + BYTES) };
        Ok(arena)
    }

    fn commit(&self, range: Range<usize>) -> io::Result<()> {
        let access = libc::PROT_READ | libc::PROT_WRITE;
        // SAFETY: callers pass parts of this arena.
        match unsafe { libc::mprotect(range.start as _, range.len(), access) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }

    /// Zeroed at first, which is a valid `Header`.
    pub(super) fn header(&self) -> *mut Header {
        self.slots().end as _
    }

    pub(super) fn dynamic_shared(&self) -> *mut u8 {
        (self.slots().end + SHARED_OFFSET) as _
    }

    pub(super) fn slots(&self) -> Range<usize> {
        self.base..self.base + SLOTS_BYTES
    }

    /// Where a slot's stack starts. Stacks at one offset in their slots would all compete for one
    /// set of the cache and of the TLB, so neighbours differ by a page and three cache lines.
    pub(super) fn stack_top(&self, slot: usize) -> usize {
        let colour = slot % 103 * 4096 + slot * 192 % 4096;
        self.base + (slot + 1) * SLOT_BYTES - 64 - colour
    }

    /// Makes the stacks of the first `count` slots usable.
    pub(super) fn provide_stacks(&mut self, count: usize) -> io::Result<()> {
        for slot in self.usable_slots..count {
            let start = self.base + slot * SLOT_BYTES;
            let guarded = slot == 0 || GUARDS.load(Relaxed) < MAX_GUARDS;
            let bottom = (self.stack_top(slot) - STACK_BYTES) / GUARD_BYTES * GUARD_BYTES;
            self.commit(if guarded { bottom } else { start }..start + SLOT_BYTES)?;
            GUARDS.fetch_add(guarded.into(), Relaxed);
            self.guards += usize::from(guarded);
            self.usable_slots = slot + 1;
        }
        Ok(())
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        if self.has_signal_stack {
            trap::withdraw_signal_stack();
        }
        GUARDS.fetch_sub(self.guards, Relaxed);
        // SAFETY: no kernel runs in an arena that is not lent out.
        unsafe { libc::munmap(self.base as _, BYTES) };
    }
}
