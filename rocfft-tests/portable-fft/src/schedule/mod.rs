//! Turns a transform into a list of passes. Nothing here touches a device.

mod factor;
mod lines;
mod tile;

use crate::array::{Array, Dimensions, Format, Place, Precision, Transform};
use crate::pass::{Fusion, Pass};
use lines::Axis;
use tile::Access;

/// What a schedule is shaped for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    /// Single or double.
    pub precision: Precision,
    /// One thread a block. On the CPU, a barrier costs a fiber switch for each thread.
    pub serial: bool,
    /// Whether each pass gets a kernel of its own, compiled at run time.
    pub specialized: bool,
    pub shared_bytes: usize,
}

/// A table of factors for an axis of the given length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Weights {
    /// The first half of the roots, for folding a real axis.
    Roots { length: usize },
    /// Bluestein's chirp.
    Chirp { length: usize },
    /// The chirp's transform, divided by its length.
    Spectrum { length: usize, padded: usize },
}

/// One launch.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub pass: Pass,
    pub line_count: usize,
    pub input: Array,
    pub output: Array,
    /// For the input, the output and the fusion.
    pub weights: [Option<Weights>; 3],
    pub scale: f64,
}

/// The part of the work buffer that is spoken for.
#[derive(Default)]
pub(crate) struct Work {
    used: usize,
    /// The most that was ever in use.
    pub bytes: usize,
}

impl Work {
    /// Room for an array without gaps, whose dimensions are in the same order as those of `like`.
    pub(crate) fn array(&mut self, extents: Dimensions, like: Array) -> Array {
        let mut array = Array { place: Place::Work, offsets: [self.used; 2], ..like };
        let mut order = [0, 1, 2, 3];
        order.sort_by_key(|&d| like.strides[d]);
        let mut elements = 1;
        for d in order {
            array.strides[d] = elements;
            elements *= extents[d];
        }
        self.used += (elements * array.element_bytes()).next_multiple_of(256);
        self.bytes = self.bytes.max(self.used);
        array
    }
}

/// One end of the transform of an axis; the fields are those of a [`Side`](crate::pass::Side).
#[derive(Clone, Copy)]
struct End {
    array: Array,
    conjugate: bool,
    weights: Option<Weights>,
    limit: usize,
    mirror: usize,
}

impl End {
    fn plain(array: Array) -> Self {
        Self { array, conjugate: false, weights: None, limit: 0, mirror: 0 }
    }
}

/// The steps of a transform, with their intermediate arrays placed in `work`.
pub(crate) fn schedule(transform: &Transform, target: Target, work: &mut Work) -> Vec<Step> {
    let mut scheduler = Scheduler { target, work, steps: Vec::new() };
    scheduler.transform(transform);
    let mut steps = scheduler.steps;
    steps.last_mut().expect("every transform has a step").scale = transform.scale;
    steps
}

struct Scheduler<'a> {
    target: Target,
    work: &'a mut Work,
    steps: Vec<Step>,
}

