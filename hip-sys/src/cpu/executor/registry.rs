//! The kernels and variables of whole programs, which host code names by their addresses.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::{PoisonError, RwLock};

use super::abi::Symbol;
use super::module::SymbolRef;
use super::{Kernel, Variable, settings};

static SYMBOLS: RwLock<BTreeMap<usize, SymbolRef>> = RwLock::new(BTreeMap::new());

/// Makes a kernel or variable known to the CPU platform. This is `hipCpuRegister`, which the
/// static constructors of a program call.
///
/// # Safety
/// `symbol` must be what the CPU platform's headers pass, in a binary that stays loaded for as
/// long as its addresses are used.
pub unsafe extern "C" fn register_cpu_symbol(symbol: *const c_void) {
    // SAFETY: the caller's promise.
    let (symbol, image) = unsafe {
        let symbol = &*symbol.cast::<Symbol>();
        (SymbolRef(symbol), &*symbol.image)
    };
    let mut symbols = SYMBOLS.write().unwrap_or_else(PoisonError::into_inner);
    if image.fixed_warp_size != 0 && symbols.is_empty() {
        // SAFETY: as above.
        settings::fix_warp_size(unsafe { *image.warp_size });
    }
    match symbol.prepare_image() {
        Ok(()) => drop(symbols.insert(symbol.0.address as usize, symbol)),
        Err(message) => eprintln!("hip: {message}"),
    }
}

/// What [`register_cpu_symbol`] was given, for a plugin to pass on to its host.
pub(crate) fn registered_symbols() -> Vec<*const c_void> {
    let symbols = SYMBOLS.read().unwrap_or_else(PoisonError::into_inner);
    symbols.values().map(|symbol| std::ptr::from_ref(symbol.0).cast()).collect()
}

/// The symbol at `address` or the nearest before it, with its address.
fn at_or_before(address: *const c_void) -> Option<(usize, SymbolRef)> {
    let symbols = SYMBOLS.read().unwrap_or_else(PoisonError::into_inner);
    symbols.range(..=address as usize).next_back().map(|(&start, &symbol)| (start, symbol))
}

impl Kernel {
    pub(crate) fn at(address: *const c_void) -> Option<Self> {
        at_or_before(address).filter(|&(start, _)| start == address as usize)?.1.kernel(None)
    }
}

impl Variable {
    pub(crate) fn containing(address: *const c_void) -> Option<Self> {
        let variable = at_or_before(address)?.1.variable()?;
        (address as usize - variable.address < variable.size).then_some(variable)
    }
}
