//! Decides which kernels can run as vectorized loops.
//!
//! Such a kernel keeps its indices in registers and has no stack to wait on, so nothing that it
//! calls may ask for the running thread. The analysis goes by names alone and errs towards the
//! general form, which is right for every kernel.

use std::collections::HashSet;
use std::ops::Range;

use super::Function;
use crate::scan::{Item, ItemKind, Kind, Scan};

pub(super) const BUILTINS: [&str; 4] = ["threadIdx", "blockIdx", "blockDim", "gridDim"];

/// The namespace of the headers' own helpers. Its `thread()` is the only way to the running thread.
const INTERNAL: &str = "__hip_cpu";

/// Each vectorized kernel is compiled once for every instruction set, so long ones are not.
const MAX_VECTORIZED_TOKENS: usize = 600;

/// The ways to write a thread's x in the grid. At `|` a cast of the first factor may close.
const GLOBAL_X: [&str; 4] = [
    "blockIdx . x | * blockDim . x + threadIdx . x",
    "blockDim . x | * blockIdx . x + threadIdx . x",
    "threadIdx . x + blockIdx . x | * blockDim . x",
    "threadIdx . x + blockDim . x | * blockIdx . x",
];

/// Mirrors `__hip_cpu::Form`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    General,
    Independent,
    Flat,
}

pub(super) struct Analysis<'a> {
    scan: &'a Scan<'a>,
    /// The names whose use may lead to the running thread, and whether each is in [`INTERNAL`].
    needs_thread: HashSet<(&'a str, bool)>,
    /// Whether such code can be reached without naming it: by an operator, an object or a pointer.
    has_hidden_paths: bool,
}

impl<'a> Analysis<'a> {
    pub(super) fn new(scan: &'a Scan<'a>, functions: &[Function]) -> Self {
        let needs_thread = HashSet::from([("thread", true), ("__shared__", false)]);
        let mut analysis = Self { scan, needs_thread, has_hidden_paths: false };
        if functions.iter().any(|function| is_candidate(scan, function)) {
            analysis.follow_names();
        }
        analysis
    }

    fn follow_names(&mut self) {
        let scan = self.scan;
        let has = |item: &Item, word| scan.find(word, item.tokens.clone()).is_some();
        let is_ours = |item: &Item| {
            matches!(item.namespace.as_str(), INTERNAL | "cooperative_groups")
                || scan.tokens[item.tokens.start].system
                    && !has(item, "__device__")
                    && (has(item, INTERNAL) || has(item, "__builtin_LINE"))
        };
        let may_run_on_device =
            |item: &&Item| is_ours(item) || has(item, "__device__") || has(item, "__shared__");
        let mut unaffected: Vec<_> = scan.items.iter().filter(may_run_on_device).collect();
        let mut affected = Vec::new();
        loop {
            let found =
                unaffected.extract_if(.., |item| self.is_affected(item)).collect::<Vec<_>>();
            if found.is_empty() {
                break;
            }
            let name = |item: &&Item| Some((scan.text(item.name?), item.namespace == INTERNAL));
            self.needs_thread.extend(found.iter().filter_map(name));
            affected.extend(found);
        }

        let mut functions = HashSet::new();
        for item in affected.into_iter().filter(|item| !is_ours(item)) {
            let is_free = item.kind != ItemKind::Other && !has(item, "operator");
            match item.name.filter(|&name| is_free && scan.text_before(name) != "::") {
                Some(name) if !has_closure(scan, &item.tokens) => {
                    functions.insert(scan.text(name));
                }
                _ => self.has_hidden_paths = true,
            }
        }
        self.has_hidden_paths |= scan.tokens.iter().enumerate().any(|(at, token)| {
            let end = || if scan.text(at + 1) == "<" { scan.after_angles(at + 1) } else { at + 1 };
            !token.system && functions.contains(token.text) && scan.text(end()) != "("
        });
    }

