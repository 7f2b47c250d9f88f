//! Decides whether two elements of a strided array share an address.

/// How many differences are tried before giving up: well under a second.
const SEARCH_LIMIT: u64 = 1 << 24;

/// Whether every index has an address of its own, or `None` if the search is too long.
///
/// Two indices collide when their difference `d` has `Σ d·stride = 0`. The search fixes `d` from
/// the largest stride down, keeping only values that the smaller strides can still cancel. With
/// nested strides that is zero alone, so ordinary layouts take one step an axis.
pub(crate) fn addresses_are_distinct(lengths: &[usize], strides: &[usize]) -> Option<bool> {
    let mut axes: Vec<Axis> = (lengths.iter().zip(strides))
        .filter(|(length, _)| **length > 1)
        .map(|(&length, &stride)| Axis { stride: stride as i128, most: length as i128 - 1 })
        .collect();
    axes.sort_by_key(|axis| -axis.stride);
    if axes.last().is_some_and(|axis| axis.stride == 0) {
        return Some(false);
    }
    let mut steps_left = SEARCH_LIMIT;
    cancels(&axes, 0, false, &mut steps_left).map(|collision| !collision)
}

struct Axis {
    stride: i128,
    /// The largest difference between two indices.
    most: i128,
}

/// Whether `axes` can bring `sum` to zero, with at least one difference that is not zero.
fn cancels(axes: &[Axis], sum: i128, moved: bool, steps_left: &mut u64) -> Option<bool> {
    let Some((axis, rest)) = axes.split_first() else { return Some(moved && sum == 0) };
    let reach: i128 = rest.iter().map(|axis| axis.most * axis.stride).sum();
    // `d` and `-d` collide alike, so the first difference may be taken as positive.
    let least = (-(reach + sum).div_euclid(axis.stride)).max(if moved { -axis.most } else { 0 });
    let greatest = (reach - sum).div_euclid(axis.stride).min(axis.most);
    for difference in least..=greatest {
        *steps_left = steps_left.checked_sub(1)?;
        if cancels(rest, sum + difference * axis.stride, moved || difference != 0, steps_left)? {
            return Some(true);
        }
    }
    Some(false)
}
