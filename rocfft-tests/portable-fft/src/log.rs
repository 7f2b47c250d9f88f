//! rocFFT's logs. `ROCFFT_LAYER` is a mask of those wanted; each goes to the file that its own
//! variable names, or to standard error.

use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Result, error};

/// A log, numbered by its bit in the mask.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layer {
    Trace = 1,
    Plan = 8,
    Compiler = 32,
}

type Logs = Vec<(Layer, Box<dyn Write + Send>)>;

fn logs() -> MutexGuard<'static, Logs> {
    static LOGS: Mutex<Logs> = Mutex::new(Vec::new());
    LOGS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Opens the logs that the environment asks for.
pub(crate) fn open() -> Result<()> {
    let Ok(text) = std::env::var("ROCFFT_LAYER") else { return Ok(()) };
    let mask = match text.trim().strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => text.trim().parse(),
    };
    let mask = mask.map_err(|_| error!(FAILURE, "ROCFFT_LAYER must be a number, not {text:?}"))?;
    let mut opened = Logs::new();
    for (layer, variable) in [
        (Layer::Trace, "ROCFFT_LOG_TRACE_PATH"),
        (Layer::Plan, "ROCFFT_LOG_PLAN_PATH"),
        (Layer::Compiler, "ROCFFT_LOG_RTC_PATH"),
    ] {
        if mask & layer as u32 == 0 {
            continue;
        }
        let sink: Box<dyn Write + Send> = match std::env::var_os(variable) {
            Some(path) => Box::new(File::create(&path).map_err(|cause| {
                error!(FAILURE, "cannot create {}, named by {variable}: {cause}", path.display())
            })?),
            None => Box::new(io::stderr()),
        };
        opened.push((layer, sink));
    }
    *logs() = opened;
    Ok(())
}

pub(crate) fn close() {
    logs().clear();
}

/// Writes one entry whole, if the log is open.
pub(crate) fn write(layer: Layer, entry: fmt::Arguments) {
    if let Some((_, sink)) = logs().iter_mut().find(|(open, _)| *open == layer) {
        // A full disk should not fail a transform.
        _ = sink.write_all(format!("{entry}\n").as_bytes());
    }
}
