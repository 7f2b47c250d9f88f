//! The facts of an ABI, read from bindgen's output for a 64-bit target.

use anyhow::{Context, Result, bail};
use std::collections::{BTreeMap, HashMap};
use syn::{Expr, Field, FnArg, ForeignItem, Item, Lit, ReturnType, Type, UnOp, UseTree};

/// From a subject, such as `hipExtent.depth` or `hipMalloc()`, to what is true of it.
pub(super) type Facts = BTreeMap<String, String>;

enum Definition<'a> {
    Alias(&'a Type),
    Renamed(String),
    Record { union: bool, fields: Vec<&'a Field> },
}

#[derive(Default)]
struct Layout {
    size: usize,
    align: usize,
    /// How the calling convention treats it, for a scalar.
    class: &'static str,
    /// The path, offset and size of each field, nested ones included.
    fields: Vec<(String, usize, usize)>,
}

struct Types<'a>(HashMap<String, Definition<'a>>);

pub(super) fn read(source: &str) -> Result<Facts> {
    let file = syn::parse_file(source)?;
    let types = Types(file.items.iter().filter_map(definition).collect());
    let mut facts = Facts::new();
    let is_hip = |name: &str| {
        ["hip", "HIP", "dim3", "textureReference"].iter().any(|start| name.starts_with(start))
    };

    for name in types.0.keys().filter(|name| is_hip(name) && !name.contains("__bindgen")) {
        let layout = types.named(name)?;
        facts.insert(name.clone(), format!("{} bytes, aligned to {}", layout.size, layout.align));
        for (path, offset, size) in layout.fields {
            facts.insert(format!("{name}{path}"), format!("{size} bytes at {offset}"));
        }
    }
    for item in &file.items {
        match item {
            Item::Const(it) => {
                // bindgen may put an enum's name before those of its enumerators.
                let (name, prefix) =
                    (it.ident.to_string(), last_name(&it.ty).unwrap_or_default() + "_");
                let name = name.strip_prefix(&prefix).filter(|rest| is_hip(rest)).unwrap_or(&name);
                facts.extend(
                    integer(&it.expr)
                        .filter(|_| is_hip(name))
                        .map(|n| (name.to_owned(), n.to_string())),
                );
            }
            Item::ForeignMod(block) => {
                for item in &block.items {
                    let ForeignItem::Fn(it) = item else { continue };
                    let name = it.sig.ident.to_string();
                    if is_hip(&name) {
                        facts.insert(name + "()", types.signature(&it.sig)?);
                    }
                }
            }
            _ => {}
        }
    }
    Ok(facts)
}

fn definition(item: &Item) -> Option<(String, Definition<'_>)> {
    let (name, definition) = match item {
        Item::Type(it) => (&it.ident, Definition::Alias(&it.ty)),
        Item::Struct(it) => {
            (&it.ident, Definition::Record { union: false, fields: it.fields.iter().collect() })
        }
        Item::Union(it) => (
            &it.ident,
            Definition::Record { union: true, fields: it.fields.named.iter().collect() },
        ),
        Item::Use(it) => {
            let UseTree::Path(path) = &it.tree else { return None };
            let UseTree::Rename(rename) = &*path.tree else { return None };
            (&rename.rename, Definition::Renamed(rename.ident.to_string()))
        }
        _ => return None,
    };
    Some((name.to_string(), definition))
}

fn last_name(ty: &Type) -> Option<String> {
    let Type::Path(ty) = ty else { return None };
    Some(ty.path.segments.last()?.ident.to_string())
}

fn integer(expression: &Expr) -> Option<i128> {
    match expression {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse().ok(),
        Expr::Unary(syn::ExprUnary { op: UnOp::Neg(_), expr, .. }) => Some(-integer(expr)?),
        // An enum that is a newtype.
        Expr::Call(call) => integer(call.args.first()?),
        _ => None,
    }
}

fn scalar(class: &'static str, size: usize) -> Layout {
    Layout { size, align: size.max(1), class, fields: Vec::new() }
}

