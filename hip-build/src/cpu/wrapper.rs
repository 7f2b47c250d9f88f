//! Inlines `work` into kernels like `__global__ void k(float* p) { work<float>(p); }`. They are
//! common, and a kernel can be split only where its own body names the indices.
//!
//! Every name in the function must mean the same in the kernel. A kernel for which that is in doubt
//! stays as it is.

use std::ops::Range;

use super::function::BUILTINS;
use super::{Edits, Function, split};
use crate::scan::{Form, Kernel, Scan};

/// Words whose meaning depends on the function that they are in.
const TIED: [&str; 4] = ["__FUNCTION__", "__hip_host__", "__noinline__", "noinline"];

/// The text with such kernels rewritten, if it has any.
pub(super) fn inline(text: &str, scan: &Scan, functions: &[Function]) -> Option<String> {
    let (original, mut edits, mut changed) =
        (Edits::new(text, scan), Edits::new(text, scan), false);
    for kernel in &scan.kernels {
        let Some(call) = Call::new(scan, kernel, functions) else { continue };
        // The function may use the names of the kernel's parameters for other things.
        let names: Vec<_> = kernel
            .parameters
            .iter()
            .filter_map(|range| scan.parameter_name(range.clone()))
            .collect();
        let rename = |at: usize| match scan.text(at) {
            name if names.contains(&name) && !matches!(scan.text_before(at), "." | "->" | "::") => {
                format!("__hip_outer_{name}")
            }
            other => other.into(),
        };
        let Some(bindings) = call.bindings(&original, rename) else { continue };
        let ends = kernel.parameters.iter().map(|range| range.end - 1);
        let declared: Vec<_> = ends.filter(|&at| names.contains(&scan.text(at))).collect();
        let mentions = kernel.parameters.iter().cloned().flatten();
        if mentions.filter(|&at| names.contains(&scan.text(at))).count() != declared.len() {
            continue;
        }
        declared.into_iter().for_each(|at| edits.replace(at, rename(at)));

        let (statement, body) = (call.statement, &call.function.body);
        let inlined = [
            bindings,
            original.line_marker(body.start + 1, false),
            original.render(body.start + 1..body.end - 1),
            original.line_marker(statement.start, false),
        ];
        edits.replace(statement.start, inlined.concat());
        edits.remove(statement);
        changed = true;
    }
    changed.then(|| edits.apply())
}

/// The one statement of a kernel.
struct Call<'a> {
    scan: &'a Scan<'a>,
    kernel: &'a Kernel,
    statement: Range<usize>,
    function: &'a Function,
    /// Each template parameter with its argument, and then each ordinary one.
    template: Vec<[Range<usize>; 2]>,
    ordinary: Vec<[Range<usize>; 2]>,
}

impl<'a> Call<'a> {
    fn new(scan: &'a Scan<'a>, kernel: &'a Kernel, functions: &'a [Function]) -> Option<Self> {
        let body = kernel.body.clone()?;
        let name = body.start + 1;
        let open = if scan.text(name + 1) == "<" { scan.after_angles(name + 1) } else { name + 1 };
        let end = scan.after_group(open);
        if !scan.is_name(name)
            || [open, end].map(|at| scan.text(at)) != ["(", ";"]
            || end + 2 != body.end
        {
            return None;
        }
        let mut namesakes = scan
            .items
            .iter()
            .filter_map(|item| item.name)
            .filter(|&at| scan.text(at) == scan.text(name));
        let definition = namesakes.next().filter(|&at| at < kernel.declaration.start)?;
        let function = functions.iter().find(|f| f.head.contains(&definition) && !f.is_kernel)?;
        if namesakes.next().is_some()
            || scan.tokens[definition].system
            || scan.text_before(definition) != "void"
            || scan.after_group(definition + 1) != function.body.start
        {
            return None;
        }

        let pair = |parameters: Range<usize>, arguments: Range<usize>| {
            let list =
                |range: Range<usize>| if range.len() > 2 { scan.split_list(range) } else { vec![] };
            let (parameters, arguments) = (list(parameters), list(arguments));
            let is_simple = |range: &Range<usize>| {
                range.len() > 1
                    && scan.is_name(range.end - 1)
                    && !matches!(scan.text(range.end - 2), "::" | "struct" | "enum")
                    && (range.len() > 2 || scan.text(range.start) != "const")
                    && !range
                        .clone()
                        .any(|at| matches!(scan.text(at), "(" | "[" | "&" | "=" | "." | "<"))
            };
            (parameters.len() == arguments.len() && parameters.iter().all(is_simple))
                .then(|| parameters.into_iter().zip(arguments).map(Into::into).collect())
        };
        let template = pair(template_head(scan, function.head.start), name + 1..open)?;
        let ordinary = pair(definition + 1..function.body.start, open..end)?;
        let call = Self { scan, kernel, statement: name..end + 1, function, template, ordinary };
        call.is_worthwhile_and_safe(definition).then_some(call)
    }

