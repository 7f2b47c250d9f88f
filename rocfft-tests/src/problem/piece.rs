//! Reduces every layout to strided arrays of real numbers, so that kernels know only those.

use super::bricks::dense_strides;
use super::{Problem, Side};

/// One axis of a [`Piece`]. Steps count real numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    /// The number of steps.
    pub length: usize,
    /// The step in the piece's buffer.
    pub stride: usize,
    /// The step in the packed array: the whole side, interleaved, with no gaps.
    pub packed_stride: usize,
}

/// What one of the library's buffers holds: a whole side, one of its planes, or a brick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Fastest first, and merged where possible: a piece with no gaps has one axis.
    pub axes: Vec<Axis>,
    /// The first number's place in the buffer.
    pub offset: usize,
    /// The first number's place in the packed array.
    pub packed_offset: usize,
    /// The device that holds the buffer.
    pub device: usize,
    /// The MPI rank that holds the buffer.
    pub rank: usize,
}

impl Piece {
    /// The first `length` numbers of a buffer.
    pub fn flat(length: usize) -> Self {
        let axes = vec![Axis { length, stride: 1, packed_stride: 1 }];
        Self { axes, offset: 0, packed_offset: 0, device: 0, rank: 0 }
    }

    /// The same numbers, with the roles of the buffer and the packed array exchanged.
    pub(crate) fn reversed(&self) -> Self {
        let reverse =
            |axis: &Axis| Axis { stride: axis.packed_stride, packed_stride: axis.stride, ..*axis };
        let axes = self.axes.iter().map(reverse).collect();
        Self { axes, offset: self.packed_offset, packed_offset: self.offset, ..*self }
    }

    /// The real numbers in the piece.
    pub fn count(&self) -> usize {
        self.axes.iter().map(|axis| axis.length).product()
    }

    /// The real numbers that its buffer must hold, gaps included.
    pub fn span(&self) -> usize {
        self.offset
            + self.axes.iter().map(|axis| (axis.length - 1) * axis.stride).sum::<usize>()
            + 1
    }
}

fn merge(fastest_first: impl Iterator<Item = Axis>) -> Vec<Axis> {
    let mut axes: Vec<Axis> = Vec::new();
    for axis in fastest_first.filter(|axis| axis.length > 1) {
        match axes.last_mut() {
            Some(last)
                if axis.stride == last.length * last.stride
                    && axis.packed_stride == last.length * last.packed_stride =>
            {
                last.length *= axis.length;
            }
            _ => axes.push(axis),
        }
    }
    if axes.is_empty() { Piece::flat(1).axes } else { axes }
}

impl Problem {
    /// The buffers of `side`, in the order in which the library takes them.
    pub fn pieces(&self, side: Side) -> Vec<Piece> {
        let layout = self.layout(side);
        let shape = self.shape(side);
        let packed = dense_strides(&shape);
        let components = layout.array.components();
        let width = if layout.array.is_planar() { 1 } else { components };
        let axes = |extents: &[usize], strides: &[usize]| {
            let component = Axis { length: width, stride: 1, packed_stride: 1 };
            let elements = (0..shape.len()).rev().map(|axis| Axis {
                length: extents[axis],
                stride: strides[axis] * width,
                packed_stride: packed[axis] * components,
            });
            merge(std::iter::once(component).chain(elements))
        };
        if layout.bricks.is_empty() {
            let strides = [&[layout.distance], &layout.strides[..]].concat();
            let plane = |plane: usize| Piece {
                axes: axes(&shape, &strides),
                offset: layout.offsets[plane] * width,
                packed_offset: plane,
                device: 0,
                rank: 0,
            };
            return (0..components / width).map(plane).collect();
        }
        let corner = |lower: &[usize]| lower.iter().zip(&packed).map(|(i, s)| i * s).sum::<usize>();
        (layout.bricks.iter())
            .map(|brick| Piece {
                axes: axes(&brick.extents(), &brick.strides),
                offset: 0,
                packed_offset: corner(&brick.lower) * components,
                device: brick.device,
                rank: brick.rank,
            })
            .collect()
    }
}
