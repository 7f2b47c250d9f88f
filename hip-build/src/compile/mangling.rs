//! Matches C++ names to symbols, without a full demangler.

use crate::scan::Name;

/// The name of a function or variable, unless it is a template's instance.
pub(super) fn plain_name(symbol: &str) -> Option<Name> {
    let mut parts = Vec::new();
    match symbol.strip_prefix("_Z") {
        None => parts.push(symbol),
        Some(mangled) => {
            let nested = mangled.strip_prefix('N');
            let mut rest = nested.unwrap_or(mangled);
            while parts.is_empty() || nested.is_some() && !rest.starts_with(['E', 'I']) {
                // `L` marks internal linkage.
                rest = rest.strip_prefix('L').unwrap_or(rest);
                let (length, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
                let (part, after) = after.split_at_checked(length.parse().ok()?)?;
                parts.push(part);
                rest = after;
            }
            if rest.starts_with('I') {
                return None;
            }
        }
    }
    let identifier = parts.pop()?.to_owned();
    // The compilers' own names for anonymous namespaces and for file-local things.
    parts.retain(|part| !part.starts_with("_GLOBAL__N") && !part.starts_with("_INTERNAL"));
    let scopes = parts.into_iter().map(String::from).collect();
    Some(Name { scopes, identifier, template_arguments: String::new() })
}

/// The one of `symbols` that `tag` spells. That is the symbol of `__hip_instance<N, P, P, &kernel>`.
///
/// A symbol refers back to its earlier parts by number: `S_`, `S0_`, `S1_`. Inside the tag those
/// numbers are all larger, by the count of parts that precede the kernel. The second `P` refers to
/// the last of these, which gives the count. `P` is long, so that no shifted number looks like a
/// piece of an identifier.
pub(super) fn spelled_by<'a>(tag: &str, symbols: &[&'a str]) -> Option<&'a str> {
    let (before, kernel) = tag.split_once("XadL")?;
    let shift =
        back_reference(&before[before.rfind("__hip_pointee")? + "__hip_pointee".len()..])?.0 + 1;
    let matches = symbols
        .iter()
        .filter_map(|&symbol| Some((shifted_references(kernel, symbol, shift)?, symbol)));
    matches.max().map(|(_, symbol)| symbol)
}

/// How many references differ by `shift`, if nothing else sets `inner` apart from `symbol`.
fn shifted_references(mut inner: &str, mut symbol: &str, shift: u32) -> Option<usize> {
    let mut count = 0;
    while let Some(first) = symbol.chars().next() {
        (inner, symbol) = match (back_reference(inner), back_reference(symbol)) {
            (Some((later, inner)), Some((earlier, symbol))) if later == earlier + shift => {
                count += 1;
                (inner, symbol)
            }
            _ => (inner.strip_prefix(first)?, &symbol[first.len_utf8()..]),
        };
    }
    matches!(inner, "EEE" | "EEEE").then_some(count)
}

/// The number of the part that `text` starts by referring to, and the rest of `text`.
fn back_reference(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.strip_prefix('S')?.split_once('_')?;
    if digits.len() > 3 || digits.contains(|c: char| c.is_ascii_lowercase()) {
        return None;
    }
    Some((if digits.is_empty() { 0 } else { u32::from_str_radix(digits, 36).ok()? + 1 }, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_names_from_both_vendors() {
        for (symbol, expected) in [
            ("saxpy", Some("saxpy")),
            ("_Z5saxpyfPKfPfj", Some("saxpy")),
            ("_Z4take6Params", Some("take")),
            ("_ZN2nsL2stEPi", Some("ns::st")),
            ("_ZN34_GLOBAL__N__fe2bff65_5_k_hip_plain4anonEPi", Some("anon")),
            ("_ZN2ns1kIfLi3EEEvPT_", None),
            ("_Z1kIfEvPT_", None),
            ("_Z99short", None),
        ] {
            assert_eq!(plain_name(symbol).map(|name| name.expression()).as_deref(), expected);
        }
    }

    #[test]
    fn a_tag_spells_only_its_own_instance() {
        let symbols = ["_Z1kI1A1BS0_EvPi", "_Z1kI1A1BS1_EvPi", "_Z1kI3S0_EvPi", "_Z1kI3S1_EvPi"];
        let padding = format!("{}13__hip_pointee", "P".repeat(36));
        for (prefix, rest, expected) in [
            ("_Z", "S10_XadL_Z1kI1A1BS12_EvPiEEE", Some(symbols[0])),
            ("_Z", "S10_XadL_Z1kI1A1BS13_EvPiEEE", Some(symbols[1])),
            ("_ZN9_INTERNAL", "S11_XadL_Z1kI1A1BS13_EvPiEEEE", Some(symbols[0])),
            ("_Z", "S10_XadL_Z1kI3S1_EvPiEEE", Some(symbols[3])),
            ("_Z", "S10_XadL_Z1kI1A1BS14_EvPiEEE", None),
        ] {
            let tag = format!("{prefix}14__hip_instanceILi1E{padding}{rest}");
            assert_eq!(spelled_by(&tag, &symbols), expected, "{tag}");
        }
    }
}
