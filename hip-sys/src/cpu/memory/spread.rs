//! Spreads a large transfer over the cores, since one core cannot use all of memory's bandwidth.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::cpu::executor;

/// Takes several times as long to copy as a helper takes to wake.
const PIECE_BYTES: usize = 1 << 20;

/// Calls `act` with a row and a range of its bytes until every row is covered, perhaps from several
/// threads at once. Ranges are split only at multiples of four bytes from the first row's start.
pub(super) fn over_rows(rows: usize, row_bytes: usize, act: impl Fn(usize, Range<usize>) + Sync) {
    let total = rows * row_bytes;
    if total < 2 * PIECE_BYTES {
        return (0..rows).for_each(|row| act(row, 0..row_bytes));
    }
    let taken = AtomicUsize::new(0);
    let work = || {
        while let start = taken.fetch_add(PIECE_BYTES, Ordering::Relaxed)
            && start < total
        {
            let end = total.min(start + PIECE_BYTES);
            for row in start / row_bytes..end.div_ceil(row_bytes) {
                let first = row * row_bytes;
                act(row, start.saturating_sub(first)..row_bytes.min(end - first));
            }
        }
    };
    executor::share(executor::cores().min(total / PIECE_BYTES) - 1, &work);
}
