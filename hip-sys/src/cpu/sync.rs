//! Locking and waiting.
//!
//! Lock poisoning is ignored: a panic cannot unwind out of the C interface, so nobody lives to see
//! a half-made change.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::thread;
use std::time::Duration;

pub(super) use crate::front::lock;

pub(super) fn read<T>(lock: &RwLock<T>) -> RwLockReadGuard<'_, T> {
    lock.read().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn write<T>(lock: &RwLock<T>) -> RwLockWriteGuard<'_, T> {
    lock.write().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for a change that nobody announces, such as a plain store by a kernel or another process.
pub(super) fn poll_until(mut done: impl FnMut() -> bool) {
    const LONGEST_PAUSE: Duration = Duration::from_millis(1);
    let mut pause = Duration::from_micros(4);
    while !done() {
        thread::sleep(pause);
        pause = LONGEST_PAUSE.min(pause + pause / 4);
    }
}
