//! Finds what preprocessed C++ declares at namespace scope.
//!
//! The scanner reports names and positions only. It never interprets a type: signatures come from
//! the device compiler.

mod declaration;
pub(crate) mod lexer;
mod navigate;
#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::{Error, ErrorKind, Result};
pub(crate) use lexer::{Kind, Token};

/// The most preprocessed text that one source may expand to.
const MAX_TEXT_BYTES: usize = 256 << 20;

/// The tokens and declarations of one translation unit. Every range indexes `tokens`.
pub(crate) struct Scan<'a> {
    pub tokens: Vec<Token<'a>>,
    /// Every `__global__` declaration, definition, specialization and explicit instantiation.
    pub kernels: Vec<Kernel>,
    /// Every `__device__`, `__constant__` and `__managed__` variable that is defined.
    pub variables: Vec<Variable>,
    /// Every declaration, whether or not it concerns the device.
    pub items: Vec<Item>,
}

/// Any declaration at namespace scope.
pub(crate) struct Item {
    pub tokens: Range<usize>,
    pub kind: ItemKind,
    /// The token of its name. For a class this may be that of a base.
    pub name: Option<usize>,
    /// The outermost namespace around it, or nothing.
    pub namespace: String,
    /// Whether it is in a system header. Single tokens can be so too, by coming from its macros.
    pub system: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ItemKind {
    Function,
    Prototype,
    Other,
}

/// One declaration of a `__global__` function.
#[derive(Debug)]
pub(crate) struct Kernel {
    pub name: Name,
    pub form: Form,
    /// From the first token of the declaration to its `;` or closing brace.
    pub declaration: Range<usize>,
    /// One range for each parameter, without the commas.
    pub parameters: Vec<Range<usize>>,
    /// The braces and all between them.
    pub body: Option<Range<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Plain,
    /// `template <class T> __global__ void k(T)`
    Template,
    /// `template __global__ void k<int>(int)`, or the same after `template <>`.
    Instance,
}

/// A device variable at namespace scope.
#[derive(Debug)]
pub(crate) struct Variable {
    pub name: Name,
    /// Whether it is `static` or `const`, so that GPU compilers need not export it.
    pub internal: bool,
}

/// A declared name, with the namespaces around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Name {
    /// Outermost first. An anonymous namespace is an empty string.
    pub scopes: Vec<String>,
    pub identifier: String,
    /// Such as `<float, 8>`, or empty.
    pub template_arguments: String,
}

impl Name {
    /// How code at the end of the file refers to it: `ns::fill<float>`.
    pub(crate) fn expression(&self) -> String {
        let scopes = self.scopes.iter().filter(|scope| !scope.is_empty());
        let path: String = scopes.map(|scope| format!("{scope}::")).collect();
        format!("{path}{}{}", self.identifier, self.template_arguments)
    }
}

impl<'a> Scan<'a> {
    /// Scans the output of a preprocessor. Text that is not valid C++ is left to the compiler.
    pub(crate) fn new(text: &'a str) -> Result<Self> {
        if text.len() > MAX_TEXT_BYTES {
            let limit = MAX_TEXT_BYTES >> 20;
            let message = format!("a source expands to more than {limit} MiB; split the file");
            return Err(Error::new(ErrorKind::Input, message));
        }
        let tokens = lexer::tokens(text);
        let mut scan = Scan { tokens, kernels: vec![], variables: vec![], items: vec![] };
        let mut scopes: Vec<String> = Vec::new();
        // For each open brace, how many scopes were open before it.
        let mut open = Vec::new();
        let mut at = 0;
        while at < scan.tokens.len() {
            if scan.text(at) == "}" {
                scopes.truncate(open.pop().unwrap_or(0));
                at += 1;
            } else if let Some((names, brace)) = scan.scope_opening(at) {
                open.push(scopes.len());
                scopes.extend(names);
                at = brace + 1;
            } else {
                at = scan.read_declaration(at, &scopes);
            }
        }
        Ok(scan)
    }

    /// The text of token `at`, or nothing past the end.
    pub(crate) fn text(&self, at: usize) -> &'a str {
        match self.tokens.get(at) {
            Some(token) => token.text,
            None => "",
        }
    }

    /// The index after the bracket that closes the `(`, `[` or `{` at `open`.
    pub(crate) fn after_group(&self, open: usize) -> usize {
        let mut depth = 0;
        for (at, token) in self.tokens.iter().enumerate().skip(open) {
            match token.text.as_bytes() {
                [b'(' | b'[' | b'{'] => depth += 1,
                [b')' | b']' | b'}'] => depth -= 1,
                _ => {}
            }
            if depth <= 0 {
                return at + 1;
            }
        }
        self.tokens.len()
    }

    /// The index after the `>` that closes the `<` at `open`, or of the `;` that cuts it short.
    pub(crate) fn after_angles(&self, open: usize) -> usize {
        let (mut at, mut depth) = (open, 0);
        while !matches!(self.text(at), "" | ";") {
            match self.text(at) {
                // After a literal or another `<`, this is a comparison or a shift.
                "<" if at == open || self.tokens[at - 1].kind == Kind::Word => {
                    depth += i32::from(at == open || !matches!(self.text(at + 1), "<" | "="));
                }
                ">" => depth -= 1,
                "(" | "[" | "{" => at = self.after_group(at) - 1,
                _ => {}
            }
            at += 1;
            if depth <= 0 {
                break;
            }
        }
        at
    }

    /// The tokens of `range` as one line of C++.
    pub(crate) fn spell(&self, range: Range<usize>) -> String {
        let mut line = String::new();
        let mut previous: Option<&Token> = None;
        for token in self.tokens.get(range).unwrap_or_default() {
            let is_word = |token: &Token| token.kind != Kind::Punctuation;
            if previous.is_some_and(|last| last.text == "," || is_word(last) && is_word(token)) {
                line.push(' ');
            }
            line.push_str(token.text);
            previous = Some(token);
        }
        line
    }

    /// If a namespace or an `extern "C"` block starts at `at`: its names and its opening brace.
    fn scope_opening(&self, mut at: usize) -> Option<(Vec<String>, usize)> {
        if self.text(at) == "extern" && self.text(at + 1).starts_with('"') {
            return (self.text(at + 2) == "{").then(|| (Vec::new(), at + 2));
        }
        at += usize::from(self.text(at) == "inline");
        if self.text(at) != "namespace" {
            return None;
        }
        let mut names = Vec::new();
        at += 1;
        loop {
            match self.text(at) {
                "{" => break,
                "" | "=" | ";" => return None,
                "(" | "[" => at = self.after_group(at) - 1,
                "::" | "inline" | "__attribute__" => {}
                name => names.push(name.to_owned()),
            }
            at += 1;
        }
        if names.is_empty() {
            names.push(String::new());
        }
        Some((names, at))
    }
}
