//! Stream capture, with a GPU's rules on what a program may do meanwhile.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};

use super::topology::{Graph, NodeId, set_of};
use crate::backend::Result;
use crate::cpu::error::explain;
use crate::cpu::handles::fresh_id;
use crate::cpu::stream::{Stream, Work};
use crate::cpu::sync::lock;
use crate::*;

static ACTIVE: Mutex<Vec<Arc<Capture>>> = Mutex::new(Vec::new());

thread_local! {
    static THREAD_MODE: Cell<hipStreamCaptureMode> =
        const { Cell::new(hipStreamCaptureModeGlobal) };
}

pub(in crate::cpu) struct Capture {
    id: usize,
    mode: hipStreamCaptureMode,
    thread: ThreadId,
    /// The stream on which it began, and must end.
    origin: usize,
    graph: Arc<Graph>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Empty once the capture has ended.
    members: Vec<Member>,
    invalidated: bool,
}

struct Member {
    stream: Arc<Stream>,
    /// What the stream's next work depends on.
    tails: BTreeSet<NodeId>,
}

/// What an event stands for after it is recorded in a capture.
#[derive(Clone)]
pub(in crate::cpu) struct CapturePoint {
    capture: Arc<Capture>,
    tails: BTreeSet<NodeId>,
}

pub(super) fn exchange_thread_mode(mode: hipStreamCaptureMode) -> hipStreamCaptureMode {
    THREAD_MODE.replace(mode)
}

/// For calls such as `hipMalloc`, whose effect a graph would not repeat.
pub(in crate::cpu) fn refuse_during_capture() -> Result {
    let thread_mode = THREAD_MODE.get();
    let forbids = |capture: &&Arc<Capture>| {
        let modes = [capture.mode, thread_mode];
        modes == [hipStreamCaptureModeGlobal; 2]
            || !modes.contains(&hipStreamCaptureModeRelaxed)
                && capture.thread == thread::current().id()
    };
    let forbidding = lock(&ACTIVE).iter().find(forbids).cloned();
    forbidding.map_or(Ok(()), |capture| Err(capture.invalidate(hipErrorStreamCaptureUnsupported)))
}

impl State {
    fn tails(&mut self, stream: &Stream) -> Result<&mut BTreeSet<NodeId>> {
        let member = self.members.iter_mut().find(|member| member.stream.id == stream.id);
        match member {
            Some(member) if !self.invalidated => Ok(&mut member.tails),
            _ => Err(hipErrorStreamCaptureInvalidated),
        }
    }
}

impl Capture {
    pub(super) fn begin(stream: Arc<Stream>, mode: hipStreamCaptureMode) -> Result {
        if stream.capture().is_some() {
            return Err(explain(hipErrorIllegalState, "the stream is being captured already"));
        }
        let capture = Arc::new(Self {
            id: fresh_id(),
            mode,
            thread: thread::current().id(),
            origin: stream.id,
            graph: Arc::default(),
            state: Mutex::default(),
        });
        capture.admit(&mut lock(&capture.state), stream);
        lock(&ACTIVE).push(capture);
        Ok(())
    }

    fn admit(self: &Arc<Self>, state: &mut State, stream: Arc<Stream>) {
        stream.set_capture(Some(self.clone()));
        state.members.push(Member { stream, tails: BTreeSet::new() });
    }

    pub(super) fn end(&self, stream: &Stream) -> Result<Arc<Graph>> {
        if stream.id != self.origin {
            return Err(self.invalidate(hipErrorStreamCaptureUnmatched));
        }
        let verdict =
            if self.mode != hipStreamCaptureModeRelaxed && self.thread != thread::current().id() {
                Err(hipErrorStreamCaptureWrongThread)
            } else {
                lock(&self.state).tails(stream).and_then(|tails| {
                    let all_joined = self.graph.leaves().is_subset(tails);
                    all_joined.then_some(()).ok_or(hipErrorStreamCaptureUnjoined)
                })
            };
        self.release_streams();
        verdict.inspect_err(|_| self.graph.clear())?;
        Ok(self.graph.clone())
    }

    /// For a stream that is destroyed in mid-capture.
    pub(in crate::cpu) fn abandon(&self, stream: &Stream) {
        if stream.id == self.origin {
            self.release_streams();
            self.graph.clear();
        } else {
            stream.set_capture(None);
        }
    }

    fn release_streams(&self) {
        lock(&ACTIVE).retain(|capture| capture.id != self.id);
        for member in lock(&self.state).members.drain(..) {
            member.stream.set_capture(None);
        }
    }

    /// Spoils the capture, and returns `error`.
    pub(in crate::cpu) fn invalidate(&self, error: hipError_t) -> hipError_t {
        lock(&self.state).invalidated = true;
        error
    }

    pub(in crate::cpu) fn status(&self) -> (hipStreamCaptureStatus, u64) {
        let status = if lock(&self.state).invalidated {
            hipStreamCaptureStatusInvalidated
        } else {
            hipStreamCaptureStatusActive
        };
        (status, self.id as u64)
    }

    pub(in crate::cpu) fn add(&self, stream: &Stream, work: Work) -> Result {
        let mut state = lock(&self.state);
        let tails = state.tails(stream)?;
        *tails = set_of([self.graph.add(std::mem::take(tails), work)?]);
        Ok(())
    }

    pub(in crate::cpu) fn point(self: &Arc<Self>, stream: &Stream) -> Result<CapturePoint> {
        Ok(CapturePoint { capture: self.clone(), tails: lock(&self.state).tails(stream)?.clone() })
    }
}

impl CapturePoint {
    /// Makes the next work on `stream` depend on this point, which draws it into the capture.
    pub(in crate::cpu) fn join(&self, stream: &Arc<Stream>) -> Result {
        let capture = &self.capture;
        let theirs = stream.capture();
        if let Some(theirs) = theirs.as_ref().filter(|theirs| theirs.id != capture.id) {
            return Err(theirs.invalidate(hipErrorStreamCaptureMerge));
        }
        if stream.is_null() {
            return Err(capture.invalidate(hipErrorStreamCaptureImplicit));
        }
        let mut state = lock(&capture.state);
        if state.members.is_empty() {
            return Err(ended());
        }
        if theirs.is_none() {
            capture.admit(&mut state, stream.clone());
        }
        state.tails(stream)?.extend(&self.tails);
        Ok(())
    }

    pub(in crate::cpu) fn refuse_host_wait(&self) -> hipError_t {
        if lock(&self.capture.state).members.is_empty() {
            return ended();
        }
        self.capture.invalidate(hipErrorCapturedEvent)
    }
}

fn ended() -> hipError_t {
    explain(hipErrorInvalidValue, "the event was last recorded in a capture that has ended")
}
