//! Reads one declaration at namespace scope.

use std::ops::Range;

use super::{Form, Item, ItemKind, Kernel, Kind, Name, Scan, Variable};

/// Words whose parentheses are not a parameter list.
const TAKES_PARENTHESES: [&str; 12] = [
    "__attribute__",
    "__attribute",
    "__declspec",
    "__launch_bounds__",
    "__cluster_dims__",
    "__maxnreg__",
    "__align__",
    "alignas",
    "decltype",
    "__typeof__",
    "noexcept",
    "requires",
];

/// Words that can end a parameter's type, and so are not its name.
const TYPE_WORDS: [&str; 11] = [
    "void", "bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "auto",
];
const QUALIFIERS: [&str; 10] = [
    "const",
    "volatile",
    "__restrict__",
    "__restrict",
    "__grid_constant__",
    "struct",
    "class",
    "enum",
    "union",
    "typename",
];

#[derive(Default)]
struct Specifiers {
    global: bool,
    device: bool,
    external: bool,
    internal: bool,
}

impl Specifiers {
    fn note(&mut self, word: &str) {
        match word {
            "__global__" => self.global = true,
            "__device__" | "__constant__" | "__managed__" => self.device = true,
            "extern" => self.external = true,
            "static" | "const" | "constexpr" => self.internal = true,
            _ => {}
        }
    }

    /// Vendor headers expand the keywords to attributes.
    fn note_attribute(&mut self, word: &str) {
        self.global |= word == "global";
        self.device |= matches!(word, "device" | "constant" | "managed");
    }
}

impl Scan<'_> {
    /// Records the declaration at `start` if it concerns the device, and returns where it ends.
    pub(super) fn read_declaration(&mut self, start: usize, scopes: &[String]) -> usize {
        let (form, mut at) = self.template_prefix(start);
        let mut specifiers = Specifiers::default();
        let mut declarators = Vec::new();
        let (mut name, mut list, mut body) = (None, None, None);
        let mut in_initializer = false;
        loop {
            let text = self.text(at);
            let mut next = at + 1;
            match text {
                "" => break,
                "}" => return at.max(start + 1),
                ";" => {
                    at = next;
                    break;
                }
                "," if list.is_none() => {
                    declarators.extend(name.take());
                    in_initializer = false;
                }
                "(" | "[" | "{" => {
                    next = self.after_group(at);
                    if text == "(" && list.is_none() && !in_initializer {
                        list = Some(at..next);
                    } else if text == "{" && list.is_some() {
                        body = Some(at..next);
                        at = next;
                        break;
                    }
                }
                "<" if list.is_none() => next = self.after_angles(at),
                "=" => in_initializer = true,
                _ if in_initializer || self.tokens[at].kind != Kind::Word => {}
                "extern" if self.text(next).starts_with('"') => {}
                "operator" => {
                    while !matches!(self.text(next), "(" | ";" | "") {
                        next += 1;
                    }
                }
                _ if self.text(next) == "(" && TAKES_PARENTHESES.contains(&text) => {
                    next = self.after_group(next);
                    (at..next).for_each(|at| specifiers.note_attribute(self.text(at)));
                }
                _ => {
                    specifiers.note(text);
                    name = if list.is_none() { Some(at) } else { name };
                }
            }
            at = next;
        }

        let kind = match (&list, &body) {
            (None, _) => ItemKind::Other,
            (_, None) => ItemKind::Prototype,
            _ => ItemKind::Function,
        };
        let namespace = scopes.first().cloned().unwrap_or_default();
        let system = self.tokens.get(at - 1).is_some_and(|last| last.system);
        self.items.push(Item { tokens: start..at, kind, name, namespace, system });

        match (name, list) {
            (Some(name), Some(list)) if specifiers.global => self.kernels.push(Kernel {
                name: self.name_at(name, scopes),
                form,
                declaration: start..at,
                parameters: self.split_list(list),
                body,
            }),
            (Some(last), None) if specifiers.device && form == Form::Plain => {
                let defined = !specifiers.external || in_initializer;
                if defined && !self.tokens[last].system {
                    for name in declarators.into_iter().chain([last]) {
                        let name = self.name_at(name, scopes);
                        self.variables.push(Variable { name, internal: specifiers.internal });
                    }
                }
            }
            _ => {}
        }
        at
    }

    /// The name that `parameter` declares, if it has one.
    pub(crate) fn parameter_name(&self, parameter: Range<usize>) -> Option<&str> {
        let (mut at, mut typed, mut name) = (parameter.start, false, None);
        while at < parameter.end {
            match self.text(at) {
                "=" | "[" => break,
                "(" => at = self.after_group(at) - 1,
                "<" => at = self.after_angles(at) - 1,
                "::" => (typed, name) = (false, None),
                word if TYPE_WORDS.contains(&word) => typed = true,
                word if QUALIFIERS.contains(&word) || TAKES_PARENTHESES.contains(&word) => {}
                word if self.tokens[at].kind == Kind::Word => {
                    name = typed.then_some(word);
                    typed = true;
                }
                _ => {}
            }
            at += 1;
        }
        name
    }

    fn template_prefix(&self, start: usize) -> (Form, usize) {
        match [0, 1, 2].map(|ahead| self.text(start + ahead)) {
            ["template", "<", ">"] => (Form::Instance, start + 3),
            ["template", "<", _] => (Form::Template, self.after_angles(start + 1)),
            ["template", ..] => (Form::Instance, start + 1),
            ["extern", "template", _] => (Form::Template, start + 2),
            _ => (Form::Plain, start),
        }
    }

    fn name_at(&self, identifier: usize, scopes: &[String]) -> Name {
        let mut first = identifier;
        while first >= 2 && self.text(first - 1) == "::" && self.text(first - 2) != "void" {
            first -= 2;
        }
        let written = (first..identifier).step_by(2).map(|at| self.text(at).to_owned());
        let template_arguments = match self.text(identifier + 1) {
            "<" => self.spell(identifier + 1..self.after_angles(identifier + 1)),
            _ => String::new(),
        };
        Name {
            scopes: scopes.iter().cloned().chain(written).collect(),
            identifier: self.text(identifier).to_owned(),
            template_arguments,
        }
    }

    /// The items between the commas of a bracketed list.
    pub(crate) fn split_list(&self, list: Range<usize>) -> Vec<Range<usize>> {
        let (mut start, end) = (list.start + 1, list.end - 1);
        let mut parameters = Vec::new();
        let mut at = start;
        while at < end {
            at = match self.text(at) {
                "," => {
                    parameters.push(start..at);
                    start = at + 1;
                    start
                }
                _ => self.after_item(at),
            };
        }
        if start < end && (end - start, self.text(start)) != (1, "void") {
            parameters.push(start..end);
        }
        parameters
    }
}
