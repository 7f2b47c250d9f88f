//! As much of C++'s statements and declarations as splitting needs.

use std::ops::Range;

use crate::scan::{Kind, Scan};

/// Deeper statements are not taken apart.
const MAX_DEPTH: usize = 16;

pub(super) struct Statement {
    pub tokens: Range<usize>,
    pub kind: StatementKind,
}

pub(super) enum StatementKind {
    Barrier,
    Block(Vec<Statement>),
    If {
        condition: Range<usize>,
        then: Box<Statement>,
        otherwise: Option<Box<Statement>>,
    },
    /// The three parts of the header, without their semicolons.
    For {
        header: [Range<usize>; 3],
        body: Box<Statement>,
    },
    Declaration(Declaration),
    /// `constexpr`, `using`, `typedef` or `static_assert`.
    Constant,
    /// Anything that surely declares no name for later statements.
    Other,
}

pub(super) struct Declaration {
    pub specifiers: Range<usize>,
    pub declarators: Vec<Declarator>,
}

pub(super) struct Declarator {
    /// What is between the specifiers or a comma, and the name.
    pub stars: Range<usize>,
    pub name: usize,
    pub dimensions: Range<usize>,
    /// Without the `=`. Empty if there is none.
    pub value: Range<usize>,
}

impl Statement {
    /// Reads the statement at `start`, or gives up.
    pub(super) fn parse(scan: &Scan, start: usize, depth: usize) -> Option<Self> {
        let inner = |at| Self::parse(scan, at, depth + 1).filter(|_| depth < MAX_DEPTH);
        let after_parentheses = |at| (scan.text(at) == "(").then(|| scan.after_group(at));
        let (end, kind) = match scan.text(start) {
            _ if depth > MAX_DEPTH => return None,
            "{" => {
                let (mut at, mut statements) = (start + 1, Vec::new());
                while scan.text(at) != "}" {
                    let statement = inner(at)?;
                    at = statement.tokens.end;
                    statements.push(statement);
                }
                (at + 1, StatementKind::Block(statements))
            }
            "if" => {
                let open = start + 1 + usize::from(scan.text(start + 1) == "constexpr");
                let then = Box::new(inner(after_parentheses(open)?)?);
                let otherwise = match scan.text(then.tokens.end) {
                    "else" => Some(Box::new(inner(then.tokens.end + 1)?)),
                    _ => None,
                };
                let end = otherwise.as_ref().unwrap_or(&then).tokens.end;
                let condition = open + 1..then.tokens.start - 1;
                (end, StatementKind::If { condition, then, otherwise })
            }
            "for" => {
                let body = Box::new(inner(after_parentheses(start + 1)?)?);
                let close = body.tokens.start - 1;
                let first = scan.find(";", start..close)?;
                let second = scan.find(";", first + 1..close)?;
                let header = [start + 2..first, first + 1..second, second + 1..close];
                (body.tokens.end, StatementKind::For { header, body })
            }
            "switch" => (scan.after_group(after_parentheses(start + 1)?), StatementKind::Other),
            _ => {
                let mut end = start;
                while scan.text(end) != ";" {
                    end = match scan.text(end) {
                        "" | "}" => return None,
                        "(" | "[" | "{" => scan.after_group(end),
                        _ => end + 1,
                    };
                }
                (end + 1, simple(scan, start..end)?)
            }
        };
        Some(Self { tokens: start..end, kind })
    }
}

fn simple(scan: &Scan, tokens: Range<usize>) -> Option<StatementKind> {
    let start = tokens.start;
    Some(match scan.text(start) {
        "__syncthreads" if tokens.len() == 3 => StatementKind::Barrier,
        "constexpr" | "using" | "typedef" | "static_assert" => StatementKind::Constant,
        "return" | "break" | "continue" | ";" | "(" | "*" | "+" | "-" => StatementKind::Other,
        _ if is_expression(scan, &tokens) => StatementKind::Other,
        _ => StatementKind::Declaration(Declaration::parse(scan, tokens)?),
    })
}

/// Whether a statement that starts with a name goes on as no declaration does.
fn is_expression(scan: &Scan, tokens: &Range<usize>) -> bool {
    let mut at = tokens.start;
    while scan.is_name(at) && scan.text(at + 1) == "::" {
        at += 2;
    }
    let mut next = at + 1;
    if scan.text(next) == "<" && scan.text(next + 1) != "<" {
        next = scan.after_angles(next);
    }
    scan.is_name(at)
        && match scan.text(next) {
            "(" => scan.after_group(next) == tokens.end,
            "*" | "&" => scan.text(next + 1) == "=",
            "=" | "[" | "." | "->" | "+" | "-" | "/" | "%" | "|" | "^" | "<" | ">" => true,
            _ => false,
        }
}

impl Declaration {
    /// Reads `T a = 1, *b, c[2] = {}`, without a semicolon.
    pub(super) fn parse(scan: &Scan, tokens: Range<usize>) -> Option<Self> {
        let is_word = |at: usize| scan.tokens[at].kind == Kind::Word;
        let ends_name = |at| at == tokens.end || matches!(scan.text(at), "=" | "," | "[");
        let is_unclear = |at| scan.text(at) == "<" && !scan.text_before(at).ends_with("_cast");
        let mut at = tokens.start;
        while at < tokens.end && !matches!(scan.text(at), "*" | "&") && !ends_name(at + 1) {
            at = match scan.text(at) {
                "<" => scan.after_angles(at),
                "__attribute__" => scan.after_group(at + 1),
                _ if is_word(at) || scan.text(at) == "::" => at + 1,
                _ => return None,
            };
        }
        let specifiers = tokens.start..at;
        let mut declarators = Vec::new();
        while at < tokens.end {
            let is_star =
                |at| matches!(scan.text(at), "*" | "&") || is_word(at) && !scan.is_name(at);
            let name = (at..tokens.end).find(|&at| !is_star(at)).filter(|&at| scan.is_name(at))?;
            let (stars, mut end) = (at..name, name + 1);
            while scan.text(end) == "[" {
                end = scan.after_group(end);
            }
            let dimensions = name + 1..end;
            let mut value = end..end;
            if scan.text(end) == "=" {
                value.start += 1;
                while end < tokens.end && scan.text(end) != "," {
                    end = if is_unclear(end) { end + 1 } else { scan.after_item(end) };
                }
                value.end = end;
                // The comma may be one between template arguments.
                if end < tokens.end && value.clone().any(is_unclear) {
                    return None;
                }
            } else if end < tokens.end && scan.text(end) != "," {
                return None;
            }
            declarators.push(Declarator { stars, name, dimensions, value });
            at = end + 1;
        }
        (!specifiers.is_empty() && !declarators.is_empty())
            .then_some(Self { specifiers, declarators })
    }
}
