use std::cmp::Reverse;
use std::fmt;

use half::{bf16, f16};
use serde::{Deserialize, Serialize};

use crate::{Result, ensure};

const MAX_RANK: usize = 8;
/// Far beyond any device, and low enough that sums and byte counts cannot overflow.
const MAX_ELEMENTS: usize = 1 << 40;

/// Names a tensor within its graph; hipDNN's UID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct TensorId(pub i64);

/// The type of a tensor's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DataType {
    /// IEEE binary32.
    Float,
    /// IEEE binary16.
    Half,
    /// The upper half of a binary32.
    BFloat16,
    /// IEEE binary64. Engines take it for scalars only.
    Double,
}

impl DataType {
    /// Bytes in one element.
    pub fn size(self) -> usize {
        match self {
            Self::Half | Self::BFloat16 => 2,
            Self::Float => 4,
            Self::Double => 8,
        }
    }

    /// Rounds `value` to this type. The first [`size`](Self::size) bytes hold it.
    pub fn encode(self, value: f64) -> [u8; 8] {
        let bits = match self {
            Self::Float => (value as f32).to_bits().into(),
            Self::Half => f16::from_f64(value).to_bits().into(),
            Self::BFloat16 => bf16::from_f64(value).to_bits().into(),
            Self::Double => value.to_bits(),
        };
        bits.to_le_bytes()
    }

    /// Reads the element at the start of `bytes`.
    ///
    /// # Panics
    /// If `bytes` is shorter than one element.
    pub fn decode(self, bytes: &[u8]) -> f64 {
        let mut padded = [0; 8];
        padded[..self.size()].copy_from_slice(&bytes[..self.size()]);
        let bits = u64::from_le_bytes(padded);
        match self {
            Self::Float => f32::from_bits(bits as u32).into(),
            Self::Half => f16::from_bits(bits as u16).into(),
            Self::BFloat16 => bf16::from_bits(bits as u16).into(),
            Self::Double => f64::from_bits(bits),
        }
    }

    /// The nearest value of this type.
    pub fn round(self, value: f64) -> f64 {
        self.decode(&self.encode(value))
    }
}

impl fmt::Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Float => "fp32",
            Self::Half => "fp16",
            Self::BFloat16 => "bf16",
            Self::Double => "fp64",
        })
    }
}

/// The common dense arrangements. A layout sets strides only: dimensions keep their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The last dimension is contiguous: NCHW, or BHSD for attention.
    RowMajor,
    /// The second dimension is contiguous: NHWC.
    ChannelsLast,
    /// Heads are interleaved within each position: BSHD.
    SequenceMajor,
}

impl Layout {
    /// The strides, in elements, of a dense tensor.
    pub fn strides(self, dims: &[usize]) -> Vec<usize> {
        let mut order: Vec<usize> = (0..dims.len()).collect();
        match self {
            Self::ChannelsLast if dims.len() > 2 => order[1..].rotate_left(1),
            Self::SequenceMajor if dims.len() > 2 => order.swap(1, 2),
            _ => {}
        }
        dense_strides(dims, &order)
    }
}

/// Strides that pack `dims` with the axes of `order` running from slowest to fastest.
pub(crate) fn dense_strides(dims: &[usize], order: &[usize]) -> Vec<usize> {
    let mut strides = vec![0; dims.len()];
    let mut step = 1usize;
    for &axis in order.iter().rev() {
        strides[axis] = step;
        step = step.saturating_mul(dims[axis]);
    }
    strides
}

/// Where a tensor's elements live.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    /// In a device buffer that the caller supplies.
    Device,
    /// Nowhere that the caller sees; an engine may fuse it away.
    Virtual,
    /// One value, stored in the graph.
    Constant(f64),
    /// One value on the host, supplied at each execution.
    Host,
}

/// The description of a tensor.
#[derive(Clone, Debug, PartialEq)]
pub struct Tensor {
    /// Unique within the graph.
    pub id: TensorId,
    /// For messages.
    pub name: String,
    /// The element type.
    pub data_type: DataType,
    /// Sizes in logical order (N, C, H, W), whatever the layout.
    pub dims: Vec<usize>,
    /// The distance in elements between neighbours along each dimension.
    pub strides: Vec<usize>,
    /// Where the elements live.
    pub storage: Storage,
}

impl Tensor {
    /// The number of elements.
    pub fn elements(&self) -> usize {
        self.dims.iter().product()
    }