impl Scheduler<'_> {
    fn transform(&mut self, transform: &Transform) {
        let Transform { lengths, inverse, input, output, .. } = *transform;
        let real = transform.is_real();
        let extents = transform.complex_extents();
        // A real transform halves axis 0, which thus comes first, or last in an inverse.
        let mut axes: Vec<Option<usize>> = transform
            .axes
            .clone()
            .filter(|&d| lengths[d] > 1 || real && d == 0)
            .map(Some)
            .collect();
        if real && inverse {
            axes.reverse();
        }
        // Where one line's output could land on another's input, the data goes by way of the work
        // buffer. `None` stands for a copy.
        let clashes = transform.in_place && !lines_coincide(transform);
        let least = if clashes { 2 } else { 1 };
        axes.resize(axes.len().max(least), None);

        let writable = if transform.in_place && real && inverse { input } else { output };
        let holds_intermediates =
            !clashes && writable.format != Format::Real && writable.precision != Precision::Half;
        let middle = if holds_intermediates || axes.len() == 1 {
            writable
        } else if output.format == Format::Real && axes[1].is_none() {
            self.work.array(lengths, output)
        } else {
            self.scratch(extents, output)
        };

        for (index, &axis) in axes.iter().enumerate() {
            let mut from = End::plain(if index == 0 { input } else { middle });
            let mut to = End::plain(if index + 1 == axes.len() { output } else { middle });
            let Some(axis) = axis else {
                self.copy(transform.extents(&output), from, to);
                continue;
            };
            // An inverse is the conjugate of the forward transform of the conjugate.
            (from.conjugate, to.conjugate) = (inverse, inverse);
            let axis = Axis { extents, index: axis }.with_length(lengths[axis]);
            if real && axis.index == 0 {
                self.real_axis(axis, from, to);
            } else {
                self.complex_axis(axis, from, to);
            }
        }
    }

    fn copy(&mut self, extents: Dimensions, from: End, to: End) {
        // Every element is a line of length one: the parts of axis 0.
        self.pass(Axis { extents, index: 0 }, 1, extents[0], [from, to], None);
    }

    fn real_axis(&mut self, axis: Axis, mut from: End, mut to: End) {
        let length = axis.length();
        let pairs = axis.with_length(length / 2);
        if length > 2 && length.is_multiple_of(2) && self.is_one_pass(pairs, from, to) {
            return self.pass(pairs, length / 2, 1, [from, to], Some(Weights::Roots { length }));
        }
        // Otherwise it is a complex transform, of which half is redundant.
        if from.array.format == Format::Real {
            to.limit = length / 2 + 1;
        } else {
            from.mirror = length;
        }
        self.complex_axis(axis, from, to);
    }

    fn complex_axis(&mut self, axis: Axis, from: End, to: End) {
        let mark = self.work.used;
        if self.is_one_pass(axis, from, to) {
            self.pass(axis, axis.length(), 1, [from, to], None);
        } else if self.target.is_smooth(axis.length()) {
            self.stockham(axis, from, to);
        } else {
            self.bluestein(axis, from, to);
        }
        self.work.used = mark;
    }

    fn is_one_pass(&self, axis: Axis, from: End, to: End) -> bool {
        let (lines, _) = lines::lines(axis, 1, [&from.array, &to.array]);
        let across = lines.across(axis.length()).contains(&true);
        axis.length() <= self.target.longest_axis(across) && self.target.is_smooth(axis.length())
    }

    /// A long, smooth length in several passes, which take turns with two scratch arrays.
    fn stockham(&mut self, axis: Axis, from: End, to: End) {
        let lengths = factor::split(axis.length(), self.target.longest_part());
        let scratch: Vec<End> = (1..lengths.len().min(3))
            .map(|_| End::plain(self.scratch(axis.extents, from.array)))
            .collect();
        let (mut source, mut done) = (from, 1);
        for (index, &length) in lengths.iter().enumerate() {
            let sink = if done * length == axis.length() { to } else { scratch[index % 2] };
            self.pass(axis, length, done, [source, sink], None);
            (source, done) = (sink, done * length);
        }
    }

    /// Any length as a convolution with a chirp, by two transforms of a longer, smooth length.
    fn bluestein(&mut self, axis: Axis, from: End, to: End) {
        let length = axis.length();
        let padded = factor::convolution_length(length);
        let axis = axis.with_length(padded);
        let chirp = Some(Weights::Chirp { length });
        let spectrum = Some(Weights::Spectrum { length, padded });

        // The second transform is an inverse, hence a conjugation on each side of it.
        let from = End { weights: chirp, limit: length, ..from };
        let limit = if to.limit == 0 { length } else { to.limit };
        let to = End { weights: chirp, limit, conjugate: !to.conjugate, ..to };
        if self.target.specialized && self.is_one_pass(axis, from, to) {
            return self.pass(axis, padded, 1, [from, to], spectrum);
        }
        let product = End::plain(self.scratch(axis.extents, from.array));
        self.complex_axis(axis, from, End { weights: spectrum, conjugate: true, ..product });
        self.complex_axis(axis, product, to);
    }

    fn pass(
        &mut self,
        axis: Axis,
        length: usize,
        done: usize,
        ends: [End; 2],
        fused: Option<Weights>,
    ) {
        let (total, [from, to]) = (axis.length(), ends);
        let (mut lines, line_count) = lines::lines(axis, total / length, [&from.array, &to.array]);
        lines.done = done as u64;
        if done * length < total {
            lines.fine_bits = u64::from(total.ilog2() / 2 + 1);
        }
        for (side, end) in [(&mut lines.input, from), (&mut lines.output, to)] {
            side.conjugate = end.conjugate.into();
            side.weighted = end.weights.is_some().into();
            side.limit = end.limit as u64;
            side.mirror = end.mirror as u64;
        }
        let fusion = match fused {
            None => Fusion::Plain,
            Some(Weights::Roots { .. }) => Fusion::Fold,
            Some(_) => Fusion::Convolution,
        };
        let across = lines.across(length);
        let folds = |side: usize| fusion == Fusion::Fold && ends[side].array.format == Format::Real;
        let access = [0, 1].map(|side| Access {
            across: across[side],
            element_bytes: ends[side].array.element_bytes() << u32::from(folds(side)),
            staged: side == 1 && folds(0),
        });
        self.steps.push(Step {
            pass: Pass { lines, tile: self.target.tile(length, line_count, access, fusion) },
            line_count,
            input: from.array,
            output: to.array,
            weights: [from.weights, to.weights, fused],
            scale: 1.0,
        });
    }

    /// Room for intermediate results.
    fn scratch(&mut self, extents: Dimensions, like: Array) -> Array {
        let precision = self.target.precision;
        self.work.array(extents, Array { format: Format::Interleaved, precision, ..like })
    }
}

/// Whether, in place, each line's output takes the room of that same line's input.
fn lines_coincide(transform: &Transform) -> bool {
    let Transform { input, output, lengths, .. } = transform;
    let same_step = |d: usize| {
        lengths[d] == 1
            || input.strides[d] * input.element_bytes()
                == output.strides[d] * output.element_bytes()
    };
    let along = if transform.is_real() {
        input.strides[0] == 1 && output.strides[0] == 1
    } else {
        same_step(0)
    };
    let planes = input.planes();
    along && (1..4).all(same_step) && input.offsets[..planes] == output.offsets[..planes]
}
