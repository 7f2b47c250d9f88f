//! Device functions that a library applies to each element as it loads or stores it.

use std::ffi::{CStr, c_void};

use anyhow::Result;
use hip_runtime::{Buffer, Stream};

use crate::data::Affine;
use crate::problem::{Precision, Problem, Side};

/// What the device function reads; see `kernels/callback.hip`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Data {
    base: usize,
    gain: f64,
    bias: f64,
}

/// One callback, with its data on the device.
pub struct Callback {
    pub(super) symbol: &'static CStr,
    pub(super) source: String,
    data: Buffer<Data>,
}

impl Callback {
    /// Applies `map` to `side` of `problem`, whose buffer is `base`.
    pub fn new(
        stream: &Stream,
        problem: &Problem,
        side: Side,
        base: *mut c_void,
        map: Affine,
    ) -> Result<Self> {
        let (real, working) =
            (real_type(problem.precision), real_type(problem.precision.working()));
        let parts = problem.layout(side).array.components();
        let element = if parts == 2 { format!("{real}2") } else { real.to_owned() };
        let (symbol, load) = match side {
            Side::Input => (c"load_callback", "#define LOAD\n"),
            Side::Output => (c"store_callback", ""),
        };
        let source = format!(
            "#include <hip/hip_fp16.h>\n#include <hip/hip_runtime.h>\n{load}\
             #define ELEMENT {element}\n#define PARTS {parts}\n#define REAL {real}\n\
             #define WORKING {working}\n{}",
            include_str!("../../kernels/callback.hip")
        );
        let data = stream.upload(&[Data { base: base.addr(), gain: map.gain, bias: map.bias }])?;
        Ok(Self { symbol, source, data })
    }

    /// Has a load find numbers of the C type `stored` in its buffer.
    pub fn reading(self, stored: &str) -> Self {
        Self { source: format!("#define STORED {stored}\n{}", self.source), ..self }
    }

    pub(super) fn data(&self) -> *mut c_void {
        self.data.as_ptr().cast_mut().cast()
    }
}

fn real_type(precision: Precision) -> &'static str {
    match precision {
        Precision::Half => "__half",
        Precision::Single => "float",
        Precision::Double => "double",
    }
}

/// The callbacks of one plan.
#[derive(Default)]
pub struct Callbacks {
    /// Called for each element of the input.
    pub load: Option<Callback>,
    /// Called for each element of the output.
    pub store: Option<Callback>,
}

impl Callbacks {
    /// No callbacks.
    pub const NONE: &'static Self = &Self { load: None, store: None };

    pub(super) fn sides(&self) -> impl Iterator<Item = (Side, &Callback)> {
        let both = Side::BOTH.into_iter().zip([&self.load, &self.store]);
        both.filter_map(|(side, callback)| Some((side, callback.as_ref()?)))
    }
}
