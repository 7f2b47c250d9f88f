//! Starting and stopping the library, its version, and its cache of kernels.

use std::ffi::{c_char, c_void};
use std::sync::{Mutex, PoisonError};

use rocfft_api::Status;

use super::{elements, status, target};
use crate::error::require;
use crate::log::{self, Layer};
use crate::rtc;

/// The release of rocFFT whose API this is, and our own in place of its commit hash.
const VERSION: &str = concat!(
    "1.0.40.",
    env!("CARGO_PKG_VERSION_MAJOR"),
    "f",
    env!("CARGO_PKG_VERSION_MINOR"),
    "f",
    env!("CARGO_PKG_VERSION_PATCH")
);

/// Calls of `setup` that no `cleanup` has matched yet.
static USERS: Mutex<usize> = Mutex::new(0);

/// Unlike the others, this one is traced after it has opened the logs.
#[unsafe(export_name = "rocfft_setup")]
pub(super) extern "C" fn setup() -> Status {
    status("setup", || {
        let mut users = USERS.lock().unwrap_or_else(PoisonError::into_inner);
        if *users == 0 {
            log::open()?;
        }
        *users += 1;
        log::write(Layer::Trace, format_args!("rocfft_setup,{VERSION}"));
        Ok(())
    })
}

functions! {
    fn cleanup() {
        let mut users = USERS.lock().unwrap_or_else(PoisonError::into_inner);
        *users = users.saturating_sub(1);
        if *users == 0 {
            rtc::forget_kernels();
            log::close();
        }
        Ok(())
    }

    fn get_version_string(buffer: *mut c_char, capacity: usize) {
        let text = [VERSION.as_bytes(), b"\0"].concat();
        require!(!buffer.is_null(), INVALID_ARG_VALUE, "the buffer is null");
        require!(capacity >= text.len(), INVALID_ARG_VALUE, "the version needs {} bytes", text.len());
        // SAFETY: the buffer has room.
        unsafe { buffer.copy_from(text.as_ptr().cast(), text.len()) };
        Ok(())
    }

    fn cache_serialize(buffer: *mut *mut c_void, bytes: *mut usize) {
        // SAFETY: both lead to their types.
        let (buffer, bytes) = unsafe { (target(buffer, "buffer")?, target(bytes, "the size")?) };
        let cache = rtc::serialize();
        // SAFETY: allocating has no terms.
        let copy = unsafe { libc::malloc(cache.len()) };
        require!(!copy.is_null(), FAILURE, "out of memory for {} bytes", cache.len());
        // SAFETY: the copy has room.
        unsafe { copy.copy_from(cache.as_ptr().cast(), cache.len()) };
        (*buffer, *bytes) = (copy, cache.len());
        Ok(())
    }

    fn cache_deserialize(buffer: *const c_void, bytes: usize) {
        let fits = (1..=rtc::MAX_CACHE_BYTES).contains(&bytes);
        require!(fits, INVALID_ARG_VALUE, "a kernel cache has 1 byte to 4 GiB, not {bytes} bytes");
        // SAFETY: the buffer has that many bytes.
        rtc::deserialize(unsafe { elements(buffer.cast(), bytes, "the buffer") }?)
    }

    fn cache_buffer_free(buffer: *mut c_void) {
        // SAFETY: it is null, or came from `cache_serialize`.
        unsafe { libc::free(buffer) };
        Ok(())
    }
}
