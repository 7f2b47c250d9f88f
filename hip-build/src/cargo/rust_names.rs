//! Turns C++ names into Rust ones.

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self Self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield _ None Some Ok Err";

/// `fill<unsigned int, 8>` becomes `fill_unsigned_int_8`, and a keyword gains an underscore.
pub(super) fn identifier(name: &str) -> String {
    let name = name.replace('-', "minus_").replace('*', " ptr");
    let words =
        name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("_");
    if KEYWORDS.split_whitespace().any(|keyword| keyword == joined) { joined + "_" } else { joined }
}

/// Like [`identifier`], for a name that may start with a digit or be empty, such as a file's.
pub(super) fn module(name: &str) -> String {
    let name = identifier(&name.replace('-', "_"));
    if name.starts_with(|c: char| !c.is_ascii_digit()) { name } else { format!("file_{name}") }
}

/// Names for parameters, which differ from each other and from the launcher's own two.
pub(super) fn parameters<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = vec!["stream".to_owned(), "launch".to_owned()];
    for (position, name) in names.enumerate() {
        let mut name =
            if name.is_empty() { format!("argument{position}") } else { identifier(name) };
        while taken.contains(&name) || name == "KERNELS" {
            name.push('_');
        }
        taken.push(name);
    }
    taken.split_off(2)
}
