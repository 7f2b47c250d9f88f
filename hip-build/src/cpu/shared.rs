//! `__shared__` variables, as `include/cpu/hip/cpu/shared.h` describes.

use std::collections::HashSet;
use std::ops::Range;

use super::{Edits, Function};
use crate::scan::Scan;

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
        let is_local = self.functions.iter().any(|function| function.body.contains(&at));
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
            let alias = format!("__hip_type_{name_at}");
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
            if is_dynamic || is_guarded {
                edits.replace(name_at, alias);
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
