//! Statistics, saved results, verdicts and charts for `stream-perf`. Nothing here needs a device.

mod chart;
mod compare;
mod report;
mod summary;
mod table;

pub use chart::chart;
pub use compare::{Change, Comparison, Verdict};
pub use report::{Entry, Key, Report, Samples, Timer};
pub use summary::{Nanoseconds, Summary};
pub use table::table;
