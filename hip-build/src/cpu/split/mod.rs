//! Gives simple kernels a second form, in which a block's threads advance together.
//!
//! The body is cut into regions at barriers, and each region becomes a loop over threads, which
//! costs no switch and vectorizes. Loops are cut too, where that puts the loop over threads
//! innermost. Threads are unordered between barriers, so any such order is one that a GPU could
//! take. Whatever is not understood here leaves the kernel with its general form alone.

mod control;
mod flat;
mod scope;
mod statement;
mod uses;
mod variables;

use std::ops::Range;

use super::reach::Reach;
use super::unroll::{FULL_UNROLL, has_constant_bound};
use super::{Edits, Function};
use crate::scan::Scan;
use scope::{Scope, Spread};
use statement::{Statement, StatementKind};

/// The split form is compiled once for each instruction set, so long kernels do without.
const MAX_TOKENS: usize = 600;
/// A constant loop this short is unrolled within its region.
const MAX_UNROLLED_TOKENS: usize = 80;

/// What the split form cannot express, or whose reports and output should name threads in order.
const UNSUPPORTED: [&str; 17] = [
    "while",
    "goto",
    "asm",
    "__asm__",
    "try",
    "static",
    "volatile",
    "decltype",
    "__typeof__",
    "enum",
    "__func__",
    "__PRETTY_FUNCTION__",
    "printf",
    "abort",
    "__assert_fail",
    "__trap",
    "__hip_guarded__",
];

/// Whether a kernel with the body of `function` is worth trying.
pub(super) fn could_split(scan: &Scan, function: &Function) -> bool {
    (3..=MAX_TOKENS).contains(&function.body.len())
        && scan.text(function.body.end - 1) == "}"
        && !function.body.clone().any(|at| UNSUPPORTED.contains(&scan.text(at)))
        && function.has_plain_body(scan)
}

/// The arguments that add the split form to the kernel's call of `submit`.
pub(super) fn split(
    scan: &Scan,
    function: &Function,
    reach: &Reach,
    edits: &Edits,
) -> Option<String> {
    let body = function.body.clone();
    let is_allowed = |at| scan.text(at) == "__syncthreads" || is_unread_atomic(scan, at);
    if (function.head.start..body.end).any(|at| reach.needs_thread(at) && !is_allowed(at))
        || has_destructors(scan)
    {
        return None;
    }
    let mut splitter = Splitter {
        scan,
        edits,
        body_start: body.start,
        scope: Scope { scan, variables: Vec::new() },
        output: String::new(),
        region: Region::default(),
        masks: 0,
        stored: 0,
        serial_loops: 0,
        cuts: 0,
        guards: 0,
    };
    splitter.add_parameters(function.kernel(scan)?, &body)?;
    splitter.block(&Statement::parse(scan, body.start, 0)?, true)?;
    // A loop inside the loop over threads keeps that from vectorizing.
    if splitter.cuts == 0 && splitter.serial_loops > 0 {
        return None;
    }

    let has = |word| scan.find(word, body.clone()).is_some();
    let in_strips =
        !has("__syncthreads") && !has("__shared__") && flat::is_flat(scan, body.clone());
    let grouping = if in_strips { "Strips" } else { "Blocks" };
    Some(format!(
        "{}, __hip_cpu::By<__hip_cpu::Grouping::{grouping}>(), \
         [=] [[gnu::always_inline]] \
         (__hip_cpu::Threads<__hip_cpu::Grouping::{grouping}>& __hip_threads_0) -> void {{ \
         const __hip_cpu::Position __hip_at = __hip_threads_0.position; {} }}{}",
        edits.line_marker(body.start, true),
        splitter.output,
        edits.line_marker(body.end - 1, scan.tokens[body.end - 1].system),
    ))
}

/// An atomic whose result goes unused cannot be a wait for another thread.
fn is_unread_atomic(scan: &Scan, at: usize) -> bool {
    let name = scan.text(at);
    name.starts_with("atomic")
        && !scan.user_declares(name)
        && matches!(scan.text_before(at), ";" | "{" | "}" | "else" | ")")
        && scan.text(scan.after_group(at + 1)) == ";"
        && (scan.text_before(at) != ")"
            || scan
                .opening(at - 1)
                .is_some_and(|open| matches!(scan.text_before(open), "if" | "for")))
}

/// A destructor would run at the end of a region rather than of its scope.
fn has_destructors(scan: &Scan) -> bool {
    scan.tokens.iter().enumerate().any(|(at, token)| {
        !token.system && token.text == "~" && scan.text(at + 2) == "(" && scan.text(at + 3) == ")"
    })
}

/// The statements since the last cut.
#[derive(Clone, Default)]
struct Region<'a> {
    parts: Vec<Part<'a>>,
    /// How many variables were in scope at the cut.
    inherited: usize,
    tokens: Vec<Range<usize>>,
}

#[derive(Clone)]
enum Part<'a> {
    Text(String),
    /// The declaration of a variable that must be stored if a later region uses it.
    Mutable(variables::Mutable<'a>),
}

#[derive(Clone)]
struct Splitter<'a> {
    scan: &'a Scan<'a>,
    edits: &'a Edits<'a>,
    body_start: usize,
    scope: Scope<'a>,
    /// The code that runs once for the whole group.
    output: String,
    region: Region<'a>,
    /// How many conditions that differ between threads enclose this point.
    masks: usize,
    stored: usize,
    serial_loops: usize,
    /// How many barriers and loops have been moved out of the loop over threads.
    cuts: usize,
    /// The same for bounds checks.
    guards: usize,
}

