//! Types as the device compiler reports them. `include/probe` encodes what this decodes.

use std::fmt;

/// The type of a value, or of what a pointer points to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Element {
    /// `void`, a function or an incomplete type.
    Opaque,
    /// Any other type that Rust has no name for.
    Struct { size: u64, align: u64 },
    /// A number under its Rust name, or a vector type of several `lanes`.
    Number { name: &'static str, lanes: u64 },
}

/// How a kernel takes a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Value,
    /// Through a pointer to const.
    Reads,
    Writes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Type {
    pub access: Access,
    pub element: Element,
}

impl Type {
    pub(super) fn decode(word: u64) -> Self {
        let (lanes, align, size) = (word >> 4 & 0xf, word >> 12 & 0xffff, word >> 28);
        let access =
            [Access::Value, Access::Reads, Access::Writes][(word >> 8 & 3).min(2) as usize];
        let name = match (word & 0xf, size.checked_div(lanes).filter(|each| each * lanes == size)) {
            (0, _) => return Self { access, element: Element::Opaque },
            // Not every byte is a valid `bool`, so a buffer of them holds `u8`.
            (2, Some(1)) if access == Access::Value => "bool",
            (2 | 4, Some(1)) => "u8",
            (3, Some(1)) => "i8",
            (3, Some(2)) => "i16",
            (3, Some(4)) => "i32",
            (3, Some(8)) => "i64",
            (4, Some(2)) => "u16",
            (4, Some(4)) => "u32",
            (4, Some(8)) => "u64",
            (5, Some(2)) => "f16",
            (5, Some(4)) => "f32",
            (5, Some(8)) => "f64",
            (6, Some(2)) => "bf16",
            _ => return Self { access, element: Element::Struct { size, align } },
        };
        Self { access, element: Element::Number { name, lanes } }
    }

    /// To a compiler `size_t` is just an integer, but a Rust caller has a `usize`.
    pub(super) fn spelled_size_t(mut self) -> Self {
        if let Element::Number { name: name @ "u64", lanes: 1 } = &mut self.element {
            *name = "usize";
        }
        self
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["", "*const ", "*mut "][self.access as usize])?;
        match self.element {
            Element::Opaque => f.write_str("void"),
            Element::Struct { size, align } => {
                write!(f, "struct of {size} bytes aligned to {align}")
            }
            Element::Number { name, lanes: 1 } => f.write_str(name),
            Element::Number { name, lanes } => write!(f, "[{name}; {lanes}]"),
        }
    }
}
