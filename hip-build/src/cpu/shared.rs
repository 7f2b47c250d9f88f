//! `__shared__` variables, as `include/cpu/hip/cpu/shared.h` describes.

use std::collections::HashSet;
use std::ops::Range;

use super::function::has_closure;
use super::{Edits, Function};
use crate::scan::{Kind, Scan};

const UNLOCKED: [&str; 5] = ["atomicAdd", "atomicSub", "atomicMin", "atomicMax", "atomicInc"];

pub(super) struct Rewriter<'a> {
    scan: &'a Scan<'a>,
    functions: &'a [Function],
    /// The dynamic arrays declared outside functions, by their scope's brace. C++ lets a program
    /// repeat an `extern` declaration, but not the definition that it becomes.
    declared: HashSet<(Option<usize>, &'a str)>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(scan: &'a Scan<'a>, functions: &'a [Function]) -> Self {
        Self { scan, functions, declared: HashSet::new() }
    }

    /// Rewrites the declaration that has `__shared__` at `at`.
    pub(super) fn rewrite(&mut self, at: usize, edits: &mut Edits) -> Result<(), &'static str> {
        let scan = self.scan;
        let mut end = at;
        while scan.text(end) != ";" {
            end = match scan.text(end) {
                "" | "}" | ")" => return Err("expected `;` after a `__shared__` variable"),
                "=" => return Err("a `__shared__` variable cannot have an initializer"),
                _ => scan.after_item(end),
            };
        }
        let start = scan.statement_start(at);
        let declaration = start..end;
        let names = declarators(scan, at + 1..end);
        let function = self.functions.iter().find(|function| function.body.contains(&at));
        let is_local = function.is_some();
        // A lambda would have to capture a reference, and a jump may not pass one.
        let may_use_reference = function.is_some_and(|Function { body, .. }| {
            !has_closure(scan, body)
                && !body.clone().any(|at| matches!(scan.text(at), "goto" | "case"))
        });
        let is_dynamic = scan.find("extern", declaration.clone()).is_some();
        let is_guarded = scan.find("__hip_guarded__", declaration.clone()).is_some();

        for at in declaration {
            match scan.text(at) {
                "static" | "extern" | "inline" => edits.replace(at, ""),
                "alignas" if is_dynamic || is_guarded => edits.remove(at..scan.after_group(at + 1)),
                _ => {}
            }
        }
        edits.replace(at, if is_dynamic || is_guarded { "typedef" } else { "static thread_local" });

        for name_at in names {
            let name = scan.text(name_at);
            let alias = format!("__hip_shared_{name_at}");
            let mut after = String::new();
            if is_dynamic {
                let storage = if is_local { "" } else { "static thread_local " };
                if is_local || self.declared.insert((scan.enclosing_brace(at), name)) {
                    after = format!(
                        " [[maybe_unused]] {storage}decltype(auto) {name} = \
                         __hip_cpu::dynamic_shared<{alias}>();"
                    );
                }
            } else if is_guarded {
                after = format!(
                    " static thread_local {alias}& {name} = __hip_cpu::guarded_shared<{alias}>();"
                );
            }
            if !is_dynamic && !is_guarded && may_use_reference {
                after = format!(" auto& {name} = __hip_cpu::located({alias});");
            }
            if is_dynamic || is_guarded || may_use_reference {
                edits.replace(name_at, alias);
            }
            if let Some(function) = function {
                unlock_atomics(scan, name_at, end..function.body.end, edits);
            }
            if is_local && !is_dynamic {
                after += &format!(" __hip_cpu::declare_shared({name});");
            }
            edits.insert_after(end, &after);
        }
        Ok(())
    }
}

/// The names that the end of a declaration declares.
fn declarators(scan: &Scan, tokens: Range<usize>) -> Vec<usize> {
    let (mut at, mut names, mut name) = (tokens.start, Vec::new(), None);
    while at < tokens.end {
        match scan.text(at) {
            "," => names.extend(name.take()),
            "__attribute__" | "alignas" | "decltype" => at += 1,
            // As in `float (*rows)[8]`.
            "(" => {
                at += 1;
                continue;
            }
            _ if scan.is_name(at) => name = Some(at),
            _ => {}
        }
        at = scan.after_item(at);
    }
    names.extend(name);
    names
}

/// Only its block sees a shared variable, so atomics on it need not lock anything.
fn unlock_atomics(scan: &Scan, declared: usize, rest: Range<usize>, edits: &mut Edits) {
    let name = scan.text(declared);
    let scope_end = scan.enclosing_brace(declared).map_or(0, |brace| scan.after_group(brace));
    let uses = || (rest.start..rest.end.min(scope_end)).filter(|&at| scan.text(at) == name);
    // With more subscripts than the declaration has, a use would follow a pointer.
    let rank = scan.subscripts(declared).0;
    let is_redeclared = |at: usize| {
        let before = at - 1 - usize::from(matches!(scan.text(at - 1), "*" | "&"));
        scan.tokens[before].kind == Kind::Word && scan.text(before) != "else"
    };
    if uses().any(is_redeclared) {
        return;
    }
    for at in uses() {
        let (subscripts, end) = scan.subscripts(at);
        let function = scan.text(at - 3);
        if [at - 2, at - 1, end].map(|at| scan.text(at)) == ["(", "&", ","]
            && subscripts == rank
            && UNLOCKED.contains(&function)
            && scan.is_free_call(at - 3)
            && !scan.user_declares(function)
        {
            edits.replace(at - 3, format!("{function}_block"));
        }
    }
}
