//! The reference where FFTW is not installed: `rustfft` in f64, one axis after another.

use rustfft::num_complex::Complex64;
use rustfft::{FftDirection, FftPlanner};

use crate::problem::{Kind, Problem};

/// Transforms a packed array of real numbers or of interleaved pairs.
pub(super) fn transform(problem: &Problem, input: Vec<f64>, threads: usize) -> Vec<f64> {
    let direction =
        if problem.kind.is_forward() { FftDirection::Forward } else { FftDirection::Inverse };
    let pass = Pass { direction, threads };
    let (&row, outer) = problem.lengths.split_last().expect("a problem has a length");
    let half = row / 2 + 1;
    let pairs = |values: Vec<f64>| -> Vec<_> {
        values.chunks(2).map(|pair| Complex64::new(pair[0], pair[1])).collect()
    };
    let spectrum = match problem.kind {
        Kind::ComplexForward | Kind::ComplexInverse => {
            pass.columns(pass.rows(pairs(input), row), outer, row)
        }
        Kind::RealForward => {
            let rows = pass.rows(input.into_iter().map(Complex64::from).collect(), row);
            let halves =
                rows.chunks(row).flat_map(|bins: &[Complex64]| &bins[..half]).copied().collect();
            drop(rows);
            pass.columns(halves, outer, half)
        }
        Kind::RealInverse => {
            let halves = pass.columns(pairs(input), outer, half);
            let bin = |bins: &[Complex64], k: usize| {
                if k < half { bins[k] } else { bins[row - k].conj() }
            };
            let rows = halves.chunks(half).flat_map(|bins| (0..row).map(move |k| bin(bins, k)));
            return pass.rows(rows.collect(), row).into_iter().map(|value| value.re).collect();
        }
    };
    spectrum.into_iter().flat_map(|value| [value.re, value.im]).collect()
}

struct Pass {
    direction: FftDirection,
    threads: usize,
}

impl Pass {
    /// Transforms each run of `length` values.
    fn rows(&self, mut data: Vec<Complex64>, length: usize) -> Vec<Complex64> {
        let fft = FftPlanner::new().plan_fft(length, self.direction);
        let share = (data.len() / length).div_ceil(self.threads) * length;
        std::thread::scope(|scope| {
            for rows in data.chunks_mut(share) {
                scope.spawn(|| fft.process(rows));
            }
        });
        data
    }

    /// Transforms along each of `lengths`, the axes that are slower than a row of `width`.
    fn columns(
        &self,
        mut data: Vec<Complex64>,
        lengths: &[usize],
        mut width: usize,
    ) -> Vec<Complex64> {
        for &length in lengths.iter().rev() {
            let columns = self.rows(transpose(data, length, width), length);
            data = transpose(columns, width, length);
            width *= length;
        }
        data
    }
}

/// Transposes each `height` by `width` matrix.
fn transpose(data: Vec<Complex64>, height: usize, width: usize) -> Vec<Complex64> {
    let mut result = vec![Complex64::ZERO; data.len()];
    for (from, to) in data.chunks(height * width).zip(result.chunks_mut(height * width)) {
        transpose::transpose(from, to, width, height);
    }
    result
}
