//! Picks the kernels and variables of a source that Rust will reach.

use std::collections::HashMap;
use std::path::Path;

use crate::scan::{Form, Kernel, Name, Scan};
use crate::{Error, ErrorKind, Result, wire};

/// Something to describe and to make reachable, as far as source text tells.
#[derive(Clone, Debug)]
pub(crate) struct Export {
    pub name: Name,
    pub role: Role,
    /// Tells its record from all others, even after files are linked.
    pub id: u32,
    pub parameters: Vec<Spelling>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Kernel,
    /// A template instance that the caller asked for.
    Requested,
    /// A template instance that the source spells out.
    Instantiated,
    Variable,
    /// A kernel or variable of which only the symbol is wanted.
    Named,
}

/// What a parameter's text says and its type does not.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spelling {
    pub name: String,
    pub size_t: bool,
}

impl Export {
    pub(super) fn new(source: &Path, name: Name, role: Role, parameters: Vec<Spelling>) -> Self {
        let hash = blake3::hash(format!("{} {}", source.display(), name.expression()).as_bytes());
        let [a, b, c, d, ..] = *hash.as_bytes();
        Self { name, role, id: u32::from_le_bytes([a, b, c, d]) >> 1, parameters }
    }

    pub(super) fn is_instance(&self) -> bool {
        self.role == Role::Instantiated || !self.name.template_arguments.is_empty()
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let Name { scopes, identifier, template_arguments } = &self.name;
        let spellings =
            self.parameters.iter().map(|p| [&[u8::from(p.size_t)], p.name.as_bytes()].concat());
        wire::encode([
            &wire::encode(scopes)[..],
            identifier.as_bytes(),
            template_arguments.as_bytes(),
            &[self.role as u8],
            &self.id.to_le_bytes(),
            &wire::encode(spellings),
        ])
    }

    pub(super) fn decode(bytes: &[u8]) -> Option<Self> {
        let [scopes, identifier, arguments, role, id, spellings] = wire::fields(bytes)?;
        let spelling = |bytes: &[u8]| {
            bytes
                .split_first()
                .map(|(&size_t, name)| Spelling { name: wire::text(name), size_t: size_t != 0 })
        };
        Some(Self {
            name: Name {
                scopes: wire::decode(scopes)?.into_iter().map(wire::text).collect(),
                identifier: wire::text(identifier),
                template_arguments: wire::text(arguments),
            },
            role: *[Role::Kernel, Role::Requested, Role::Instantiated, Role::Variable, Role::Named]
                .get(usize::from(*role.first()?))?,
            id: u32::from_le_bytes(id.try_into().ok()?),
            parameters: wire::decode(spellings)?
                .into_iter()
                .map(spelling)
                .collect::<Option<_>>()?,
        })
    }
}

/// Reads a name such as `ns::fill<float, 8>`.
pub(crate) fn parse_name(expression: &str) -> Result<Name> {
    let expression = expression.trim().trim_start_matches('&');
    let declaration = format!("template __global__ void {expression}();");
    let scan = Scan::new(&declaration)?;
    let squeeze = |text: &str| text.split_whitespace().collect::<String>();
    match &scan.kernels[..] {
        [kernel]
            if squeeze(&kernel.name.expression())
                == squeeze(expression).trim_start_matches("::") =>
        {
            Ok(kernel.name.clone())
        }
        _ => {
            let message = format!(
                "`{expression}` is not a kernel's name; write it like `ns::fill<float, 8>`"
            );
            Err(Error::new(ErrorKind::Input, message))
        }
    }
}

/// The exports of a scanned source, and the names that overloading makes ambiguous.
///
/// An instance in `requested` is left out if its template is not there, as on a target that an
/// `#if` excludes.
pub(super) fn collect(
    source: &Path,
    scan: &Scan,
    requested: &[Name],
) -> (Vec<Export>, Vec<String>) {
    let own = |kernel: &&Kernel| !scan.tokens[kernel.declaration.end - 1].system;
    let mut definitions: HashMap<String, usize> = HashMap::new();
    for kernel in scan.kernels.iter().filter(|k| k.body.is_some() && k.form != Form::Instance) {
        *definitions.entry(kernel.name.expression()).or_default() += 1;
    }

    let mut exports = Vec::new();
    for name in requested {
        let template =
            |k: &&Kernel| k.form == Form::Template && k.name.identifier == name.identifier;
        if let Some(template) = scan.kernels.iter().rfind(template) {
            exports.push(Export::new(
                source,
                name.clone(),
                Role::Requested,
                spellings(scan, template),
            ));
        }
    }
    let mut overloaded = Vec::new();
    for kernel in scan.kernels.iter().filter(own) {
        let role = match kernel.form {
            Form::Plain if kernel.body.is_some() => Role::Kernel,
            Form::Instance if !requested.contains(&kernel.name) => Role::Instantiated,
            _ => continue,
        };
        match definitions.get(&kernel.name.expression()) {
            Some(2..) => overloaded.push(kernel.name.expression()),
            _ => exports.push(Export::new(
                source,
                kernel.name.clone(),
                role,
                spellings(scan, kernel),
            )),
        }
    }
    let variables = scan.variables.iter().filter(|variable| !variable.internal);
    exports.extend(variables.map(|v| Export::new(source, v.name.clone(), Role::Variable, vec![])));

    let mut seen = std::collections::HashSet::new();
    exports.retain(|export| seen.insert(export.name.expression()));
    overloaded.dedup();
    (exports, overloaded)
}

fn spellings(scan: &Scan, kernel: &Kernel) -> Vec<Spelling> {
    let spelling = |parameter: &std::ops::Range<usize>| Spelling {
        name: scan.parameter_name(parameter.clone()).unwrap_or_default().into(),
        size_t: parameter.clone().any(|at| scan.text(at) == "size_t"),
    };
    kernel.parameters.iter().map(spelling).collect()
}
