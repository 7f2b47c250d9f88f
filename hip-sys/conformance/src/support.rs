//! Short ways to call the C API, and the objects that most tests need.
//!
//! The macros hide `unsafe`: every test passes what HIP's rules allow, or what they say is refused.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::null_mut;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;
use std::{mem, slice};

use bytemuck::Pod;
use hip_harness::{Outcome, Stop};
use hip_sys::*;

use crate::rtc::Program;

pub(crate) struct Test {
    pub(crate) name: &'static str,
    pub(crate) run: fn(),
    pub(crate) needs: Needs,
}

pub(crate) enum Needs {
    Nothing,
    /// A fresh device, outside the checking mode, that no other test will use.
    OwnProcess,
    TwoDevices,
    /// The CPU platform, with this variable set to this value.
    Cpu(&'static str, &'static str),
}

/// Declares a module's `TESTS`.
macro_rules! tests {
    (@needs) => { Nothing };
    (@needs $needs:expr) => { $needs };
    ($($name:ident $(: $needs:expr)?),* $(,)?) => {
        pub(crate) const TESTS: &[Test] = {
            use Needs::*;
            &[$(Test { name: stringify!($name), run: $name, needs: tests!(@needs $($needs)?) }),*]
        };
    };
}

/// Makes a call, and gives its result.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        // SAFETY: see the module's documentation.
        #[allow(unused_unsafe)]
        unsafe { hip_sys::$function($($argument),*) }
    }};
}

/// Makes a call that must succeed.
macro_rules! ok {
    ($function:ident $arguments:tt) => {
        $crate::support::Status::require(call!($function $arguments), stringify!($function))
    };
}

/// Makes a call that must succeed, and gives what it wrote through `$place`.
macro_rules! out {
    ($place:ident => $function:ident $arguments:tt) => {{
        // SAFETY: zero is a value of every C type.
        let mut value = unsafe { std::mem::zeroed() };
        let $place = &raw mut value;
        ok!($function $arguments);
        value
    }};
}

/// Makes a call that must give `$code`. The test goes on, so that one run shows every wrong code.
macro_rules! gives {
    ($code:expr, $function:ident $arguments:tt) => {
        $crate::support::compare($code, call!($function $arguments), stringify!($function))
    };
}

/// A launch's list of pointers to its arguments.
macro_rules! arguments {
    ($($argument:expr),*) => {
        [$(std::ptr::from_ref(&$argument).cast_mut().cast::<std::ffi::c_void>()),*].as_mut_ptr()
    };
}

pub(crate) trait Status {
    fn require(self, function: &str);
}

impl Status for hipError_t {
    #[track_caller]
    fn require(self, function: &str) {
        assert!(
            self == hipSuccess,
            "{function}: {self} {}",
            take_error_detail().unwrap_or_default()
        );
    }
}

impl Status for hiprtcResult {
    #[track_caller]
    fn require(self, function: &str) {
        assert_eq!(self, HIPRTC_SUCCESS, "{function}");
    }
}

static WRONG_CODES: Mutex<Vec<String>> = Mutex::new(Vec::new());

#[track_caller]
pub(crate) fn compare<T: PartialEq + std::fmt::Debug>(expected: T, found: T, function: &str) {
    if expected != found {
        let at = std::panic::Location::caller();
        let message = format!("{at}: {function} gave {found:?}, not {expected:?}");
        WRONG_CODES.lock().unwrap().push(message);
    }
}

/// How the test that has just returned did.
pub(crate) fn verdict() -> Outcome {
    let wrong = mem::take(&mut *WRONG_CODES.lock().unwrap());
    if wrong.is_empty() { Ok(()) } else { Err(Stop::fail(wrong.join("\n"))) }
}

pub(crate) const NULL_STREAM: hipStream_t = null_mut();

pub(crate) fn properties(device: c_int) -> hipDeviceProp_t {
    out!(properties => hipGetDeviceProperties(properties, device))
}

pub(crate) fn text(characters: &[c_char]) -> String {
    let text = CStr::from_bytes_until_nul(bytemuck::cast_slice(characters));
    text.expect("terminated text").to_string_lossy().into_owned()
}

/// A handle or an address, and the function that destroys it.
pub(crate) struct Owned<H: Copy>(pub(crate) H, pub(crate) unsafe fn(H) -> hipError_t);

// SAFETY: HIP's handles may be used from any thread.
unsafe impl<H: Copy> Sync for Owned<H> {}

impl<H: Copy> std::ops::Deref for Owned<H> {
    type Target = H;

    fn deref(&self) -> &H {
        &self.0
    }
}

impl<H: Copy> Drop for Owned<H> {
    fn drop(&mut self) {
        // SAFETY: this is the handle's one owner.
        compare(hipSuccess, unsafe { (self.1)(self.0) }, "a destructor");
    }
}

pub(crate) type Memory = Owned<*mut c_void>;

pub(crate) fn stream(flags: u32) -> Owned<hipStream_t> {
    Owned(out!(stream => hipStreamCreateWithFlags(stream, flags)), hipStreamDestroy)
}

pub(crate) fn event(flags: u32) -> Owned<hipEvent_t> {
    Owned(out!(event => hipEventCreateWithFlags(event, flags)), hipEventDestroy)
}

