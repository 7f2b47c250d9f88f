//! Ends a launch from inside a kernel: on a failed `assert`, or on a signal.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::ops::Range;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

use super::abi::{self, Context, SLOT_BYTES};
use super::{FaultKind, fiber};

const SIGNALS: [c_int; 5] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL, libc::SIGTRAP];
static PREVIOUS: OnceLock<[libc::sigaction; SIGNALS.len()]> = OnceLock::new();

/// How a failing thread gets back to its scheduler, and what it leaves there.
pub(super) struct Landing {
    pub slots: Range<usize>,
    pub scheduler: *const Context,
    /// The slot of the thread that failed, and why.
    pub failure: Option<(usize, Failure)>,
}

pub(super) enum Failure {
    Reported(FaultKind, String),
    Signal { number: c_int, address: usize, overflow: bool },
}

thread_local! {
    /// Set while this host thread runs a kernel.
    pub(super) static LANDING: Cell<*mut Landing> = const { Cell::new(null_mut()) };
}

impl Failure {
    pub(super) fn describe(self) -> (FaultKind, String) {
        match self {
            Self::Reported(kind, message) => (kind, message),
            Self::Signal { overflow: true, .. } => {
                let limit = super::STACK_BYTES >> 10;
                (FaultKind::StackOverflow, format!("stack overflow; a thread has {limit} KiB"))
            }
            // The processor gives no address for a misaligned vector.
            Self::Signal { number: libc::SIGSEGV | libc::SIGBUS, address: 0, .. } => {
                (FaultKind::IllegalAddress, "illegal address: null or misaligned".into())
            }
            Self::Signal { number: libc::SIGSEGV | libc::SIGBUS, address, .. } => {
                (FaultKind::IllegalAddress, format!("illegal address {address:#x}"))
            }
            Self::Signal { number: libc::SIGFPE, .. } => {
                (FaultKind::Trap, "integer division by zero".into())
            }
            Self::Signal { .. } => (FaultKind::Trap, "the kernel trapped".into()),
        }
    }
}

/// Abandons the running thread, whose stack pointer is about `stack`.
///
/// # Safety
/// This host thread must be running a kernel.
pub(super) unsafe fn abandon(stack: usize, failure: Failure) -> ! {
    // SAFETY: the scheduler is suspended in `Landing::scheduler`, and owns the landing.
    unsafe {
        let landing = LANDING.get();
        (*landing).failure = Some(((stack - (*landing).slots.start) / SLOT_BYTES, failure));
        fiber::switch(&mut Context::default(), (*landing).scheduler);
    }
    unreachable!("nothing resumes an abandoned thread")
}

/// `Block::fail`
pub(super) unsafe extern "C" fn fail(failure: u32, message: *const c_char) -> ! {
    let kind = if failure == abi::ASSERTION { FaultKind::Assert } else { FaultKind::Trap };
    // SAFETY: a kernel calls this, on its stack and with a C string.
    unsafe {
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        abandon(&raw const kind as usize, Failure::Reported(kind, text))
    }
}

/// Installs the handlers, and gives this thread `stack` for them unless it has one. Says whether
/// it did.
///
/// # Safety
/// `stack` must stay writable until [`withdraw_signal_stack`].
pub(super) unsafe fn prepare_thread(stack: Range<usize>) -> bool {
    // SAFETY: all-zero is valid for these C structs, and the handler has the SA_SIGINFO signature.
    unsafe {
        PREVIOUS.get_or_init(|| {
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = handle as *const () as usize;
            // The handler leaves by a jump, so the signal must not stay blocked.
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_NODEFER;
            SIGNALS.map(|signal| {
                let mut previous = std::mem::zeroed();
                libc::sigaction(signal, &action, &mut previous);
                previous
            })
        });
        let mut current: libc::stack_t = std::mem::zeroed();
        libc::sigaltstack(null(), &mut current);
        let ours = libc::stack_t { ss_sp: stack.start as _, ss_flags: 0, ss_size: stack.len() };
        current.ss_flags & libc::SS_DISABLE != 0 && libc::sigaltstack(&ours, null_mut()) == 0
    }
}

pub(super) fn withdraw_signal_stack() {
    let none = libc::stack_t { ss_sp: null_mut(), ss_flags: libc::SS_DISABLE, ss_size: 0 };
    // SAFETY: disabling the stack only changes where handlers run.
    unsafe { libc::sigaltstack(&none, null_mut()) };
}

unsafe extern "C" fn handle(number: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the system passes valid pointers, and a landing outlives the kernel that it serves.
    unsafe {
        let stack = fiber::interrupted_stack(&*context.cast());
        if LANDING.get().as_ref().is_some_and(|landing| landing.slots.contains(&stack)) {
            let address = (*info).si_addr() as usize;
            let overflow = address / SLOT_BYTES == stack / SLOT_BYTES;
            abandon(stack, Failure::Signal { number, address, overflow });
        }
        let index = SIGNALS.iter().position(|&signal| signal == number);
        let Some((previous, index)) = PREVIOUS.get().zip(index) else { return };
        match previous[index].sa_sigaction {
            libc::SIG_DFL | libc::SIG_IGN => {
                libc::sigaction(number, &previous[index], null_mut());
                libc::raise(number);
            }
            // A handler of one parameter ignores the other two.
            handler => {
                type Handler = unsafe extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);
                std::mem::transmute::<usize, Handler>(handler)(number, info, context);
            }
        }
    }
}
