//! Stream priorities. As on a GPU, they decide which kernel starts next, and interrupt none.

use std::ffi::c_int;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crate::cpu::sync::poll_until;

pub(super) const GREATEST: c_int = -1;
pub(super) const LEAST: c_int = 1;

/// A more urgent kernel may itself be waiting for this one.
const LONGEST_DEFERRAL: Duration = Duration::from_millis(50);

/// How many kernels of each priority are running or about to, the most urgent first.
static ACTIVE: [AtomicUsize; (LEAST - GREATEST + 1) as usize] = [const { AtomicUsize::new(0) }; _];

/// Calls `kernel` once no more urgent one wants the cores.
pub(in crate::cpu) fn in_turn<T>(priority: c_int, kernel: impl FnOnce() -> T) -> T {
    let level = (priority - GREATEST) as usize;
    let is_clear = || ACTIVE[..level].iter().all(|count| count.load(Ordering::Relaxed) == 0);
    ACTIVE[level].fetch_add(1, Ordering::Relaxed);
    if !is_clear() {
        let start = Instant::now();
        poll_until(|| is_clear() || start.elapsed() > LONGEST_DEFERRAL);
    }
    let outcome = kernel();
    ACTIVE[level].fetch_sub(1, Ordering::Relaxed);
    outcome
}
