//! Lets the threads of a grid-stride loop take turns.
//!
//! A thread that ran its whole loop alone would use one element of each cache line, and the line
//! would be gone before its neighbours came for the rest.

use std::ops::Range;

use super::{Edits, Function};
use crate::scan::Scan;

pub(super) fn rewrite(scan: &Scan, function: &Function, edits: &mut Edits) {
    let Function { head, body, .. } = function;
    let is_marked = |word| scan.find(word, head.clone()).is_some();
    if is_marked("__hip_host__") || is_marked("constexpr") {
        return;
    }
    for keyword in body.clone().filter(|&at| scan.text(at) == "for") {
        let close = scan.after_group(keyword + 1) - 1;
        let Some(semicolon) = (keyword..close).rfind(|&at| scan.text(at) == ";") else { continue };
        if matches!([2, 3].map(|ahead| scan.text(semicolon + ahead)), ["+" | "-", "="])
            && (semicolon + 4..close).any(|at| has_grid_size(scan, at, body.start..keyword))
        {
            // An outer loop of one turn declares the counter, and is still a single statement.
            edits.insert_after(
                keyword - 1,
                " for (unsigned __hip_turn = 0, __hip_once = 1; __hip_once; __hip_once = 0) ",
            );
            edits.insert_before(close, ", __hip_cpu::end_stride(++__hip_turn)");
        }
    }
}

/// Whether the token at `at` is the grid's size, or a variable that `above` computes from it.
fn has_grid_size(scan: &Scan, at: usize, above: Range<usize>) -> bool {
    let is_grid_size = |at| scan.text(at) == "gridDim" && scan.text(at + 1) == ".";
    let defines = |&other: &usize| scan.text(other) == scan.text(at) && scan.text(other + 1) == "=";
    is_grid_size(at)
        || scan.is_name(at)
            && above.clone().rfind(defines).is_some_and(|start| {
                (start..above.end).take_while(|&at| scan.text(at) != ";").any(is_grid_size)
            })
}
