//! `kernel<<<grid, block>>>(arguments)`, as `include/cpu/hip/cpu/launch.h` describes.

use super::Edits;
use crate::scan::Scan;

/// Rewrites the launch whose `<<<` starts at `at`, if one does.
pub(super) fn rewrite(scan: &Scan, at: usize, edits: &mut Edits) -> Result<(), &'static str> {
    let is_triple = |at: usize, text| (at..at + 3).all(|at| scan.text(at) == text);
    if !is_triple(at, "<") || scan.text_before(at) == "operator" {
        return Ok(());
    }
    let mut close = at + 3;
    while !(is_triple(close, ">") && scan.text(close + 3) == "(") {
        close = match scan.text(close) {
            "" | ";" | ")" | "}" => return Err("expected `>>>(arguments)` after `<<<`"),
            "(" | "[" | "{" => scan.after_group(close),
            _ => close + 1,
        };
    }
    let callee = callee_start(scan, at).ok_or("expected a kernel before `<<<`")?;
    // The callee moves behind the configuration, which stays in place to get its own rewrites.
    edits.replace(at, "(__hip_cpu::Launch(");
    edits.replace(close, format!("), {}", scan.spell(callee..at)));
    for range in [callee..at, at + 1..at + 3, close + 1..close + 3] {
        edits.remove(range);
    }
    edits.insert_after(scan.after_group(close + 3) - 1, ")");
    Ok(())
}

/// Where the postfix expression that ends before `end` starts.
fn callee_start(scan: &Scan, end: usize) -> Option<usize> {
    let mut at = end;
    loop {
        let last = at.checked_sub(1)?;
        at = match scan.text(last) {
            ")" | "]" | ">" => scan.opening(last)?,
            _ if scan.is_name(last) => scan.path_start(last),
            _ => return None,
        };
        let before = at.saturating_sub(1);
        let continues = match scan.text(at) {
            "<" | "[" => true,
            // A call, unless the parentheses follow a keyword or a condition, as in `if (c) (k)`.
            "(" => scan.is_name(before) || matches!(scan.text(before), "]" | ">"),
            "::" => scan.text(before) == ">",
            _ => {
                at -= usize::from(scan.text(before) == "template");
                let is_member = matches!(scan.text_before(at), "." | "->" | "::");
                at -= usize::from(is_member);
                is_member
            }
        };
        if !continues {
            return Some(at);
        }
    }
}
