//! Graphs: work that is recorded once, and replayed with a single call.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Error, Result, Stream, call, sys};

/// Something that recorded work needs, by its address, so that each is kept once.
type Kept = HashMap<usize, Arc<dyn Send + Sync>>;

/// Recorded launches, copies and fills, made by [`Stream::capture`].
///
/// It shares ownership of the buffers and modules that they use, so those may be dropped at any
/// time. The buffers stay usable between replays, but cannot move to another stream.
pub struct Graph {
    raw: sys::hipGraphExec_t,
    stream: Stream,
    _kept: Kept,
}

// SAFETY: a graph may be used from any thread. It is not `Sync`, as HIP's graphs are not.
unsafe impl Send for Graph {}

impl Stream {
    /// Records the work that `record` queues on the stream that it is given, without running it.
    ///
    /// That stream stands in for this one. It takes kernel launches, [`copy`](Stream::copy) and
    /// [`fill`](Stream::fill) on this stream's buffers, and the work of libraries that
    /// are given its raw handle. Whatever allocates, waits or touches host memory is an error.
    ///
    /// ```
    /// # let stream = hip_runtime::Device::new(0)?.stream()?;
    /// let mut input = stream.upload(&[1, 2])?;
    /// let mut output = stream.zeros(2)?;
    /// let graph = stream.capture(|stream| stream.copy(&mut output, &input))?;
    ///
    /// stream.write(&mut input, &[3, 4])?;
    /// graph.launch()?;
    /// assert_eq!(stream.download(&output)?, [3, 4]);
    /// # Ok::<(), hip_runtime::Error>(())
    /// ```
    pub fn capture<E: From<Error>>(
        &self,
        record: impl FnOnce(&Stream) -> Result<(), E>,
    ) -> Result<Graph, E> {
        let mut stand_in = self.stand_in()?;
        record(&stand_in)?;
        let escaped = Error::Capturing { operation: "keep a clone of the recording stream" };
        Ok(stand_in.take_capture().ok_or(escaped)?.finish()?)
    }
}

impl Graph {
    /// Queues the recorded work on the stream that captured it.
    #[inline]
    pub fn launch(&self) -> Result<()> {
        // SAFETY: the graph keeps alive what it uses, and runs on the stream that owns it.
        unsafe { call!(hipGraphLaunch(self.raw, self.stream.handle()?)) }
    }

    /// The stream that replays the graph.
    pub fn stream(&self) -> &Stream {
        &self.stream
    }

    /// The HIP handle, valid while this graph lives.
    pub fn as_raw(&self) -> sys::hipGraphExec_t {
        self.raw
    }
}

impl Drop for Graph {
    fn drop(&mut self) {
        // HIP, unlike CUDA, does not promise that a running replay survives this.
        if self.stream.synchronize().is_ok() {
            // SAFETY: nothing else has the handle, and its replays are over.
            _ = unsafe { sys::hipGraphExecDestroy(self.raw) };
        }
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Graph({:p} on {:?})", self.raw, self.stream)
    }
}

/// A capture in progress. Dropping it abandons what was recorded.
pub(crate) struct Capture {
    stream: Stream,
    /// The stand-in's handle, until the capture ends.
    recording: Option<sys::hipStream_t>,
    kept: Mutex<Kept>,
}

impl Capture {
    /// Starts to record, on the handle `recording`, work that `stream` will replay.
    pub(crate) fn begin(stream: &Stream, recording: sys::hipStream_t) -> Result<Self> {
        stream.device().capture_opened();
        let mut capture = Self { stream: stream.clone(), recording: None, kept: Mutex::default() };
        // SAFETY: the stand-in is alive. The relaxed mode leaves other streams and threads free.
        unsafe { call!(hipStreamBeginCapture(recording, sys::hipStreamCaptureModeRelaxed)) }?;
        capture.recording = Some(recording);
        Ok(capture)
    }

    pub(crate) fn stream(&self) -> &Stream {
        &self.stream
    }

    /// Keeps `resource` alive for as long as the graph.
    #[cold]
    pub(crate) fn keep(&self, resource: Arc<dyn Send + Sync>) {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.insert(Arc::as_ptr(&resource).addr(), resource);
    }

    fn finish(mut self) -> Result<Graph> {
        // SAFETY: the graph is alive during the call.
        let raw = self.end(|graph| unsafe { call!(hipGraphInstantiateWithFlags(_, graph, 0)) })?;
        let kept = std::mem::take(self.kept.get_mut().unwrap_or_else(PoisonError::into_inner));
        Ok(Graph { raw, stream: self.stream.clone(), _kept: kept })
    }

    /// Stops recording, and lends the result to `consume`.
    fn end<T>(&mut self, consume: impl FnOnce(sys::hipGraph_t) -> Result<T>) -> Result<T> {
        let recording = self.recording.take().expect("a capture ends once");
        self.stream.device().select()?;
        // SAFETY: the stand-in outlives its capture, and nothing else has the graph.
        unsafe {
            let graph = call!(hipStreamEndCapture(recording, _))?;
            let result = consume(graph);
            _ = sys::hipGraphDestroy(graph);
            result
        }
    }
}

impl Drop for Capture {
    fn drop(&mut self) {
        if self.recording.is_some() {
            _ = self.end(|_| Ok(()));
        }
        self.stream.device().capture_closed();
    }
}
