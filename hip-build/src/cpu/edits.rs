//! Changes to the text, made by token and applied at once.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::scan::{Scan, lexer};

pub(super) struct Edits<'a> {
    text: &'a str,
    scan: &'a Scan<'a>,
    tokens: BTreeMap<usize, Edit>,
}

#[derive(Default)]
struct Edit {
    gap: Option<String>,
    before: String,
    instead: Option<String>,
    after: String,
}

impl<'a> Edits<'a> {
    pub(super) fn new(text: &'a str, scan: &'a Scan<'a>) -> Self {
        Self { text, scan, tokens: BTreeMap::new() }
    }

    /// The first replacement of a token stands, so particular rules go before general ones.
    pub(super) fn replace(&mut self, at: usize, text: impl Into<String>) {
        self.tokens.entry(at).or_default().instead.get_or_insert_with(|| text.into());
    }

    pub(super) fn remove(&mut self, range: Range<usize>) {
        range.for_each(|at| self.replace(at, ""));
    }

    pub(super) fn insert_before(&mut self, at: usize, text: &str) {
        self.tokens.entry(at).or_default().before.push_str(text);
    }

    pub(super) fn insert_after(&mut self, at: usize, text: &str) {
        self.tokens.entry(at).or_default().after.push_str(text);
    }

    /// The space and the directives before a token.
    pub(super) fn gap_before(&self, at: usize) -> &'a str {
        let start = at.checked_sub(1).map_or(0, |last| self.scan.tokens[last].span().end);
        &self.text[start..self.scan.tokens[at].start]
    }

    pub(super) fn replace_gap_before(&mut self, at: usize, text: String) {
        self.tokens.entry(at).or_default().gap = Some(text);
    }

    /// A directive that gives the text after it the file and line of the token at `at`.
    pub(super) fn line_marker(&self, at: usize, system: bool) -> String {
        let place = lexer::location(self.text, self.scan.tokens[at].start);
        let Some((file, line)) = place.rsplit_once(':') else { return "\n".into() };
        format!("\n# {line} \"{file}\"{}\n", if system { " 3" } else { "" })
    }

    /// Some tokens as they now read, and what is between them.
    pub(super) fn render(&self, tokens: Range<usize>) -> String {
        let Some(last) = tokens.clone().last() else { return String::new() };
        let mut result = String::new();
        let mut copied = self.scan.tokens[tokens.start].start;
        for (&at, edit) in self.tokens.range(tokens.clone()) {
            let token = self.scan.tokens[at];
            let gap = if at == tokens.start { "" } else { self.gap_before(at) };
            let new_gap = edit.gap.as_deref().filter(|_| at != tokens.start).unwrap_or(gap);
            let spelling = edit.instead.as_deref().unwrap_or(token.text);
            let unchanged = &self.text[copied..token.start - gap.len()];
            result.extend([unchanged, new_gap, &edit.before, spelling, &edit.after]);
            copied = token.span().end;
        }
        result + &self.text[copied..self.scan.tokens[last].span().end]
    }

    pub(super) fn apply(&self) -> String {
        let Some(last) = self.scan.tokens.last() else { return self.text.into() };
        let whole = self.render(0..self.scan.tokens.len());
        [self.gap_before(0), &whole, &self.text[last.span().end..]].concat()
    }
}
