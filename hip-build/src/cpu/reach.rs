//! Finds the names whose use may lead to code that asks for the running thread.
//!
//! A split kernel keeps its indices in registers and has no stack to wait on, so it must reach no
//! such code. The analysis goes by names alone, and errs towards saying that it does.

use std::collections::HashSet;

use super::function::{BUILTINS, has_closure};
use crate::scan::{Item, ItemKind, Scan};

/// The namespace of the headers' helpers. Its `thread()` is the only way to the running thread.
const INTERNAL: &str = "__hip_cpu";

pub(super) struct Reach<'a> {
    scan: &'a Scan<'a>,
    /// Each name, and whether it is in [`INTERNAL`].
    needs_thread: HashSet<(&'a str, bool)>,
    /// Whether such code can be reached without naming it: by an operator, an object or a pointer.
    has_hidden_paths: bool,
}

impl<'a> Reach<'a> {
    pub(super) fn new(scan: &'a Scan<'a>) -> Self {
        let needs_thread = HashSet::from([("thread", true)]);
        let mut reach = Self { scan, needs_thread, has_hidden_paths: false };
        let mut unaffected: Vec<_> = scan.items.iter().filter(|item| reach.counts(item)).collect();
        let mut affected = Vec::new();
        loop {
            let found: Vec<_> = unaffected.extract_if(.., |item| reach.is_affected(item)).collect();
            if found.is_empty() {
                break;
            }
            let name = |item: &&Item| Some((scan.text(item.name?), item.namespace == INTERNAL));
            reach.needs_thread.extend(found.iter().filter_map(name));
            affected.extend(found);
        }
        affected.retain(|item| !reach.is_ours(item));
        reach.has_hidden_paths = reach.escapes(&affected);
        reach
    }

    /// Whether the token at `at`, in a kernel, may lead to the running thread.
    pub(super) fn needs_thread(&self, at: usize) -> bool {
        self.has_hidden_paths || self.leads_to_thread(at, false)
    }

    fn has(&self, item: &Item, word: &str) -> bool {
        self.scan.find(word, item.tokens.clone()).is_some()
    }

    /// Our headers mark nothing as `__device__`, and hide no paths.
    fn is_ours(&self, item: &Item) -> bool {
        matches!(item.namespace.as_str(), INTERNAL | "cooperative_groups")
            || item.system
                && !matches!(item.namespace.as_str(), "std" | "__gnu_cxx")
                && !self.has(item, "__device__")
                && (self.has(item, INTERNAL) || self.has(item, "__builtin_LINE"))
    }

    fn counts(&self, item: &Item) -> bool {
        let is_marked = || self.has(item, "__device__") || self.has(item, "__shared__");
        !matches!(item.namespace.as_str(), "std" | "__gnu_cxx")
            && (self.is_ours(item) || is_marked() && !self.is_kernel(item) || self.is_helper(item))
    }

    fn is_kernel(&self, item: &Item) -> bool {
        item.kind != ItemKind::Other && self.has(item, "__global__")
    }

    /// NVRTC lets code leave `__device__` out, so only what launches kernels is surely host code.
    fn is_helper(&self, item: &Item) -> bool {
        !item.system
            && item.kind != ItemKind::Prototype
            && !self.is_kernel(item)
            && !item.tokens.clone().any(|at| self.is_launch(at))
    }

    fn is_launch(&self, at: usize) -> bool {
        let words = [0, 1, 2].map(|ahead| self.scan.text(at + ahead));
        matches!(words, ["<", "<", "<"] | [INTERNAL, "::", "Launch"])
    }

    fn is_affected(&self, item: &Item) -> bool {
        let scan = self.scan;
        let is_internal = item.namespace == INTERNAL;
        let name = |item: &Item| item.name.map(|name| scan.text(name));
        let defines = |other: &Item| other.kind == ItemKind::Function && name(other) == name(item);
        let uses = |at| {
            let word = scan.text(at);
            self.leads_to_thread(at, is_internal)
                || !is_internal && (BUILTINS.contains(&word) || word == "__shared__")
        };
        let is_own_name =
            |&at: &usize| Some(scan.text(at)) == name(item) && scan.text(at + 1) == "(";
        item.tokens.clone().any(uses)
            // Recursion may overflow the stack, and the report should name the thread.
            || item.kind == ItemKind::Function
                && !item.system
                && item.tokens.clone().filter(is_own_name).count() > 1
            // What another file defines may do anything.
            || item.kind == ItemKind::Prototype && !is_internal && !scan.items.iter().any(defines)
    }

    fn leads_to_thread(&self, at: usize, within_internal: bool) -> bool {
        let name = self.scan.text(at);
        let is_internal = within_internal || self.scan.text(at.wrapping_sub(2)) == INTERNAL;
        self.needs_thread.contains(&(name, is_internal)) && !BUILTINS.contains(&name)
    }

    /// Whether any of `affected` is other than a variable, or a free function that is only called.
    fn escapes(&self, affected: &[&Item]) -> bool {
        let scan = self.scan;
        let mut functions = HashSet::new();
        for item in affected {
            let Some(name) = item.name else { return true };
            let is_closed = match item.kind {
                ItemKind::Other => !self.has(item, "{") && self.has(item, "__shared__"),
                _ => {
                    functions.insert(scan.text(name));
                    scan.text_before(name) != "::"
                        && !self.has(item, "operator")
                        && !has_closure(scan, &item.tokens)
                }
            };
            if !is_closed {
                return true;
            }
        }
        scan.tokens.iter().enumerate().any(|(at, token)| {
            let end = || if scan.text(at + 1) == "<" { scan.after_angles(at + 1) } else { at + 1 };
            !token.system && functions.contains(token.text) && scan.text(end()) != "("
        })
    }
}
