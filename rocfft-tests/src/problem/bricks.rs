//! Sides that are split over devices or MPI ranks.

use super::{Problem, Side};

/// A box of a distributed side. Coordinates start with the batch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Brick {
    /// The first index on each axis.
    pub lower: Vec<usize>,
    /// One past the last index on each axis.
    pub upper: Vec<usize>,
    /// The step along each axis in the brick's own buffer.
    pub strides: Vec<usize>,
    /// The MPI rank that holds it.
    pub rank: usize,
    /// The device that holds it.
    pub device: usize,
}

impl Brick {
    /// The elements along each axis.
    pub fn extents(&self) -> Vec<usize> {
        self.lower.iter().zip(&self.upper).map(|(lower, upper)| upper - lower).collect()
    }

    pub(super) fn intersects(&self, other: &Self) -> bool {
        (0..self.lower.len()).all(|axis| {
            self.lower[axis] < other.upper[axis] && other.lower[axis] < self.upper[axis]
        })
    }
}

/// The row-major strides of an array with no gaps.
pub(super) fn dense_strides(extents: &[usize]) -> Vec<usize> {
    (1..=extents.len()).map(|next| extents[next..].iter().product()).collect()
}

impl Problem {
    /// Cuts `side` into `grid[axis]` parts along each axis, batch first. Brick `i` goes to device
    /// `i`, and the last part of an axis takes the remainder.
    pub fn distribute(&mut self, side: Side, grid: &[usize]) {
        let shape = self.shape(side);
        let brick = |device: usize| {
            let mut brick = Brick { device, ..Brick::default() };
            let mut rest = device;
            for (&extent, &parts) in shape.iter().zip(grid) {
                let (part, step) = (rest % parts, extent / parts);
                rest /= parts;
                brick.lower.push(part * step);
                brick.upper.push(if part + 1 == parts { extent } else { (part + 1) * step });
            }
            brick.strides = dense_strides(&brick.extents());
            brick
        };
        self.layout_mut(side).bricks = (0..grid.iter().product()).map(brick).collect();
    }
}
