//! Moves loops and conditions out of the loop over threads.

use std::ops::Range;

use super::Splitter;
use super::scope::Spread;
use super::statement::{Declaration, Statement, StatementKind};
use super::uses::may_change;
use crate::cpu::inline::INTEGERS;

impl Splitter<'_> {
    /// Takes a compound statement apart. The region before it has ended.
    pub(super) fn control(&mut self, statement: &Statement, is_last: bool) -> Option<()> {
        let tokens = &statement.tokens;
        let waits = self.has("__syncthreads", tokens);
        if self.has("break", tokens) || self.has("continue", tokens) {
            return None;
        }
        match &statement.kind {
            StatementKind::If { condition, then, otherwise } => {
                if self.is_uniform(condition.clone()) {
                    self.output += &self.render(tokens.start..then.tokens.start);
                    self.block(then, is_last)?;
                    let Some(otherwise) = otherwise else { return Some(()) };
                    self.output += "else ";
                    return self.block(otherwise, is_last);
                }
                let only_returns = |at| matches!(self.scan.text(at), "{" | "return" | ";" | "}");
                if self.has("return", tokens) && then.tokens.clone().all(only_returns) {
                    return self.early_return(condition).filter(|()| otherwise.is_none());
                }
                // Threads that skip a barrier must have nothing left to do.
                let declares = Declaration::parse(self.scan, condition.clone()).is_some();
                if otherwise.is_some() || waits && !is_last || declares || self.has(";", condition)
                {
                    return None;
                }
                self.guards += usize::from(self.is_bounds_check(condition));
                self.masked(condition.clone(), |keep| format!("if ({keep}) "), then, is_last)
            }
            StatementKind::For { header, body } => {
                if !waits && self.is_unrolled(tokens.start) {
                    return None;
                }
                let outer = self.scope.variables.len();
                let counters = Declaration::parse(self.scan, header[0].clone())?;
                let is_fixed = |declarator: &super::statement::Declarator| {
                    let name = self.scan.text(declarator.name);
                    declarator.stars.is_empty()
                        && declarator.dimensions.is_empty()
                        && !may_change(self.scan, name, false, body.tokens.clone())
                };
                if !counters.declarators.iter().all(is_fixed) {
                    return None;
                }
                if self.is_uniform(counters.declarators[0].value.clone()) {
                    self.uniform_loop(&counters, header, body, waits)?;
                } else if waits {
                    return None;
                } else {
                    self.strided_loop(&counters, header, body)?;
                }
                self.scope.variables.truncate(outer);
                self.region.inherited = outer;
                self.cuts += 1;
                Some(())
            }
            _ => self.block(statement, is_last),
        }
    }

    /// Whether a condition is likely to hold for long runs of threads. What it guards is better
    /// run over those than under a mask: masked stores are slow, and g++ often gives up on them.
    fn is_bounds_check(&self, condition: &Range<usize>) -> bool {
        let scan = self.scan;
        let is_periodic = |at| match scan.text(at) {
            "&" => scan.text(at - 1) != "&" && scan.text(at + 1) != "&",
            word => matches!(word, "%" | "^"),
        };
        self.scope.spread(condition.clone()).is_some_and(|spread| spread != Spread::Uniform)
            && (self.has("<", condition) || self.has(">", condition))
            && !condition.clone().any(is_periodic)
    }

    /// `if (i >= n) return;`
    fn early_return(&mut self, condition: &Range<usize>) -> Option<()> {
        let test =
            format!("__hip_at.reached_end = !({});", self.without_branches(condition.clone()));
        let keep = self.over_threads("keep", self.scope.variables.len(), &test);
        self.output += &format!("if (!{keep}) return; ");
        self.guards += 1;
        (self.masks == 0 && self.is_bounds_check(condition)).then_some(())
    }

    /// `a && b` as `bool(a) & bool(b)`, where nothing can go wrong in evaluating all of it.
    fn without_branches(&self, condition: Range<usize>) -> String {
        let scan = self.scan;
        let is_total = self.scope.spread(condition.clone()).is_some()
            && !condition.clone().any(|at| matches!(scan.text(at), "/" | "%" | "?" | ","));
        let (mut text, mut start, mut at) = (String::new(), condition.start, condition.start);
        while is_total && at < condition.end {
            at = match scan.text(at) {
                operator @ ("&" | "|") if scan.text(at + 1) == operator => {
                    text += &format!("bool({}) {operator} ", self.render(start..at));
                    start = at + 2;
                    start
                }
                "(" => scan.after_group(at),
                _ => at + 1,
            };
        }
        format!("{text}bool({})", self.render(start..condition.end))
    }

    /// Runs `body` for the threads that meet `condition`, under the header that `head` makes.
    fn masked(
        &mut self,
        condition: Range<usize>,
        head: impl FnOnce(&str) -> String,
        body: &Statement,
        is_last: bool,
    ) -> Option<()> {
        let outer = self.masks;
        self.masks += 1;
        let test = format!("__hip_at.reached_end = {};", self.without_branches(condition));
        let keep = self.over_threads("keep", self.scope.variables.len(), &test);
        self.output += &format!(
            "{{ auto __hip_threads_{} = __hip_threads_{outer}; {}",
            self.masks,
            head(&keep)
        );
        self.block(body, is_last)?;
        self.output += "} ";
        self.masks = outer;
        Some(())
    }

    /// A loop that every thread goes through alike.
    fn uniform_loop(
        &mut self,
        counters: &Declaration,
        [start, condition, step]: &[Range<usize>; 3],
        body: &Statement,
        waits: bool,
    ) -> Option<()> {
        let mut names = Vec::new();
        for counter in &counters.declarators {
            let name = self.new_name(counter).filter(|_| self.is_uniform(counter.value.clone()))?;
            self.scope.add(name, Some(Spread::Uniform)).is_counter = true;
            names.push(name);
        }
        self.region.inherited = self.scope.variables.len();
        let is_uniform =
            self.is_uniform(condition.clone()) && self.scope.is_uniform_step(step.clone(), &names);
        if !is_uniform || !waits && !self.scope.is_contiguous(body.tokens.clone()) {
            return None;
        }
        self.output += &self.render(start.start - 2..body.tokens.start);
        self.block(body, false)
    }

    /// `for (int i = own; condition; i += stride)`, as threads that share an array write it.
    fn strided_loop(
        &mut self,
        counters: &Declaration,
        [_, condition, step]: &[Range<usize>; 3],
        body: &Statement,
    ) -> Option<()> {
        let scan = self.scan;
        let [counter] = counters.declarators.as_slice() else { return None };
        let (name, stride) = (self.new_name(counter)?, step.start + 3..step.end);
        let is_strided = counters.specifiers.clone().all(|at| INTEGERS.contains(&scan.text(at)))
            && self.scope.spread(counter.value.clone()) == Some(Spread::Consecutive)
            && [0, 1, 2].map(|at| scan.text(step.start + at)) == [name, "+", "="]
            && !self.has(name, &stride)
            && !self.has(",", &stride)
            && self.is_uniform(stride.clone())
            && !condition.is_empty()
            && !may_change(scan, name, false, condition.clone());
        if !is_strided {
            return None;
        }
        let (kind, offset) = (self.type_of(counters, counter), format!("__hip_offset_{name}"));
        let (own, stride) = (self.edits.render(counter.value.clone()), self.edits.render(stride));
        let prologue = format!("{kind} const {name} = static_cast<{kind}>({own}) + {offset}; ");
        self.scope.add(name, Some(Spread::Consecutive)).compute(prologue, counter.value.clone());
        self.region.inherited = self.scope.variables.len();
        let head = |keep: &str| format!("for ({kind} {offset} = 0; {keep}; {offset} += {stride}) ");
        self.masked(condition.clone(), head, body, false)
    }
}
