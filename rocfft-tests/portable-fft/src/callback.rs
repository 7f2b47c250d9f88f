//! Load and store callbacks. Each is a small kernel of its own, between the user's array and a
//! packed one in the work buffer, so one compilation serves every length and layout.

use hip_runtime::{Device, Function, Launch, Stream};

use crate::array::{Array, Buffers, Dimensions, Format, Place, Precision};
use crate::error::{Result, error, require};
use crate::rtc;
use crate::schedule::Work;

/// A device function, as the user gave it.
#[derive(Clone)]
pub(crate) struct Callback {
    symbol: String,
    code: Vec<u8>,
}

impl Callback {
    pub(crate) fn new(symbol: &str, code: &[u8]) -> Result<Self> {
        let is_identifier = symbol.starts_with(|first: char| !first.is_ascii_digit())
            && symbol.chars().all(|next| next.is_ascii_alphanumeric() || next == '_');
        require!(is_identifier, INVALID_ARG_VALUE, "callback name {symbol:?} is not an identifier");
        Ok(Self { symbol: symbol.to_owned(), code: code.to_owned() })
    }

    /// Compiles the callback for `array`, and puts a packed array in its place.
    pub(crate) fn interpose(
        &self,
        device: &Device,
        array: &mut Array,
        extents: Dimensions,
        work: &mut Work,
    ) -> Result<Compiled> {
        let element = match (array.format, array.precision) {
            (Format::Planar, _) => {
                return Err(error!(INVALID_ARRAY_TYPE, "a planar array cannot have a callback"));
            }
            (Format::Real, Precision::Half) => "__half",
            (Format::Real, Precision::Single) => "float",
            (Format::Real, Precision::Double) => "double",
            (Format::Interleaved, Precision::Half) => "__half2",
            (Format::Interleaved, Precision::Single) => "float2",
            (Format::Interleaved, Precision::Double) => "double2",
        };
        let source = str::from_utf8(&self.code).map_err(|_| {
            error!(
                INVALID_ARG_VALUE,
                "callback {} must be HIP source text, not bitcode", self.symbol
            )
        })?;
        let role = if array.place == Place::Input { "FFT_LOAD" } else { "FFT_STORE" };
        let defines = [("FFT_ELEMENT", element), (role, &self.symbol)];
        let kernel = rtc::callback_kernel(device, source.trim_end_matches('\0'), &defines)?;

        let packed = Array::packed(Place::Work, array.format, array.precision, extents);
        let packed = work.array(extents, packed);
        Ok(Compiled { kernel, extents, array: std::mem::replace(array, packed), packed })
    }
}

/// A callback's kernel, and the arrays that it joins.
pub(crate) struct Compiled {
    kernel: Function,
    extents: Dimensions,
    array: Array,
    packed: Array,
}

/// `FftWalk` in `kernels/callback.hip`.
#[repr(C)]
struct Walk {
    extents: Dimensions,
    strides: Dimensions,
    offset: usize,
    array: usize,
    packed: usize,
    data: usize,
}

impl Compiled {
    /// # Safety
    /// As for [`Program::run`](crate::program::Program::run); `data` must suit the user's function.
    pub(crate) unsafe fn run(&self, stream: &Stream, buffers: &Buffers, data: usize) -> Result<()> {
        let mut walk = Walk {
            extents: self.extents,
            strides: self.array.strides,
            offset: self.array.offsets[0] / self.array.element_bytes(),
            array: buffers.locate(&self.array)[0] - self.array.offsets[0],
            packed: buffers.locate(&self.packed)[0],
            data,
        };
        // The kernel loops over whatever a grid of this size leaves.
        let launch = Launch::linear(self.extents.iter().product::<usize>().min(1 << 30));
        // SAFETY: the one argument is a walk, and the caller vouches for its addresses.
        Ok(unsafe { self.kernel.launch(stream, launch, &mut [(&raw mut walk).cast()]) }?)
    }
}
