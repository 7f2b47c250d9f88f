//! Memory and events shared between processes.

use super::*;

pub(crate) fn install<B: Ipc>(table: &mut Table) {
    table.hipIpcGetMemHandle =
        entry(|out: Out<_>, address| out.set(B::export_memory(given(address)?)?));
    table.hipIpcOpenMemHandle = entry(|out: Out<_>, exported, flags: c_uint| {
        // ROCm 5 spelled the one flag as zero.
        valid(flags <= hipIpcMemLazyEnablePeerAccess)?;
        out.set(B::open_memory(exported)?)
    });
    table.hipIpcCloseMemHandle = entry(|address| B::close_memory(given(address)?));
    table.hipIpcGetEventHandle =
        entry(|out: Out<_>, event| out.set(B::export_event(given(event)?)?));
    table.hipIpcOpenEventHandle = entry(|out: Out<_>, exported| out.set(B::open_event(exported)?));
}
