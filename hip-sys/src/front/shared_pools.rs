//! Pools shared between processes.

use super::*;

pub(crate) fn install<B: SharedPools>(table: &mut Table) {
    table.hipMemPoolExportToShareableHandle = entry(|out: Out<c_void>, pool, kind, flags| {
        check(kind, flags)?;
        out.cast().set(B::export_pool(given(pool)?)?)
    });
    // The descriptor is passed as the pointer's value.
    table.hipMemPoolImportFromShareableHandle =
        entry(|out: Out<_>, descriptor: *mut c_void, kind, flags| {
            check(kind, flags)?;
            let descriptor =
                given(descriptor)?.addr().try_into().map_err(|_| hipErrorInvalidValue)?;
            out.set(B::import_pool(descriptor)?)
        });
    table.hipMemPoolExportPointer =
        entry(|out: Out<_>, address| out.set(B::export_pointer(given(address)?)?));
    table.hipMemPoolImportPointer =
        entry(|out: Out<_>, pool, data: &_| out.set(B::import_pointer(given(pool)?, data)?));
}

fn check(kind: hipMemAllocationHandleType, flags: c_uint) -> Result {
    valid(kind == hipMemHandleTypePosixFileDescriptor && flags == 0)
}
