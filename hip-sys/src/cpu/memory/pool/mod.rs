//! Stream-ordered allocation.
//!
//! A freed block is *retiring* until its stream reaches the free. That same stream may have it back
//! at once, so a loop that allocates, launches and frees needs one block however far the host runs
//! ahead. Afterwards the block is *spare* for any stream, if the release threshold lets it stay.

mod calls;

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::fs::File;
use std::sync::{Arc, Mutex};

use super::block::{Block, FilePart, is_sanitized};
use super::pages;
use super::region::{Origin, Region};
use crate::backend::Result;
use crate::cpu::device;
use crate::cpu::error::{explain, operating_system};
use crate::cpu::handles::{Handles, fresh_id, handle};
use crate::cpu::stream::Stream;
use crate::cpu::sync::lock;
use crate::*;

pub(super) static POOLS: Handles<Pool> = Handles::new();

pub(super) struct Pool {
    pub(super) device: c_int,
    pub(super) sharing: Sharing,
    max_bytes: usize,
    state: Mutex<State>,
}

pub(super) enum Sharing {
    Private,
    /// Every block is a part of this file.
    Exportable(Arc<File>),
    /// Another process's pool, from which nothing can be allocated.
    Imported(Arc<File>),
}

#[derive(Default)]
struct State {
    free: BTreeMap<Slot, Arc<Block>>,
    /// Where the next block of an exportable pool goes. Parts of the file are not reused.
    file_end: u64,
    release_threshold: u64,
    reserved: Gauge,
    used: Gauge,
    /// Reported only, since blocks never cross to another stream before their free is reached.
    reuse_disallowed: [bool; 3],
    /// What has been granted to other devices.
    access: Vec<(c_int, hipMemAccessFlags)>,
}

/// Sorts free blocks so that one lookup finds a block of a length for a stream.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    /// `None` for a spare block.
    retiring_on: Option<usize>,
    length: usize,
    serial: usize,
}

#[derive(Default)]
struct Gauge {
    current: u64,
    high: u64,
}

/// The moment at which a stream reaches a free.
pub(in crate::cpu) struct Retirement {
    pool: Arc<Pool>,
    slot: Slot,
}

/// A device's own pools, by handle.
pub(in crate::cpu) struct DevicePools {
    default: usize,
    current: Mutex<usize>,
}

impl DevicePools {
    pub(in crate::cpu) fn new(device: c_int) -> Self {
        let default = Pool::new(device, Sharing::Private, usize::MAX).publish().addr();
        Self { default, current: Mutex::new(default) }
    }

    pub(super) fn reset(&self) {
        *lock(&self.current) = self.default;
        if let Ok(pool) = POOLS.get::<()>(handle(self.default)) {
            *lock(&pool.state) = State::default();
        }
    }
}

impl Gauge {
    fn add(&mut self, bytes: usize) {
        self.current += bytes as u64;
        self.high = self.high.max(self.current);
    }

    fn subtract(&mut self, bytes: usize) {
        self.current = self.current.saturating_sub(bytes as u64);
    }
}

/// The length of the blocks that serve a request.
fn block_length(bytes: usize) -> usize {
    if is_sanitized() { bytes } else { bytes.next_multiple_of(pages::page_bytes()) }
}

impl State {
    fn take_free(&mut self, retiring_on: Option<usize>, length: usize) -> Option<Arc<Block>> {
        // Reuse would hide a use after free from the sanitizer.
        if is_sanitized() {
            return None;
        }
        let slot = |serial| Slot { retiring_on, length, serial };
        let (&newest, _) = self.free.range(slot(0)..=slot(usize::MAX)).next_back()?;
        self.free.remove(&newest)
    }

    /// Keeps a block that no stream uses any more, or lets it go.
    fn retire(&mut self, block: Arc<Block>, slot: Slot) {
        if self.reserved.current <= self.release_threshold && !is_sanitized() {
            self.free.insert(Slot { retiring_on: None, ..slot }, block);
        } else {
            self.reserved.subtract(slot.length);
        }
    }

    /// Releases spare blocks, but keeps at least `keep` bytes.
    fn trim(&mut self, keep: usize) {
        let reserved = &mut self.reserved;
        self.free.retain(|slot, _| {
            let stays = slot.retiring_on.is_some()
                || reserved.current < (keep as u64).saturating_add(slot.length as u64);
            if !stays {
                reserved.subtract(slot.length);
            }
            stays
        });
    }
}

impl Pool {
    pub(super) fn new(device: c_int, sharing: Sharing, max_bytes: usize) -> Self {
        Self { device, sharing, max_bytes, state: Mutex::default() }
    }

    pub(super) fn publish(self) -> hipMemPool_t {
        POOLS.insert(self)
    }

    fn allocate(&self, bytes: usize, stream: &Stream) -> Result<Arc<Block>> {
        let length = block_length(bytes.min(isize::MAX as usize));
        let mut state = lock(&self.state);
        let reused = state.take_free(Some(stream.id), length);
        let block = match reused.or_else(|| state.take_free(None, length)) {
            Some(block) => block,
            None => Arc::new(self.grow(&mut state, length)?),
        };
        state.used.add(bytes);
        Ok(block)
    }

    fn grow(&self, state: &mut State, length: usize) -> Result<Block> {
        if state.reserved.current.saturating_add(length as u64) > self.max_bytes as u64 {
            let detail = format_args!("the pool may hold at most {} bytes", self.max_bytes);
            return Err(explain(hipErrorOutOfMemory, detail));
        }
        let budget = &device::at(self.device).memory;
        let block = match &self.sharing {
            Sharing::Private => Block::private(length, budget)?,
            Sharing::Exportable(file) => {
                let (charge, offset) = (budget.charge(length)?, state.file_end);
                state.file_end += length.next_multiple_of(pages::page_bytes()) as u64;
                file.set_len(state.file_end).map_err(operating_system)?;
                let part = FilePart { file: file.clone(), offset, discard_when_dropped: true };
                Block::mapped(part, length, Some(charge))?
            }
            Sharing::Imported(_) => {
                return Err(explain(hipErrorInvalidValue, "an imported pool cannot allocate"));
            }
        };
        state.reserved.add(length);
        Ok(block)
    }
}

impl Retirement {
    /// Takes a pool's allocation back; `Err` for any other.
    fn begin(region: Region, stream: usize) -> std::result::Result<Self, Region> {
        let Region { origin: Origin::Pool(pool), block: Some(block), size, .. } = region else {
            return Err(region);
        };
        let length = block_length(size);
        let slot = Slot { retiring_on: Some(stream), length, serial: fresh_id() };
        let mut state = lock(&pool.state);
        state.used.subtract(size);
        state.free.insert(slot, block);
        drop(state);
        Ok(Self { pool, slot })
    }

    pub(in crate::cpu) fn run(self) {
        let mut state = lock(&self.pool.state);
        // The stream may have had it back meanwhile.
        if let Some(block) = state.free.remove(&self.slot) {
            state.retire(block, self.slot);
        }
    }
}

/// Frees a region that no queued work can touch.
pub(super) fn release(region: Region) {
    if let Ok(retirement) = Retirement::begin(region, 0) {
        retirement.run();
    }
}

/// When memory has run out: gets back what pools hold but do not use.
pub(super) fn reclaim_all() -> Result {
    let pools = POOLS.all();
    if pools.iter().any(|pool| lock(&pool.state).free.keys().any(|it| it.retiring_on.is_some())) {
        device::drain_all()?;
    }
    pools.iter().for_each(|pool| lock(&pool.state).trim(0));
    Ok(())
}
