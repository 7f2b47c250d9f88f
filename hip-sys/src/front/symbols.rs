//! Kernels and device variables that C++ programs name by their host address.

use super::*;
use Order::{Blocking, Stream};
use std::sync::RwLock;

type Resolver = (hipExtFunctionResolver, hipExtVariableResolver);

static RESOLVERS: RwLock<Vec<Resolver>> = RwLock::new(Vec::new());

pub(super) fn install<B: Backend>(table: &mut Table) {
    table.hipExtAddSymbolResolver = entry(add_resolver);
    table.hipGetFuncBySymbol = entry(|out: Out<_>, host| out.set(function(host)?));
    table.hipGetSymbolAddress = entry(|out: Out<_>, symbol| out.set(variable(symbol)?.0));
    table.hipGetSymbolSize = entry(|out: Out<_>, symbol| out.set(variable(symbol)?.1));
    table.hipMemcpyToSymbol = entry(|symbol, from, size, offset, kind| {
        copies::copy::<B>(target(symbol, size, offset, kind)?, from, size, Blocking)
    });
    table.hipMemcpyToSymbolAsync = entry(|symbol, from, size, offset, kind, on| {
        copies::copy::<B>(target(symbol, size, offset, kind)?, from, size, Stream(on))
    });
    table.hipMemcpyFromSymbol = entry(|to, symbol, size, offset, kind| {
        copies::copy::<B>(to, source(symbol, size, offset, kind)?, size, Blocking)
    });
    table.hipMemcpyFromSymbolAsync = entry(|to, symbol, size, offset, kind, on| {
        copies::copy::<B>(to, source(symbol, size, offset, kind)?, size, Stream(on))
    });
}

pub(crate) fn add_resolver(
    function: hipExtFunctionResolver,
    variable: hipExtVariableResolver,
) -> Result {
    let addresses = |it: &Resolver| (it.0.map(|f| f as usize), it.1.map(|f| f as usize));
    let mut resolvers = RESOLVERS.write().unwrap_or_else(PoisonError::into_inner);
    if !resolvers.iter().any(|known| addresses(known) == addresses(&(function, variable))) {
        resolvers.push((function, variable));
    }
    Ok(())
}

/// No lock is held while a resolver runs, because it may load a library that adds another.
pub(crate) fn resolvers() -> impl Iterator<Item = Resolver> {
    (0..).map_while(|at| RESOLVERS.read().unwrap_or_else(PoisonError::into_inner).get(at).copied())
}

pub(super) fn function(host: *const c_void) -> Result<hipFunction_t> {
    ensure(!host.is_null(), hipErrorInvalidDeviceFunction)?;
    let mut function = null_mut();
    // SAFETY: a resolver takes any address, and a place for its answer.
    let found = resolvers()
        .filter_map(|it| it.0)
        .any(|find| unsafe { find(&mut function, host) } == hipSuccess);
    ensure(found, hipErrorInvalidDeviceFunction).map(|()| function)
}

/// For the calls in which HIP takes either a host address or a module's function.
pub(super) fn function_or_handle(address: *mut c_void) -> Result<hipFunction_t> {
    ensure(!address.is_null(), hipErrorInvalidDeviceFunction)?;
    Ok(function(address).unwrap_or(address.cast()))
}

pub(super) fn variable(symbol: *const c_void) -> Result<(*mut c_void, usize)> {
    ensure(!symbol.is_null(), hipErrorInvalidSymbol)?;
    let (mut address, mut size) = (null_mut(), 0);
    let mut finders = resolvers().filter_map(|it| it.1);
    // SAFETY: a resolver takes any address, and places for its answer.
    let found = finders.any(|find| unsafe { find(&mut address, &mut size, symbol) } == hipSuccess);
    ensure(found, hipErrorInvalidSymbol).map(|()| (address, size))
}

/// The address of a part of a variable. `from_or_to_host` is the host kind that suits the call.
fn part(
    symbol: *const c_void,
    size: usize,
    offset: usize,
    kind: hipMemcpyKind,
    from_or_to_host: hipMemcpyKind,
) -> Result<*mut c_void> {
    let (address, whole) = variable(symbol)?;
    valid(offset.saturating_add(size) <= whole)?;
    let kinds =
        [from_or_to_host, hipMemcpyDeviceToDevice, hipMemcpyDeviceToDeviceNoCU, hipMemcpyDefault];
    ensure(kinds.contains(&kind), hipErrorInvalidMemcpyDirection)?;
    Ok(address.wrapping_byte_add(offset))
}

pub(super) fn target(
    symbol: *const c_void,
    size: usize,
    offset: usize,
    kind: hipMemcpyKind,
) -> Result<*mut c_void> {
    part(symbol, size, offset, kind, hipMemcpyHostToDevice)
}

pub(super) fn source(
    symbol: *const c_void,
    size: usize,
    offset: usize,
    kind: hipMemcpyKind,
) -> Result<*mut c_void> {
    part(symbol, size, offset, kind, hipMemcpyDeviceToHost)
}
