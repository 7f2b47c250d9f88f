//! Upstream's accuracy criterion.

use crate::problem::Precision;

/// The norms of a result's error and of the expected values, over the whole batch. Real and
/// imaginary parts count as separate numbers.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Norms {
    /// The sum of the squared errors.
    pub error_squares: f64,
    /// The sum of the squared expected values.
    pub expected_squares: f64,
    /// The largest error. A NaN counts as infinite.
    pub error_max: f64,
    /// The largest expected magnitude.
    pub expected_max: f64,
    /// Where the largest error is, in the packed array.
    pub worst: u64,
}

impl Norms {
    /// The norms of two parts of an array together.
    pub fn merge(self, other: Self) -> Self {
        Self {
            error_squares: self.error_squares + other.error_squares,
            expected_squares: self.expected_squares + other.expected_squares,
            error_max: self.error_max.max(other.error_max),
            expected_max: self.expected_max.max(other.expected_max),
            worst: if other.error_max > self.error_max { other.worst } else { self.worst },
        }
    }

    /// The errors, relative to the expected values.
    pub fn relative(&self) -> Errors {
        let ratio = |error: f64, whole: f64| match error {
            _ if !whole.is_finite() => f64::NAN,
            0.0 => 0.0,
            _ => error / whole,
        };
        Errors {
            l2: ratio(self.error_squares, self.expected_squares).sqrt(),
            linf: ratio(self.error_max, self.expected_max),
        }
    }
}

/// Relative errors, or their bounds, in the two norms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Errors {
    /// ‖error‖₂ / ‖expected‖₂.
    pub l2: f64,
    /// ‖error‖∞ / ‖expected‖∞.
    pub linf: f64,
}

impl Errors {
    /// Whether both errors are within `bounds`. A NaN never is. An exact result always is, which
    /// matters at length 1, where the bounds are zero.
    pub fn within(self, bounds: Self) -> bool {
        (self.l2 < bounds.l2 || self.l2 == 0.0) && self.linf <= bounds.linf
    }
}

/// The ε of each precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Epsilons {
    /// For half precision.
    pub half: f64,
    /// For single precision.
    pub single: f64,
    /// For double precision.
    pub double: f64,
}

impl Epsilons {
    /// rocFFT's values.
    pub const UPSTREAM: Self = Self { half: 9.77e-4, single: 3.75e-5, double: 1e-15 };

    /// The ε of `precision`.
    pub fn of(&self, precision: Precision) -> f64 {
        match precision {
            Precision::Half => self.half,
            Precision::Single => self.single,
            Precision::Double => self.double,
        }
    }

    /// The bounds for a transform whose lengths multiply to `size`.
    pub fn bounds(&self, precision: Precision, size: usize) -> Errors {
        let (epsilon, size) = (self.of(precision), size as f64);
        Errors { l2: epsilon * size.log2().sqrt(), linf: epsilon * size.ln() }
    }
}