    fn uses(&self, word: &str) -> bool {
        self.scan.find(word, self.function.head.start..self.function.body.end).is_some()
    }

    fn is_worthwhile_and_safe(&self, definition: usize) -> bool {
        let Self { scan, kernel, function, .. } = *self;
        let between = function.body.end..kernel.declaration.start;
        let mut later = scan.items.iter().filter(|item| between.contains(&item.tokens.start));
        let scope = scan.enclosing_brace(definition);
        split::could_split(scan, function)
            && BUILTINS.iter().any(|word| self.uses(word))
            && !TIED.iter().any(|word| self.uses(word))
            // Outside a template, both branches of this must compile.
            && !function.body.clone().any(|at| [at, at + 1].map(|at| scan.text(at)) == ["if", "constexpr"])
            && scan.find(scan.text(definition), function.body.clone()).is_none()
            && (scope.is_none() && kernel.name.scopes.is_empty()
                || scope == scan.enclosing_brace(kernel.declaration.start))
            && !later.any(|item| {
                scan.text(item.tokens.start) == "using" || item.name.is_some_and(|at| self.uses(scan.text(at)))
            })
    }

    /// Declarations that give each parameter its argument, whose tokens `rename` respells.
    fn bindings(&self, text: &Edits, rename: impl Fn(usize) -> String) -> Option<String> {
        let scan = self.scan;
        let name = |parameter: &Range<usize>| scan.text(parameter.end - 1);
        let (passed_on, given): (Vec<_>, Vec<_>) =
            (self.template.iter()).partition(|[parameter, argument]| {
                argument.len() == 1 && scan.text(argument.start) == name(parameter)
            });
        let own = match self.kernel.form {
            Form::Plain => 0..0,
            _ => template_head(scan, self.kernel.declaration.start),
        };
        let is_passed_on = |word| passed_on.iter().any(|[parameter, _]| name(parameter) == word);
        let captures =
            |at| scan.is_name(at) && self.uses(scan.text(at)) && !is_passed_on(scan.text(at));
        // A value that is passed on could have changed its type on the way.
        let is_type = |parameter: &Range<usize>| {
            matches!(scan.text(parameter.start), "class" | "typename") && parameter.len() == 2
        };
        if own.into_iter().any(captures)
            || !passed_on.iter().all(|[parameter, _]| is_type(parameter))
        {
            return None;
        }

        let declared: Vec<_> = given
            .iter()
            .copied()
            .chain(&self.ordinary)
            .map(|[parameter, _]| name(parameter))
            .collect();
        let mut bindings = String::new();
        for (index, [parameter, argument]) in
            given.iter().copied().chain(&self.ordinary).enumerate()
        {
            if argument.clone().any(|at| declared.contains(&&*rename(at)) || scan.text(at) == "{") {
                return None;
            }
            let spell = |at| [text.gap_before(at), &rename(at)].concat();
            let value: String = argument.clone().map(spell).collect();
            let declaration = text.render(parameter.clone());
            bindings += &match index < given.len() {
                true if is_type(parameter) => format!("using {} = {value}; ", name(parameter)),
                true => format!("constexpr {declaration} = {value}; "),
                false => format!("{declaration} = {value}; "),
            };
        }
        Some(bindings)
    }
}

/// The `<…>` after the `template` at `start`, or nothing.
fn template_head(scan: &Scan, start: usize) -> Range<usize> {
    if scan.text(start) == "template" { start + 1..scan.after_angles(start + 1) } else { 0..0 }
}
