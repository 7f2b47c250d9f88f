//! A rocFFT plan, with the execution info that runs it.

use std::ffi::c_void;

use anyhow::Result;
use hip_runtime::{Buffer, Module, Stream};
use rocfft_api as api;

use super::describe::fastest_first;
use super::{Client, Owned, call, toolchain};
use crate::library::{Callback, Callbacks, Plan};
use crate::problem::{Kind, Placement, Precision, Problem, Side};

/// A plan on one stream.
pub struct RocfftPlan<'a> {
    client: &'a Client,
    stream: Stream,
    pub(crate) plan: Owned<api::Plan>,
    pub(crate) info: Owned<api::ExecutionInfo>,
    in_place: bool,
    /// The work buffer's size, until the first run allocates it. At 0 the library is on its own.
    pub(crate) work_to_allocate: usize,
    work: Option<Buffer<u8>>,
    /// For each side, its callback's function and data: rocFFT keeps the addresses of both.
    callback_pointers: Box<[[*mut c_void; 2]; 2]>,
    callback_modules: Vec<Module>,
}

impl Client {
    /// Plans `problem` with a `description` of it, or with the null handle for default layouts.
    pub fn plan_described<'a>(
        &'a self,
        stream: &Stream,
        problem: &Problem,
        description: api::Description,
        callbacks: &'a Callbacks,
    ) -> Result<RocfftPlan<'a>> {
        let in_place = problem.placement == Placement::InPlace;
        let placement = if in_place { api::Placement::INPLACE } else { api::Placement::NOTINPLACE };
        let kind = match problem.kind {
            Kind::ComplexForward => api::TransformType::COMPLEX_FORWARD,
            Kind::ComplexInverse => api::TransformType::COMPLEX_INVERSE,
            Kind::RealForward => api::TransformType::REAL_FORWARD,
            Kind::RealInverse => api::TransformType::REAL_INVERSE,
        };
        let precision = match problem.precision {
            Precision::Half => api::Precision::HALF,
            Precision::Single => api::Precision::SINGLE,
            Precision::Double => api::Precision::DOUBLE,
        };
        let lengths = fastest_first(&problem.lengths);
        let (rank, lengths, batch) = (lengths.len(), lengths.as_ptr(), problem.batch);
        stream.device().make_current()?;
        // SAFETY: each constructor is paired with its destructor, and the plan keeps the stream alive.
        let mut plan = unsafe {
            let plan = Owned::new(api::Plan::NULL, self.api.plan_destroy, |plan| {
                call!(
                    self,
                    plan_create(
                        plan,
                        placement,
                        kind,
                        precision,
                        rank,
                        lengths,
                        batch,
                        description
                    )
                )
            })?;
            let info =
                Owned::new(api::ExecutionInfo::NULL, self.api.execution_info_destroy, |info| {
                    call!(self, execution_info_create(info))
                })?;
            call!(self, execution_info_set_stream(info.handle, stream.as_raw().cast()))?;
            let mut work_to_allocate = 0;
            call!(self, plan_get_work_buffer_size(plan.handle, &mut work_to_allocate))?;
            RocfftPlan {
                client: self,
                stream: stream.clone(),
                plan,
                info,
                in_place,
                work_to_allocate,
                work: None,
                callback_pointers: Box::new([[std::ptr::null_mut(); 2]; 2]),
                callback_modules: Vec::new(),
            }
        };
        callbacks.sides().try_for_each(|(side, callback)| plan.attach(side, callback))?;
        Ok(plan)
    }
}

impl RocfftPlan<'_> {
    fn attach(&mut self, side: Side, callback: &Callback) -> Result<()> {
        let (client, info) = (self.client, self.info.handle);
        let [function, data] = &mut self.callback_pointers[side as usize];
        *data = callback.data();
        if !client.compiles_callbacks() {
            let (module, address) = toolchain::function_pointer(&self.stream, callback)?;
            self.callback_modules.push(module);
            *function = address;
        }
        // SAFETY: the handle is live, and the pointers and what they point to outlive it.
        unsafe {
            match (client.compiles_callbacks(), side) {
                (true, Side::Input) => {
                    call!(client, execution_info_set_load_callback_data?(info, data, 1))
                }
                (true, Side::Output) => {
                    call!(client, execution_info_set_store_callback_data?(info, data, 1))
                }
                (false, Side::Input) => {
                    call!(client, execution_info_set_load_callback?(info, function, data, 0))
                }
                (false, Side::Output) => {
                    call!(client, execution_info_set_store_callback?(info, function, data, 0))
                }
            }
        }
    }
}

impl Plan for RocfftPlan<'_> {
    unsafe fn redirect(&mut self, stream: &Stream) -> Result<()> {
        // SAFETY: the handle is live, and the caller vouches for the stream.
        unsafe {
            call!(self.client, execution_info_set_stream(self.info.handle, stream.as_raw().cast()))
        }
    }

    unsafe fn execute(
        &mut self,
        input: &mut [*mut c_void],
        output: &mut [*mut c_void],
    ) -> Result<()> {
        let (client, info) = (self.client, self.info.handle);
        let output = if self.in_place { std::ptr::null_mut() } else { output.as_mut_ptr() };
        self.stream.device().make_current()?;
        // SAFETY: only the library touches the work buffer, which lives as long as the plan. The
        // caller vouches for the arrays.
        unsafe {
            if let bytes @ 1.. = std::mem::take(&mut self.work_to_allocate) {
                let work = self.work.insert(self.stream.uninit(bytes)?).as_mut_ptr();
                call!(client, execution_info_set_work_buffer(info, work.cast(), bytes))?;
            }
            call!(client, execute(self.plan.handle, input.as_mut_ptr(), output, info))
        }
    }
}

impl Drop for RocfftPlan<'_> {
    fn drop(&mut self) {
        // Queued kernels use the plan's tables. A fault has been reported by whoever waited.
        let _ = self.stream.synchronize();
    }
}
