//! One launch: shares its blocks among host threads and keeps its first fault.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};

use super::arena::Arena;
use super::sanitizer::Edge;
use super::scheduler::Scheduler;
use super::{Call, Fault, FaultKind, Shape, pool, settings};

pub(super) struct Grid<'a> {
    pub call: &'a Call,
    pub shape: &'a Shape,
    next_block: AtomicU64,
    fault: OnceLock<Fault>,
    barrier: Mutex<Barrier>,
    barrier_opened: Condvar,
    began: Edge,
    ended: Edge,
}

struct Barrier {
    /// The blocks that have not ended.
    live: u64,
    waiting: u64,
    generation: u64,
}

impl<'a> Grid<'a> {
    pub(super) fn run(call: &'a Call, shape: &'a Shape) -> Result<(), Fault> {
        let blocks = shape.blocks();
        let grid = Self {
            call,
            shape,
            next_block: AtomicU64::new(0),
            fault: OnceLock::new(),
            barrier: Mutex::new(Barrier { live: blocks, waiting: 0, generation: 0 }),
            barrier_opened: Condvar::new(),
            began: Edge::new(),
            ended: Edge::new(),
        };
        // ThreadSanitizer is to see launches in order, and the workers of one launch in none.
        static LAUNCHES: Edge = Edge::new();
        LAUNCHES.acquire();
        grid.began.release();
        if shape.cooperative {
            grid.run_all_at_once();
        } else {
            let workers = blocks.min(settings::cores().min(shape.max_workers).max(1) as u64);
            pool::share(workers as usize - 1, &|| grid.work(|| grid.claim(workers)));
        }
        grid.ended.acquire();
        LAUNCHES.release();
        grid.fault.into_inner().map_or(Ok(()), Err)
    }

    /// Takes some blocks, in order. Shares shrink as the launch goes on, so that workers end
    /// together, and yet a large grid takes few turns at the counter.
    fn claim(&self, workers: u64) -> Option<std::ops::Range<u64>> {
        let blocks = self.shape.blocks();
        let end = |start: u64| start + ((blocks - start) / (4 * workers - 3)).max(1);
        let take = |start| (start < blocks).then(|| end(start));
        self.next_block.try_update(Relaxed, Relaxed, take).ok().map(|start| start..end(start))
    }

    fn work(&self, mut claim: impl FnMut() -> Option<std::ops::Range<u64>>) {
        let Some(mut blocks) = claim() else { return };
        let [width, height, _] = self.shape.grid.map(u64::from);
        let next_row = || {
            if blocks.is_empty() {
                blocks = claim()?;
            }
            let (x, row) = (blocks.start % width, blocks.start / width);
            let count = (blocks.end - blocks.start).min(width - x);
            blocks.start += count;
            let start = [x, row % height, row / height].map(|at| at as u32);
            self.fault.get().is_none().then_some((start, (x + count) as u32))
        };
        self.began.acquire();
        match Arena::with(|arena| Scheduler::run(self, arena, next_row)) {
            Ok(Ok(())) => {}
            Ok(Err(fault)) => self.fail(fault),
            Err(error) => self.starve("reserve addresses for the threads' stacks", &error),
        }
        self.ended.release();
    }

    /// Shared memory is thread-local, so blocks that wait for each other each need a host thread.
    fn run_all_at_once(&self) {
        let run = |block| {
            let mut blocks = Some(block..block + 1);
            self.work(|| blocks.take());
            self.arrive(|barrier| barrier.live -= 1);
        };
        std::thread::scope(|scope| {
            for block in 1..self.shape.blocks() {
                let builder = std::thread::Builder::new().name("hip-cooperative".into());
                if let Err(error) = builder.spawn_scoped(scope, move || run(block)) {
                    self.starve("start a thread for each block", &error);
                    break;
                }
            }
            run(0);
        });
    }

    /// Waits for the other blocks. Returns false if the launch has failed instead.
    pub(super) fn synchronize(&self) -> bool {
        self.ended.release();
        let generation = self.arrive(|barrier| barrier.waiting += 1);
        let barrier = self.barrier.lock().unwrap_or_else(PoisonError::into_inner);
        let closed = |b: &mut Barrier| b.generation == generation && self.fault.get().is_none();
        drop(self.barrier_opened.wait_while(barrier, closed));
        self.ended.acquire();
        self.fault.get().is_none()
    }

    /// Counts a block as waiting or ended. Returns the generation that it arrived in.
    fn arrive(&self, count: impl FnOnce(&mut Barrier)) -> u64 {
        let mut barrier = self.barrier.lock().unwrap_or_else(PoisonError::into_inner);
        let generation = barrier.generation;
        count(&mut barrier);
        if barrier.waiting == barrier.live || self.fault.get().is_some() {
            (barrier.waiting, barrier.generation) = (0, generation + 1);
            self.barrier_opened.notify_all();
        }
        generation
    }

    pub(super) fn fault(&self, kind: FaultKind, cause: String) -> Fault {
        Fault { kind, kernel: self.call.name(), block: None, thread: None, cause }
    }

    fn fail(&self, fault: Fault) {
        let _ = self.fault.set(fault);
    }

    fn starve(&self, action: &str, error: &std::io::Error) {
        self.fail(self.fault(FaultKind::OutOfMemory, format!("cannot {action}: {error}")));
    }
}
