//! The tables that kernels read, computed in double precision on the host.

use std::f64::consts::FRAC_PI_2;

use crate::pass::Tile;

type Complex = [f64; 2];

/// Complex numbers, computed as they are asked for.
pub(crate) trait Table: ExactSizeIterator<Item = Complex> {}

impl<T: ExactSizeIterator<Item = Complex>> Table for T {}

/// `exp(-2 pi i power / order)`, to within an ulp.
///
/// The nearest quarter turn is split off in integers, so the angle that is rounded is at most
/// `pi / 4`, however large `power` is.
fn root(power: usize, order: usize) -> Complex {
    let (power, order) = ((power % order) as i64, order as i64);
    let quarters = (8 * power + order) / (2 * order);
    let (sin, cos) = (FRAC_PI_2 * ((4 * power - quarters * order) as f64 / order as f64)).sin_cos();
    match quarters % 4 {
        0 => [cos, -sin],
        1 => [-sin, -cos],
        2 => [-cos, sin],
        _ => [sin, cos],
    }
}

/// The roots to the powers `0, step, 2 * step, ...`.
pub(crate) fn powers(step: usize, count: usize, order: usize) -> impl Table {
    (0..count).map(move |index| root(index * step, order))
}

/// For each stage, the twiddles of legs 1, 2, 4, ... of every butterfly.
pub(crate) fn twiddles(tile: &Tile) -> impl Table {
    let stages = tile.stages().iter().flat_map(|stage| {
        let (radix, span) = (stage.radix as usize, stage.span as usize);
        let bits = radix.next_power_of_two().ilog2();
        (0..bits).flat_map(move |bit| powers(1 << bit, span, radix * span))
    });
    Vec::from_iter(stages).into_iter()
}

/// The slot of shared memory in which each output ends.
pub(crate) fn order(tile: &Tile) -> Vec<u16> {
    let mut slots = vec![0];
    for stage in tile.stages() {
        let digit = |digit| slots.iter().map(move |slot| slot + (digit * stage.leg) as u16);
        slots = (0..stage.radix).flat_map(digit).collect();
    }
    slots
}

/// `exp(-pi i n^2 / length)`, with the square reduced exactly.
fn chirp_at(n: usize, length: usize) -> Complex {
    root(((n as u128).pow(2) % (2 * length) as u128) as usize, 2 * length)
}

/// Bluestein's chirp.
pub(crate) fn chirp(length: usize) -> impl Table {
    (0..length).map(move |n| chirp_at(n, length))
}

/// The chirp at negative indices too, wrapped around a circle of `padded` elements.
pub(crate) fn wrapped_chirp(length: usize, padded: usize) -> impl Table {
    let distances = (0..padded).map(move |n| n.min(padded - n));
    distances.map(move |n| if n < length { chirp_at(n, length) } else { [0.0; 2] })
}
