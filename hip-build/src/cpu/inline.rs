//! Inlines functions like `int index() { return blockIdx.x * blockDim.x + threadIdx.x; }` into
//! kernels. They are common, and would keep a kernel from being split.

use std::collections::HashMap;

use super::function::BUILTINS;
use super::{Edits, Function};
use crate::scan::{Item, ItemKind, Kind, Scan};

/// The words that integer types are spelled with.
pub(super) const INTEGERS: [&str; 11] = [
    "int",
    "unsigned",
    "long",
    "size_t",
    "ptrdiff_t",
    "int32_t",
    "uint32_t",
    "int64_t",
    "uint64_t",
    "std",
    "::",
];

/// The text with such calls replaced, if it has any.
pub(super) fn index_functions(text: &str, scan: &Scan, functions: &[Function]) -> Option<String> {
    let formulas: HashMap<_, _> =
        scan.items.iter().filter_map(|item| formula(scan, item)).collect();
    let (mut edits, mut changed) = (Edits::new(text, scan), false);
    for kernel in functions.iter().filter(|f| f.is_kernel && f.has_plain_body(scan)) {
        let uses = || {
            (kernel.head.start..kernel.body.end).filter(|&at| formulas.contains_key(scan.text(at)))
        };
        if uses().all(|at| scan.is_free_call(at) && scan.text(at + 2) == ")") {
            for at in uses() {
                edits.replace(at, &formulas[scan.text(at)]);
                edits.remove(at + 1..at + 3);
                changed = true;
            }
        }
    }
    changed.then(|| edits.apply())
}

/// The name of such a function, and an expression for its result.
fn formula<'a>(scan: &Scan<'a>, item: &Item) -> Option<(&'a str, String)> {
    let name = item.name.filter(|_| item.kind == ItemKind::Function && !item.system)?;
    let is_integer = |&at: &usize| INTEGERS.contains(&scan.text(at));
    let result = (item.tokens.start..name).rev().take_while(is_integer).last()?..name;
    let value = name + 5..item.tokens.end - 2;
    let is_arithmetic = |at: usize| {
        scan.tokens[at].kind != Kind::Word && scan.text(at) != ";"
            || is_integer(&at)
            || BUILTINS.contains(&scan.text(at))
            || matches!(scan.text(at), "x" | "y" | "z") && scan.text(at - 1) == "."
            || scan.text(at) == "static_cast"
    };
    let has_name = |other: &&Item| other.name.is_some_and(|at| scan.text(at) == scan.text(name));
    let is_formula = [1, 2, 3, 4].map(|ahead| scan.text(name + ahead)) == ["(", ")", "{", "return"]
        && scan.text(name - 1) != "::"
        && scan.text_before(result.start) != "short"
        && value.clone().all(is_arithmetic)
        && scan.items.iter().filter(has_name).count() == 1;
    let cast = || format!("static_cast<{}>({})", scan.spell(result), scan.spell(value));
    is_formula.then(|| (scan.text(name), cast()))
}
