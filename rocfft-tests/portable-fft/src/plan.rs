//! Plans, and the settings of one execution.

use std::fmt;

use hip_runtime::{Device, Stream, sys};

use crate::array::{Array, Buffers, Transform};
use crate::callback::Compiled;
use crate::distributed::Distributed;
use crate::error::{Result, require};
use crate::problem::{Description, Layout, Problem};
use crate::program::Program;
use crate::schedule::Work;

/// The contents of a `rocfft_execution_info`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Execution {
    pub stream: usize,
    /// An address and a size.
    pub work: Option<(usize, usize)>,
    pub load_data: usize,
    pub store_data: usize,
}

/// The contents of a `rocfft_plan`. Executing never changes it, so threads may share one.
pub(crate) struct Plan {
    device: Device,
    transform: Transform,
    work: Work,
    body: Body,
}

enum Body {
    Local(Box<Local>),
    Distributed(Distributed),
}

/// A transform on one device, between its callbacks.
struct Local {
    load: Option<Compiled>,
    program: Program,
    store: Option<Compiled>,
}

impl Plan {
    /// Plans for the current device.
    pub(crate) fn new(problem: &Problem) -> Result<Self> {
        let transform = problem.transform()?;
        let device = current_device()?;
        let mut work = Work::default();
        let Description { input, output, .. } = problem.description;
        let body = if input.field.is_some() || output.field.is_some() {
            let has_callback = input.callback.is_some() || output.callback.is_some();
            require!(!has_callback, INVALID_ARG_VALUE, "a plan with fields cannot have callbacks");
            let distributed = Distributed::new(&device, &transform, problem.description);
            device.make_current()?;
            Body::Distributed(distributed?)
        } else {
            let mut inner = transform.clone();
            let mut interpose = |layout: &Layout, array: &mut Array| {
                let extents = transform.extents(array);
                let callback = layout.callback.as_ref();
                callback.map(|it| it.interpose(&device, array, extents, &mut work)).transpose()
            };
            let load = interpose(input, &mut inner.input)?;
            let store = interpose(output, &mut inner.output)?;
            inner.in_place &= load.is_none() && store.is_none();
            let program = Program::new(&device.stream()?, &inner, &mut work)?;
            Body::Local(Box::new(Local { load, program, store }))
        };
        Ok(Self { device, transform, work, body })
    }

    pub(crate) fn work_bytes(&self) -> usize {
        self.work.bytes
    }

    pub(crate) fn is_in_place(&self) -> bool {
        self.transform.in_place
    }

    /// How many pointers the input and the output take.
    pub(crate) fn pointer_counts(&self) -> [usize; 2] {
        let bricks = match &self.body {
            Body::Local(_) => [1, 1],
            Body::Distributed(distributed) => distributed.own_bricks(),
        };
        [bricks[0] * self.transform.input.planes(), bricks[1] * self.transform.output.planes()]
    }

    /// Queues the transform. A distributed one is also waited for.
    ///
    /// # Safety
    /// The pointers must be as many as [`Plan::pointer_counts`], each to memory that holds its
    /// array until the transform is over, and `execution` must describe real objects.
    pub(crate) unsafe fn execute(
        &self,
        input: &[usize],
        output: &[usize],
        execution: Execution,
    ) -> Result<()> {
        // SAFETY: the caller vouches for the stream. If it is capturing, the work buffer's whole
        // life is captured with the launches.
        let stream =
            unsafe { Stream::from_raw(&self.device, execution.stream as sys::hipStream_t) };
        let Local { load, program, store } = match &self.body {
            Body::Local(local) => &**local,
            Body::Distributed(distributed) => {
                let current = current_device()?;
                stream.synchronize()?;
                // SAFETY: the caller vouches for the bricks.
                let outcome = unsafe { distributed.execute(input, output) };
                current.make_current()?;
                return outcome;
            }
        };
        let has_null = input.iter().chain(output).any(|&address| address == 0);
        require!(!has_null, INVALID_ARG_VALUE, "an input or output buffer is null");

        let mut own_work;
        let work = if let Some((address, bytes)) = execution.work {
            let needed = self.work.bytes;
            require!(
                bytes >= needed,
                INVALID_WORK_BUFFER,
                "the work buffer has {bytes} bytes, and the plan needs {needed}"
            );
            address
        } else {
            own_work = self.work.allocate(&stream)?;
            own_work.as_mut_ptr() as usize
        };
        let buffers =
            Buffers { input: Buffers::planes(input), output: Buffers::planes(output), work };
        // SAFETY: the caller vouches for the buffers, our own is freed in the stream's order, and
        // `destroy` waits before it frees the tables.
        unsafe {
            if let Some(load) = load {
                load.run(&stream, &buffers, execution.load_data)?;
            }
            program.run(&stream, &buffers)?;
            if let Some(store) = store {
                store.run(&stream, &buffers, execution.store_data)?;
            }
        }
        Ok(())
    }

    /// Frees the plan once no stream can be reading its tables.
    pub(crate) fn destroy(self) -> Result<()> {
        let current = current_device()?;
        let outcome = self.device.synchronize();
        drop(self);
        current.make_current()?;
        Ok(outcome?)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:?}\nwork buffer: {} bytes", self.transform, self.work.bytes)?;
        match &self.body {
            Body::Local(local) => local.program.fmt(f),
            Body::Distributed(distributed) => distributed.fmt(f),
        }
    }
}

/// The device that the calling thread last selected. Plans leave it as they find it.
fn current_device() -> hip_runtime::Result<Device> {
    // SAFETY: the call only writes its result.
    Device::new(unsafe { hip_runtime::call!(hipGetDevice(_)) }? as usize)
}
