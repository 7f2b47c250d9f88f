//! The variables in scope while a kernel is split, and what an expression over them depends on.

use std::ops::Range;

use super::uses::{is_assignment, is_binary, is_member};
use crate::cpu::function::BUILTINS;
use crate::cpu::inline::INTEGERS;
use crate::scan::Scan;

/// The calls, besides casts to integers, that a value may be computed by again and again.
const PURE_CALLS: [&str; 4] = ["min", "max", "static_cast", "reinterpret_cast"];

/// How a value that depends on no memory differs between threads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spread {
    Uniform,
    /// Only with y or z.
    ByRow,
    /// By one from each x to the next.
    Consecutive,
    Scattered,
}

#[derive(Clone, Default)]
pub(super) struct Variable<'a> {
    pub name: &'a str,
    /// Nothing if it lives in memory or may change.
    pub spread: Option<Spread>,
    /// What declares it at the top of a later region, if anything must.
    pub prologue: String,
    /// Whether it is the counter of a loop around the region.
    pub is_counter: bool,
    /// The tokens that the prologue computes it from.
    pub formula: Range<usize>,
}

impl Variable<'_> {
    pub(super) fn compute(&mut self, prologue: String, formula: Range<usize>) {
        (self.prologue, self.formula) = (prologue, formula);
    }
}

#[derive(Clone)]
pub(super) struct Scope<'a> {
    pub scan: &'a Scan<'a>,
    pub variables: Vec<Variable<'a>>,
}

impl<'a> Scope<'a> {
    pub(super) fn add(&mut self, name: &'a str, spread: Option<Spread>) -> &mut Variable<'a> {
        self.variables.push_mut(Variable { name, spread, ..Variable::default() })
    }

    pub(super) fn get(&self, name: &str) -> Option<&Variable<'a>> {
        self.variables.iter().rfind(|variable| variable.name == name)
    }

    /// How the expression differs between threads, if it reads no memory and has no effect.
    pub(super) fn spread(&self, tokens: Range<usize>) -> Option<Spread> {
        let scan = self.scan;
        if tokens.is_empty() || tokens.clone().any(|at| is_assignment(scan, at)) {
            return None;
        }
        self.spread_of_operands(tokens)
    }

    /// The same for a loop's step, which may assign to its counters and to nothing else.
    pub(super) fn is_uniform_step(&self, tokens: Range<usize>, counters: &[&str]) -> bool {
        let scan = self.scan;
        let assigns_counter = |at: usize| {
            let is_counter = |at| counters.contains(&scan.text(at));
            !is_assignment(scan, at)
                || is_assignment(scan, at - 1)
                || is_counter(at - 1)
                || is_counter(at + 2) && scan.text(at) == scan.text(at + 1)
        };
        tokens.clone().all(assigns_counter)
            && self.spread_of_operands(tokens) == Some(Spread::Uniform)
    }

    fn spread_of_operands(&self, tokens: Range<usize>) -> Option<Spread> {
        let scan = self.scan;
        let mut spread = Spread::Uniform;
        for at in tokens.clone() {
            let own = match scan.text(at) {
                "[" | "->" | "{" | ";" => return None,
                "*" | "&" if at == tokens.start => return None,
                "*" | "&" if !is_binary(scan, at) && !matches!(scan.text(at + 1), ")" | ">") => {
                    return None;
                }
                _ => self.spread_of_word(at, &tokens)?,
            };
            spread = spread.max(own);
        }
        Some(spread)
    }

    fn spread_of_word(&self, at: usize, expression: &Range<usize>) -> Option<Spread> {
        let (scan, name) = (self.scan, self.scan.text(at));
        if !scan.is_name(at) {
            return Some(Spread::Uniform);
        }
        let variable = self.get(name).filter(|_| !is_member(scan, at));
        let is_template = scan.text(at + 1) == "<" && variable.is_none();
        let next = if is_template { scan.after_angles(at + 1) } else { at + 1 };
        if scan.text(next) == "(" && next < expression.end {
            let is_ours = !is_member(scan, at) && !scan.user_declares(name);
            let is_pure = PURE_CALLS.contains(&name) || INTEGERS.contains(&name);
            return (is_pure && is_ours).then_some(Spread::Uniform);
        }
        let (spread, end) = match variable {
            Some(variable) => (variable.spread?, at + 1),
            None if scan.text_before(at) == "." => return Some(Spread::Uniform),
            None if name == "threadIdx" && scan.text(at + 2) == "x" => {
                (Spread::Consecutive, at + 3)
            }
            None if name == "threadIdx" => return Some(Spread::ByRow),
            None if BUILTINS.contains(&name) => return Some(Spread::Uniform),
            // Any other name is a constant, unless it is a variable in device memory.
            None if scan.may_be_device_variable(name) => return None,
            None => return Some(Spread::Uniform),
        };
        let is_scaled = spread == Spread::Consecutive && !is_term(scan, at..end, expression);
        Some(if is_scaled { Spread::Scattered } else { spread })
    }

    /// Whether neighbouring threads touch neighbouring elements throughout `tokens`.
    pub(super) fn is_contiguous(&self, tokens: Range<usize>) -> bool {
        let scan = self.scan;
        let is_scattered =
            |at| self.get(scan.text(at)).and_then(|v| v.spread) == Some(Spread::Scattered);
        let mut subscripts = tokens.clone().filter(|&at| scan.text(at) == "[");
        !tokens.clone().any(is_scattered)
            && subscripts.all(|open| {
                let end = scan.after_group(open);
                let most = if scan.text(end) == "[" { Spread::ByRow } else { Spread::Consecutive };
                self.spread(open + 1..end - 1).is_some_and(|spread| spread <= most)
            })
    }
}

/// Whether `operand` is only added to the rest of `expression`, perhaps within a cast.
fn is_term(scan: &Scan, operand: Range<usize>, expression: &Range<usize>) -> bool {
    let is_added = (operand.start == expression.start
        || matches!(scan.text_before(operand.start), "+" | "("))
        && (operand.end >= expression.end || matches!(scan.text(operand.end), "+" | "-" | ")"));
    let encloses = |&at: &usize| scan.text(at) == "(" && scan.after_group(at) > operand.end;
    let Some(open) = (expression.start..operand.start).rfind(encloses) else { return is_added };
    let cast = (expression.start..open).rfind(|&at| scan.text(at) == "static_cast");
    let start = cast.filter(|&at| scan.after_angles(at + 1) == open).unwrap_or(open);
    is_added && is_term(scan, start..scan.after_group(open), expression)
}
