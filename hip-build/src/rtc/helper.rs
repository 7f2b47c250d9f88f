//! Runs NVRTC and hipRTC in helper processes.
//!
//! hipRTC holds a global lock, so only processes compile in parallel. They also keep a compiler's
//! crash out of the build. A helper is this same executable, started again: a constructor sees
//! [`ROLE`] and serves requests before `main`, so a build script's own code never runs twice.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::{Mutex, PoisonError};

use super::{Api, Output};
use crate::{Compiler, CompilerKind, Env, Error, ErrorKind, Result, wire};

const ROLE: &str = "HIP_BUILD_HELPER";

#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = serve_if_helper;

extern "C" fn serve_if_helper() {
    if std::env::var_os(ROLE).is_some() {
        std::process::exit(i32::from(serve().is_err()));
    }
}

/// Standard input is a socket that carries both directions: the compilers print to the others.
fn serve() -> io::Result<()> {
    let mut socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    loop {
        let request = receive(&mut socket)?;
        let fields: Vec<_> = wire::decode(&request).into_iter().flatten().map(wire::text).collect();
        let [kind, library, source, options @ ..] = &fields[..] else { return Ok(()) };
        let kind = if kind == "nvrtc" { CompilerKind::Nvrtc } else { CompilerKind::Hiprtc };
        let (status, output) = match Api::load(kind, library.as_ref())
            .and_then(|api| api.compile(source, options))
        {
            Ok(output) => ("compiled", output),
            Err(error) => {
                let status = if error.kind() == ErrorKind::Compile { "rejected" } else { "broken" };
                (status, Output { log: error.to_string(), ..Output::default() })
            }
        };
        send(
            &mut socket,
            &wire::encode([status.as_bytes(), &output.code, &output.ptx, output.log.as_bytes()]),
        )?;
    }
}

/// Idle helpers, each with the library that it has loaded. One starts whenever none is idle.
#[derive(Default)]
pub(crate) struct Helpers(Mutex<Vec<(PathBuf, Helper)>>);

impl Helpers {
    /// Like [`Api::compile`], with `folder` as the working directory.
    pub(crate) fn compile(
        &self,
        env: &Env,
        folder: &Path,
        compiler: &Compiler,
        source: &str,
        options: &[String],
    ) -> Result<Output> {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let crashed = |cause: &dyn std::fmt::Display| {
            Error::new(
                ErrorKind::Toolchain,
                format!("{} stopped unexpectedly: {cause}", compiler.path.display()),
            )
        };
        let reused = idle().extract_if(.., |(library, _)| *library == compiler.path).next();
        let mut helper = match reused {
            Some((_, helper)) => helper,
            None => Helper::start(env, folder).map_err(|cause| crashed(&cause))?,
        };

        let library = compiler.path.to_string_lossy();
        let fields = [compiler.kind.name(), &library, source]
            .into_iter()
            .chain(options.iter().map(String::as_str));
        let reply = send(&mut helper.socket, &wire::encode(fields))
            .and_then(|()| receive(&mut helper.socket));
        let reply = reply.map_err(|cause| {
            helper.child.wait().map_or_else(|_| crashed(&cause), |status| crashed(&status))
        })?;
        idle().push((compiler.path.clone(), helper));

        let [status, code, ptx, log] = wire::fields(&reply).ok_or_else(|| crashed(&"bad reply"))?;
        match status {
            b"compiled" => Ok(Output { code: code.into(), ptx: ptx.into(), log: wire::text(log) }),
            b"rejected" => Err(Error::new(ErrorKind::Compile, wire::text(log))),
            _ => Err(Error::new(ErrorKind::Toolchain, wire::text(log))),
        }
    }
}

struct Helper {
    child: Child,
    socket: UnixStream,
}

impl Helper {
    fn start(env: &Env, folder: &Path) -> io::Result<Self> {
        // Keeps the linker from dropping the constructor.
        std::hint::black_box(&CONSTRUCTOR);
        let (socket, theirs) = UnixStream::pair()?;
        let mut command = env.command("/proc/self/exe");
        command.env(ROLE, "1").current_dir(folder).stdin(OwnedFd::from(theirs));
        Ok(Self { child: command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?, socket })
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        // It is idle, and the compilers' exit handlers are slow.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn send(socket: &mut UnixStream, message: &[u8]) -> io::Result<()> {
    socket.write_all(&wire::encode([message]))
}

fn receive(socket: &mut UnixStream) -> io::Result<Vec<u8>> {
    let mut length = [0; 8];
    socket.read_exact(&mut length)?;
    let mut message = vec![0; u64::from_le_bytes(length) as usize];
    socket.read_exact(&mut message)?;
    Ok(message)
}
