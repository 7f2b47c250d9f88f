//! Every suite of problems, and the sampling that picks a run's cases from them.
//!
//! A suite computes its problems from their index, so a sample builds only those that it takes.

mod sampling;
mod shapes;
mod special;
mod sweep;

pub(crate) use sampling::{Rates, Sampling};

use crate::problem::Problem;

/// The scale factor of every scaled problem in the suites.
pub(crate) const SUITE_SCALE: f64 = 7.23;

/// Which probability applies to a suite.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tier {
    Test,
    Emulation,
    /// `--nrand` gives the number of cases.
    Random,
}

/// A named list of problems.
pub(crate) struct Family {
    pub(crate) name: String,
    /// Whether the bitwise test has a suite of this name too.
    pub(crate) bitwise: bool,
    /// Whether nothing may be written between the output's elements.
    pub(crate) gaps: bool,
    tier: Tier,
    /// The most elements of a problem in the fixed sample.
    small: usize,
    count: usize,
    /// May give nothing, an invalid problem or a repeat; sampling drops those.
    problem: Box<dyn Fn(usize) -> Option<Problem>>,
}

impl Family {
    fn new(name: &str, count: usize, problem: impl Fn(usize) -> Option<Problem> + 'static) -> Self {
        Self {
            name: name.to_owned(),
            bitwise: false,
            gaps: false,
            tier: Tier::Test,
            small: 1 << 18,
            count,
            problem: Box::new(problem),
        }
    }

    /// The same suite, with each problem changed.
    pub(crate) fn map(self, change: impl Fn(Problem) -> Problem + 'static) -> Self {
        let problem = self.problem;
        Self { problem: Box::new(move |index| problem(index).map(&change)), ..self }
    }

    fn listed(name: &str, problems: Vec<Problem>) -> Self {
        Self::new(name, problems.len(), move |index| Some(problems[index].clone()))
    }
}

/// All suites. Distributed problems are cut for `devices`, and random ones drawn from `seed`.
pub(crate) fn families(devices: usize, seed: u64) -> Vec<Family> {
    let mut families = Vec::new();
    families.extend(shapes::one_dimension());
    families.extend(shapes::two_dimensions());
    families.extend(shapes::three_dimensions());
    families.extend(shapes::emulation());
    families.extend(special::ad_hoc());
    families.extend(special::features());
    families.extend(special::multi_device(devices));
    families.extend(special::random(seed));
    families.push(special::reported());
    families
}
