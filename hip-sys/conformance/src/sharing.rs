//! Memory, events and pools shared with another process, which is this program again.

use std::env;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd};
use std::process::{Child, Command, ExitCode, Stdio};
use std::ptr::null_mut;

use bytemuck::{Pod, bytes_of, bytes_of_mut};
use hip_sys::*;

use crate::pools::pool;
use crate::support::*;

tests![memory_is_shared, events_are_shared, pools_are_shared, bad_handles_are_refused];

/// The variable that makes this program the other process, and says what it imports.
const ROLE: &str = "HIP_CONFORMANCE_PEER";
const SHARED_EVENT: u32 = hipEventInterprocess | hipEventDisableTiming;

/// Starts the other process. It reads a handle from its input; a descriptor travels as its output.
fn start_peer(role: &str, handle: &[u8], output: impl Into<Stdio>) -> Child {
    let mut command = Command::new(env::current_exe().unwrap());
    let mut peer = command.env(ROLE, role).stdin(Stdio::piped()).stdout(output).spawn().unwrap();
    peer.stdin.take().unwrap().write_all(handle).unwrap();
    peer
}

fn finish(mut peer: Child) {
    assert!(peer.wait().unwrap().success(), "the other process failed");
}

fn received<T: Pod>() -> T {
    let mut handle = T::zeroed();
    io::stdin().read_exact(bytes_of_mut(&mut handle)).unwrap();
    handle
}

/// `None` unless this is the other process.
pub(crate) fn act_as_peer() -> Option<ExitCode> {
    match env::var(ROLE).ok()?.as_str() {
        "memory" => open_memory(),
        "event" => open_event(),
        _ => import_pool(),
    }
    let verdict = verdict().inspect_err(|wrong| eprintln!("{wrong:?}"));
    Some(if verdict.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// What the other process does with memory.
fn check_and_overwrite(address: *mut std::ffi::c_void) {
    assert_eq!(download::<i32>(address, 3), [1, 2, 3]);
    ok!(hipMemsetD32(address, 9, 2));
    ok!(hipDeviceSynchronize());
}

fn memory_is_shared() {
    let memory = upload(&[1, 2, 3]);
    let handle = out!(handle => hipIpcGetMemHandle(handle, *memory));
    finish(start_peer("memory", bytes_of(&handle.reserved), Stdio::null()));
    assert_eq!(download::<i32>(*memory, 3), [9, 9, 3]);
}

fn open_memory() {
    let (handle, flags) =
        (hipIpcMemHandle_t { reserved: received() }, hipIpcMemLazyEnablePeerAccess);
    let address = out!(address => hipIpcOpenMemHandle(address, handle, flags));
    check_and_overwrite(address);
    ok!(hipIpcCloseMemHandle(address));
}

fn events_are_shared() {
    let (event, stream) = (event(SHARED_EVENT), stream(hipStreamNonBlocking));
    let handle = out!(handle => hipIpcGetEventHandle(handle, *event));
    let gate = Gate::on(*stream);
    ok!(hipEventRecord(*event, *stream));
    let mut peer = start_peer("event", bytes_of(&handle.reserved), Stdio::piped());
    // It speaks once it has seen the event incomplete.
    peer.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    drop(gate);
    finish(peer);
}

fn open_event() {
    let handle = hipIpcEventHandle_t { reserved: received() };
    let event = Owned(out!(event => hipIpcOpenEventHandle(event, handle)), hipEventDestroy);
    gives!(hipErrorNotReady, hipEventQuery(*event));
    ok!(hipStreamWaitEvent(NULL_STREAM, *event, 0));
    println!();
    ok!(hipStreamSynchronize(NULL_STREAM));
    ok!(hipEventQuery(*event));
}

fn pools_are_shared() {
    let kind = hipMemHandleTypePosixFileDescriptor;
    let (pool, mut descriptor) = (pool(kind), [0]);
    ok!(hipMemPoolExportToShareableHandle(target(&mut descriptor), *pool, kind, 0));
    // SAFETY: the export is ours to close.
    let descriptor = unsafe { OwnedFd::from_raw_fd(descriptor[0]) };
    let allocate =
        |_| Owned(out!(it => hipMallocFromPoolAsync(it, 12, *pool, NULL_STREAM)), hipFree);
    let [_earlier, memory] = [(); 2].map(allocate);
    ok!(hipMemcpy(*memory, source(&[1, 2, 3]), 12, hipMemcpyHostToDevice));
    ok!(hipDeviceSynchronize());
    let exported = out!(exported => hipMemPoolExportPointer(exported, *memory));
    finish(start_peer("pool", &exported.reserved, descriptor));
    assert_eq!(download::<i32>(*memory, 3), [9, 9, 3]);
}

fn import_pool() {
    let (descriptor, kind) =
        (io::stdout().as_fd().as_raw_fd(), hipMemHandleTypePosixFileDescriptor);
    let pool = out!(pool => hipMemPoolImportFromShareableHandle(pool, descriptor as _, kind, 0));
    let _owner = Owned(pool, hipMemPoolDestroy);
    let mut exported = hipMemPoolPtrExportData { reserved: received() };
    check_and_overwrite(*Owned(
        out!(at => hipMemPoolImportPointer(at, pool, &mut exported)),
        hipFree,
    ));
}

fn bad_handles_are_refused() {
    let (memory, flags) = (device_memory(4), hipIpcMemLazyEnablePeerAccess);
    let own = out!(handle => hipIpcGetMemHandle(handle, *memory));
    gives!(hipErrorInvalidContext, hipIpcOpenMemHandle(&mut null_mut(), own, flags));
    gives!(hipErrorInvalidValue, hipIpcOpenMemHandle(&mut null_mut(), Default::default(), flags));
    gives!(
        hipErrorInvalidValue,
        hipIpcGetMemHandle(&mut Default::default(), target(&mut [0u8; 8]))
    );
    gives!(hipErrorInvalidHandle, hipIpcGetEventHandle(&mut Default::default(), *event(0)));
    let (private, kind) = (pool(hipMemHandleTypeNone), hipMemHandleTypePosixFileDescriptor);
    let descriptor = &mut [0];
    gives!(
        hipErrorInvalidValue,
        hipMemPoolExportToShareableHandle(target(descriptor), *private, kind, 0)
    );
}
