//! Turns HIP into C++ that the host compiler builds for the CPU platform.
//!
//! One pass over the tokens of preprocessed text rewrites what no macro can. It works together
//! with the headers in `include/cpu`, and keeps every token on its line, so that diagnostics,
//! debuggers and sanitizers point into the user's source.

mod edits;
mod flags;
mod function;
mod inline;
mod kernel;
mod launch;
mod reach;
mod shared;
mod split;
mod stride;
#[cfg(test)]
mod tests;
mod unroll;
mod wrapper;

use std::cell::LazyCell;
use std::fmt::Write;

use crate::scan::{Form, ItemKind, Scan, lexer};
use crate::{Error, ErrorKind, Result};
use edits::Edits;
pub(crate) use flags::{
    Options, Vendor, compile_flags, module_link_flags, preprocess_flags, sanitizer_libraries,
    sanitizer_link_flags,
};
use function::Function;

/// Rewrites `text`, whose tokens are in `scan`.
///
/// The result exports its plain kernels and its variables by name and address, and each of
/// `exports` under exactly that text. With no `exports`, template instances export themselves.
pub(crate) fn translate(text: &str, scan: &Scan, exports: &[String]) -> Result<String> {
    let functions = Function::all(scan);
    let inlined = wrapper::inline(text, scan, &functions);
    if let Some(text) = inlined.or_else(|| inline::index_functions(text, scan, &functions)) {
        return translate(&text, &Scan::new(&text)?, exports);
    }
    let mut edits = Edits::new(text, scan);
    for function in &functions {
        if function.is_kernel {
            kernel::rewrite(scan, function, exports.is_empty(), &mut edits);
        }
        function.redirect_library_calls(scan, &mut edits);
    }

    let malformed = |at: usize, what| {
        let place = lexer::location(text, scan.tokens[at].start);
        Error::new(ErrorKind::Compile, format!("{place}: error: {what}"))
    };
    let mut shared = shared::Rewriter::new(scan, &functions);
    for (at, token) in scan.tokens.iter().enumerate() {
        match token.text {
            "__global__" | "__device__" | "__constant__" => edits.replace(at, ""),
            "__hip_host__" | "__hip_guarded__" => edits.replace(at, ""),
            "__hip_bounds__" => edits.remove(at..scan.after_group(at + 1)),
            // The standard library has it inside attributes, so it cannot be a macro.
            "__noinline__" if !matches!(scan.text_before(at), "(" | "," | "[" | "::") => {
                edits.replace(at, "__attribute__((noinline))");
            }
            "__shared__" => shared.rewrite(at, &mut edits).map_err(|why| malformed(at, why))?,
            "<" => launch::rewrite(scan, at, &mut edits).map_err(|why| malformed(at, why))?,
            "for" => unroll::rewrite(scan, at, &mut edits),
            _ => kernel::resolve_builtin(scan, at, &mut edits),
        }
    }

    let reach = LazyCell::new(|| reach::Reach::new(scan));
    for function in functions.iter().filter(|f| f.is_kernel && split::could_split(scan, f)) {
        if let Some(lambda) = split::split(scan, function, &reach, &edits) {
            edits.insert_before(function.body.end - 1, &lambda);
        }
    }

    // After splitting, which renders the same loops in its own way.
    functions.iter().for_each(|function| stride::rewrite(scan, function, &mut edits));

    let mut translated = edits.apply();
    translated.push_str("\n# 1 \"<exports>\" 3\n");
    let variables = scan.variables.iter().map(|variable| variable.name.expression());
    let variables = variables.chain(texture_references(scan));
    let kernels = scan.kernels.iter().filter(|kernel| kernel.form == Form::Plain);
    let kernels: Vec<_> = kernels.map(|kernel| kernel.name.expression()).collect();
    // Plain kernels export themselves, which tells overloads apart.
    let named = exports.iter().filter(|&export| !kernels.contains(export)).cloned();
    for (index, name) in variables.chain(named).enumerate() {
        let place = name.trim_start_matches('&');
        let _ = writeln!(
            translated,
            "static const __hip_cpu::Export __hip_export_{index}{{{name:?}, &{place}}};"
        );
    }
    Ok(translated)
}

/// A global `texture<…> name;` is a device variable without saying so.
fn texture_references(scan: &Scan) -> impl Iterator<Item = String> {
    let references = scan.items.iter().filter(|item| {
        let start = item.tokens.start;
        (scan.text(start), scan.text(start + 1)) == ("texture", "<")
            && item.kind == ItemKind::Other
            && item.namespace.is_empty()
            && scan.text(scan.after_angles(start + 1) + 1) == ";"
    });
    references.filter_map(|item| Some(scan.text(item.name?).to_owned()))
}
