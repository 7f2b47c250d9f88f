//! Which of a suite's problems a run takes. The choice depends only on the seed and the options.

use std::collections::HashSet;

use super::{Family, Tier};
use crate::problem::Problem;

/// The cases of each suite in the fixed sample.
const FIXED_CASES: usize = 64;
/// The same for the suites that repeat others, or that the user can ask more of.
const FIXED_EXTRAS: usize = 4;

/// Upstream's probabilities.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rates {
    pub(crate) test: f64,
    pub(crate) unit: f64,
    pub(crate) emulation: f64,
    /// This and the rest multiply the first three, for the problems that they describe.
    pub(crate) planar: f64,
    pub(crate) callback: f64,
    pub(crate) real: f64,
    pub(crate) interleaved: f64,
}

impl Rates {
    pub(crate) const UPSTREAM: Self = Self {
        test: 1.0,
        unit: 1.0,
        emulation: 1.0,
        planar: 0.1,
        callback: 0.1,
        real: 1.0,
        interleaved: 1.0,
    };

    fn factors(&self) -> [f64; 4] {
        [self.planar, self.interleaved, self.callback, self.real]
    }

    fn factor(&self, problem: &Problem) -> f64 {
        let applies =
            [problem.is_planar(), !problem.is_planar(), problem.callbacks, problem.kind.is_real()];
        self.factors()
            .into_iter()
            .zip(applies)
            .filter_map(|(factor, applies)| applies.then_some(factor))
            .product()
    }
}

/// Uniform numbers in [0, 1), by index. It is splitmix64, spelled out so that no update of a
/// dependency changes what a seed selects.
#[derive(Clone, Copy)]
pub(super) struct Draws(u64);

impl Draws {
    pub(super) fn new(seed: u64, name: &str) -> Self {
        name.bytes().fold(Self(seed), |draws, byte| Self(draws.word(byte.into())))
    }

    fn word(self, index: usize) -> u64 {
        let start = self.0.wrapping_add((index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let rounds = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];
        rounds.into_iter().fold(start, |x, (shift, factor)| (x ^ x >> shift).wrapping_mul(factor))
    }

    pub(super) fn at(self, index: usize) -> f64 {
        (self.word(index) >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// How a run selects its cases.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sampling {
    pub(crate) seed: u64,
    /// `None` is the fixed sample: a few small problems of every suite.
    pub(crate) rates: Option<Rates>,
    /// The cases of each random suite.
    pub(crate) random_cases: Option<usize>,
    /// The most elements of a problem. Only the fixed sample has a limit of its own.
    pub(crate) largest: Option<usize>,
}

impl Sampling {
    /// Whether to run the unit test called `name`. The fixed sample leaves out the `heavy` ones.
    pub(crate) fn takes_unit(&self, name: &str, heavy: bool) -> bool {
        self.rates.map_or(!heavy, |rates| Draws::new(self.seed, name).at(0) < rates.unit)
    }

    /// The chosen problems of `family` with their tokens, for the accuracy or the `bitwise` test.
    pub(crate) fn choose(&self, family: &Family, bitwise: bool) -> Vec<(String, Problem)> {
        let draws = Draws::new(self.seed ^ u64::from(bitwise) << 63, &family.name);
        let largest =
            self.largest.unwrap_or(if self.rates.is_none() { family.small } else { usize::MAX });
        let mut seen = HashSet::new();
        let mut build = |index: usize, wanted: &dyn Fn(&Problem) -> bool| {
            let problem = (family.problem)(index).filter(|problem| {
                problem.size() * problem.batch <= largest
                    && wanted(problem)
                    && problem.validate().is_ok()
            })?;
            let token = problem.to_string();
            seen.insert(token.clone()).then_some((token, problem))
        };
        let any = &|_: &Problem| true;
        let all = 0..family.count;
        match (family.tier, self.rates, self.random_cases) {
            (Tier::Random, _, Some(count)) => {
                all.filter_map(|index| build(index, any)).take(count).collect()
            }
            (Tier::Random, Some(_), None) => Vec::new(),
            (Tier::Random, None, None) => {
                all.filter_map(|index| build(index, any)).take(FIXED_EXTRAS).collect()
            }
            (tier, Some(rates), _) => {
                let rate = if tier == Tier::Emulation { rates.emulation } else { rates.test };
                let most =
                    rate * rates.factors().map(|factor| factor.max(1.0)).iter().product::<f64>();
                (all.filter(|&index| draws.at(index) < most))
                    .filter_map(|index| {
                        build(index, &|problem| draws.at(index) < rate * rates.factor(problem))
                    })
                    .collect()
            }
            (_, None, _) => {
                let mut order: Vec<_> = all.map(|index| (draws.word(index), index)).collect();
                order.sort_unstable();
                let drawn =
                    order.into_iter().filter_map(|(_, index)| Some((index, build(index, any)?)));
                let mut chosen: Vec<_> =
                    drawn.take(if bitwise { FIXED_EXTRAS } else { FIXED_CASES }).collect();
                chosen.sort_by_key(|(index, _)| *index);
                chosen.into_iter().map(|(_, case)| case).collect()
            }
        }
    }
}
