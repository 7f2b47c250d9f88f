//! Reads the symbols of a code object. Cubins, AMD code objects and CPU modules are all ELF64.

const SYMBOL_TABLE: u64 = 2;
const DYNAMIC_SYMBOL_TABLE: u64 = 11;
const SYMBOL_BYTES: usize = 24;
const FUNCTION: u8 = 2;
/// In `st_other` of a cubin's function.
const CUDA_ENTRY: u8 = 0x10;

pub(super) struct Symbol<'a> {
    pub name: &'a str,
    /// Whether the runtime can launch it. Always false on the CPU.
    pub is_kernel: bool,
    /// Its initial value, if the file holds one.
    pub data: &'a [u8],
}

/// The symbols that `file` defines, or `None` if it is not a little-endian ELF64 file.
pub(super) fn symbols(file: &[u8]) -> Option<Vec<Symbol<'_>>> {
    if !file.starts_with(b"\x7fELF\x02\x01") {
        return None;
    }
    let (table, stride) = (number(file, 0x28, 8)?, number(file, 0x3a, 2)?);
    let section = |index: u64| slice(file, table.checked_add(index * stride)?, stride);
    let contents = |header: &[u8]| slice(file, number(header, 0x18, 8)?, number(header, 0x20, 8)?);
    let find = |kind| {
        (0..number(file, 0x3c, 2)?).filter_map(section).find(|h| number(h, 4, 4) == Some(kind))
    };
    let header = find(SYMBOL_TABLE).or_else(|| find(DYNAMIC_SYMBOL_TABLE))?;
    let names = contents(section(number(header, 0x28, 4)?)?)?;

    let symbol = |entry: &[u8; SYMBOL_BYTES]| {
        let name =
            std::ffi::CStr::from_bytes_until_nul(names.get(number(entry, 0, 4)? as usize..)?);
        let name = name.ok()?.to_str().ok()?;
        let home = section(number(entry, 6, 2).filter(|&index| index != 0)?)?;
        let offset = number(entry, 8, 8)?.checked_sub(number(home, 0x10, 8)?)?;
        let data = contents(home).and_then(|bytes| slice(bytes, offset, number(entry, 16, 8)?));
        // An AMD kernel is known by its descriptor.
        let descriptor = name.strip_suffix(".kd");
        let is_kernel =
            descriptor.is_some() || entry[4] & 0xf == FUNCTION && entry[5] & CUDA_ENTRY != 0;
        Some(Symbol { name: descriptor.unwrap_or(name), is_kernel, data: data.unwrap_or_default() })
    };
    Some(contents(header)?.as_chunks::<SYMBOL_BYTES>().0.iter().filter_map(symbol).collect())
}

fn slice(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes.get(start.try_into().ok()?..)?.get(..length.try_into().ok()?)
}

fn number(bytes: &[u8], start: u64, width: usize) -> Option<u64> {
    let mut word = [0; 8];
    word[..width].copy_from_slice(slice(bytes, start, width as u64)?);
    Some(u64::from_le_bytes(word))
}
