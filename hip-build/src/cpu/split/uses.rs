//! Whether a variable may change, going by the tokens around its name.
//!
//! What passes for unchanged is declared `const` in the split form, so a mistake here could only
//! stop a compilation, and not change a result.

use std::ops::Range;

use crate::scan::{ItemKind, Kind, Scan};

/// The places in `tokens` where `name` stands for a variable.
pub(super) fn mentions<'a>(
    scan: &'a Scan,
    name: &'a str,
    tokens: Range<usize>,
) -> impl Iterator<Item = usize> + 'a {
    tokens.filter(move |&at| scan.text(at) == name && !is_member(scan, at))
}

pub(super) fn is_member(scan: &Scan, at: usize) -> bool {
    matches!(scan.text_before(at), "." | "->" | "::")
}

pub(super) fn may_change(scan: &Scan, name: &str, is_pointer: bool, tokens: Range<usize>) -> bool {
    operands(scan, name, is_pointer, tokens.clone()).any(|operand| is_assigned(scan, operand))
        || may_escape(scan, name, is_pointer, tokens)
}

/// Whether a pointer or a reference to the variable may be made.
pub(super) fn may_escape(scan: &Scan, name: &str, is_pointer: bool, tokens: Range<usize>) -> bool {
    operands(scan, name, is_pointer, tokens).any(|operand| {
        may_be_bound(scan, operand.clone()) || operand.len() > 1 && may_decay(scan, operand)
    })
}

/// Each use of the variable itself, rather than of what it points to, with any members after it.
fn operands<'a>(
    scan: &'a Scan,
    name: &'a str,
    is_pointer: bool,
    tokens: Range<usize>,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let is_dereferenced = |at| {
        matches!(scan.text(at + 1), "[" | "->")
            || scan.text_before(at) == "*" && !is_step(scan, at + 1)
    };
    mentions(scan, name, tokens).filter(move |&at| !(is_pointer && is_dereferenced(at))).filter_map(
        |at| {
            let mut end = at + 1;
            while matches!(scan.text(end), "." | "[") {
                if scan.text(end) == "["
                    && scan.text(end - 2) == "."
                    && is_pointer_member(scan, scan.text(end - 1))
                {
                    return None;
                }
                end = if scan.text(end) == "." { end + 2 } else { scan.after_group(end) };
            }
            Some(at..end)
        },
    )
}

fn is_assigned(scan: &Scan, operand: Range<usize>) -> bool {
    is_assignment(scan, operand.end) || is_step(scan, operand.start - 2)
}

/// Whether `++` or `--` starts at `at`.
fn is_step(scan: &Scan, at: usize) -> bool {
    matches!([at, at + 1].map(|at| scan.text(at)), ["+", "+"] | ["-", "-"])
}

/// Whether an operator that assigns starts at `at`.
pub(super) fn is_assignment(scan: &Scan, at: usize) -> bool {
    match [0, 1, 2].map(|ahead| scan.text(at + ahead)) {
        ["=", next, _] => next != "=" && !matches!(scan.text_before(at), "=" | "!" | "<" | ">"),
        ["+" | "-" | "*" | "/" | "%" | "&" | "|" | "^", "=", _] => true,
        ["<", "<", "="] | [">", ">", "="] => true,
        _ => is_step(scan, at),
    }
}

/// Whether the `&` or `*` at `at` surely has an operand before it too.
pub(super) fn is_binary(scan: &Scan, at: usize) -> bool {
    match scan.text_before(at) {
        "]" => true,
        // Unless the parentheses are a cast, which has no operators but `*` and `<>`.
        ")" => scan.opening(at - 1).is_some_and(|open| {
            let is_operand = |at: usize| {
                scan.tokens[at].kind == Kind::Literal
                    || matches!(scan.text(at), "." | "+" | "-" | "/" | "%" | "[")
            };
            scan.is_name(open - 1) || (open..at).any(is_operand)
        }),
        "&" => scan.text(at) == "&",
        _ => {
            scan.is_name(at - 1)
                || scan.tokens[at - 1].kind == Kind::Literal
                || scan.text(at + 1) == "&"
        }
    }
}

