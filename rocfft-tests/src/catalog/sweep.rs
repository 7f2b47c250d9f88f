//! The Cartesian product that most suites are.

use super::Family;
use crate::problem::{Kind, Placement, Precision, Problem, Side};

pub(super) const COMPLEX: &[Kind] = &[Kind::ComplexForward, Kind::ComplexInverse];
pub(super) const REAL: &[Kind] = &[Kind::RealForward, Kind::RealInverse];
const ALL_KINDS: &[Kind] = &[COMPLEX[0], COMPLEX[1], REAL[0], REAL[1]];

pub(super) const HALF: &[Precision] = &[Precision::Half];
pub(super) const SINGLE: &[Precision] = &[Precision::Single];
pub(super) const WITH_HALF: &[Precision] = &[Precision::Double, Precision::Single, Precision::Half];

/// A placement, and whether the forward transform's input and output are planar.
type Storage = (Placement, [bool; 2]);

const STORAGES: &[Storage] = &[
    (Placement::InPlace, [false, false]),
    (Placement::InPlace, [true, true]),
    (Placement::OutOfPlace, [false, false]),
    (Placement::OutOfPlace, [true, true]),
    (Placement::OutOfPlace, [false, true]),
    (Placement::OutOfPlace, [true, false]),
];
pub(super) const IN_PLACE: &[Storage] = STORAGES.split_at(2).0;
pub(super) const OUT_OF_PLACE: &[Storage] = STORAGES.split_at(2).1;
pub(super) const INTERLEAVED: &[Storage] = &[STORAGES[0], STORAGES[2]];

/// Every combination of the lists.
pub(super) struct Sweep {
    pub(super) lengths: Vec<Vec<usize>>,
    pub(super) kinds: &'static [Kind],
    pub(super) precisions: &'static [Precision],
    pub(super) batches: &'static [usize],
    pub(super) storages: &'static [Storage],
}

impl Sweep {
    /// Upstream's usual ranges, with the inverse transforms added.
    pub(super) fn of(lengths: Vec<Vec<usize>>) -> Self {
        let batches: &[_] =
            if lengths.iter().all(|lengths| lengths.len() == 1) { &[4, 2, 1] } else { &[2, 1] };
        Self { lengths, kinds: ALL_KINDS, precisions: &WITH_HALF[..2], batches, storages: STORAGES }
    }

    pub(super) fn precisions(self, precisions: &'static [Precision]) -> Self {
        Self { precisions, ..self }
    }

    /// The suite of packed problems.
    pub(super) fn named(self, name: &str) -> Family {
        self.varied(name, 1, |_, _| true)
    }

    /// The suite in which `change` makes each of `variants` from every packed problem, or declines.
    /// It sees forward transforms only: an inverse gets the same layouts, swapped.
    pub(super) fn varied(
        self,
        name: &str,
        variants: usize,
        change: impl Fn(&mut Problem, usize) -> bool + 'static,
    ) -> Family {
        // Cases that share a reference are neighbours, and the largest batch comes first.
        let radices = [
            variants,
            self.storages.len(),
            self.batches.len(),
            self.precisions.len(),
            self.kinds.len(),
            self.lengths.len(),
        ];
        Family::new(name, radices.iter().product(), move |mut index| {
            let [variant, storage, batch, precision, kind, lengths] = radices.map(|radix| {
                let digit = index % radix;
                index /= radix;
                digit
            });
            let (kind, (placement, planar)) = (self.kinds[kind], self.storages[storage]);
            if kind.is_real() && planar[0] {
                return None;
            }
            let forward = if kind.is_forward() { kind } else { kind.inverse() };
            let (precision, batch) = (self.precisions[precision], self.batches[batch]);
            let mut problem =
                Problem::packed(forward, &self.lengths[lengths], precision, placement, batch);
            for side in Side::BOTH.into_iter().filter(|&side| planar[side as usize]) {
                problem.layout_mut(side).array = problem.layout(side).array.planar();
            }
            change(&mut problem, variant).then(|| {
                if kind.is_forward() {
                    problem
                } else {
                    Problem { scale: problem.scale, ..problem.inverse() }
                }
            })
        })
    }
}

/// Every way to take one length from each list.
pub(super) fn product(lists: &[&[usize]]) -> Vec<Vec<usize>> {
    lists.iter().fold(vec![Vec::new()], |shapes, list| {
        let longer =
            |shape: Vec<usize>| list.iter().map(move |&length| [&shape[..], &[length]].concat());
        shapes.into_iter().flat_map(longer).collect()
    })
}

/// Every shape of `rank` axes with lengths from `list`.
pub(super) fn cube(list: &[usize], rank: usize) -> Sweep {
    Sweep::of(product(&vec![list; rank]))
}

/// `base`, its square, and so on up to `base` to the power of `last`.
pub(super) fn powers(base: usize, last: u32) -> Vec<usize> {
    (1..=last).map(|exponent| base.pow(exponent)).collect()
}
