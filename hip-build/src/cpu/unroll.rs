//! `#pragma unroll`, which g++ knows only as `#pragma GCC unroll N`.

use super::Edits;
use crate::scan::{Kind, Scan};

/// Loops of up to this many turns unroll completely, which keeps small arrays in registers.
pub(super) const FULL_UNROLL: u16 = 32;

/// Respells the pragma before the `for` at `at`, if it has one.
pub(super) fn rewrite(scan: &Scan, at: usize, edits: &mut Edits) {
    let Some((before, rest)) = edits.gap_before(at).split_once("#pragma unroll") else { return };
    let (operand, after) = rest.split_once('\n').unwrap_or((rest, ""));
    let count = match operand.trim_matches([' ', '\t', '\r', '(', ')']) {
        "" => has_constant_bound(scan, at).then_some(FULL_UNROLL),
        count => count.parse().ok().filter(|&count| count > 0),
    };
    if let Some(count) = count {
        edits.replace_gap_before(at, format!("{before}#pragma GCC unroll {count}\n{after}"));
    }
}

/// Whether the condition compares with literals and names that look like constants. g++ would
/// unroll any other loop too, to no gain, where a GPU compiler leaves it alone.
pub(super) fn has_constant_bound(scan: &Scan, keyword: usize) -> bool {
    let header = keyword + 1..scan.after_group(keyword + 1);
    let Some(first) = scan.find(";", header.clone()) else { return false };
    let Some(second) = scan.find(";", first + 1..header.end) else { return false };
    let is_constant = |at: usize| {
        let name = scan.text(at);
        scan.tokens[at].kind != Kind::Word
            || name.strip_prefix('k').unwrap_or(name).starts_with(char::is_uppercase)
    };
    let simple = !(first..second).any(|at| matches!(scan.text(at), "&" | "|"));
    simple && second > first + 2 && (first + 2..second).all(is_constant)
}
