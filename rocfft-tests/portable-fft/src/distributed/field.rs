//! Bricks: boxes of an array, each held by one device of one process.

use crate::array::{Array, BATCH, Dimensions};
use crate::error::{Result, require};
use crate::problem::check_strides;

/// The contents of a `rocfft_brick`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Brick {
    region: Region,
    strides: Dimensions,
    rank: usize,
    device: usize,
}

impl Brick {
    /// From one to three axes and the batch, as the C API gives them.
    pub(crate) fn new(lower: &[usize], upper: &[usize], strides: &[usize], device: usize) -> Self {
        let rank = lower.len() - 1;
        let widen = |given: &[usize], filler| {
            let mut all = [filler; 4];
            all[..rank].copy_from_slice(&given[..rank]);
            all[BATCH] = given[rank];
            all
        };
        let region = Region { lower: widen(lower, 0), upper: widen(upper, 1) };
        Self { region, strides: widen(strides, 1), rank, device }
    }
}

/// The indices from `lower` up to, but without, `upper`.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Region {
    pub lower: Dimensions,
    pub upper: Dimensions,
}

impl Region {
    pub(super) fn whole(extents: Dimensions) -> Self {
        Self { lower: [0; 4], upper: extents }
    }

    pub(super) fn extents(&self) -> Dimensions {
        std::array::from_fn(|d| self.upper[d].saturating_sub(self.lower[d]))
    }

    pub(super) fn volume(&self) -> usize {
        self.extents().iter().product()
    }

    pub(super) fn intersection(&self, other: &Self) -> Option<Self> {
        let lower = std::array::from_fn(|d| self.lower[d].max(other.lower[d]));
        let upper = std::array::from_fn(|d| self.upper[d].min(other.upper[d]));
        Some(Self { lower, upper }).filter(|common| common.volume() > 0)
    }

    /// Slab `index` of `count` nearly equal ones along dimension `d`.
    pub(super) fn slab(mut self, d: usize, index: usize, count: usize) -> Self {
        let extent = self.upper[d];
        (self.lower[d], self.upper[d]) = (extent * index / count, extent * (index + 1) / count);
        self
    }
}

/// A device of a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Site {
    pub process: usize,
    pub device: usize,
}

/// A region of an array in one site's memory.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub site: Site,
    pub region: Region,
    pub array: Array,
}

impl Piece {
    /// The array of a region within this one.
    pub(super) fn view(&self, inner: &Region) -> Array {
        let skipped =
            (0..4).map(|d| (inner.lower[d] - self.region.lower[d]) * self.array.strides[d]);
        let bytes = skipped.sum::<usize>() * self.array.element_bytes();
        Array { offsets: self.array.offsets.map(|offset| offset + bytes), ..self.array }
    }
}

/// Checks that the bricks of all processes tile an array of these extents exactly.
pub(super) fn pieces(
    bricks_by_process: &[Vec<Brick>],
    rank: usize,
    extents: Dimensions,
    like: Array,
) -> Result<Vec<Piece>> {
    let mut pieces: Vec<Piece> = Vec::new();
    for (process, bricks) in bricks_by_process.iter().enumerate() {
        for &Brick { region, strides, rank: brick_rank, device } in bricks {
            require!(
                brick_rank == rank,
                INVALID_DIMENSIONS,
                "a brick has {brick_rank} axes and the batch, but the plan has {rank}"
            );
            require!(
                (0..4).all(|d| region.lower[d] <= region.upper[d] && region.upper[d] <= extents[d]),
                INVALID_ARG_VALUE,
                "a brick's {region:?} is not within the array, {extents:?}"
            );
            require!(
                pieces.iter().all(|earlier| earlier.region.intersection(&region).is_none()),
                INVALID_ARG_VALUE,
                "a brick's {region:?} overlaps another brick"
            );
            if region.volume() > 0 {
                check_strides(region.extents(), strides)?;
            }
            let array = Array { strides, offsets: [0; 2], ..like };
            pieces.push(Piece { site: Site { process, device }, region, array });
        }
    }
    let held: usize = pieces.iter().map(|piece| piece.region.volume()).sum();
    let needed = Region::whole(extents).volume();
    require!(held == needed, INVALID_ARG_VALUE, "the bricks hold {held} of {needed} elements");
    Ok(pieces)
}
