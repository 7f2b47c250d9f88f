//! Asks the device compiler for signatures, and reads its answer from the code object.
//!
//! The question is a few lines compiled after the source, in the same run. Each defines a record
//! of words, so every compiler answers in the same way.

use std::collections::HashMap;
use std::fmt::Write;

use super::elf::{self, Symbol};
use super::export::{Export, Role};
use super::mangling;
use super::signature::Type;
use crate::scan::Name;
use crate::{Error, ErrorKind, Platform, Result};

/// A kernel or variable of a finished code object.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub name: Name,
    /// What the runtime finds it by.
    pub symbol: String,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// Each parameter's name, which may be empty, and type.
    Kernel(Vec<(String, Type)>),
    /// A `length` of 0 means that it is no array.
    Variable { element: Type, length: u64 },
}

/// The lines to compile after the source.
pub(super) fn question(exports: &[Export], platform: Platform) -> String {
    let storage = match platform {
        Platform::Cpu => "__attribute__((used, visibility(\"default\")))",
        _ => "__device__ __attribute__((used))",
    };
    let mut text = String::new();
    for export in exports {
        let (expression, id) = (export.name.expression(), export.id);
        if export.is_instance() && platform != Platform::Cpu {
            let _ = writeln!(
                text,
                "template __device__ char __hip_instance<{id}, __hip_padding, __hip_padding, &::{expression}>;"
            );
        }
        let record = match export.role {
            Role::Named => continue,
            Role::Variable => format!("variable<decltype(::{expression})>()"),
            _ => format!("kernel(decltype(&::{expression})())"),
        };
        let _ = writeln!(
            text,
            "extern \"C\" {{ {storage} auto __hip_signature_{id} = hip_signature::{record}; }}"
        );
    }
    text
}

/// The kernels in `code` that are not template instances.
pub(super) fn plain_kernels(code: &[u8]) -> Vec<Name> {
    let symbols = elf::symbols(code).unwrap_or_default();
    symbols.iter().filter(|s| s.is_kernel).filter_map(|s| mangling::plain_name(s.name)).collect()
}

/// What the runtime finds each of `exports` by, if `code` has it.
pub(super) fn symbols(code: &[u8], exports: &[Export], platform: Platform) -> Vec<Option<String>> {
    let symbols = elf::symbols(code).unwrap_or_default();
    let index = Index::new(&symbols);
    exports.iter().map(|export| index.symbol_of(export, platform)).collect()
}

/// Describes `exports` from the records in `code`.
pub(crate) fn answer(code: &[u8], exports: &[Export], platform: Platform) -> Result<Vec<Item>> {
    let broken = |what: &str| {
        let message =
            format!("the compiler's output lacks {what}; drop any flag that changes its form");
        Error::new(ErrorKind::Toolchain, message)
    };
    let symbols = elf::symbols(code).ok_or_else(|| broken("an ELF symbol table"))?;
    let index = Index::new(&symbols);
    let mut items = Vec::new();
    for export in exports {
        let expression = export.name.expression();
        let record = index.plain.get(&format!("__hip_signature_{}", export.id));
        let record = record.ok_or_else(|| broken(&format!("the signature of `{expression}`")))?;
        let words: Vec<u64> =
            record.data.as_chunks().0.iter().skip(1).map(|w| u64::from_le_bytes(*w)).collect();
        let (symbol, shape) = match (index.symbol_of(export, platform), export.role, &words[..]) {
            // The optimizer may drop a variable that no kernel uses.
            (None, Role::Variable, _) => continue,
            (None, ..) => return Err(broken(&format!("the kernel `{expression}`"))),
            (Some(symbol), Role::Variable, &[word, length]) => {
                (symbol, Shape::Variable { element: Type::decode(word), length })
            }
            (Some(symbol), ..) => (symbol, Shape::Kernel(parameters(export, &words))),
        };
        items.push(Item { name: export.name.clone(), symbol, shape });
    }
    Ok(items)
}

fn parameters(export: &Export, words: &[u64]) -> Vec<(String, Type)> {
    // A parameter pack leaves the source's names out of step.
    let spellings =
        if export.parameters.len() == words.len() { &export.parameters[..] } else { &[] };
    let parameter = |(position, &word): (usize, &u64)| {
        let spelling = spellings.get(position).cloned().unwrap_or_default();
        let decoded = Type::decode(word);
        (spelling.name, if spelling.size_t { decoded.spelled_size_t() } else { decoded })
    };
    words.iter().enumerate().map(parameter).collect()
}

struct Index<'a> {
    plain: HashMap<String, &'a Symbol<'a>>,
    instances: Vec<&'a str>,
    tags: Vec<&'a str>,
}

impl<'a> Index<'a> {
    fn new(symbols: &'a [Symbol<'a>]) -> Self {
        let mut index = Self { plain: HashMap::new(), instances: vec![], tags: vec![] };
        for symbol in symbols {
            match mangling::plain_name(symbol.name) {
                // A device function may share a kernel's name.
                Some(name) if symbol.is_kernel => {
                    index.plain.insert(name.expression(), symbol);
                }
                Some(name) => _ = index.plain.entry(name.expression()).or_insert(symbol),
                None if symbol.name.contains("__hip_instance") => index.tags.push(symbol.name),
                None => index.instances.push(symbol.name),
            }
        }
        index
    }

    fn symbol_of(&self, export: &Export, platform: Platform) -> Option<String> {
        if platform == Platform::Cpu {
            return Some(export.name.expression());
        }
        if export.is_instance() {
            let argument = format!("ILi{}E", export.id);
            let tag = self.tags.iter().find(|tag| tag.contains(&argument))?;
            return mangling::spelled_by(tag, &self.instances).map(String::from);
        }
        // `extern "C"` drops the namespaces.
        let names = [export.name.expression(), export.name.identifier.clone()];
        names.iter().find_map(|name| self.plain.get(name)).map(|symbol| symbol.name.into())
    }
}
