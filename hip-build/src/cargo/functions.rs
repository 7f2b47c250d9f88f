//! Spells one launcher as a Rust function.

use super::rust_names;
use crate::compile::{Access, Element, Type};

/// Generated code must not trip the lints of the crate that includes it.
pub(super) const ALLOW: &str = "#[allow(dead_code, non_snake_case, unreachable_pub, unsafe_code, unused_qualifications, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]";

/// The Rust type of a number or vector.
fn number(name: &str, lanes: u64) -> String {
    let prefix = if name.ends_with("f16") { "::hip_runtime::half::" } else { "" };
    if lanes == 1 { format!("{prefix}{name}") } else { format!("[{prefix}{name}; {lanes}]") }
}

/// A parameter, for launches by name.
pub(super) fn describe(ty: &Type) -> String {
    let element = match ty.element {
        Element::Opaque => "Element::Opaque".into(),
        Element::Struct { size, align } => format!("Element::Struct({size}, {align})"),
        Element::Number { name, lanes } => {
            format!("Element::Number(named::<{}>)", number(name, lanes))
        }
    };
    format!("Parameter::{:?}({element})", ty.access)
}

pub(super) fn kernel_function(
    function: &str,
    cpp_name: &str,
    parameters: &[(String, Type)],
    entry: &str,
) -> String {
    let names = rust_names::parameters(parameters.iter().map(|(name, _)| name.as_str()));
    let (mut generics, mut declared, mut body, mut pointers) =
        (vec![], String::new(), String::new(), vec![]);
    for (position, (name, (_, ty))) in names.iter().zip(parameters).enumerate() {
        let generic = format!("T{position}");
        let element = match ty.element {
            Element::Number { name, lanes } => number(name, lanes),
            Element::Opaque | Element::Struct { .. } => {
                generics.push(if ty.access == Access::Value {
                    format!("{generic}: Copy")
                } else {
                    generic.clone()
                });
                generic.clone()
            }
        };
        if let Element::Struct { size, align } = ty.element {
            body += &layout_check(&generic, size, align, &format!("`{name}` of `{cpp_name}`"));
        }
        let pointer = match ty.access {
            Access::Value => None,
            Access::Reads => Some(format!("::hip_runtime::ConstPtr::<{element}>")),
            Access::Writes => Some(format!("::hip_runtime::MutPtr::<{element}>")),
        };
        declared += &format!(
            ", {name}: {}",
            pointer.as_ref().map_or(element, |pointer| format!("impl {pointer}"))
        );
        if let Some(pointer) = pointer {
            body += &format!("    let {name} = {pointer}::device_address(&{name}, stream)?;\n");
        }
        pointers.push(format!("(&raw const {name}).cast_mut().cast()"));
    }
    format!(
        "/// Launches the kernel `{cpp_name}`.\n///\n/// # Safety\n///\n\
         /// The kernel must stay within its arguments and be free of data races, as\n\
         /// [`Function::launch`](hip_runtime::Function::launch) spells out.\n{ALLOW}\n#[inline]\n\
         pub unsafe fn {function}<{}>(stream: &::hip_runtime::Stream, launch: ::hip_runtime::Launch{declared}) -> ::hip_runtime::Result<()> {{\n\
         {body}    unsafe {{ {entry}.function(stream.device())?.launch(stream, launch, &mut [{}]) }}\n}}\n",
        generics.join(", "),
        pointers.join(", "),
    )
}

pub(super) fn variable_function(
    function: &str,
    cpp_name: &str,
    element: &Type,
    length: u64,
    entry: &str,
) -> String {
    let (generic, inner, check) = match element.element {
        Element::Number { name: "bool", .. } => ("", "u8".into(), String::new()),
        Element::Number { name, lanes } => ("", number(name, lanes), String::new()),
        Element::Struct { size, align } => (
            "T: ::hip_runtime::Pod",
            "T".into(),
            layout_check("T", size, align, &format!("`{cpp_name}`")),
        ),
        Element::Opaque => ("T: ::hip_runtime::Pod", "T".into(), String::new()),
    };
    let ty = if length == 0 { inner } else { format!("[{inner}; {length}]") };
    format!(
        "/// The device variable `{cpp_name}`.\n{ALLOW}\n\
         pub fn {function}<{generic}>(device: &::hip_runtime::Device) -> ::hip_runtime::Result<::hip_runtime::Variable<{ty}>> {{\n\
         {check}    {entry}.variable(device)\n}}\n"
    )
}

fn layout_check(generic: &str, size: u64, align: u64, what: &str) -> String {
    let message = format!("{what} needs a #[repr(C)] type of {size} bytes, aligned to {align}");
    format!(
        "    const {{ assert!(size_of::<{generic}>() == {size} && align_of::<{generic}>() == {align}, \"{{}}\", {message:?}) }};\n"
    )
}
