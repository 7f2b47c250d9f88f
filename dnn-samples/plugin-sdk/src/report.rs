//! How errors, panics and log messages reach the host.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use dnn_graph::abi::{LogCallback, SEVERITY_INFO, Status};
use dnn_graph::{Result, error};

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

static LOGGER: Mutex<Option<LogCallback>> = Mutex::new(None);

/// Sends a message to the host's log, if it keeps one.
pub fn log(message: impl Display) {
    let logger = *LOGGER.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(logger) = logger {
        // SAFETY: the host gave this callback for this use, and the text outlives the call.
        unsafe { logger(SEVERITY_INFO, c_text(message).as_ptr()) }
    }
}

pub(crate) fn set_logger(logger: Option<LogCallback>) {
    *LOGGER.lock().unwrap_or_else(PoisonError::into_inner) = logger;
}

/// Valid until this thread's next failure.
pub(crate) fn last_error() -> *const c_char {
    LAST_ERROR.try_with(|text| text.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of an exported function, so that neither an error nor a panic leaves it.
pub(crate) fn guard(body: impl FnOnce() -> Result<()>) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        Err(error!(Provider, "the plugin panicked: {}", text.unwrap_or("no message")))
    });
    outcome.map_or_else(
        |error| {
            // A thread that is exiting has nowhere to keep the text.
            let _ = LAST_ERROR.try_with(|text| text.replace(c_text(&error)));
            error.kind().into()
        },
        |()| Status::SUCCESS,
    )
}

fn c_text(text: impl Display) -> CString {
    CString::new(text.to_string().replace('\0', "")).unwrap_or_default()
}
