//! Recognizes kernels for which a row of blocks is as good as one long block.

use std::ops::Range;

use crate::cpu::function::BUILTINS;
use crate::cpu::inline::INTEGERS;
use crate::scan::Scan;

/// The ways to write a thread's x in the grid. At `|` a cast of the first factor may close.
const GLOBAL_X: [&str; 4] = [
    "blockIdx . x | * blockDim . x + threadIdx . x",
    "blockDim . x | * blockIdx . x + threadIdx . x",
    "threadIdx . x + blockIdx . x | * blockDim . x",
    "threadIdx . x + blockDim . x | * blockIdx . x",
];

/// Whether `threadIdx.x` and `blockIdx.x` occur only as a thread's x in the grid.
pub(super) fn is_flat(scan: &Scan, tokens: Range<usize>) -> bool {
    let mut at = tokens.start;
    while at < tokens.end {
        if let Some(end) = global_x(scan, at) {
            at = end;
        } else if matches!(scan.text(at), "threadIdx" | "blockIdx") && scan.text(at + 2) == "x" {
            return false;
        }
        at += 1;
    }
    true
}

/// If a whole sum from [`GLOBAL_X`] starts at `start`, the index of its last token.
fn global_x(scan: &Scan, start: usize) -> Option<usize> {
    if !matches!(scan.text_before(start), "=" | "(" | "[" | ",") {
        return None;
    }
    GLOBAL_X.iter().find_map(|pattern| {
        let (mut at, mut open_cast) = (start, false);
        for word in pattern.split(' ') {
            if BUILTINS.contains(&word) {
                (at, open_cast) = skip_widening_cast(scan, at);
            }
            if word == "|" {
                at += usize::from(open_cast && scan.text(at) == ")");
            } else if scan.text(at) == word {
                at += 1;
            } else {
                return None;
            }
        }
        matches!(scan.text(at), ";" | ")" | "]" | "," | "+" | "-").then_some(at - 1)
    })
}

/// Skips `(size_t)`, or `size_t(` or `static_cast<size_t>(` and then says that it is still open.
fn skip_widening_cast(scan: &Scan, at: usize) -> (usize, bool) {
    let after_type = |from| (from..).find(|&at| !INTEGERS.contains(&scan.text(at))).unwrap_or(from);
    let (inner, end) = match scan.text(at) {
        "(" => (at + 1, [")"].as_slice()),
        "static_cast" => (at + 2, [">", "("].as_slice()),
        _ => (at, ["("].as_slice()),
    };
    let close = after_type(inner);
    let closes = end.iter().enumerate().all(|(index, &word)| scan.text(close + index) == word);
    match close > inner && closes {
        true => (close + end.len(), end != [")"]),
        false => (at, false),
    }
}
