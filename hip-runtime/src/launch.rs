//! The shape of a kernel launch.

use std::fmt;

/// A size in up to three dimensions. Converts from `u32`, and from pairs and triples of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dim3 {
    /// The dimension that varies fastest.
    pub x: u32,
    /// The second dimension.
    pub y: u32,
    /// The third dimension.
    pub z: u32,
}

macro_rules! dim3_from {
    ($($source:ty: $pattern:pat => $x:expr, $y:expr, $z:expr;)*) => {$(
        impl From<$source> for Dim3 {
            #[inline]
            fn from($pattern: $source) -> Self {
                Self { x: $x, y: $y, z: $z }
            }
        }
    )*};
}

dim3_from! {
    u32: x => x, 1, 1;
    (u32, u32): (x, y) => x, y, 1;
    [u32; 2]: [x, y] => x, y, 1;
    (u32, u32, u32): (x, y, z) => x, y, z;
    [u32; 3]: [x, y, z] => x, y, z;
}

/// How many threads run a kernel: the `<<<grid, block, shared>>>` of HIP C++.
///
/// A grid with no blocks is allowed, and runs nothing.
///
/// ```
/// use hip_runtime::Launch;
///
/// assert_eq!(Launch::linear(1000), Launch::new(4, 256));
/// assert_eq!(Launch::covering((1920, 1080), (16, 16)), Launch::new((120, 68), (16, 16)));
/// let reduction = Launch::new(64, 256).shared_bytes(256 * size_of::<f32>());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Launch {
    /// Blocks in the grid.
    pub grid: Dim3,
    /// Threads in each block.
    pub block: Dim3,
    /// Dynamic shared memory for each block, in bytes.
    pub shared_bytes: u32,
    /// Whether all blocks must run at once.
    pub is_cooperative: bool,
}

impl Launch {
    /// A `grid` of blocks, each of `block` threads.
    #[inline]
    pub fn new(grid: impl Into<Dim3>, block: impl Into<Dim3>) -> Self {
        Self { grid: grid.into(), block: block.into(), shared_bytes: 0, is_cooperative: false }
    }

    /// At least `threads` threads in a row, in blocks of 256. The kernel must check its index.
    #[inline]
    pub fn linear(threads: usize) -> Self {
        const BLOCK: u32 = 256;
        Self::new(saturate(threads.div_ceil(BLOCK as usize)), BLOCK)
    }

    /// As many blocks of `block` threads as it takes to cover `threads` in each dimension.
    #[inline]
    pub fn covering(threads: impl Into<Dim3>, block: impl Into<Dim3>) -> Self {
        let (threads, block): (Dim3, Dim3) = (threads.into(), block.into());
        // An empty block is reported by the launch, rather than by a division here.
        let grid = [(threads.x, block.x), (threads.y, block.y), (threads.z, block.z)]
            .map(|(threads, block)| threads.div_ceil(block.max(1)));
        Self::new(grid, block)
    }

    /// Gives each block `bytes` of `extern __shared__` memory, up to
    /// [`Function::max_shared_bytes`](crate::Function::max_shared_bytes). No opt-in is needed.
    #[inline]
    #[must_use]
    pub fn shared_bytes(self, bytes: usize) -> Self {
        Self { shared_bytes: saturate(bytes), ..self }
    }

    /// Runs all blocks at once, so that the kernel may call `this_grid().sync()`. The launch fails
    /// if they do not fit; [`Function::occupancy`](crate::Function::occupancy) tells how many do.
    #[inline]
    #[must_use]
    pub fn cooperative(self) -> Self {
        Self { is_cooperative: true, ..self }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.grid.x == 0 || self.grid.y == 0 || self.grid.z == 0
    }
}

/// No device accepts `u32::MAX`, so a size that does not fit fails to launch instead of wrapping.
#[inline]
fn saturate(size: usize) -> u32 {
    size.try_into().unwrap_or(u32::MAX)
}

impl fmt::Display for Dim3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}x{}", self.x, self.y, self.z)
    }
}

impl fmt::Display for Launch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { grid, block, shared_bytes, .. } = self;
        write!(f, "{grid} blocks of {block} threads and {shared_bytes} bytes of shared memory")
    }
}
