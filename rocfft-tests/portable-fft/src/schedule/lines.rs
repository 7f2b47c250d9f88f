//! Enumerating the lines of a pass in the order that suits its input.

use bytemuck::Zeroable;

use crate::array::{Array, Dimensions, Precision};
use crate::pass::{Lines, Side};

/// One dimension of an array.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub extents: Dimensions,
    pub index: usize,
}

impl Axis {
    pub(super) fn length(&self) -> usize {
        self.extents[self.index]
    }

    pub(super) fn with_length(mut self, length: usize) -> Self {
        self.extents[self.index] = length;
        self
    }
}

/// A run of lines, with its stride on the input and on the output.
#[derive(Clone, Copy)]
struct Run {
    count: usize,
    strides: [usize; 2],
    is_parts: bool,
}

/// The lines along `axis` between two arrays, each cut into `parts`, and how many they are.
pub(super) fn lines(axis: Axis, parts: usize, arrays: [&Array; 2]) -> (Lines, usize) {
    let mut runs: Vec<Run> = (0..4)
        .map(|d| Run {
            count: axis.with_length(parts).extents[d],
            strides: arrays.map(|array| array.strides[d]),
            is_parts: d == axis.index,
        })
        .filter(|run| run.count > 1)
        .collect();
    runs.sort_by_key(|run| run.strides);
    // Runs that continue one another on both sides cost the kernel one division, not two.
    runs.dedup_by(|outer, inner| {
        let joins = !outer.is_parts
            && !inner.is_parts
            && outer.strides == inner.strides.map(|stride| stride * inner.count);
        if joins {
            inner.count *= outer.count;
        }
        joins
    });

    let [input, output] = arrays.map(|array| Side {
        format: array.format as u64,
        half: (array.precision == Precision::Half).into(),
        stride: array.strides[axis.index] as u64,
        ..Zeroable::zeroed()
    });
    let mut lines = Lines {
        rank: runs.len() as u64,
        part_dimension: runs.iter().position(|run| run.is_parts).unwrap_or(4) as u64,
        parts: parts as u64,
        done: 1,
        input,
        output,
        ..Zeroable::zeroed()
    };
    for (d, run) in runs.iter().enumerate() {
        if d + 1 < runs.len() {
            lines.counts[d] = run.count as u64;
        }
        if !run.is_parts {
            lines.input.line_strides[d] = run.strides[0] as u64;
            lines.output.line_strides[d] = run.strides[1] as u64;
        }
    }
    (lines, runs.iter().map(|run| run.count).product())
}

impl Lines {
    /// Whether neighbouring lines are closer than a line's elements, on the input and the output.
    pub(super) fn across(&self, length: usize) -> [bool; 2] {
        let transposes = self.done == 1 && length > 1;
        [(self.input, self.parts > 1), (self.output, !transposes)].map(
            |(side, parts_adjoin)| match (self.rank, self.part_dimension) {
                (0, _) => false,
                (_, 0) => parts_adjoin,
                _ => length == 1 || side.line_strides[0] < side.stride,
            },
        )
    }
}