impl Types<'_> {
    fn layout(&self, ty: &Type) -> Result<Layout> {
        match ty {
            Type::Ptr(_) => Ok(scalar("pointer", 8)),
            Type::Array(array) => {
                let item = self.layout(&array.elem)?;
                let length = integer(&array.len).context("an array's length is not a number")?;
                Ok(Layout {
                    size: item.size * length as usize,
                    align: item.align,
                    ..Layout::default()
                })
            }
            _ => self.named(&last_name(ty).context("a type is of an unknown form")?),
        }
    }

    fn named(&self, name: &str) -> Result<Layout> {
        Ok(match name {
            "c_void" => scalar("void", 0),
            "c_char" | "c_schar" | "c_uchar" | "u8" | "i8" => scalar("integer", 1),
            "c_short" | "c_ushort" | "u16" | "i16" => scalar("integer", 2),
            "c_int" | "c_uint" | "u32" | "i32" => scalar("integer", 4),
            "c_long" | "c_ulong" | "c_longlong" | "c_ulonglong" | "u64" | "i64" | "usize" => {
                scalar("integer", 8)
            }
            "f32" => scalar("float", 4),
            "f64" => scalar("float", 8),
            // Of a function.
            "Option" => scalar("pointer", 8),
            _ => match self.0.get(name) {
                Some(Definition::Alias(ty)) => self.layout(ty)?,
                Some(Definition::Renamed(original)) => self.named(original)?,
                // Its bit fields fill one `unsigned`, which each bindgen spells in its own way.
                Some(_) if name == "hipDeviceArch_t" => scalar("integer", 4),
                Some(Definition::Record { union, fields }) => self.record(*union, fields)?,
                None => bail!("the type {name} is not defined"),
            },
        })
    }

    fn record(&self, union: bool, fields: &[&Field]) -> Result<Layout> {
        let mut record = Layout { align: 1, class: "record", ..Layout::default() };
        for field in fields {
            let inner = self.layout(&field.ty)?;
            let Some(name) = field.ident.as_ref().map(ToString::to_string) else {
                return Ok(inner);
            };
            let offset = if union { 0 } else { record.size.next_multiple_of(inner.align) };
            // The fields of an anonymous member belong to the record around it.
            let path =
                if name.starts_with("__bindgen_anon") { String::new() } else { format!(".{name}") };
            if !path.is_empty() {
                record.fields.push((path.clone(), offset, inner.size));
            }
            let nested = inner
                .fields
                .iter()
                .map(|(rest, at, size)| (format!("{path}{rest}"), offset + at, *size));
            record.fields.extend(nested);
            record.size = record.size.max(offset + inner.size);
            record.align = record.align.max(inner.align);
        }
        record.size = record.size.next_multiple_of(record.align);
        Ok(record)
    }

    /// The class and size of a parameter, and of what it points to.
    fn passed(&self, ty: &Type) -> Result<String> {
        if let Type::Ptr(pointer) = ty {
            return Ok(format!("*{}", self.passed(&pointer.elem)?));
        }
        let Layout { class, size, fields, .. } = self.layout(ty)?;
        let first = fields.iter().take(2).map(|(path, ..)| path.as_str()).collect::<String>();
        // A record's own facts cover its size, but two records may be of one size.
        Ok(if first.is_empty() { format!("{class}{size}") } else { format!("{class}{first}") })
    }

    fn signature(&self, signature: &syn::Signature) -> Result<String> {
        let parameters = signature.inputs.iter().filter_map(|input| match input {
            FnArg::Typed(parameter) => Some(self.passed(&parameter.ty)),
            FnArg::Receiver(_) => None,
        });
        let result = match &signature.output {
            ReturnType::Type(_, ty) => self.passed(ty)?,
            ReturnType::Default => "void".into(),
        };
        Ok(format!("({}) -> {result}", parameters.collect::<Result<Vec<_>>>()?.join(", ")))
    }
}
