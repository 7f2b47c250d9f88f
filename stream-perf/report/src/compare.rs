//! Whether a run is slower than its baseline, beyond the noise of both.

use std::collections::BTreeMap;
use std::fmt;

use crate::{Entry, Key, Report, Summary};

/// How an entry compares with its baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The medians are within the threshold of each other.
    Same,
    /// They are not, but the noise of the two runs could explain it.
    Noisy,
    /// Faster by more than the threshold, on top of the noise.
    Faster,
    /// Slower by more than the threshold, on top of the noise: a regression.
    Slower,
}

/// An entry's change since the baseline.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    /// The baseline's median, in nanoseconds.
    pub before: f64,
    /// The new median over that one.
    pub ratio: f64,
    /// What to make of it.
    pub verdict: Verdict,
}

/// A baseline, ready to judge entries.
pub struct Comparison<'a> {
    baseline: BTreeMap<&'a Key, &'a Summary>,
    factor: f64,
}

impl<'a> Comparison<'a> {
    /// Changes of up to `threshold` (0.1 for 10%) will not count.
    pub fn new(baseline: &'a Report, threshold: f64) -> Self {
        let baseline = baseline.entries.iter().map(|entry| (&entry.key, &entry.nanoseconds));
        Self { baseline: baseline.collect(), factor: 1.0 + threshold }
    }

    /// `None` if the baseline lacks the entry.
    pub fn judge(&self, entry: &Entry) -> Option<Change> {
        let (old, new) = (*self.baseline.get(&entry.key)?, &entry.nanoseconds);
        let clearly_above =
            |a: &Summary, b: &Summary| *a.noise().start() > b.noise().end() * self.factor;
        let verdict = if old.median.max(new.median) <= old.median.min(new.median) * self.factor {
            Verdict::Same
        } else if clearly_above(new, old) {
            Verdict::Slower
        } else if clearly_above(old, new) {
            Verdict::Faster
        } else {
            Verdict::Noisy
        };
        Some(Change { before: old.median, ratio: new.median / old.median, verdict })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.verdict {
            Verdict::Same => "same",
            Verdict::Noisy => "within noise",
            Verdict::Faster => "faster",
            Verdict::Slower => "SLOWER",
        };
        write!(f, "{:.2}x {verdict}", self.ratio)
    }
}
