//! Arrays in device memory, and the transforms between them that one device runs.

use std::ops::Range;

/// One number for each of three axes, fastest first, and for the batch.
pub(crate) type Dimensions = [usize; 4];

/// The batch's index in [`Dimensions`].
pub(crate) const BATCH: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    Half,
    Single,
    Double,
}

impl Precision {
    pub(crate) fn bytes(self) -> usize {
        match self {
            Self::Half => 2,
            Self::Single => 4,
            Self::Double => 8,
        }
    }

    /// The precision of arithmetic and of intermediate results.
    pub(crate) fn working(self) -> Self {
        if self == Self::Half { Self::Single } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Interleaved,
    Planar,
    Real,
}

/// Which of an execution's buffers holds an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Input,
    Output,
    Work,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Array {
    pub place: Place,
    pub format: Format,
    pub precision: Precision,
    /// Bytes from the start of each plane's buffer.
    pub offsets: [usize; 2],
    pub strides: Dimensions,
}

impl Array {
    /// An array without gaps, in the usual order.
    pub(crate) fn packed(
        place: Place,
        format: Format,
        precision: Precision,
        extents: Dimensions,
    ) -> Self {
        let strides = std::array::from_fn(|d| extents[..d].iter().product());
        Self { place, format, precision, offsets: [0; 2], strides }
    }

    /// The size of an element within one plane.
    pub(crate) fn element_bytes(&self) -> usize {
        self.precision.bytes() * if self.format == Format::Interleaved { 2 } else { 1 }
    }

    pub(crate) fn planes(&self) -> usize {
        if self.format == Format::Planar { 2 } else { 1 }
    }
}

/// The buffers of one execution, as device addresses.
#[derive(Clone, Copy, Default)]
pub(crate) struct Buffers {
    pub input: [usize; 2],
    pub output: [usize; 2],
    pub work: usize,
}

impl Buffers {
    /// The planes of an array that has one pointer or two.
    pub(crate) fn planes(pointers: &[usize]) -> [usize; 2] {
        [pointers[0], pointers[pointers.len() - 1]]
    }

    /// The address of each plane's first element.
    pub(crate) fn locate(&self, array: &Array) -> [usize; 2] {
        let planes = match array.place {
            Place::Input => self.input,
            Place::Output => self.output,
            Place::Work => [self.work; 2],
        };
        [0, 1].map(|plane| planes[plane] + array.offsets[plane])
    }
}

/// A transform of some axes of an array. With no axes it is a copy.
#[derive(Clone, Debug)]
pub(crate) struct Transform {
    /// For a real transform, the extents of the real side.
    pub lengths: Dimensions,
    pub axes: Range<usize>,
    pub inverse: bool,
    pub input: Array,
    pub output: Array,
    /// Whether the input and the output share their memory.
    pub in_place: bool,
    pub scale: f64,
}

impl Transform {
    /// A copy between separate arrays.
    pub(crate) fn copy(lengths: Dimensions, input: Array, output: Array) -> Self {
        Self { lengths, axes: 0..0, inverse: false, input, output, in_place: false, scale: 1.0 }
    }

    pub(crate) fn is_real(&self) -> bool {
        (self.input.format == Format::Real) != (self.output.format == Format::Real)
    }

    /// The extents of the complex side, or sides.
    pub(crate) fn complex_extents(&self) -> Dimensions {
        let mut extents = self.lengths;
        if self.is_real() {
            extents[0] = extents[0] / 2 + 1;
        }
        extents
    }

    /// The extents of the input or the output.
    pub(crate) fn extents(&self, array: &Array) -> Dimensions {
        if array.format == Format::Real { self.lengths } else { self.complex_extents() }
    }
}
