//! Makes each kernel a closure, as `include/cpu/hip/cpu/kernel.h` describes.

use std::ops::Range;

use super::function::BUILTINS;
use super::{Edits, Function};
use crate::scan::{self, Kernel, Scan};

pub(super) fn rewrite(scan: &Scan, function: &Function, export_instances: bool, edits: &mut Edits) {
    let Function { head, body, .. } = function;
    let kernel = function.kernel(scan);
    let bounds = scan.find("__hip_bounds__", head.clone());
    let bounds = bounds.map_or("0".into(), |at| scan.spell(at + 1..scan.after_group(at + 1)));

    let mut opening = String::new();
    if let Some(kernel) = kernel.filter(|k| export_instances || k.form == scan::Form::Plain) {
        opening += &export(scan, kernel, edits).unwrap_or_default();
    }
    opening += &format!(
        " __hip_cpu::submit(__PRETTY_FUNCTION__, {bounds}, \
         [=] [[gnu::always_inline]] (__hip_cpu::Position& __hip_at) mutable -> void {{"
    );
    edits.insert_after(body.start, &opening);
    edits.insert_before(body.end - 1, "__hip_at.reached_end = true; }");
    edits.replace(body.end - 1, "); }");

    let plain = function.has_plain_body(scan);
    for at in body.clone() {
        match (scan.text(at), kernel) {
            ("__func__" | "__FUNCTION__", Some(kernel)) => {
                edits.replace(at, format!("{:?}", kernel.name.identifier));
            }
            (name, _) if plain && BUILTINS.contains(&name) => {
                edits.replace(at, format!("__hip_at.{name}"));
            }
            _ => {}
        }
    }
}

/// Outside a plain kernel body, `threadIdx.x` asks which thread is running.
pub(super) fn resolve_builtin(scan: &Scan, at: usize, edits: &mut Edits) {
    let name = scan.text(at);
    if !BUILTINS.contains(&name) || scan.text(at + 1) != "." {
        return;
    }
    match scan.text_before(at) {
        "::" if scan.path_start(at) == at - 1 => {
            edits.replace(at, format!("__hip_cpu::resolve(::{name})"));
        }
        "." | "->" | "::" => {}
        _ => edits.replace(at, format!("__hip_cpu::resolve({name})")),
    }
}

/// A statement for the kernel's body that exports it when its binary is loaded.
fn export(scan: &Scan, kernel: &Kernel, edits: &mut Edits) -> Option<String> {
    let types = kernel.parameters.iter().map(|range| scan.spell(without_default(scan, range)));
    let types = types.collect::<Vec<_>>().join(", ");
    let name = kernel.name.expression();
    if kernel.form == scan::Form::Plain {
        let end = kernel.declaration.end - 1;
        let address = format!("static_cast<void (*)({types})>(&::{name})");
        let variable = format!("__hip_export_at_{end}");
        edits.insert_after(
            end,
            &format!(" static const __hip_cpu::Export {variable}{{{name:?}, {address}}};"),
        );
        return None;
    }
    let arguments = match kernel.form {
        scan::Form::Template => template_arguments(scan, kernel.declaration.start + 1, edits)?,
        _ => String::new(),
    };
    Some(format!(" (void)&__hip_cpu::Instance<void({types}), &::{name}{arguments}>::exported;"))
}

/// `<T, N>` for the `<class T, int N>` at `open`. Parameters that have no name get one.
fn template_arguments(scan: &Scan, open: usize, edits: &mut Edits) -> Option<String> {
    let parameters = scan.split_list(open..scan.after_angles(open));
    let mut names = Vec::new();
    for (index, range) in parameters.iter().enumerate() {
        let range = without_default(scan, range);
        let is_pack = scan.find(".", range.clone()).is_some();
        if is_pack && index + 1 < parameters.len() {
            return None;
        }
        let last = range.end - 1;
        let named =
            range.len() > 1 && scan.is_name(last) && !matches!(scan.text(last - 1), "::" | "const");
        let name = if named { scan.text(last).to_owned() } else { format!("__hip_{index}") };
        if !named {
            edits.insert_after(last, &format!(" {name} "));
        }
        names.push(if is_pack { name + "..." } else { name });
    }
    Some(format!("<{}>", names.join(", ")))
}

fn without_default(scan: &Scan, parameter: &Range<usize>) -> Range<usize> {
    let mut at = parameter.start;
    while at < parameter.end && scan.text(at) != "=" {
        at = scan.after_item(at);
    }
    parameter.start..at.min(parameter.end)
}
