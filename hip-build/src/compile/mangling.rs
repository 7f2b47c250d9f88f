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

/// Whether `tag`, the symbol of `__hip_instance<N, &kernel>`, spells the kernel `symbol`.
///
/// Inside the tag, the kernel's back references (`S_`, `S0_`, …) all come later by the same count.
pub(super) fn spells(tag: &str, symbol: &str) -> bool {
    let Some((_, mut inner)) = tag.split_once("XadL") else { return false };
    let (mut symbol, mut shift) = (symbol, None);
    while let Some(first) = symbol.chars().next() {
        match (back_reference(inner), back_reference(symbol)) {
            (Some((later, a)), Some((earlier, b))) if later != earlier => {
                if *shift.get_or_insert(later - earlier) != later - earlier {
                    return false;
                }
                (inner, symbol) = (a, b);
            }
            _ if inner.starts_with(first) => {
                (inner, symbol) = (&inner[first.len_utf8()..], &symbol[first.len_utf8()..])
            }
            _ => return false,
        }
    }
    matches!(inner, "EEE" | "EEEE")
}

fn back_reference(text: &str) -> Option<(i64, &str)> {
    let (digits, rest) = text.strip_prefix('S')?.split_once('_')?;
    let valid = digits.len() <= 2 && !digits.contains(|c: char| c.is_ascii_lowercase());
    let index = if digits.is_empty() { -1 } else { i64::from_str_radix(digits, 36).ok()? };
    valid.then_some((index, rest))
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
        let tag = "_Z14__hip_instanceILi1EXadL_Z1kI1A1BS1_S2_EvPT_EEE";
        assert!(spells(tag, "_Z1kI1A1BS0_S1_EvPT_"));
        assert!(!spells(tag, "_Z1kI1A1BS0_S0_EvPT_"));
        assert!(!spells(tag, "_Z1kI1A1BS0_S1_EvP"));
    }
}
