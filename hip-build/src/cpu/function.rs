//! Finds the functions that run on the device, in any scope.

use std::ops::Range;

use super::Edits;
use crate::scan::{Kernel, Scan};

pub(super) const BUILTINS: [&str; 4] = ["threadIdx", "blockIdx", "blockDim", "gridDim"];

/// The definition of a `__global__` or `__device__` function or lambda.
pub(super) struct Function {
    pub is_kernel: bool,
    /// From the start of the declaration to the body.
    pub head: Range<usize>,
    /// With its braces.
    pub body: Range<usize>,
}

impl Function {
    pub(super) fn all(scan: &Scan) -> Vec<Self> {
        let mut functions: Vec<Self> = Vec::new();
        for (at, token) in scan.tokens.iter().enumerate() {
            let marked = matches!(token.text, "__global__" | "__device__");
            if marked && functions.last().is_none_or(|last| at >= last.body.end) {
                functions.extend(Self::around(scan, at));
            }
        }
        functions
    }

    fn around(scan: &Scan, marker: usize) -> Option<Self> {
        let mut at = marker;
        let mut has_parameters = false;
        loop {
            at = match scan.text(at) {
                "" | ";" | ")" | "}" => return None,
                "=" if scan.text(at - 1) != "operator" && has_parameters => return None,
                "__attribute__" => scan.after_group(at + 1),
                "(" => {
                    has_parameters = true;
                    scan.after_group(at)
                }
                "{" if !has_parameters => return None,
                // A member initializer, as in `S() : a{1} {}`.
                "{" if matches!(scan.text(scan.after_group(at)), "{" | ",")
                    && matches!(scan.text(at - 2), ":" | ",") =>
                {
                    scan.after_group(at)
                }
                "{" => break,
                _ => at + 1,
            };
        }
        let is_kernel = scan.text(marker) == "__global__";
        let body = at..scan.after_group(at);
        Some(Self { is_kernel, head: scan.statement_start(marker)..at, body })
    }

    /// What the scanner knows of this function, if it is a kernel at namespace scope.
    pub(super) fn kernel<'a>(&self, scan: &'a Scan) -> Option<&'a Kernel> {
        scan.kernels.iter().find(|kernel| kernel.body.as_ref() == Some(&self.body))
    }

    /// Whether every mention of a built-in variable can become one of a local variable.
    pub(super) fn has_plain_body(&self, scan: &Scan) -> bool {
        let is_plain = |at| {
            !BUILTINS.contains(&scan.text(at))
                || scan.text(at + 1) == "." && !matches!(scan.text_before(at), "." | "->" | "::")
        };
        (self.head.start..self.body.end).all(is_plain) && !has_closure(scan, &self.body)
    }

    /// Sends calls that mean something else on a device to the headers' versions.
    pub(super) fn redirect_library_calls(&self, scan: &Scan, edits: &mut Edits) {
        if scan.find("__hip_host__", self.head.clone()).is_some() {
            return;
        }
        for at in self.body.clone() {
            let name = scan.text(at);
            if matches!(name, "__assert_fail" | "abort" | "clock" | "printf")
                && scan.is_free_call(at)
            {
                edits.replace(at, format!("__hip_cpu::{name}"));
            }
        }
    }
}

/// Whether the tokens define a lambda or a local class.
pub(super) fn has_closure(scan: &Scan, tokens: &Range<usize>) -> bool {
    let body = scan.find("{", tokens.clone()).unwrap_or(tokens.end)..tokens.end;
    body.into_iter().any(|at| match scan.text(at) {
        "struct" | "class" | "union" => true,
        "[" => !scan.is_name(at - 1) && !matches!(scan.text(at - 1), "]" | ")"),
        _ => false,
    })
}