    fn is_affected(&self, item: &Item) -> bool {
        let scan = self.scan;
        let is_internal = item.namespace == INTERNAL;
        let is_defined = |other: &Item| {
            let name = |item: &Item| item.name.map(|name| scan.text(name));
            other.kind == ItemKind::Function && name(other) == name(item)
        };
        item.tokens.clone().any(|at| self.leads_to_thread(at, is_internal))
            || item.tokens.clone().any(|at| BUILTINS.contains(&scan.text(at)))
            // What another file defines may do anything.
            || item.kind == ItemKind::Prototype && !is_internal && !scan.items.iter().any(is_defined)
    }

    fn leads_to_thread(&self, at: usize, within_internal: bool) -> bool {
        let name = self.scan.text(at);
        let is_internal = within_internal || self.scan.text(at.wrapping_sub(2)) == INTERNAL;
        self.needs_thread.contains(&(name, is_internal)) && !BUILTINS.contains(&name)
    }

    pub(super) fn of(&self, kernel: &Function) -> Form {
        let scan = self.scan;
        if self.has_hidden_paths
            || !is_candidate(scan, kernel)
            || (kernel.head.start..kernel.body.end).any(|at| self.leads_to_thread(at, false))
        {
            return Form::General;
        }
        let mut at = kernel.body.start;
        while at < kernel.body.end {
            if let Some(end) = global_x(scan, at) {
                at = end;
            } else if matches!(scan.text(at), "threadIdx" | "blockIdx") && scan.text(at + 2) == "x"
            {
                return Form::Independent;
            }
            at += 1;
        }
        Form::Flat
    }
}

/// Whether a kernel is short and straight, as compilers need it to vectorize across threads.
fn is_candidate(scan: &Scan, function: &Function) -> bool {
    let loops = |at| matches!(scan.text(at), "for" | "while" | "goto" | "asm" | "__asm__");
    function.is_kernel
        && function.body.len() <= MAX_VECTORIZED_TOKENS
        && !function.body.clone().any(loops)
        && has_plain_body(scan, function)
}

/// Whether every mention of a built-in variable in the kernel can become a local variable.
pub(super) fn has_plain_body(scan: &Scan, kernel: &Function) -> bool {
    let is_plain = |at| {
        !BUILTINS.contains(&scan.text(at))
            || scan.text(at + 1) == "." && !matches!(scan.text_before(at), "." | "->" | "::")
    };
    (kernel.head.start..kernel.body.end).all(is_plain) && !has_closure(scan, &kernel.body)
}

/// Whether the tokens define a lambda or a local class.
fn has_closure(scan: &Scan, tokens: &Range<usize>) -> bool {
    let body = scan.find("{", tokens.clone()).unwrap_or(tokens.end)..tokens.end;
    body.into_iter().any(|at| match scan.text(at) {
        "struct" | "class" | "union" => true,
        "[" => !scan.is_name(at - 1) && !matches!(scan.text(at - 1), "]" | ")"),
        _ => false,
    })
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
    const WIDE: [&str; 11] = [
        "size_t",
        "ptrdiff_t",
        "int64_t",
        "uint64_t",
        "int32_t",
        "uint32_t",
        "int",
        "long",
        "unsigned",
        "std",
        "::",
    ];
    let after_type = |from| (from..).find(|&at| !WIDE.contains(&scan.text(at))).unwrap_or(from);
    let (inner, end) = match scan.text(at) {
        "(" => (at + 1, [")"].as_slice()),
        "static_cast" => (at + 2, [">", "("].as_slice()),
        _ => (at, ["("].as_slice()),
    };
    let close = after_type(inner);
    let closes = end.iter().enumerate().all(|(index, &word)| scan.text(close + index) == word);
    match close > inner && closes && scan.tokens[inner].kind == Kind::Word {
        true => (close + end.len(), end != [")"]),
        false => (at, false),
    }
}
