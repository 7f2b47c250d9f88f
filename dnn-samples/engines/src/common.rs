//! The structures of `kernels/common.h`.

use dnn_graph::DataType;

/// The most blocks that every platform takes along y or z.
pub(crate) const MAX_GRID_SIDE: usize = u16::MAX as usize;

#[derive(Clone, Copy)]
#[repr(i32)]
pub(crate) enum Type {
    Float,
    Half,
    BFloat16,
}

impl From<DataType> for Type {
    fn from(data_type: DataType) -> Self {
        match data_type {
            DataType::Half => Self::Half,
            DataType::BFloat16 => Self::BFloat16,
            // Only scalars are fp64, and kernels get those as fp32.
            DataType::Float | DataType::Double => Self::Float,
        }
    }
}

/// The lower clip, the upper clip and the slope.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Activation([f32; 3]);

impl From<Option<dnn_graph::Relu>> for Activation {
    fn from(relu: Option<dnn_graph::Relu>) -> Self {
        Self(relu.map_or([f32::NEG_INFINITY, f32::INFINITY, 1.0], dnn_graph::Relu::resolved))
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Divisor {
    value: u32,
    multiplier: u32,
    shift: u32,
}

impl Divisor {
    /// Granlund and Montgomery's round-up method, for a `value` from 1 to 2^31.
    pub(crate) fn new(value: usize) -> Self {
        let (value, power) = (value as u64, value.next_power_of_two() as u64);
        Self {
            value: value as u32,
            multiplier: (((power - value) << 32) / value + 1) as u32,
            shift: power.ilog2(),
        }
    }
}
