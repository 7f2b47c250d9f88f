//! Tells the sanitizers that are in the process what they cannot see for themselves.

use std::ffi::{CStr, c_void};
use std::ops::Range;
use std::sync::LazyLock;

type Mark = unsafe extern "C" fn(*const c_void, usize);
type Order = unsafe extern "C" fn(*const c_void);

/// # Safety
/// `F` must be the type of both functions.
unsafe fn find_pair<F: Copy>(first: &CStr, second: &CStr) -> Option<(F, F)> {
    let process = libloading::os::unix::Library::this();
    // SAFETY: the caller's promise. A sanitizer is never unloaded.
    let find = |name: &CStr| unsafe { Some(*process.get::<F>(name.to_bytes_with_nul()).ok()?) };
    find(first).zip(find(second))
}

// SAFETY: these are the signatures in <sanitizer/asan_interface.h>.
static ADDRESS: LazyLock<Option<(Mark, Mark)>> = LazyLock::new(|| unsafe {
    find_pair(c"__asan_poison_memory_region", c"__asan_unpoison_memory_region")
});
static THREAD: LazyLock<Option<(Order, Order)>> =
    // SAFETY: these are the signatures in <sanitizer/tsan_interface.h>.
    LazyLock::new(|| unsafe { find_pair(c"__tsan_release", c"__tsan_acquire") });

pub(super) fn watches_addresses() -> bool {
    ADDRESS.is_some()
}

pub(super) fn forbid(range: Range<usize>) {
    // SAFETY: this changes only the sanitizer's own tables.
    ADDRESS.inspect(|(poison, _)| unsafe { poison(range.start as _, range.len()) });
}

pub(super) fn allow(range: Range<usize>) {
    // SAFETY: as above.
    ADDRESS.inspect(|(_, unpoison)| unsafe { unpoison(range.start as _, range.len()) });
}

/// Orders what threads did before `release` ahead of what any does after `acquire`.
/// ThreadSanitizer knows it by its address.
pub(super) struct Edge {
    _unique: u8,
}

impl Edge {
    pub(super) const fn new() -> Self {
        Self { _unique: 0 }
    }

    pub(super) fn release(&self) {
        // SAFETY: as above.
        THREAD.inspect(|(release, _)| unsafe { release(std::ptr::from_ref(self).cast()) });
    }

    pub(super) fn acquire(&self) {
        // SAFETY: as above.
        THREAD.inspect(|(_, acquire)| unsafe { acquire(std::ptr::from_ref(self).cast()) });
    }
}
