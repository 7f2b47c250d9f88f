//! The parent's side: start a worker, wait for it within a time limit, and end it.

use std::ffi::OsString;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::Reply;
use super::capture::Capture;
use crate::Stop;
use crate::outcome::Finished;

/// How long a worker may take to release its device and exit.
const EXIT_TIME: Duration = Duration::from_secs(60);

/// How to start a worker.
pub(crate) struct Recipe {
    pub(crate) program: PathBuf,
    pub(crate) arguments: Vec<OsString>,
    pub(crate) environment: Vec<(String, String)>,
    pub(crate) capture: bool,
}

/// A running worker. Dropping it kills its process group.
pub(crate) struct Worker {
    child: Child,
    socket: UnixStream,
    output: Option<PipeReader>,
}

enum Event {
    Replied(Vec<u8>),
    Exited(ExitStatus),
    TimedOut,
}

impl Worker {
    pub(crate) fn start(recipe: &Recipe, environment: &[(OsString, OsString)]) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let mut command = Command::new(&recipe.program);
        command
            .args(&recipe.arguments)
            .arg("--harness-worker")
            .envs(recipe.environment.iter().cloned())
            .envs(environment.iter().cloned())
            .stdin(OwnedFd::from(theirs))
            .process_group(0);
        let mut output = None;
        if recipe.capture {
            let (reader, writer) = io::pipe()?;
            command.stdout(writer.try_clone()?).stderr(writer);
            output = Some(reader);
        }
        Ok(Self { child: command.spawn()?, socket, output })
    }

    /// Runs one case, and hands the worker back if it is fit for another. `cause` says where
    /// the limit comes from.
    pub(crate) fn run(
        mut self,
        request: &str,
        limit: Duration,
        cause: &str,
    ) -> Result<(Finished, Option<Self>)> {
        let start = Instant::now();
        let mut capture = Capture::default();
        let (outcome, records, reusable) = match self.exchange(request, limit, &mut capture)? {
            Event::Replied(line) => {
                let Reply { outcome, records, reusable } = serde_json::from_slice(&line)?;
                (outcome, Some(records), reusable)
            }
            Event::Exited(status) => (
                Err(Stop::fail(format_args!("the process ended in this case ({status})"))),
                None,
                false,
            ),
            Event::TimedOut => {
                let message = format!("killed after {limit:.1?}, at {cause}");
                (Err(Stop::Failed(message)), None, false)
            }
        };
        let finished =
            Finished { outcome, records, output: capture.into_text(), time: start.elapsed() };
        Ok((finished, reusable.then_some(self)))
    }

    /// Lets the worker exit by itself, which is when sanitizers report leaks and coverage is written.
    pub(crate) fn finish(mut self) -> Result<()> {
        let mut capture = Capture::default();
        match self.exchange("", EXIT_TIME, &mut capture)? {
            Event::Exited(status) if status.success() => Ok(()),
            Event::Exited(status) => {
                bail!("a worker failed after its last case ({status})\n{}", capture.into_text())
            }
            _ => bail!("a worker did not exit within {EXIT_TIME:?} of its last case"),
        }
    }

    fn exchange(
        &mut self,
        request: &str,
        limit: Duration,
        capture: &mut Capture,
    ) -> io::Result<Event> {
        let deadline = Instant::now() + limit;
        self.socket.set_write_timeout(Some(limit))?;
        // A worker that cannot be written to has died or hangs, which the wait below reports better.
        let _ = self.socket.write_all(format!("{request}\n").as_bytes());

        let mut reply = Vec::new();
        let mut buffer = vec![0; 1 << 16];
        let mut connected = true;
        loop {
            // A forked child can hold the socket open, so its closing is only a hint of the worker's end.
            let patience = if connected { 50 } else { 1 };
            let [replying, printing] = self.poll(connected, patience);
            if printing {
                self.read_output(&mut buffer, capture)?;
            }
            if replying {
                let length = self.socket.read(&mut buffer).unwrap_or(0);
                reply.extend(&buffer[..length]);
                connected = length > 0;
            }
            let event = if reply.ends_with(b"\n") {
                Event::Replied(reply)
            } else if let Some(status) = self.child.try_wait()? {
                Event::Exited(status)
            } else if Instant::now() >= deadline {
                Event::TimedOut
            } else {
                continue;
            };
            // The buffer is as large as the pipe, so one read takes all that came before the event.
            if self.poll(false, 0)[1] {
                self.read_output(&mut buffer, capture)?;
            }
            return Ok(event);
        }
    }

    /// Whether the socket and the output can be read without blocking.
    fn poll(&self, watch_socket: bool, milliseconds: i32) -> [bool; 2] {
        let socket = watch_socket.then(|| self.socket.as_raw_fd());
        let mut watched = [socket, self.output.as_ref().map(AsRawFd::as_raw_fd)]
            .map(|fd| libc::pollfd { fd: fd.unwrap_or(-1), events: libc::POLLIN, revents: 0 });
        // SAFETY: `watched` has two entries. An interrupted call leaves both unready.
        unsafe { libc::poll(watched.as_mut_ptr(), 2, milliseconds) };
        watched.map(|entry| entry.revents != 0)
    }

    fn read_output(&mut self, buffer: &mut [u8], capture: &mut Capture) -> io::Result<()> {
        match self.output.as_mut().map_or(Ok(0), |output| output.read(buffer))? {
            0 => self.output = None,
            length => capture.push(&buffer[..length]),
        }
        Ok(())
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // SAFETY: no memory is involved. The group is the one that `start` created.
        unsafe { libc::killpg(self.child.id().cast_signed(), libc::SIGKILL) };
        // A process stuck in a GPU driver outlives SIGKILL, and the run must go on without it.
        let deadline = Instant::now() + Duration::from_secs(10);
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
