//! The executor's side of switching stacks. The kernels' side is `switch_to_next` in `thread.h`.

use std::arch::{asm, naked_asm};

use super::abi::{Context, Entry};

impl Context {
    /// A thread that will call `entry(captures)` on the stack that ends at `top`.
    pub(super) fn new(top: usize, entry: Entry, captures: *const u8) -> Self {
        let resume = start as *const () as usize;
        Self { stack: top, resume, frame: captures as usize, base: entry as usize }
    }
}

/// The outermost frame of every thread, where backtraces end.
#[unsafe(naked)]
extern "C" fn start() {
    #[cfg(target_arch = "x86_64")]
    naked_asm!(
        ".cfi_startproc",
        ".cfi_undefined rip",
        "mov rdi, rbp",
        "xor ebp, ebp",
        "call rbx",
        "ud2",
        ".cfi_endproc",
    );
    #[cfg(target_arch = "aarch64")]
    naked_asm!(
        ".cfi_startproc",
        ".cfi_undefined x30",
        "hint 36",
        "mov x0, x29",
        "mov x29, xzr",
        "blr x19",
        "brk 1",
        ".cfi_endproc",
    );
}

/// Saves the caller in `save`, and returns when something resumes that.
///
/// # Safety
/// `resume` must be a suspended thread whose stack is intact, and `save` must be writable.
#[inline(always)]
pub(super) unsafe fn switch(save: *mut Context, resume: *const Context) {
    // SAFETY: every register is either kept in the context or declared as clobbered.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!(
            "lea rax, [rip + 2f]",
            "mov [rdi], rsp",
            "mov [rdi + 8], rax",
            "mov [rdi + 16], rbp",
            "mov [rdi + 24], rbx",
            "mov rsp, [rsi]",
            "mov rbp, [rsi + 16]",
            "mov rbx, [rsi + 24]",
            "jmp [rsi + 8]",
            "2:",
            in("rdi") save, in("rsi") resume,
            out("r12") _, out("r13") _, out("r14") _, out("r15") _,
            clobber_abi("C"),
        );
        #[cfg(target_arch = "aarch64")]
        asm!(
            "mov x2, sp",
            "adr x3, 2f",
            "stp x2, x3, [x0]",
            "stp x29, x19, [x0, 16]",
            "ldp x2, x3, [x1]",
            "ldp x29, x19, [x1, 16]",
            "mov sp, x2",
            "br x3",
            "2: hint 36",
            in("x0") save, in("x1") resume,
            out("x20") _, out("x21") _, out("x22") _, out("x23") _, out("x24") _, out("x25") _,
            out("x26") _, out("x27") _, out("x28") _,
            clobber_abi("C"),
        );
    }
}

/// The stack pointer of the code that a signal interrupted.
pub(super) fn interrupted_stack(context: &libc::ucontext_t) -> usize {
    #[cfg(target_arch = "x86_64")]
    return context.uc_mcontext.gregs[libc::REG_RSP as usize] as usize;
    #[cfg(target_arch = "aarch64")]
    return context.uc_mcontext.sp as usize;
}
