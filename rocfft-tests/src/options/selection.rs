//! The options that sample the suites.

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use super::non_negative;
use crate::catalog::{Rates, Sampling};

#[derive(Args, Debug)]
pub(crate) struct Selection {
    /// The share of accuracy cases to run. With no probability and no preset, a fixed sample of
    /// small cases runs; with any, the others default to upstream's values
    #[arg(long = "test_prob", value_name = "P", value_parser = probability)]
    test_prob: Option<f64>,
    /// The share of unit tests to run [upstream: 1]
    #[arg(long = "unittest_prob", value_name = "P", value_parser = probability)]
    unittest_prob: Option<f64>,
    /// The share of emulation cases to run [upstream: 1]
    #[arg(long = "emulation_prob", value_name = "P", value_parser = probability)]
    emulation_prob: Option<f64>,
    /// A further factor for planar problems [upstream: 0.1]
    #[arg(long = "planar_prob", value_name = "FACTOR", value_parser = non_negative)]
    planar_prob: Option<f64>,
    /// A further factor for problems with callbacks [upstream: 0.1]
    #[arg(long = "callback_prob", value_name = "FACTOR", value_parser = non_negative)]
    callback_prob: Option<f64>,
    /// A further factor for real problems [upstream: 1]
    #[arg(long = "real_prob", value_name = "FACTOR", value_parser = non_negative)]
    real_prob: Option<f64>,
    /// A further factor for interleaved problems [upstream: 1]
    #[arg(long = "complex_interleaved_prob_factor", value_name = "FACTOR", value_parser = non_negative)]
    interleaved_prob: Option<f64>,
    /// Upstream's short selection, with problems of every size
    #[arg(long)]
    smoketest: bool,
    /// Upstream's selections for hardware emulators
    #[arg(long, alias = "simulation", value_enum)]
    emulation: Option<Emulation>,
    /// The number of cases in each random suite
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u32).range(..=50_000))]
    nrand: Option<u32>,
    /// Leave out problems of more elements than this, counting the whole batch
    #[arg(long, value_name = "ELEMENTS")]
    largest: Option<usize>,
    /// Another seed selects other cases
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Emulation {
    None,
    #[value(alias = "quick")]
    Smoke,
    Regression,
    Extended,
}

impl Selection {
    /// An option that is given wins over a preset.
    pub(crate) fn sampling(&self) -> Sampling {
        let mut rates = self.smoketest.then_some(Rates {
            test: 0.0005,
            emulation: 0.005,
            unit: 0.2,
            ..Rates::UPSTREAM
        });
        if let Some(preset) = self.emulation {
            let (test, emulation) = match preset {
                Emulation::None => (1.0, 1.0),
                Emulation::Smoke => (0.0, 0.005),
                Emulation::Regression => (0.01, 1.0),
                Emulation::Extended => (0.02, 1.0),
            };
            rates = Some(Rates { test, emulation, callback: 0.0, ..Rates::UPSTREAM });
        }
        let mut set = |given: Option<f64>, field: fn(&mut Rates) -> &mut f64| {
            if let Some(value) = given {
                *field(rates.get_or_insert(Rates::UPSTREAM)) = value;
            }
        };
        set(self.test_prob, |rates| &mut rates.test);
        set(self.unittest_prob, |rates| &mut rates.unit);
        set(self.emulation_prob, |rates| &mut rates.emulation);
        set(self.planar_prob, |rates| &mut rates.planar);
        set(self.callback_prob, |rates| &mut rates.callback);
        set(self.real_prob, |rates| &mut rates.real);
        set(self.interleaved_prob, |rates| &mut rates.interleaved);
        let random_cases = self.nrand.map(|count| count as usize).or(self.smoketest.then_some(10));
        Sampling { seed: self.seed, rates, random_cases, largest: self.largest }
    }

    /// The device memory that a preset allows.
    pub(super) fn device_gib(&self) -> Option<f64> {
        match self.emulation? {
            Emulation::Smoke => Some(2.0),
            Emulation::Regression => Some(16.0),
            Emulation::None | Emulation::Extended => None,
        }
    }
}

fn probability(text: &str) -> Result<f64> {
    let value = text.parse()?;
    ensure!((0.0..=1.0).contains(&value), "expected a number from 0 to 1");
    Ok(value)
}
