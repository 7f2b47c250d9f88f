//! Moves over tokens without understanding them.

use std::ops::Range;

use super::{Item, ItemKind, Kind, Scan};

/// The keywords that can stand where a name can.
const KEYWORDS: [&str; 28] = [
    "auto",
    "bool",
    "case",
    "char",
    "class",
    "const",
    "constexpr",
    "do",
    "double",
    "else",
    "float",
    "for",
    "if",
    "int",
    "long",
    "return",
    "short",
    "signed",
    "sizeof",
    "switch",
    "template",
    "typename",
    "unsigned",
    "void",
    "volatile",
    "while",
    "__restrict",
    "__restrict__",
];

impl<'a> Scan<'a> {
    /// The text of the token before `at`, or nothing at the start.
    pub(crate) fn text_before(&self, at: usize) -> &'a str {
        self.text(at.wrapping_sub(1))
    }

    pub(crate) fn is_name(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|t| t.kind == Kind::Word && !KEYWORDS.contains(&t.text))
    }

    /// Whether the name at `at` is called as it stands: not a member, qualified or being declared.
    pub(crate) fn is_free_call(&self, at: usize) -> bool {
        self.text(at + 1) == "("
            && !matches!(self.text_before(at), "." | "->" | "::")
            && !self.is_name(at.wrapping_sub(1))
    }

    pub(crate) fn find(&self, text: &str, mut among: Range<usize>) -> Option<usize> {
        among.find(|&at| self.text(at) == text)
    }

    /// The index after the token at `at`, or after the brackets of any kind that it opens.
    pub(crate) fn after_item(&self, at: usize) -> usize {
        match self.text(at) {
            "(" | "[" | "{" => self.after_group(at),
            "<" => self.after_angles(at),
            _ => at + 1,
        }
    }

    /// How many `[...]` follow the token at `at`, and the index after them.
    pub(crate) fn subscripts(&self, at: usize) -> (usize, usize) {
        let next = |&at: &usize| (self.text(at) == "[").then(|| self.after_group(at));
        std::iter::successors(Some(at + 1), next).enumerate().last().unwrap_or_default()
    }

    /// The bracket that the `)`, `]`, `}` or `>` at `close` closes.
    pub(crate) fn opening(&self, close: usize) -> Option<usize> {
        let (mut groups, mut angles) = (0, 0);
        (0..=close).rev().find(|&at| {
            match self.text(at) {
                ")" | "]" | "}" => groups += 1,
                "(" | "[" | "{" => groups -= 1,
                ">" if groups == 0 => angles += 1,
                "<" if groups == 0 => angles -= 1,
                _ => {}
            }
            groups <= 0 && angles <= 0
        })
    }

    /// The innermost `{` that is open at `at`.
    pub(crate) fn enclosing_brace(&self, at: usize) -> Option<usize> {
        let mut depth = 0;
        (0..at).rev().find(|&at| {
            depth += i32::from(self.text(at) == "}") - i32::from(self.text(at) == "{");
            depth < 0
        })
    }

    /// The first token of the statement or declaration that `at` is in.
    pub(crate) fn statement_start(&self, at: usize) -> usize {
        (0..at).rfind(|&at| matches!(self.text(at), ";" | "{" | "}")).map_or(0, |end| end + 1)
    }

    /// Where `a::b::name` or `::name` starts, given its last token.
    pub(crate) fn path_start(&self, mut at: usize) -> usize {
        while self.text_before(at) == "::" {
            at -= 1;
            if !self.is_name(at.wrapping_sub(1)) {
                break;
            }
            at -= 1;
        }
        at
    }

    /// Whether code outside system headers declares `name` at namespace scope.
    pub(crate) fn user_declares(&self, name: &str) -> bool {
        let names = self.items.iter().filter_map(|item| item.name);
        names.map(|at| self.tokens[at]).any(|token| token.text == name && !token.system)
    }

    /// Whether `name` occurs in the declaration of a `__device__` variable, in any scope or form.
    pub(crate) fn may_be_device_variable(&self, name: &str) -> bool {
        let is_variable = |item: &&Item| item.kind != ItemKind::Function;
        self.items.iter().filter(is_variable).any(|item| {
            let declares = |at| {
                self.text(at) == name && matches!(self.text(at + 1), ";" | "," | "=" | "[" | "{")
            };
            self.find("__device__", item.tokens.clone()).is_some()
                && item.tokens.clone().any(declares)
        })
    }
}
