//! Cutting a length into passes, and a pass into stages.

use super::Target;
use crate::array::Precision;

/// The cases of the switch in `kernels/general.hip`, largest first.
const GENERAL_RADICES: [usize; 10] = [16, 13, 11, 9, 8, 7, 5, 4, 3, 2];

/// Larger butterflies do not fit in a thread's registers.
const MAX_RADIX: usize = 32;

impl Target {
    fn has_radix(&self, radix: usize) -> bool {
        self.specialized || GENERAL_RADICES.contains(&radix)
    }

    /// Whether butterflies alone can transform this length.
    pub(super) fn is_smooth(&self, mut length: usize) -> bool {
        for radix in (2..=MAX_RADIX).filter(|&radix| self.has_radix(radix)) {
            while length.is_multiple_of(radix) {
                length /= radix;
            }
        }
        length == 1
    }

    /// The radices of a smooth length, largest first: few, and of like size.
    pub(super) fn radices(&self, length: usize) -> Vec<usize> {
        self.cheapest_radices(length, MAX_RADIX).expect("the length is smooth").1
    }

    fn cheapest_radices(&self, length: usize, largest: usize) -> Option<(usize, Vec<usize>)> {
        if length == 1 {
            return Some((0, Vec::new()));
        }
        (2..=largest)
            .filter(|&radix| length.is_multiple_of(radix) && self.has_radix(radix))
            .filter_map(|radix| {
                let (cost, mut radices) = self.cheapest_radices(length / radix, radix)?;
                radices.insert(0, radix);
                Some((cost + self.stage_cost(radix), radices))
            })
            .min()
    }

    /// A trip through shared memory, plus the registers that a large butterfly holds.
    fn stage_cost(&self, radix: usize) -> usize {
        let pressure = if self.precision == Precision::Double { 12 } else { 8 };
        100 + radix + radix.saturating_sub(16) * pressure
    }
}

/// The fewest factors of a smooth length that are each at most `limit`, as even as can be.
pub(super) fn split(length: usize, limit: usize) -> Vec<usize> {
    (2..).find_map(|count| split_into(length, count, limit)).expect("the length is smooth")
}

fn split_into(length: usize, count: u32, limit: usize) -> Option<Vec<usize>> {
    if count == 1 {
        return (length <= limit).then(|| vec![length]);
    }
    (2..=limit)
        .filter(|&largest| largest.saturating_pow(count) >= length)
        .filter(|&largest| length.is_multiple_of(largest))
        .find_map(|largest| {
            let mut factors = split_into(length / largest, count - 1, largest)?;
            factors.push(largest);
            Some(factors)
        })
}

/// A fast length that can hold Bluestein's convolution for `length`.
pub(super) fn convolution_length(length: usize) -> usize {
    let least = 2 * length - 1;
    let candidates = [1, 3, 5, 7, 9, 25].map(|odd| odd * least.div_ceil(odd).next_power_of_two());
    candidates.into_iter().fold(usize::MAX, usize::min)
}
