//! What a transform is: its kind, its shape and where its elements lie.
//!
//! Lengths and strides are row-major, as in upstream's tokens: the last axis is the fastest.

mod bricks;
mod overlap;
mod piece;
mod token;
mod validate;

pub use bricks::Brick;
pub(crate) use overlap::addresses_are_distinct;
pub use piece::{Axis, Piece};
use serde::{Deserialize, Serialize};
pub(crate) use token::Word;

/// The direction of a transform, and whether one side is real.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Complex to complex, with a negative exponent.
    ComplexForward,
    /// Complex to complex, with a positive exponent.
    ComplexInverse,
    /// Real to Hermitian.
    RealForward,
    /// Hermitian to real.
    RealInverse,
}

impl Kind {
    /// Whether one side is real.
    pub fn is_real(self) -> bool {
        matches!(self, Self::RealForward | Self::RealInverse)
    }

    /// Whether the exponent is negative.
    pub fn is_forward(self) -> bool {
        matches!(self, Self::ComplexForward | Self::RealForward)
    }

    /// The kind that undoes this one.
    pub fn inverse(self) -> Self {
        match self {
            Self::ComplexForward => Self::ComplexInverse,
            Self::ComplexInverse => Self::ComplexForward,
            Self::RealForward => Self::RealInverse,
            Self::RealInverse => Self::RealForward,
        }
    }

    /// The array type of `side`, unless the problem asks for a planar one.
    pub fn interleaved(self, side: Side) -> ArrayType {
        match (self, side) {
            (Self::ComplexForward | Self::ComplexInverse, _) => ArrayType::ComplexInterleaved,
            (Self::RealForward, Side::Input) | (Self::RealInverse, Side::Output) => ArrayType::Real,
            _ => ArrayType::HermitianInterleaved,
        }
    }
}

/// The floating-point format of both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Precision {
    /// IEEE binary16.
    Half,
    /// IEEE binary32.
    Single,
    /// IEEE binary64.
    Double,
}

impl Precision {
    /// The size of one real number.
    pub fn bytes(self) -> usize {
        match self {
            Self::Half => 2,
            Self::Single => 4,
            Self::Double => 8,
        }
    }

    /// The precision in which inputs and references are kept: half is computed in single.
    pub fn working(self) -> Self {
        if self == Self::Half { Self::Single } else { self }
    }
}

/// Whether the output replaces the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// One set of buffers.
    InPlace,
    /// Separate buffers.
    OutOfPlace,
}

/// What an element is, and how its components are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrayType {
    /// Pairs in one buffer.
    ComplexInterleaved,
    /// Real and imaginary parts in two buffers.
    ComplexPlanar,
    /// Real numbers.
    Real,
    /// The non-redundant half of a spectrum, as pairs.
    HermitianInterleaved,
    /// The non-redundant half of a spectrum, in two buffers.
    HermitianPlanar,
}

impl ArrayType {
    /// Whether real and imaginary parts have a buffer each.
    pub fn is_planar(self) -> bool {
        matches!(self, Self::ComplexPlanar | Self::HermitianPlanar)
    }

    /// Whether only half of the fastest axis is stored.
    pub fn is_hermitian(self) -> bool {
        matches!(self, Self::HermitianInterleaved | Self::HermitianPlanar)
    }

    /// Real numbers in one element.
    pub fn components(self) -> usize {
        if self == Self::Real { 1 } else { 2 }
    }

    /// The planar form of this type. Real stays real.
    pub fn planar(self) -> Self {
        match self {
            Self::ComplexInterleaved => Self::ComplexPlanar,
            Self::HermitianInterleaved => Self::HermitianPlanar,
            other => other,
        }
    }
}

/// One of the two arrays of a transform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// What the transform reads.
    Input,
    /// What it writes.
    Output,
}

impl Side {
    /// Input, then output.
    pub const BOTH: [Self; 2] = [Self::Input, Self::Output];

    /// The opposite side.
    pub fn other(self) -> Self {
        if self == Self::Input { Self::Output } else { Self::Input }
    }
}

/// Where the elements of one side lie. Everything counts elements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The element type.
    pub array: ArrayType,
    /// The step along each axis.
    pub strides: Vec<usize>,
    /// The step from one transform of the batch to the next.
    pub distance: usize,
    /// Where the data starts in the first buffer and, if planar, in the second.
    pub offsets: [usize; 2],
    /// The parts of a distributed side. If there are any, they replace the three fields above.
    pub bricks: Vec<Brick>,
}

