//! Splits preprocessed C++ into tokens.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An identifier or a keyword.
    Word,
    /// A number, a character or a string.
    Literal,
    /// `::`, `->`, or any other single character. `<<<` is three tokens.
    Punctuation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Byte offset in the preprocessed text.
    pub start: usize,
    /// Whether the token comes from a system header, ours included.
    pub system: bool,
}

impl Token<'_> {
    pub(crate) fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// The tokens of `text`, without line markers and pragmas.
pub(crate) fn tokens(text: &str) -> Vec<Token<'_>> {
    let bytes = text.as_bytes();
    let mut tokens = Vec::with_capacity(text.len() / 4);
    let (mut at, mut system, mut line_start) = (0, false, true);
    while at < bytes.len() {
        let start = at;
        let kind = match bytes[at] {
            byte @ (b' ' | b'\t' | b'\r' | b'\n' | 0x0b | 0x0c) => {
                line_start |= byte == b'\n';
                at += 1;
                continue;
            }
            b'#' if line_start => {
                at = text[at..].find('\n').map_or(text.len(), |end| at + end);
                if let Some(marker) = LineMarker::parse(&text[start..at]) {
                    system = marker.system;
                }
                continue;
            }
            b'"' | b'\'' => {
                at = end_of_quoted(bytes, at);
                Kind::Literal
            }
            b'0'..=b'9' => {
                at = end_of_number(bytes, at);
                Kind::Literal
            }
            byte if is_word_byte(byte) => {
                while at < bytes.len() && is_word_byte(bytes[at]) {
                    at += 1;
                }
                let raw = bytes.get(at) == Some(&b'"')
                    && matches!(&text[start..at], "R" | "LR" | "uR" | "UR" | "u8R");
                if raw {
                    at = end_of_raw_string(text, at);
                }
                if raw { Kind::Literal } else { Kind::Word }
            }
            _ => {
                at +=
                    if matches!(bytes[at..], [b':', b':', ..] | [b'-', b'>', ..]) { 2 } else { 1 };
                Kind::Punctuation
            }
        };
        line_start = false;
        tokens.push(Token { kind, text: &text[start..at], start, system });
    }
    tokens
}

/// `file:line` of the source that produced byte `offset` of preprocessed `text`.
pub(crate) fn location(text: &str, offset: usize) -> String {
    let before = text[..offset].rsplit('\n').skip(1);
    let found = before.enumerate().find_map(|(gap, line)| Some((gap, LineMarker::parse(line)?)));
    found.map_or_else(
        || "?".into(),
        |(gap, marker)| format!("{}:{}", marker.file, marker.line + gap),
    )
}

/// `# 12 "file" 1 3`
struct LineMarker<'a> {
    line: usize,
    file: &'a str,
    system: bool,
}

impl<'a> LineMarker<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (number, rest) = line.strip_prefix("# ")?.split_once(" \"")?;
        let (file, flags) = rest.rsplit_once('"')?;
        Some(Self { line: number.parse::<u32>().ok()? as usize, file, system: flags.contains('3') })
    }
}

fn is_word_byte(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | 0x80..)
}

/// An unclosed literal ends with its line, so that the compiler gets to report it.
fn end_of_quoted(bytes: &[u8], open: usize) -> usize {
    let mut at = open + 1;
    while at < bytes.len() && bytes[at] != b'\n' {
        if bytes[at] == bytes[open] {
            return at + 1;
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at.min(bytes.len())
}

fn end_of_number(bytes: &[u8], mut at: usize) -> usize {
    loop {
        at += match bytes[at..] {
            [b'e' | b'E' | b'p' | b'P', b'+' | b'-', ..] => 2,
            [b'\'', next, ..] if next.is_ascii_alphanumeric() => 2,
            [byte, ..] if byte == b'.' || is_word_byte(byte) => 1,
            _ => return at,
        };
    }
}

fn end_of_raw_string(text: &str, quote: usize) -> usize {
    let rest = &text[quote + 1..];
    let end = rest.split_once('(').and_then(|(delimiter, _)| {
        let close = format!("){delimiter}\"");
        Some(quote + 1 + rest.find(&close)? + close.len())
    });
    end.unwrap_or(text.len())
}
