//! A list of byte strings as one byte string: the form of cache entries and helper messages.

pub(crate) fn encode<T: AsRef<[u8]>>(fields: impl IntoIterator<Item = T>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for field in fields {
        bytes.extend_from_slice(&(field.as_ref().len() as u64).to_le_bytes());
        bytes.extend_from_slice(field.as_ref());
    }
    bytes
}

pub(crate) fn decode(mut bytes: &[u8]) -> Option<Vec<&[u8]>> {
    let mut fields = Vec::new();
    while !bytes.is_empty() {
        let (length, rest) = bytes.split_first_chunk()?;
        let (field, rest) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
        fields.push(field);
        bytes = rest;
    }
    Some(fields)
}

/// Decodes exactly `N` fields.
pub(crate) fn fields<const N: usize>(bytes: &[u8]) -> Option<[&[u8]; N]> {
    decode(bytes)?.try_into().ok()
}

pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
