//! Changes to the text, made by token and applied at once.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::scan::Scan;

pub(super) struct Edits<'a> {
    scan: &'a Scan<'a>,
    tokens: BTreeMap<usize, Edit>,
}

#[derive(Default)]
struct Edit {
    /// A new spelling for some bytes of the space before the token, where directives are.
    directive: Option<(Range<usize>, String)>,
    before: String,
    instead: Option<String>,
    after: String,
}

impl<'a> Edits<'a> {
    pub(super) fn new(scan: &'a Scan<'a>) -> Self {
        Self { scan, tokens: BTreeMap::new() }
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

    pub(super) fn replace_directive(&mut self, next_token: usize, bytes: Range<usize>, by: String) {
        self.tokens.entry(next_token).or_default().directive = Some((bytes, by));
    }

    pub(super) fn apply(&self, text: &str) -> String {
        let mut result = String::with_capacity(text.len() + text.len() / 8);
        let mut copied = 0;
        for (&at, edit) in self.tokens.range(..self.scan.tokens.len()) {
            let token = self.scan.tokens[at];
            if let Some((bytes, directive)) = &edit.directive {
                result.extend([&text[copied..bytes.start], directive]);
                copied = bytes.end;
            }
            let spelling = edit.instead.as_deref().unwrap_or(token.text);
            result.extend([&text[copied..token.start], &edit.before, spelling, &edit.after]);
            copied = token.span().end;
        }
        result + &text[copied..]
    }
}
