//! Watches the host's heap.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every request goes to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises carry over.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises carry over.
        unsafe { System.dealloc(address, layout) }
    }
}

/// How often Rust code on this thread allocates during `work`.
pub(crate) fn allocations_in<E>(work: impl FnOnce() -> Result<(), E>) -> Result<u64, E> {
    let before = ALLOCATIONS.get();
    work().map(|()| ALLOCATIONS.get() - before)
}

/// The bytes that the whole process holds from `malloc`, the driver's included.
pub(crate) fn bytes_in_use() -> usize {
    // SAFETY: the call has no requirements.
    let heap = unsafe { libc::mallinfo2() };
    heap.uordblks + heap.hblkhd
}
