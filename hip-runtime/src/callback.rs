//! Host functions that run in a stream's order.

use std::cell::Cell;
use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};

use crate::{Error, Result, Stream, call};

thread_local! {
    static IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

/// A runtime may let a callback queue a copy and then refuse the wait, which would leave the copy
/// running after its borrow has ended.
#[inline]
pub(crate) fn must_be_able_to_wait() -> Result<()> {
    if IN_CALLBACK.get() { Err(Error::InCallback) } else { Ok(()) }
}

impl Stream {
    /// Runs `callback` on one of the runtime's threads once the work queued so far is over. Later
    /// work waits for it. It must not use or drop anything from this crate, which can deadlock.
    /// A panic in it is printed and goes no further.
    pub fn on_completion<F: FnOnce() + Send + 'static>(&self, callback: F) -> Result<()> {
        unsafe extern "C" fn run<F: FnOnce()>(callback: *mut c_void) {
            // SAFETY: this is the box leaked below, and HIP calls back once.
            let callback = unsafe { Box::from_raw(callback.cast::<F>()) };
            IN_CALLBACK.set(true);
            _ = panic::catch_unwind(AssertUnwindSafe(callback));
            IN_CALLBACK.set(false);
        }
        let stream = self.running("queue a callback")?;
        let callback = Box::into_raw(Box::new(callback));
        // SAFETY: `run` takes over the box, unless it was not queued.
        unsafe {
            call!(hipLaunchHostFunc(stream, Some(run::<F>), callback.cast()))
                .inspect_err(|_| drop(Box::from_raw(callback)))
        }
    }
}