impl<'a> Splitter<'a> {
    /// Splits a statement that has a scope of its own. `is_last` if the kernel ends with it.
    fn block(&mut self, block: &Statement, is_last: bool) -> Option<()> {
        let statements = match &block.kind {
            StatementKind::Block(statements) => statements.as_slice(),
            _ => std::slice::from_ref(block),
        };
        let outer = self.scope.variables.len();
        self.output += "{ ";
        for (index, statement) in statements.iter().enumerate() {
            let rest = statement.tokens.start..block.tokens.end;
            self.statement(statement, rest, is_last && index + 1 == statements.len())?;
        }
        self.cut(0..0, is_last)?;
        self.output += "} ";
        self.scope.variables.truncate(outer);
        self.region.inherited = self.region.inherited.min(outer);
        Some(())
    }

    /// `rest` is the statement and those after it in its scope.
    fn statement(
        &mut self,
        statement: &Statement,
        rest: Range<usize>,
        is_last: bool,
    ) -> Option<()> {
        let tokens = statement.tokens.clone();
        match &statement.kind {
            StatementKind::Barrier => {
                self.cuts += 1;
                self.cut(rest, false)
            }
            StatementKind::Declaration(declaration) => self.declare(declaration, tokens, rest),
            StatementKind::Constant => self.hoist(tokens, rest),
            StatementKind::Other => self.append(tokens),
            _ => {
                // Take it apart on trial, and keep it whole if that cuts nothing.
                let mut trial = self.clone();
                let done =
                    trial.cut(rest.clone(), false).and_then(|()| trial.control(statement, is_last));
                if done.is_some() && trial.cuts + trial.guards > self.cuts + self.guards {
                    *self = trial;
                    return Some(());
                }
                self.append(tokens)
            }
        }
    }

    fn has(&self, word: &str, tokens: &Range<usize>) -> bool {
        self.scan.find(word, tokens.clone()).is_some()
    }

    /// The translated text of `tokens`, at its place in the source.
    fn render(&self, tokens: Range<usize>) -> String {
        self.edits.line_marker(tokens.start, true) + &self.edits.render(tokens) + " "
    }

    /// Adds a whole statement to the region.
    fn append(&mut self, tokens: Range<usize>) -> Option<()> {
        let waits = self.has("__syncthreads", &tokens) || self.has("__shared__", &tokens);
        if waits || self.masks > 0 && self.has("return", &tokens) {
            return None;
        }
        let (mut text, mut start) = (String::new(), tokens.start);
        for at in tokens.clone().filter(|&at| self.scan.text(at) == "for") {
            if self.is_unrolled(at) {
                text += &format!("{}\n#pragma GCC unroll {FULL_UNROLL}", self.render(start..at));
                start = at;
            } else {
                self.serial_loops += 1;
            }
        }
        self.region.parts.push(Part::Text(text + &self.render(start..tokens.end)));
        self.region.tokens.push(tokens);
        Some(())
    }

    fn is_unrolled(&self, keyword: usize) -> bool {
        let scan = self.scan;
        let is_short = |statement: Statement| {
            let mut loops = statement.tokens.clone().filter(|&at| scan.text(at) == "for");
            statement.tokens.len() <= MAX_UNROLLED_TOKENS && loops.nth(1).is_none()
        };
        has_constant_bound(scan, keyword)
            && Statement::parse(scan, keyword, 0).is_some_and(is_short)
    }

    fn region_has(&self, word: &str) -> bool {
        self.region.tokens.iter().any(|tokens| self.has(word, tokens))
    }

    /// Ends the region. `later` are the tokens that may use its variables.
    fn cut(&mut self, later: Range<usize>, is_last: bool) -> Option<()> {
        let drops_threads = !is_last && self.region_has("return");
        let Region { parts, inherited, .. } = std::mem::take(&mut self.region);
        let mut code = String::new();
        for part in parts {
            code += &match part {
                Part::Text(text) => text,
                Part::Mutable(variable) => self.settle(variable, &later)?,
            };
        }
        self.region.inherited = self.scope.variables.len();
        if drops_threads {
            let keep =
                self.over_threads("keep", inherited, &(code + "__hip_at.reached_end = true;"));
            self.output += &format!("if (!{keep}) return; ");
        } else if !code.is_empty() {
            self.output += &(self.over_threads("each", inherited, &code) + "; ");
        }
        Some(())
    }

    /// A call that runs `code` for each thread, where it sees the first `inherited` variables.
    fn over_threads(&self, method: &str, inherited: usize, code: &str) -> String {
        let variables = &self.scope.variables[..inherited];
        let prologue: String =
            variables.iter().map(|variable| variable.prologue.as_str()).collect();
        let counters = variables.iter().filter(|variable| variable.is_counter);
        let constants: String = counters.map(|counter| format!(", {}", counter.name)).collect();
        format!(
            "__hip_threads_{}.{method}([&{constants}] [[gnu::always_inline]] \
             (__hip_cpu::Position& __hip_at, long __hip_rank) -> void {{ {prologue} {code} }})",
            self.masks
        )
    }

    fn is_uniform(&self, tokens: Range<usize>) -> bool {
        self.scope.spread(tokens) == Some(Spread::Uniform)
    }
}