    /// Elements from the first to the last, gaps included.
    pub fn span(&self) -> usize {
        1 + self.axes().map(|(size, stride)| (size - 1) * stride).sum::<usize>()
    }

    /// The size of a buffer that holds the tensor.
    pub fn bytes(&self) -> usize {
        self.span() * self.data_type.size()
    }

    /// Whether it is one value that is passed from the host.
    pub fn is_scalar(&self) -> bool {
        matches!(self.storage, Storage::Constant(_) | Storage::Host)
    }

    /// Whether it is dense in `layout`. Dimensions of size one may have any stride.
    pub fn has_layout(&self, layout: Layout) -> bool {
        self.axes()
            .zip(layout.strides(&self.dims))
            .all(|((size, stride), dense)| size == 1 || stride == dense)
    }

    /// The axes, from the slowest in memory to the fastest.
    pub fn axis_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.dims.len()).collect();
        order.sort_by_key(|&axis| (Reverse(self.strides[axis]), self.dims[axis] == 1));
        order
    }

    /// Lays out `values`, given in logical row-major order, as the bytes of a buffer.
    pub fn pack(&self, values: impl IntoIterator<Item = f64>) -> Vec<u8> {
        let size = self.data_type.size();
        let mut bytes = vec![0; self.bytes()];
        for (offset, value) in self.offsets().zip(values) {
            bytes[offset * size..][..size].copy_from_slice(&self.data_type.encode(value)[..size]);
        }
        bytes
    }

    /// The reverse of [`pack`](Self::pack).
    ///
    /// # Panics
    /// If `bytes` is shorter than [`bytes`](Self::bytes).
    pub fn unpack(&self, bytes: &[u8]) -> Vec<f64> {
        let size = self.data_type.size();
        self.offsets().map(|offset| self.data_type.decode(&bytes[offset * size..])).collect()
    }

    fn axes(&self) -> impl Iterator<Item = (usize, usize)> {
        self.dims.iter().copied().zip(self.strides.iter().copied())
    }

    fn offsets(&self) -> impl Iterator<Item = usize> {
        (0..self.elements()).map(|index| offset_of(index, &self.dims, &self.strides))
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Self { dims, strides, .. } = self;
        let rank = dims.len();
        ensure!(
            (1..=MAX_RANK).contains(&rank),
            InvalidGraph,
            "{self} has {rank} dimensions, not 1 to {MAX_RANK}"
        );
        ensure!(
            strides.len() == rank,
            InvalidGraph,
            "{self} has {rank} dimensions but {} strides",
            strides.len()
        );
        ensure!(!dims.contains(&0), InvalidGraph, "{self} has an empty dimension: {dims:?}");
        let elements = dims.iter().fold(1usize, |count, &size| count.saturating_mul(size));
        let fits = |(size, stride): (usize, usize)| {
            (size - 1).max(1).saturating_mul(stride) <= MAX_ELEMENTS
        };
        ensure!(
            elements <= MAX_ELEMENTS && self.axes().all(fits),
            InvalidGraph,
            "{self} reaches past 2^40 elements: dimensions {dims:?}, strides {strides:?}"
        );
        ensure!(
            !self.is_scalar() || elements == 1,
            InvalidGraph,
            "{self} is passed by value but has {elements} elements"
        );
        if let Storage::Constant(value) = self.storage {
            ensure!(
                self.data_type.round(value).is_finite(),
                InvalidGraph,
                "{self} is {value}, which is not a finite {}",
                self.data_type
            );
        }
        Ok(())
    }

    /// Whether each axis steps past all faster ones, so that no two elements share an address.
    pub(crate) fn is_disjoint(&self) -> bool {
        let mut reach = 0;
        self.axis_order().into_iter().rev().filter(|&axis| self.dims[axis] > 1).all(|axis| {
            let clear = self.strides[axis] > reach;
            reach += (self.dims[axis] - 1) * self.strides[axis];
            clear
        })
    }
}

/// Where the element at row-major `index` of `dims` lies under `strides`.
pub(crate) fn offset_of(mut index: usize, dims: &[usize], strides: &[usize]) -> usize {
    let mut offset = 0;
    for (size, stride) in dims.iter().zip(strides).rev() {
        offset += index % size * stride;
        index /= size;
    }
    offset
}

impl fmt::Display for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tensor {} {:?}", self.id.0, self.name)
    }
}
