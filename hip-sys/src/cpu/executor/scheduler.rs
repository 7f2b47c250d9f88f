//! Runs the blocks of one launch, one at a time, on one host thread.

use std::cell::RefCell;
use std::ops::Range;

use super::abi::{Block, Context, Wait};
use super::arena::{Arena, Header};
use super::grid::Grid;
use super::trap::{self, Failure, LANDING, Landing};
use super::warp::{Warp, lanes};
use super::{Fault, FaultKind, MAX_SHARED_BYTES, POISON, STACK_BYTES, fiber, sanitizer, settings};

/// A fault, with the slot of the thread that it is about.
type Stop = (Option<usize>, FaultKind, String);

pub(super) struct Scheduler<'a> {
    grid: &'a Grid<'a>,
    arena: &'a mut Arena,
    header: *mut Header,
    landing: *mut Landing,
    warp_size: usize,
    /// How many slots hold a thread of this launch. Threads stay for the next block.
    started: usize,
    /// The slots to run next.
    ready: Vec<Range<usize>>,
    /// Orders the threads in the checking mode.
    random: Option<fastrand::Rng>,
}

thread_local! {
    /// In the checking mode, the shared variables that the running block has met.
    static SHARED: RefCell<Vec<Range<usize>>> = const { RefCell::new(Vec::new()) };
}

impl<'a> Scheduler<'a> {
    /// Runs rows of blocks until `next_row` has none: the first block, and where its x ends.
    pub(super) fn run(
        grid: &'a Grid<'a>,
        arena: &'a mut Arena,
        mut next_row: impl FnMut() -> Option<([u32; 3], u32)>,
    ) -> Result<(), Fault> {
        let mut landing =
            Landing { slots: arena.slots(), scheduler: std::ptr::null(), failure: None };
        let mut scheduler = Self {
            grid,
            header: arena.header(),
            arena,
            landing: &raw mut landing,
            warp_size: settings::warp_size() as usize,
            started: 0,
            ready: Vec::new(),
            random: None,
        };
        scheduler.prepare();
        while let Some((start, end)) = next_row() {
            scheduler.run_row(start, end).map_err(|stop| scheduler.fault(stop))?;
        }
        Ok(())
    }

    fn header(&mut self) -> &mut Header {
        // SAFETY: kernels use the header only within `resume`, which borrows `self` mutably.
        unsafe { &mut *self.header }
    }

    fn block(&mut self) -> &mut Block {
        &mut self.header().block
    }

    fn prepare(&mut self) {
        LANDING.set(self.landing);
        let (shape, shared, pointer) = (self.grid.shape, self.arena.dynamic_shared(), self.header);
        let header = self.header();
        if header.block.block_dim != shape.block {
            let [x, y, _] = shape.block;
            for (rank, index) in (0..shape.threads()).zip(&mut header.thread_indices) {
                *index = [rank % x, rank / x % y, rank / (x * y)];
            }
        }
        let block = &mut header.block;
        // SAFETY: these are addresses within the header.
        unsafe {
            block.thread_indices = (&raw const (*pointer).thread_indices).cast();
            block.block_index = &raw const (*pointer).block_index;
        }
        block.dynamic_shared = shared;
        block.fail = Some(trap::fail);
        block.poison_shared = Some(poison_shared);
        (block.block_dim, block.grid_dim) = (shape.block, shape.grid);
        block.threads = shape.threads();
        block.checking = settings::check_seed().is_some().into();
        block.cooperative = shape.cooperative.into();
        block.row_done = 0;
        let fits_int = u64::from(shape.grid[0]) * u64::from(shape.block[0]) <= i32::MAX as u64;
        let in_rows = fits_int && block.checking == 0;
        block.vector_level = if in_rows { settings::vector_level() } else { 0 };
        if sanitizer::watches_addresses() {
            let start = shared as usize;
            sanitizer::forbid(start - 4096..start + MAX_SHARED_BYTES);
            sanitizer::allow(start..start + shape.shared_bytes);
        }
    }

    fn run_row(&mut self, [start, y, z]: [u32; 3], end: u32) -> Result<(), Stop> {
        self.block().row_end = end;
        for x in start..end {
            self.header().block_index = [x, y, z];
            self.run_block()?;
            if self.block().row_done != 0 {
                break;
            }
        }
        Ok(())
    }

    fn run_block(&mut self) -> Result<(), Stop> {
        self.block().first = 0;
        if let Some(seed) = settings::check_seed() {
            self.start_checked_block(seed)?;
        } else {
            self.block().alone = 1;
            self.start_threads(1)?;
            self.resume(0..1)?;
            if self.block().wait[0].is_exit() {
                return Ok(());
            }
            self.block().alone = 0;
            let slots = self.slots();
            self.start_threads(slots)?;
            self.resume(1..slots)?;
        }
        while self.choose()? {
            self.resume_ready()?;
        }
        Ok(())
    }

