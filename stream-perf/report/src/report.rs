//! A run's results, and the file that keeps them.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::Summary;

/// The version of the file format. Later releases must go on reading every earlier one.
const VERSION: u32 = 1;
/// A full run takes about 50 KiB.
const MAX_FILE_BYTES: u64 = 16 << 20;

/// The clock that took a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Timer {
    /// How long the call kept the calling thread.
    Host,
    /// The time between two events on the stream, one on each side of the call.
    Event,
}

/// What was measured.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Key {
    /// `Performance_<API>`.
    pub case: String,
    /// The case's parameters, if it has any.
    pub variant: String,
    /// The clock.
    pub timer: Timer,
}

/// One round's timings of one thing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Samples {
    /// What was measured.
    pub key: Key,
    /// One duration for each iteration.
    pub nanoseconds: Vec<f64>,
}

/// One row of a report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// What was measured.
    pub key: Key,
    /// How long it took.
    pub nanoseconds: Summary,
}

/// The results of a run, which also serve as the baseline of a later one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    version: u32,
    /// `amd`, `nvidia` or `cpu`.
    pub platform: String,
    /// The device's name.
    pub device: String,
    /// In the order in which they were first measured.
    pub entries: Vec<Entry>,
}

impl Report {
    /// Summarizes `samples`. Those with equal keys are rounds of one entry.
    pub fn new(platform: &str, device: &str, samples: impl IntoIterator<Item = Samples>) -> Self {
        let mut order = Vec::new();
        let mut rounds = BTreeMap::<_, Vec<_>>::new();
        for Samples { key, nanoseconds } in samples {
            if !rounds.contains_key(&key) {
                order.push(key.clone());
            }
            rounds.entry(key).or_default().push(nanoseconds);
        }
        let entry = |key| Some(Entry { nanoseconds: Summary::of(&rounds[&key])?, key });
        let entries = order.into_iter().filter_map(entry).collect();
        Self { version: VERSION, platform: platform.into(), device: device.into(), entries }
    }

    /// Reads a file that holds [`Report::to_json`], of at most 16 MiB.
    pub fn load(path: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "it is larger than 16 MiB");
            Self::from_json(std::str::from_utf8(&bytes)?)
        };
        read().with_context(|| {
            format!("cannot read the baseline {} (--save-baseline makes one)", path.display())
        })
    }

    /// Parses [`Report::to_json`].
    pub fn from_json(text: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let text = text.trim_start_matches('\u{feff}');
        let Header { version } = serde_json::from_str(text)?;
        ensure!(version == VERSION, "it has format {version}, but this release reads {VERSION}");
        Ok(serde_json::from_str(text)?)
    }

    /// The file format.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a report is plain data") + "\n"
    }
}

impl fmt::Display for Timer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Host => "host",
            Self::Event => "event",
        })
    }
}

impl fmt::Display for Key {
    /// The API's name and the variant, without the timer.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let api = self.case.trim_start_matches("Performance_");
        match self.variant.as_str() {
            "" => f.pad(api),
            variant => f.pad(&format!("{api} ({variant})")),
        }
    }
}