/// The bracket that is open at `at`, or the `;` before it.
fn enclosing(scan: &Scan, mut at: usize) -> usize {
    while at > 0 {
        at -= 1;
        match scan.text(at) {
            "(" | "[" | "{" | "}" | ";" => break,
            ")" | "]" => at = scan.opening(at).unwrap_or(0),
            _ => {}
        }
    }
    at
}

fn may_be_bound(scan: &Scan, operand: Range<usize>) -> bool {
    let Range { start, end } = operand;
    let (before, after) = (scan.text_before(start), scan.text(end));
    if after == "(" {
        return true;
    }
    if before == "&" {
        return !is_binary(scan, start - 1);
    }
    // Only a whole operand can be bound to a reference.
    let is_whole = matches!(before, "(" | "," | "=" | "?" | ":" | "{")
        && matches!(after, ")" | "," | ";" | ":" | "}");
    if !is_whole {
        return false;
    }
    let open = enclosing(scan, start);
    match scan.text(open) {
        "[" => false,
        "(" if matches!(scan.text_before(open), "if" | "switch") => false,
        "(" if scan.is_name(open - 1) || scan.text_before(open) == ">" => {
            may_take_references(scan, open)
        }
        "(" if scan.text_before(open) != "for" => {
            let group = open..scan.after_group(open);
            is_assigned(scan, group.clone()) || may_be_bound(scan, group)
        }
        "{" if matches!(before, "{" | ",") && matches!(after, "," | "}") => true,
        _ => (open..start).any(|at| scan.text(at) == "&" && scan.text(at + 2) == "="),
    }
}

/// Whether the call whose arguments start at `open` may bind one to a reference that is not const.
fn may_take_references(scan: &Scan, open: usize) -> bool {
    let mut callee = open - 1;
    if scan.text(callee) == ">" {
        let angle = scan.opening(callee).unwrap_or(1);
        if scan.find("&", angle..open).is_some() {
            return true;
        }
        callee = angle - 1;
    }
    let name = scan.text(callee);
    if name.ends_with("_cast") {
        return false;
    }
    let is_named = |at| scan.text(at) == name;
    let mut items = scan.items.iter().filter(|item| item.name.is_some_and(is_named)).peekable();
    matches!(scan.text_before(callee), "." | "->")
        || items.peek().is_none()
        || items.any(|item| {
            let body = scan.find("{", item.tokens.clone()).filter(|_| item.kind != ItemKind::Other);
            let mut head = item.tokens.start..body.unwrap_or(item.tokens.end);
            head.any(|at| scan.text(at) == "&" && scan.text(at.wrapping_sub(2)) != "const")
        })
}

/// The places where classes may declare the member `name`.
fn member_declarations<'a>(scan: &'a Scan, name: &'a str) -> impl Iterator<Item = usize> + 'a {
    let classes = scan.items.iter().filter(|item| item.kind == ItemKind::Other);
    classes.flat_map(move |class| mentions(scan, name, class.tokens.clone())).filter(|&at| {
        let follows_type = scan.tokens[at.saturating_sub(1)].kind == Kind::Word
            || matches!(scan.text_before(at), "*" | "," | ">");
        follows_type && matches!(scan.text(at + 1), ";" | "," | "[" | "=" | "{")
    })
}

fn is_pointer_member(scan: &Scan, name: &str) -> bool {
    let is_pointer =
        |at| matches!(scan.text_before(at), "*" | "__restrict__") && scan.text(at + 1) != "[";
    member_declarations(scan, name).map(is_pointer).reduce(|all, one| all && one) == Some(true)
}

/// Whether the operand may be an array, or part of one, which would turn into a pointer.
fn may_decay(scan: &Scan, operand: Range<usize>) -> bool {
    let mut last = operand.end - 1;
    while scan.text(last) == "]" {
        last = scan.opening(last).map_or(operand.start, |open| open - 1);
    }
    let used = scan.subscripts(last).0;
    last == operand.start
        || member_declarations(scan, scan.text(last))
            .map(|at| scan.subscripts(at).0)
            .max()
            .is_none_or(|rank| rank > used)
}