    fn start_checked_block(&mut self, seed: u64) -> Result<(), Stop> {
        let index = self.header().block_index;
        let seed = index.iter().fold(seed, |seed, &at| seed.rotate_left(21) ^ u64::from(at));
        self.random = Some(fastrand::Rng::with_seed(seed));
        let (shared, bytes) = (self.arena.dynamic_shared(), self.grid.shape.shared_bytes);
        SHARED.take();
        // SAFETY: the launch was checked against the size of dynamic shared memory.
        unsafe { poison_shared(shared, bytes) };
        self.block().alone = 0;
        let slots = self.slots();
        self.start_threads(slots)?;
        self.ready.clear();
        self.ready.push(0..slots);
        self.resume_ready()
    }

    /// How many slots the running block uses.
    fn slots(&mut self) -> usize {
        (self.block().threads - self.block().first) as usize
    }

    #[inline]
    fn start_threads(&mut self, count: usize) -> Result<(), Stop> {
        if count > self.started {
            self.arena.provide_stacks(count).map_err(|error| {
                (None, FaultKind::OutOfMemory, format!("cannot map the threads' stacks: {error}"))
            })?;
            for slot in self.started..count {
                self.block().context[slot] = self.grid.call.thread(self.arena.stack_top(slot));
            }
            self.started = count;
        }
        Ok(())
    }

    /// Runs each thread in `slots` until it suspends itself.
    #[inline]
    fn resume(&mut self, slots: Range<usize>) -> Result<(), Stop> {
        if slots.is_empty() {
            return Ok(());
        }
        // SAFETY: `slots` hold suspended threads. Each resumes the context after its own, so the
        // scheduler stands in for the one after the last.
        let failure = unsafe {
            let contexts = (&raw mut (*self.header).block.context).cast::<Context>();
            let stand_in = contexts.add(slots.end);
            let displaced = stand_in.read();
            (*self.landing).scheduler = stand_in;
            fiber::switch(stand_in, contexts.add(slots.start));
            stand_in.write(displaced);
            &mut (*self.landing).failure
        };
        if failure.is_none() {
            return Ok(());
        }
        failure.take().map_or(Ok(()), |(slot, failure)| {
            let (kind, cause) = failure.describe();
            Err((Some(slot), kind, cause))
        })
    }

    fn resume_ready(&mut self) -> Result<(), Stop> {
        if let Some(random) = &mut self.random {
            self.ready = self.ready.drain(..).flatten().map(|slot| slot..slot + 1).collect();
            random.shuffle(&mut self.ready);
        }
        (0..self.ready.len()).try_for_each(|index| self.resume(self.ready[index].clone()))
    }

    /// Fills `ready` once every thread is suspended. Returns false when all have exited.
    fn choose(&mut self) -> Result<bool, Stop> {
        let slots = self.slots();
        self.ready.clear();
        let block = self.block();
        let (wait, mask) = (block.wait[0], block.mask[0]);
        // Folding visits every element, which is what lets it vectorize.
        let uniform =
            block.wait[..slots].iter().fold(0, |bits, other| bits | other.0 ^ wait.0) == 0;
        if uniform && wait.is_exit() {
            return Ok(false);
        }
        if uniform && !wait.is_warp_operation() {
            self.ready.push(0..slots);
            return self.pass_barrier(0);
        }
        if uniform
            && wait.is_warp_operation()
            && block.mask[..slots].iter().fold(0, |bits, other| bits | other ^ mask) == 0
            && (mask == 0 || mask.trailing_ones() as usize >= self.warp_size)
        {
            self.each_warp(|warp| {
                warp.complete_all(wait);
                0
            });
            self.ready.push(0..slots);
            return Ok(true);
        }
        self.each_warp(|warp| warp.release());
        if self.ready.is_empty() { self.choose_at_barrier() } else { Ok(true) }
    }

    /// Calls `release` for each warp, and makes the lanes that it returns ready.
    fn each_warp(&mut self, mut release: impl FnMut(&mut Warp) -> u64) {
        // SAFETY: as in `header`.
        let block = unsafe { &mut (*self.header).block };
        let (first, threads, size) = (block.first as usize, block.threads as usize, self.warp_size);
        let absent = if block.checking == 0 { 0 } else { u64::from_ne_bytes([POISON; 8]) };
        for base in (first / size * size..threads).step_by(size) {
            let slots = base.saturating_sub(first)..threads.min(base + size) - first;
            let released = release(&mut Warp {
                first_lane: first.saturating_sub(base),
                wait: &block.wait[slots.clone()],
                mask: &block.mask[slots.clone()],
                offered: &block.offered[slots],
                received: &mut block.received[base..base + size],
                absent,
            });
            lanes(released).for_each(|lane| add_slot(&mut self.ready, base + lane - first));
        }
    }

    /// With no warp able to go on, the threads that are left must all be at one barrier.
    fn choose_at_barrier(&mut self) -> Result<bool, Stop> {
        let slots = self.slots();
        // SAFETY: as in `header`.
        let waits = unsafe { &(&(*self.header).block.wait)[..slots] };
        if let Some(slot) = waits.iter().position(|wait| wait.is_warp_operation()) {
            return Err(self.warp_deadlock(slot));
        }
        let Some(leader) = waits.iter().position(|wait| !wait.is_exit()) else { return Ok(false) };
        for (slot, &wait) in waits.iter().enumerate() {
            if wait == waits[leader] {
                add_slot(&mut self.ready, slot);
            } else if !wait.is_exit() || wait == Wait::REACHED_END {
                let (line, other) = (waits[leader].line(), self.describe(slot));
                let cause = format!("divergent barrier: it waits at line {line}, but {other}");
                return Err((Some(leader), FaultKind::Deadlock, cause));
            }
        }
        self.pass_barrier(leader)
    }

