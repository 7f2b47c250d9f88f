//! The worker's side: run cases until told to stop.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::net::UnixStream;
use std::panic::{self, AssertUnwindSafe};

use anyhow::Result;

use super::{Reply, Request};
use crate::{Stop, Suite};

pub(crate) fn serve<S: Suite>(create: impl FnOnce() -> Result<S>) -> Result<()> {
    let parent = take_socket()?;
    let watched = parent.try_clone()?;
    std::thread::spawn(move || die_with_parent(&watched));

    let mut suite = create()?;
    for request in BufReader::new(&parent).lines() {
        let request = request?;
        if request.is_empty() {
            break;
        }
        let mut reply =
            serde_json::to_vec(&run_case(&mut suite, serde_json::from_str(&request)?)?)?;
        reply.push(b'\n');
        flush_output()?;
        (&parent).write_all(&reply)?;
    }
    Ok(())
}

fn run_case<S: Suite>(suite: &mut S, request: Request<S::Input>) -> Result<Reply> {
    let Request { input, ends_group } = request;
    let mut records = Vec::new();
    let (outcome, reusable) = match panic::catch_unwind(AssertUnwindSafe(|| {
        suite.run(input, &mut records)
    })) {
        Ok(failed @ Err(Stop::Failed(_))) => (failed, suite.survived_failure()),
        Ok(outcome) => (outcome, true),
        Err(payload) => {
            let formatted = payload.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
            (Err(Stop::fail(format_args!("panicked: {message}"))), false)
        }
    };
    if reusable && ends_group {
        suite.group_done();
    }
    Ok(Reply { outcome, records: serde_json::to_string(&records)?, reusable })
}

/// The socket arrives as standard input. Moving it away keeps cases and their children from reading it.
fn take_socket() -> io::Result<UnixStream> {
    let socket = io::stdin().as_fd().try_clone_to_owned()?;
    let nothing = File::open("/dev/null")?;
    // SAFETY: both descriptors are open, and standard input stays open afterwards.
    if unsafe { libc::dup2(nothing.as_raw_fd(), libc::STDIN_FILENO) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(socket.into())
}

/// Ctrl-C does not reach a process group of our own, so watch for the parent's end of the socket closing.
fn die_with_parent(parent: &UnixStream) {
    let mut watch = libc::pollfd { fd: parent.as_raw_fd(), events: 0, revents: 0 };
    // SAFETY: `watch` is one valid entry.
    while unsafe { libc::poll(&mut watch, 1, -1) } < 1 {}
    // SAFETY: no memory is involved. The group is ours, or does not exist.
    unsafe { libc::killpg(libc::getpid(), libc::SIGKILL) };
}

/// What a case printed, from Rust or from C, must reach the parent before its reply does.
fn flush_output() -> io::Result<()> {
    // SAFETY: a null stream means every open stream.
    unsafe { libc::fflush(std::ptr::null_mut()) };
    io::stdout().flush()
}
