//! Carries a kernel's variables from one region to the next.
//!
//! One that all threads agree on is declared once, outside the regions. One that follows from the
//! indices is computed again in each region, which lets the compiler see how it varies. Any other
//! is stored for each thread.

use std::ops::Range;

use super::scope::Spread;
use super::statement::{Declaration, Declarator};
use super::uses::{is_member, may_change, may_escape, mentions};
use super::{Part, Splitter};
use crate::scan::Kernel;

/// Each takes up to 16 KiB of one stack.
const MAX_STORED: usize = 20;

#[derive(Clone)]
pub(super) struct Mutable<'a> {
    name: &'a str,
    /// Its declaration, if it stays within its region.
    local: String,
    /// If it can be stored: its type before and after the name, and its initial value.
    storage: Option<[String; 3]>,
    /// Whether a pointer into it may exist, by which a later region could use it.
    may_escape: bool,
}

impl<'a> Splitter<'a> {
    pub(super) fn add_parameters(&mut self, kernel: &'a Kernel, body: &Range<usize>) -> Option<()> {
        let scan = self.scan;
        for parameter in &kernel.parameters {
            if self.has(".", parameter) || self.has("(", parameter) || self.has("&", parameter) {
                return None;
            }
            let Some(name) = scan.parameter_name(parameter.clone()) else { continue };
            let is_pointer = self.has("*", parameter) && !self.has(">", parameter);
            if !may_change(scan, name, is_pointer, body.clone()) {
                self.scope.add(name, Some(Spread::Uniform));
                continue;
            }
            // Each thread gets a copy. Storing a struct for each would cost more than it saves.
            let original = format!("__hip_given_{name}");
            self.output += &format!("const auto& {original} = {name}; ");
            let is_struct = mentions(scan, name, body.clone()).any(|at| scan.text(at + 1) == ".");
            let storage = [format!("decltype({name})"), String::new(), original.clone()];
            self.add_mutable(Mutable {
                name,
                local: format!("auto {name} = {original}; "),
                storage: (!is_struct).then_some(storage),
                may_escape: may_escape(scan, name, is_pointer, body.clone()),
            });
        }
        Some(())
    }

    fn add_mutable(&mut self, variable: Mutable<'a>) {
        self.scope.add(variable.name, None);
        self.region.parts.push(Part::Mutable(variable));
    }

    /// Puts a declaration before the region that it is in.
    pub(super) fn hoist(&mut self, tokens: Range<usize>, rest: Range<usize>) -> Option<()> {
        let text = self.render(tokens.clone());
        self.hoist_as(&text, tokens, rest)
    }

    fn hoist_as(&mut self, text: &str, tokens: Range<usize>, rest: Range<usize>) -> Option<()> {
        let scan = self.scan;
        for at in tokens.filter(|&at| scan.is_name(at) && !is_member(scan, at)) {
            let name = scan.text(at);
            let declares = matches!(scan.text(at + 1), "=" | ";" | "," | "[")
                && !matches!(scan.text_before(at), "=" | "+" | "-" | "/" | "(" | "[");
            match self.scope.get(name) {
                Some(variable) if variable.spread != Some(Spread::Uniform) => return None,
                // It must not capture an earlier use of an outer name.
                None if declares && self.is_used_above(name) => return None,
                _ => {}
            }
        }
        // What follows a `return` may be safe only for the threads that are left.
        if self.region_has("return") {
            self.cut(rest, false)?;
        }
        self.output += text;
        Some(())
    }

    fn is_used_above(&self, name: &str) -> bool {
        let recomputed = self.scope.variables.iter().map(|variable| &variable.formula);
        let mut above = self.region.tokens.iter().chain(recomputed);
        above.any(|tokens| mentions(self.scan, name, tokens.clone()).next().is_some())
    }

