//! Completes the shuffles and votes of one warp.

use super::abi::Wait;

/// In place of a mask: whichever lanes reach the same line together.
const CONVERGED: u64 = 0;

/// The suspended lanes of a warp. Those before `first_lane` exited before any thread waited.
pub(super) struct Warp<'a> {
    pub first_lane: usize,
    /// These three start at `first_lane`, and end with the warp or the block.
    pub wait: &'a [Wait],
    pub mask: &'a [u64],
    pub offered: &'a [u64],
    /// For every lane of a whole warp.
    pub received: &'a mut [u64],
    /// What a shuffle reads from a lane that has exited or never existed.
    pub absent: u64,
}

/// The numbers of the set bits.
pub(super) fn lanes(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lane
    })
}

impl Warp<'_> {
    fn select(&self, test: impl Fn(Wait, u64) -> bool) -> u64 {
        let lanes = self.wait.iter().zip(self.mask).enumerate();
        lanes.fold(0, |set, (at, (&wait, &mask))| set | u64::from(test(wait, mask)) << at)
            << self.first_lane
    }

    /// Completes what operations it can, and returns the lanes that may run again.
    pub(super) fn release(&mut self) -> u64 {
        let mut waiting = self.select(|wait, _| wait.is_warp_operation());
        let yielded = self.select(|wait, _| wait.reason() == Wait::YIELD);
        if waiting == 0 {
            return yielded;
        }
        let live = self.select(|wait, _| !wait.is_exit());
        let (mut released, mut earliest) = (0, None);
        while let Some(lane) = lanes(waiting).next() {
            let (wait, mask) =
                (self.wait[lane - self.first_lane], self.mask[lane - self.first_lane]);
            let group = match mask {
                CONVERGED => self.select(|other, its_mask| other == wait && its_mask == mask),
                _ => self.select(|other, its| other.reason() == wait.reason() && its == mask),
            };
            waiting &= !group;
            if mask == CONVERGED {
                earliest = earliest.into_iter().chain([(wait.0, group)]).min();
            } else if mask & live == group {
                self.complete(wait, group, live);
                released |= group;
            }
        }
        // Lanes stay for as long as others may be on their way to join them.
        if let (0, Some((wait, group))) = (released | yielded, earliest) {
            self.complete(Wait(wait), group, group);
            released = group;
        }
        released | yielded
    }

    /// Completes an operation in which every lane takes part.
    pub(super) fn complete_all(&mut self, wait: Wait) {
        if wait.reason() == Wait::VOTE {
            let votes = self.offered.iter().rfold(0, |votes, &vote| votes << 1 | vote);
            self.received.fill(votes << self.first_lane);
        } else {
            if self.offered.len() < self.received.len() {
                self.received.fill(self.absent);
            }
            self.received[self.first_lane..][..self.offered.len()].copy_from_slice(self.offered);
        }
    }

    fn complete(&mut self, wait: Wait, group: u64, present: u64) {
        let offered = |lane| self.offered[lane - self.first_lane];
        if wait.reason() == Wait::VOTE {
            let votes = lanes(group).fold(0, |votes, lane| votes | offered(lane) << lane);
            lanes(group).for_each(|lane| self.received[lane] = votes);
        } else {
            let whole = u64::MAX >> (64 - self.received.len());
            lanes(whole & !present).for_each(|lane| self.received[lane] = self.absent);
            lanes(group).for_each(|lane| self.received[lane] = offered(lane));
        }
    }
}