    /// Does what the barrier in slot `leader` asks for, now that all of `ready` has reached it.
    fn pass_barrier(&mut self, leader: usize) -> Result<bool, Stop> {
        match self.block().wait[leader].reason() {
            Wait::TALLY => {
                let ready = std::mem::take(&mut self.ready);
                let block = self.block();
                let votes = ready.iter().flat_map(|slots| &block.offered[slots.clone()]);
                block.tally = votes.sum::<u64>() as u32;
                self.ready = ready;
            }
            Wait::GRID_BARRIER if !self.grid.shape.cooperative => {
                let cause = "grid-wide sync needs hipLaunchCooperativeKernel".into();
                return Err((Some(leader), FaultKind::Deadlock, cause));
            }
            Wait::GRID_BARRIER => return Ok(self.grid.synchronize()),
            _ => {}
        }
        Ok(true)
    }

    fn warp_deadlock(&mut self, slot: usize) -> Stop {
        let (slots, size) = (self.slots(), self.warp_size);
        let block = self.block();
        let (wait, mask, first) = (block.wait[slot], block.mask[slot], block.first as usize);
        let in_warp = (0..slots).filter(|other| (other + first) / size == (slot + first) / size);
        let mut culprits = in_warp.filter_map(|other| {
            let named = mask >> ((other + first) % size) & 1 != 0;
            let joined = block.wait[other].reason() == wait.reason() && block.mask[other] == mask;
            (named != joined && !block.wait[other].is_exit()).then_some((other, named))
        });
        let (other, named) = culprits.next().unwrap_or((slot, false));
        let (line, other) = (wait.line(), self.describe(other));
        let but = if named { other } else { format!("{other}, which leaves out its own lane") };
        let cause = format!("warp deadlock: it waits at line {line} for mask {mask:#x}, but {but}");
        (Some(slot), FaultKind::Deadlock, cause)
    }

    fn describe(&mut self, slot: usize) -> String {
        let (thread, block) = (self.thread_index(slot), self.block());
        let (wait, mask) = (block.wait[slot], block.mask[slot]);
        match wait.line() {
            _ if wait.is_exit() => format!("thread {thread:?} went past it to the kernel's end"),
            line if wait.is_warp_operation() => {
                format!("thread {thread:?} waits at line {line} for mask {mask:#x}")
            }
            line => format!("thread {thread:?} waits at the barrier at line {line}"),
        }
    }

    fn thread_index(&mut self, slot: usize) -> [u32; 3] {
        let header = self.header();
        header.thread_indices[slot + header.block.first as usize]
    }

    fn fault(&mut self, (slot, kind, mut cause): Stop) -> Fault {
        let vectorized = self.block().thread_indices.is_null();
        if vectorized {
            cause += " (set HIP_CPU_CHECK=1 to learn the block and thread)";
        }
        let block = (!vectorized).then_some(self.header().block_index);
        let thread = slot.filter(|_| !vectorized).map(|slot| self.thread_index(slot));
        Fault { block, thread, ..self.grid.fault(kind, cause) }
    }
}

impl Drop for Scheduler<'_> {
    fn drop(&mut self) {
        LANDING.set(std::ptr::null_mut());
        // The threads never return, so their frames are still marked.
        if sanitizer::watches_addresses() {
            for slot in 0..self.started {
                let top = self.arena.stack_top(slot);
                let suspended = self.block().context[slot].stack;
                let bottom = if suspended == top { top - STACK_BYTES } else { suspended };
                sanitizer::allow(bottom..top);
            }
        }
    }
}

fn add_slot(ranges: &mut Vec<Range<usize>>, slot: usize) {
    match ranges.last_mut() {
        Some(last) if last.end == slot => last.end += 1,
        _ => ranges.push(slot..slot + 1),
    }
}

/// `Block::poison_shared`: poisons a variable when the block first meets it.
unsafe extern "C" fn poison_shared(address: *mut u8, bytes: usize) {
    let range = address as usize..address as usize + bytes;
    let total = SHARED.with_borrow_mut(|met| {
        if !met.contains(&range) {
            // SAFETY: the caller passes one whole variable.
            unsafe { address.write_bytes(POISON, bytes) };
            met.push(range);
        }
        met.iter().map(Range::len).sum::<usize>()
    });
    if total > MAX_SHARED_BYTES {
        let cause = format!("{total} bytes of shared memory; a block has {MAX_SHARED_BYTES}");
        // SAFETY: dynamic memory alone is within the limit, so a kernel called this.
        unsafe {
            trap::abandon(&raw const total as usize, Failure::Reported(FaultKind::Trap, cause))
        }
    }
}
