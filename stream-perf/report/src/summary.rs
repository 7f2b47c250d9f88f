//! What a set of timings comes to.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The distribution of a call's duration, in nanoseconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the statistics go by their usual names")]
pub struct Summary {
    pub samples: usize,
    pub min: f64,
    pub p25: f64,
    pub median: f64,
    pub p75: f64,
    pub p95: f64,
    pub p99: f64,
    pub max: f64,
    pub mean: f64,
    pub standard_deviation: f64,
    /// The median of each round, which shows how far one process differs from the next.
    pub round_medians: Vec<f64>,
}

impl Summary {
    /// Pools the samples of all `rounds`. `None` if there are no rounds, or one is empty.
    pub fn of(rounds: &[Vec<f64>]) -> Option<Self> {
        let round_medians = rounds
            .iter()
            .map(|round| Sorted::new(round.clone()).map(|round| round.percentile(50)))
            .collect::<Option<_>>()?;
        let all = Sorted::new(rounds.concat())?;
        let samples = all.0.len();
        let mean = all.0.iter().sum::<f64>() / samples as f64;
        let variance = all.0.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / samples as f64;
        let [min, p25, median, p75, p95, p99, max] =
            [0, 25, 50, 75, 95, 99, 100].map(|percent| all.percentile(percent));
        let standard_deviation = variance.sqrt();
        Some(Self {
            samples,
            min,
            p25,
            median,
            p75,
            p95,
            p99,
            max,
            mean,
            standard_deviation,
            round_medians,
        })
    }

    /// The interquartile range, as a fraction of the median.
    pub fn spread(&self) -> f64 {
        if self.median > 0.0 { (self.p75 - self.p25) / self.median } else { 0.0 }
    }

    /// Where the median might fall in another run: among the medians of the rounds, or anywhere
    /// between the quartiles too if there are not enough rounds to tell.
    pub fn noise(&self) -> RangeInclusive<f64> {
        const ENOUGH_ROUNDS: usize = 5;
        let (low, high) = match self.round_medians.len() {
            ENOUGH_ROUNDS.. => (self.median, self.median),
            _ => (self.p25, self.p75),
        };
        let rounds = || self.round_medians.iter().copied();
        rounds().fold(low, f64::min)..=rounds().fold(high, f64::max)
    }
}

/// At least one sample, in ascending order.
struct Sorted(Vec<f64>);

impl Sorted {
    fn new(mut samples: Vec<f64>) -> Option<Self> {
        samples.sort_by(f64::total_cmp);
        (!samples.is_empty()).then_some(Self(samples))
    }

    /// Interpolates between the two nearest ranks.
    fn percentile(&self, percent: u8) -> f64 {
        let rank = (self.0.len() - 1) as f64 * f64::from(percent) / 100.0;
        let (below, above) = (self.0[rank as usize], self.0[rank.ceil() as usize]);
        below + (above - below) * rank.fract()
    }
}

/// Prints a duration with three digits, in the unit that suits it.
pub struct Nanoseconds(pub f64);

impl fmt::Display for Nanoseconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scale, unit) = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")]
            .into_iter()
            .find(|(scale, _)| self.0 >= scale * 0.9995)
            .unwrap_or((1.0, "ns"));
        let value = self.0 / scale;
        let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
        f.pad(&format!("{value:.decimals$} {unit}"))
    }
}
