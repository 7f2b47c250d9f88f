//! What the caller asked for, checked and with rocFFT's defaults filled in.

use rocfft_api::{self as api, ArrayType, Placement, TransformType};

use crate::array::{Array, BATCH, Dimensions, Format, Place, Precision, Transform};
use crate::callback::Callback;
use crate::distributed::{Brick, Communicator};
use crate::error::{Result, error, require};

/// The most elements that an array may hold or span: 4 TiB of half-precision pairs.
const MAX_ELEMENTS: usize = 1 << 40;

/// The contents of a `rocfft_plan_description`.
#[derive(Clone, Default)]
pub(crate) struct Description {
    pub input: Layout,
    pub output: Layout,
    pub scale: Option<f64>,
    pub communicator: Option<Communicator>,
}

/// One side of a description. Missing strides and a zero distance ask for the default.
#[derive(Clone, Default)]
pub(crate) struct Layout {
    pub array_type: Option<ArrayType>,
    pub offsets: [usize; 2],
    pub strides: Vec<usize>,
    pub distance: usize,
    pub field: Option<Vec<Brick>>,
    pub callback: Option<Callback>,
}

/// The arguments of `rocfft_plan_create`.
pub(crate) struct Problem<'a> {
    pub placement: Placement,
    pub kind: TransformType,
    pub precision: api::Precision,
    pub lengths: &'a [usize],
    pub batch: usize,
    pub description: &'a Description,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Domain {
    Complex,
    Real,
    Hermitian,
}

impl Problem<'_> {
    pub(crate) fn transform(&self) -> Result<Transform> {
        let in_place = match self.placement {
            Placement::INPLACE => true,
            Placement::NOTINPLACE => false,
            other => return Err(error!(INVALID_ARG_VALUE, "{other:?} is not a placement")),
        };
        let (from, to, inverse) = match self.kind {
            TransformType::COMPLEX_FORWARD => (Domain::Complex, Domain::Complex, false),
            TransformType::COMPLEX_INVERSE => (Domain::Complex, Domain::Complex, true),
            TransformType::REAL_FORWARD => (Domain::Real, Domain::Hermitian, false),
            TransformType::REAL_INVERSE => (Domain::Hermitian, Domain::Real, true),
            other => return Err(error!(INVALID_ARG_VALUE, "{other:?} is not a transform type")),
        };
        let lengths = self.lengths()?;
        let input = self.array(Place::Input, &self.description.input, from, lengths)?;
        let output = self.array(Place::Output, &self.description.output, to, lengths)?;
        require!(
            !in_place || input.planes() == output.planes(),
            INVALID_ARRAY_TYPE,
            "in place, both arrays must be planar or neither"
        );
        let scale = self.description.scale.unwrap_or(1.0);
        let axes = 0..self.lengths.len();
        Ok(Transform { lengths, axes, inverse, input, output, in_place, scale })
    }

    fn lengths(&self) -> Result<Dimensions> {
        require!(self.batch > 0, INVALID_ARG_VALUE, "the batch must hold at least one transform");
        let mut lengths = [1, 1, 1, self.batch];
        lengths[..self.lengths.len()].copy_from_slice(self.lengths);
        let elements = lengths.into_iter().fold(1, usize::saturating_mul);
        require!(
            (1..=MAX_ELEMENTS).contains(&elements),
            INVALID_DIMENSIONS,
            "lengths {:?} with batch {} must make 1 to 2^40 elements",
            self.lengths,
            self.batch
        );
        Ok(lengths)
    }

    fn array(
        &self,
        place: Place,
        layout: &Layout,
        domain: Domain,
        lengths: Dimensions,
    ) -> Result<Array> {
        let precision = match self.precision {
            api::Precision::HALF => Precision::Half,
            api::Precision::SINGLE => Precision::Single,
            api::Precision::DOUBLE => Precision::Double,
            other => return Err(error!(INVALID_ARG_VALUE, "{other:?} is not a precision")),
        };
        let format = match (domain, layout.array_type.unwrap_or(ArrayType::UNSET)) {
            (Domain::Real, ArrayType::UNSET | ArrayType::REAL) => Format::Real,
            (_, ArrayType::UNSET)
            | (Domain::Complex, ArrayType::COMPLEX_INTERLEAVED)
            | (Domain::Hermitian, ArrayType::HERMITIAN_INTERLEAVED) => Format::Interleaved,
            (Domain::Complex, ArrayType::COMPLEX_PLANAR)
            | (Domain::Hermitian, ArrayType::HERMITIAN_PLANAR) => Format::Planar,
            (_, given) => {
                let cause = format!("{place:?} of {:?} is {domain:?}", self.kind).to_lowercase();
                return Err(error!(INVALID_ARRAY_TYPE, "the {cause}, and cannot be {given:?}"));
            }
        };

        let mut extents = lengths;
        if domain == Domain::Hermitian {
            extents[0] = lengths[0] / 2 + 1;
        }
        let mut room = extents;
        if domain == Domain::Real && self.placement == Placement::INPLACE {
            room[0] = 2 * (lengths[0] / 2 + 1);
        }
        let mut given = [None; 4];
        for (slot, &stride) in given.iter_mut().zip(&layout.strides).take(self.lengths.len()) {
            *slot = Some(stride);
        }
        given[BATCH] = (layout.distance != 0).then_some(layout.distance);
        let mut next = 1;
        let strides = std::array::from_fn(|d| {
            let stride = given[d].unwrap_or(next);
            next = next.max(stride.saturating_mul(room[d]));
            stride
        });
        check_strides(extents, strides)?;
        require!(
            layout.offsets.iter().all(|&offset| offset <= MAX_ELEMENTS),
            INVALID_OFFSET,
            "offsets {:?} exceed 2^40",
            layout.offsets
        );

        let array = Array { place, format, precision, offsets: [0; 2], strides };
        Ok(Array { offsets: layout.offsets.map(|offset| offset * array.element_bytes()), ..array })
    }
}

/// Refuses strides that stand still, or that reach beyond any memory.
pub(crate) fn check_strides(extents: Dimensions, strides: Dimensions) -> Result<()> {
    for d in (0..4).filter(|&d| extents[d] > 1) {
        let reach = strides[d].saturating_mul(extents[d] - 1);
        if (1..=MAX_ELEMENTS).contains(&reach) {
            continue;
        }
        let stride = strides[d];
        require!(d == BATCH, INVALID_STRIDES, "stride {stride} must span 1 to 2^40 elements");
        return Err(error!(INVALID_DISTANCE, "distance {stride} must span 1 to 2^40 elements"));
    }
    Ok(())
}
