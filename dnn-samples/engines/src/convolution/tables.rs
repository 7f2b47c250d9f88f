//! Describes each convolution as matrix products whose left factor is gathered from an image.

use dnn_graph::{Convolution, ConvolutionMode, Tensor};

/// What one row, or one step of depth, adds to the offset into the image, to the height and width
/// there, and to the offset into the other matrix that it indexes. Sums wrap around.
pub(super) type Entry = [u32; 4];

/// One matrix product, C = A B, for each group.
pub(super) struct Tables {
    pub(super) rows: Vec<Entry>,
    pub(super) depth: Vec<Entry>,
    pub(super) columns: usize,
    /// The strides between columns of B and of C.
    pub(super) column_strides: [usize; 2],
    /// The strides between groups of A, B and C.
    pub(super) group_strides: [usize; 3],
}

/// The image, the filters and the response of a convolution, or their gradients.
pub(super) struct Shape<'a> {
    pub(super) x: &'a Tensor,
    pub(super) w: &'a Tensor,
    pub(super) y: &'a Tensor,
    pub(super) geometry: &'a Convolution,
}

impl Shape<'_> {
    pub(super) fn groups(&self) -> usize {
        self.x.dims[1] / self.w.dims[1]
    }

    fn group_filters(&self) -> usize {
        self.w.dims[0] / self.groups()
    }

    /// The strides between groups of x, w and y.
    fn group_strides(&self) -> [usize; 3] {
        let Self { x, w, y, .. } = self;
        [
            w.dims[1] * x.strides[1],
            self.group_filters() * w.strides[0],
            self.group_filters() * y.strides[1],
        ]
    }

    /// How far past a window's start its `tap` lies.
    fn reach(&self, side: usize, tap: usize) -> i64 {
        let flipped = self.geometry.mode == ConvolutionMode::Convolution;
        (self.geometry.dilation[side] * if flipped { self.w.dims[2 + side] - 1 - tap } else { tap })
            as i64
    }

    /// y = x w: a row for each pixel of y, a step for each tap, a column for each filter.
    pub(super) fn forward(&self) -> Tables {
        let Self { x, w, y, geometry } = *self;
        let windows = |side: usize| {
            let start =
                |p: usize| (p * geometry.stride[side]) as i64 - geometry.pre_padding[side] as i64;
            Axis::spatial(x, y, side, (0..y.dims[2 + side]).map(|p| (start(p), p)))
        };
        let taps = |side: usize| {
            Axis::spatial(x, w, side, (0..w.dims[2 + side]).map(|tap| (self.reach(side, tap), tap)))
        };
        Tables {
            rows: combine([
                Axis::plain(x.dims[0], x.strides[0], y.strides[0]),
                windows(0),
                windows(1),
            ]),
            depth: combine([Axis::plain(w.dims[1], x.strides[1], w.strides[1]), taps(0), taps(1)]),
            columns: self.group_filters(),
            column_strides: [w.strides[0], y.strides[1]],
            group_strides: self.group_strides(),
        }
    }

    /// dw = xᵀ dy: the forward product with rows and depth exchanged.
    pub(super) fn filter_gradient(&self) -> Tables {
        let Tables {
            rows,
            depth,
            columns,
            column_strides: [w_column, y_column],
            group_strides: [x, w, y],
        } = self.forward();
        Tables {
            rows: depth,
            depth: rows,
            columns,
            column_strides: [y_column, w_column],
            group_strides: [x, y, w],
        }
    }

    /// dx = dy w. Pixels that are a stride apart meet the same taps, so each such phase is a
    /// product of its own, with no multiplications by zero.
    pub(super) fn image_gradient(&self) -> Vec<Tables> {
        let Self { x, w, y, geometry } = *self;
        let pixels = |side: usize, phase: usize| {
            let pixels = (phase..x.dims[2 + side]).step_by(geometry.stride[side]);
            Axis::spatial(y, x, side, (0..).zip(pixels))
        };
        let taps = |side: usize, phase: usize| {
            let stride = geometry.stride[side] as i64;
            let distance =
                |tap| ((phase + geometry.pre_padding[side]) as i64 - self.reach(side, tap), tap);
            let met =
                (0..w.dims[2 + side]).map(distance).filter(|(distance, _)| distance % stride == 0);
            Axis::spatial(y, w, side, met.map(|(distance, tap)| (distance / stride, tap)))
        };
        let [x_group, w_group, y_group] = self.group_strides();
        let phase = |(down, across)| Tables {
            rows: combine([
                Axis::plain(x.dims[0], y.strides[0], x.strides[0]),
                pixels(0, down),
                pixels(1, across),
            ]),
            depth: combine([
                Axis::plain(self.group_filters(), y.strides[1], w.strides[0]),
                taps(0, down),
                taps(1, across),
            ]),
            columns: w.dims[1],
            column_strides: [w.strides[1], x.strides[1]],
            group_strides: [y_group, w_group, x_group],
        };
        let [down, across] = [0, 1].map(|side| geometry.stride[side].min(x.dims[2 + side]));
        (0..down * across).map(|index| phase((index / across, index % across))).collect()
    }
}

/// The entries along one dimension.
struct Axis {
    /// Its stride in the image.
    pace: usize,
    entries: Vec<Entry>,
}

impl Axis {
    fn plain(size: usize, pace: usize, other_stride: usize) -> Self {
        Self {
            pace,
            entries: (0..size)
                .map(|index| [(index * pace) as u32, 0, 0, (index * other_stride) as u32])
                .collect(),
        }
    }

    /// The height (`side` 0) or the width, from positions in `image` and indices into `other`.
    fn spatial(
        image: &Tensor,
        other: &Tensor,
        side: usize,
        places: impl Iterator<Item = (i64, usize)>,
    ) -> Self {
        let pace = image.strides[2 + side];
        let entry = |(position, index): (i64, usize)| {
            let mut entry = [
                (position as u32).wrapping_mul(pace as u32),
                0,
                0,
                (index * other.strides[2 + side]) as u32,
            ];
            entry[1 + side] = position as u32;
            entry
        };
        Self { pace, entries: places.map(entry).collect() }
    }
}

/// Every combination of the axes, ordered as the image is in memory.
fn combine(mut axes: [Axis; 3]) -> Vec<Entry> {
    axes.sort_by_key(|axis| std::cmp::Reverse(axis.pace));
    axes.iter().fold(vec![[0; 4]], |outer, axis| {
        let sum = |a: &Entry, b: &Entry| std::array::from_fn(|part| a[part].wrapping_add(b[part]));
        outer.iter().flat_map(|a| axis.entries.iter().map(move |b| sum(a, b))).collect()
    })
}