/// One transform. It prints as, and parses from, upstream's token.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// Direction and domain.
    pub kind: Kind,
    /// One to three lengths; for a real transform, those of the real side.
    pub lengths: Vec<usize>,
    /// The format of both sides.
    pub precision: Precision,
    /// Whether the output replaces the input.
    pub placement: Placement,
    /// How many transforms are done at once.
    pub batch: usize,
    /// The input's layout.
    pub input: Layout,
    /// The output's layout.
    pub output: Layout,
    /// Whether elements pass through a load and a store callback.
    pub callbacks: bool,
    /// What the library multiplies the result by.
    pub scale: f64,
    /// The devices over which the library itself splits the work, as hipFFT can; usually 1.
    pub gpus: usize,
}

impl Problem {
    /// An interleaved transform with no gaps but the padding that a real one needs in place.
    pub fn packed(
        kind: Kind,
        lengths: &[usize],
        precision: Precision,
        placement: Placement,
        batch: usize,
    ) -> Self {
        let layout = |side| Layout {
            array: kind.interleaved(side),
            strides: Vec::new(),
            distance: 0,
            offsets: [0; 2],
            bricks: Vec::new(),
        };
        let mut problem = Self {
            kind,
            lengths: lengths.to_vec(),
            precision,
            placement,
            batch,
            input: layout(Side::Input),
            output: layout(Side::Output),
            callbacks: false,
            scale: 1.0,
            gpus: 1,
        };
        for side in Side::BOTH {
            problem.set_strides(side, &[1], 0);
        }
        problem
    }

    /// Sets the strides of the fastest axes of `side`, and its distance. Slower axes, and a
    /// distance of 0, follow with no further gap.
    pub fn set_strides(&mut self, side: Side, fastest: &[usize], distance: usize) {
        let mut extents = self.extents(side);
        if self.placement == Placement::InPlace
            && self.layout(side).array == ArrayType::Real
            && let Some(row) = extents.last_mut()
        {
            *row = (*row / 2 + 1).saturating_mul(2);
        }
        let mut strides = fastest.to_vec();
        for extent in extents.iter().skip(1).rev().skip(fastest.len().saturating_sub(1)) {
            strides.insert(0, extent.saturating_mul(strides.first().copied().unwrap_or(1)));
        }
        let spans = extents.iter().zip(&strides).map(|(extent, step)| extent.saturating_mul(*step));
        let layout = self.layout_mut(side);
        layout.distance = if distance == 0 { spans.max().unwrap_or(1) } else { distance };
        layout.strides = strides;
    }

    /// The layout of `side`.
    pub fn layout(&self, side: Side) -> &Layout {
        match side {
            Side::Input => &self.input,
            Side::Output => &self.output,
        }
    }

    /// The layout of `side`, to change.
    pub fn layout_mut(&mut self, side: Side) -> &mut Layout {
        match side {
            Side::Input => &mut self.input,
            Side::Output => &mut self.output,
        }
    }

    /// The stored elements along each axis of `side`.
    pub fn extents(&self, side: Side) -> Vec<usize> {
        let mut extents = self.lengths.clone();
        if self.layout(side).array.is_hermitian()
            && let Some(row) = extents.last_mut()
        {
            *row = *row / 2 + 1;
        }
        extents
    }

    /// The batch, followed by the extents of `side`.
    pub fn shape(&self, side: Side) -> Vec<usize> {
        [vec![self.batch], self.extents(side)].concat()
    }

    /// The product of the lengths: N in the error bounds.
    pub fn size(&self) -> usize {
        self.lengths.iter().product()
    }

    /// The real numbers on `side`, over the whole batch.
    pub fn scalars(&self, side: Side) -> usize {
        self.shape(side).iter().product::<usize>() * self.layout(side).array.components()
    }

    /// Whether either side is planar.
    pub fn is_planar(&self) -> bool {
        self.input.array.is_planar() || self.output.array.is_planar()
    }

    /// Whether either side is split into bricks.
    pub fn is_distributed(&self) -> bool {
        !self.input.bricks.is_empty() || !self.output.bricks.is_empty()
    }

    /// The transform that takes this one's output back to N times its input.
    pub fn inverse(&self) -> Self {
        Self {
            kind: self.kind.inverse(),
            input: self.output.clone(),
            output: self.input.clone(),
            scale: self.scale.recip(),
            ..self.clone()
        }
    }
}