pub(crate) fn device_memory(bytes: usize) -> Memory {
    Owned(out!(address => hipMalloc(address, bytes)), hipFree)
}

/// Zeroed host memory that the device can reach.
pub(crate) fn pinned(bytes: usize) -> Memory {
    let memory = Owned(out!(at => hipHostMalloc(at, bytes, hipHostMallocMapped)), hipHostFree);
    on_host::<u8>(*memory, bytes).fill(0);
    memory
}

/// Host memory as a slice, for use while the device leaves it alone.
pub(crate) fn on_host<'a, T: Pod>(address: *mut c_void, count: usize) -> &'a mut [T] {
    // SAFETY: tests pass their own allocations.
    unsafe { slice::from_raw_parts_mut(address.cast(), count) }
}

pub(crate) fn source<T>(values: &[T]) -> *const c_void {
    values.as_ptr().cast()
}

pub(crate) fn target<T>(values: &mut [T]) -> *mut c_void {
    values.as_mut_ptr().cast()
}

pub(crate) fn upload<T: Pod>(values: &[T]) -> Memory {
    let memory = device_memory(size_of_val(values));
    ok!(hipMemcpy(*memory, source(values), size_of_val(values), hipMemcpyHostToDevice));
    // The copy may still be on its way, and non-blocking streams would not wait for it.
    ok!(hipStreamSynchronize(NULL_STREAM));
    memory
}

pub(crate) fn download<T: Pod>(address: *mut c_void, count: usize) -> Vec<T> {
    let mut values = vec![T::zeroed(); count];
    ok!(hipMemcpy(target(&mut values), address, count * size_of::<T>(), hipMemcpyDeviceToHost));
    values
}

/// Bytes that show a copy from or to the wrong place.
pub(crate) fn pattern(bytes: usize) -> Vec<u8> {
    (0..bytes).map(|at| (at % 251) as u8 + 1).collect()
}

/// Holds a stream up until it is dropped, so that "not yet" can be tested without a race.
pub(crate) struct Gate {
    _closed: Sender<()>,
}

impl Gate {
    pub(crate) fn on(stream: hipStream_t) -> Self {
        unsafe extern "C" fn wait(receiver: *mut c_void) {
            // SAFETY: this is the box made below, and the call happens once.
            let receiver = unsafe { Box::from_raw(receiver.cast::<Receiver<()>>()) };
            // A call that wrongly waits for the stream then fails its test instead of hanging.
            let _ = receiver.recv_timeout(Duration::from_secs(10));
        }
        let (sender, receiver) = mpsc::channel::<()>();
        ok!(hipLaunchHostFunc(stream, Some(wait), Box::into_raw(Box::new(receiver)).cast()));
        Self { _closed: sender }
    }
}

/// The code object of `kernels.hip`.
pub(crate) fn code_object() -> &'static [u8] {
    static CODE: OnceLock<Vec<u8>> = OnceLock::new();
    CODE.get_or_init(|| Program::new(include_str!("kernels.hip"), &[]).compiled(&[]).code())
}

pub(crate) fn load(code: &[u8]) -> Owned<hipModule_t> {
    Owned(out!(module => hipModuleLoadData(module, source(code))), hipModuleUnload)
}

/// A kernel of `kernels.hip`, for device 0. Get it before closing a [`Gate`]: loading may wait.
pub(crate) fn kernel(name: &CStr) -> hipFunction_t {
    static MODULE: OnceLock<usize> = OnceLock::new();
    let module = *MODULE.get_or_init(|| mem::ManuallyDrop::new(load(code_object())).0 as usize);
    out!(function => hipModuleGetFunction(function, module as hipModule_t, name.as_ptr()))
}

/// Launches `[blocks, threads]` in one dimension.
#[track_caller]
pub(crate) fn launch(
    function: hipFunction_t,
    [blocks, threads]: [u32; 2],
    stream: hipStream_t,
    arguments: *mut *mut c_void,
) {
    ok!(hipModuleLaunchKernel(
        function,
        blocks,
        1,
        1,
        threads,
        1,
        1,
        0,
        stream,
        arguments,
        null_mut()
    ));
}

/// A number on the device to which kernels append digits, and so a record of their order.
pub(crate) struct Digits {
    pub(crate) memory: Memory,
    pub(crate) append: hipFunction_t,
}

impl Digits {
    pub(crate) fn new() -> Self {
        let digits = Self { append: kernel(c"append_digit"), memory: upload(&[0u64]) };
        // A kernel's first launch may wait for the device, which must not happen behind a `Gate`.
        digits.append(0, NULL_STREAM);
        ok!(hipDeviceSynchronize());
        digits
    }

    #[track_caller]
    pub(crate) fn append(&self, digit: u32, stream: hipStream_t) {
        launch(self.append, [1, 1], stream, arguments![*self.memory, digit]);
    }

    /// Waits for the device, and starts the number afresh.
    pub(crate) fn take(&self) -> u64 {
        ok!(hipDeviceSynchronize());
        let number = download(*self.memory, 1)[0];
        ok!(hipMemset(*self.memory, 0, 8));
        ok!(hipDeviceSynchronize());
        number
    }
}

struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

thread_local! {
    /// How often this thread has allocated.
    pub(crate) static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, address: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(address, layout) }
    }
}