    /// Checks that a new variable hides no other, as regions put several scopes into one.
    pub(super) fn new_name(&self, declarator: &Declarator) -> Option<&'a str> {
        let name = self.scan.text(declarator.name);
        (self.scope.get(name).is_none() && !self.is_used_above(name)).then_some(name)
    }

    pub(super) fn declare(
        &mut self,
        declaration: &Declaration,
        tokens: Range<usize>,
        rest: Range<usize>,
    ) -> Option<()> {
        if self.has("__shared__", &tokens) {
            return self.declare_shared(declaration, tokens, rest);
        }
        for declarator in &declaration.declarators {
            let name = self.new_name(declarator)?;
            let Declarator { stars, dimensions, value, .. } = declarator;
            let (is_pointer, is_reference) = (self.has("*", stars), self.has("&", stars));
            let is_constant = dimensions.is_empty()
                && !is_reference
                && !may_change(self.scan, name, is_pointer, value.end..rest.end);
            let spread = self.scope.spread(value.clone()).filter(|_| is_constant);
            let [kind, dimensions, initial] = [
                self.type_of(declaration, declarator),
                self.edits.render(dimensions.clone()),
                self.edits.render(value.clone()),
            ];
            let place = self.edits.line_marker(declarator.name, true);
            let constant = format!("{place}{kind} const {name} = {initial}; ");
            match spread {
                Some(Spread::Uniform) => {
                    self.hoist_as(&constant, value.clone(), value.start..rest.end)?;
                    self.scope.add(name, spread);
                }
                Some(_) => {
                    self.region.parts.push(Part::Text(constant.clone()));
                    self.scope.add(name, spread).compute(constant, value.clone());
                }
                None => {
                    let specifiers = self.edits.render(declaration.specifiers.clone());
                    let local = format!(
                        "{place}{specifiers} {}; ",
                        self.edits.render(stars.start..value.end)
                    );
                    let is_storable = !is_reference
                        && !self.has("auto", &declaration.specifiers)
                        && !dimensions.contains("[]");
                    let storage = is_storable.then_some([kind, dimensions, initial]);
                    let may_escape = !declarator.dimensions.is_empty()
                        || may_escape(self.scan, name, is_pointer, value.end..rest.end);
                    self.add_mutable(Mutable { name, local, storage, may_escape });
                }
            }
            self.region.tokens.push(value.clone());
        }
        Some(())
    }

    /// The type before a declarator's name, without a `const` of its own.
    pub(super) fn type_of(&self, declaration: &Declaration, declarator: &Declarator) -> String {
        let scan = self.scan;
        let Declarator { stars, .. } = declarator;
        let last_star = stars.clone().rfind(|&at| scan.text(at) == "*");
        let angles = |at| {
            declaration.specifiers.clone().filter(move |&other| other < at).fold(0, |depth, at| {
                depth + i32::from(scan.text(at) == "<") - i32::from(scan.text(at) == ">")
            })
        };
        let is_own = |&at: &usize| {
            scan.text(at) == "const" && last_star.is_none_or(|star| at > star) && angles(at) == 0
        };
        let tokens = declaration.specifiers.clone().chain(stars.clone()).filter(|at| !is_own(at));
        let space = |at| if self.edits.gap_before(at).is_empty() { "" } else { " " };
        tokens.flat_map(|at| [space(at), scan.text(at)]).collect()
    }

    /// Static shared memory becomes a plain local of the code that runs the block.
    fn declare_shared(
        &mut self,
        declaration: &Declaration,
        tokens: Range<usize>,
        rest: Range<usize>,
    ) -> Option<()> {
        // In a loop it would have to keep its contents from one turn to the next.
        let is_outermost = self.scan.enclosing_brace(tokens.start) == Some(self.body_start);
        let text = match self.has("extern", &tokens) {
            true => self.render(tokens.clone()),
            false => {
                self.scan.spell(tokens.clone()).replace("__shared__", "").replace("__device__", "")
            }
        };
        let names = declaration.declarators.iter().map(|declarator| self.new_name(declarator));
        let names = names.collect::<Option<Vec<_>>>().filter(|_| is_outermost)?;
        self.hoist_as(&text, tokens, rest)?;
        for name in names {
            self.scope.add(name, None);
        }
        Some(())
    }

    /// The declaration of `variable` in its region, now that the region's end is known.
    pub(super) fn settle(&mut self, variable: Mutable<'a>, later: &Range<usize>) -> Option<String> {
        let Mutable { name, local, storage, may_escape } = variable;
        let is_named_later = mentions(self.scan, name, later.clone()).next().is_some();
        if later.is_empty() || !is_named_later && !may_escape {
            return Some(local);
        }
        self.stored += 1;
        let [kind, dimensions, value] = storage.filter(|_| self.stored <= MAX_STORED)?;
        let store = format!("__hip_stored_{}", self.stored);
        self.output += &format!(
            "typedef {kind} {store}_type{dimensions}; __hip_cpu::Stored<{store}_type> {store}; "
        );
        let variable = self.scope.variables.iter_mut().rfind(|variable| variable.name == name)?;
        variable.prologue = format!("auto& {name} = {store}[__hip_rank]; ");
        Some(match value.is_empty() {
            false => format!("auto& {name} = {store}.set(__hip_rank, {value}); "),
            true => format!("auto& {name} = {store}.set_default(__hip_rank); "),
        })
    }
}
