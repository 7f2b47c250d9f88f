//! Copies and fills.

use std::ops::Range;
use std::{ptr, slice};

use super::array::ARRAYS;
use super::{region, spread};
use crate::backend::{BoxCopy, Order, Place, Result, Storage};
use crate::cpu::executor;
use crate::cpu::stream::{self, Command, Work};
use crate::*;

/// Up to this size, a copy from pageable memory to a busy stream is buffered instead of awaited.
const STAGING_BYTES: usize = 1 << 20;

/// A copy of `extent` bytes, rows and slices.
#[derive(Clone, Copy)]
pub(in crate::cpu) struct Transfer {
    to: Side,
    from: Side,
    extent: [usize; 3],
}

#[derive(Clone, Copy)]
struct Side {
    address: usize,
    row_pitch: usize,
    slice_pitch: usize,
    /// Ordinary host memory, which the program may reuse as soon as its call returns.
    is_pageable: bool,
}

#[derive(Clone, Copy)]
pub(in crate::cpu) struct Fill {
    address: usize,
    pitch: usize,
    row_bytes: usize,
    rows: usize,
    element_bytes: usize,
    value: u32,
}

/// `base + row × row_pitch + slice × slice_pitch`, unless that overflows.
fn offset([base, row, slice]: [usize; 3], row_pitch: usize, slice_pitch: usize) -> Result<usize> {
    let sum = || {
        base.checked_add(row.checked_mul(row_pitch)?)?.checked_add(slice.checked_mul(slice_pitch)?)
    };
    sum().ok_or(hipErrorInvalidValue)
}

impl Side {
    fn linear(address: usize, bytes: usize) -> Result<Self> {
        let is_pageable = region::kind_of_range(address, bytes)?.is_none();
        Ok(Self { address, row_pitch: 0, slice_pitch: 0, is_pageable })
    }

    fn of_box(place: &Place, [bytes, rows, slices]: [usize; 3]) -> Result<Self> {
        match place.storage {
            Storage::Array(array) => {
                let array = ARRAYS.get(array)?;
                let (row_pitch, slice_pitch) = (array.row_pitch, array.slice_pitch);
                let address = array.address() + offset(place.origin, row_pitch, slice_pitch)?;
                Ok(Self { address, row_pitch, slice_pitch, is_pageable: false })
            }
            Storage::Linear { address, pitch: row_pitch, rows: slice_rows } => {
                let slice_pitch = row_pitch.saturating_mul(slice_rows);
                let start = offset(place.origin, row_pitch, slice_pitch)?;
                let span = offset([bytes, rows - 1, slices - 1], row_pitch, slice_pitch)?;
                let whole = Self::linear(address as usize, start.saturating_add(span))?;
                let address = whole.address.checked_add(start).ok_or(hipErrorInvalidValue)?;
                Ok(Self { address, row_pitch, slice_pitch, ..whole })
            }
        }
    }

    fn row(&self, row: usize, slice: usize) -> *mut u8 {
        (self.address + row * self.row_pitch + slice * self.slice_pitch) as *mut u8
    }
}

impl Transfer {
    pub(super) fn linear(to: usize, from: usize, bytes: usize) -> Result<Self> {
        let (to, from) = (Side::linear(to, bytes)?, Side::linear(from, bytes)?);
        Ok(Self { to, from, extent: [bytes, 1, 1] })
    }

    pub(in crate::cpu) fn of_box(copy: &BoxCopy) -> Result<Self> {
        let extent = copy.extent;
        let (to, from) = (Side::of_box(&copy.to, extent)?, Side::of_box(&copy.from, extent)?);
        Ok(Self { to, from, extent })
    }

    pub(in crate::cpu) fn bytes(&self) -> usize {
        self.extent.into_iter().fold(1, usize::saturating_mul)
    }

    pub(in crate::cpu) fn run(&self) {
        let [row_bytes, rows, slices] = self.extent;
        let copy = |index: usize, part: Range<usize>| {
            let [to, from] = [self.to, self.from].map(|side| side.row(index % rows, index / rows));
            // SAFETY: allocations were checked, and are freed only after queued work. The program
            // vouches for ordinary host memory.
            unsafe { ptr::copy(from.add(part.start), to.add(part.start), part.len()) };
        };
        // An overlap is undefined in HIP, but a linear one at least has an obvious meaning.
        if self.to.address.abs_diff(self.from.address) < row_bytes {
            (0..rows * slices).for_each(|index| copy(index, 0..row_bytes));
        } else {
            spread::over_rows(rows * slices, row_bytes, copy);
        }
    }

    pub(super) fn submit(self, order: Order) -> Result {
        let Order::Stream(stream) = order else { return run_blocking(Work::Copy(self)) };
        let stream = stream::resolve(stream)?;
        if !(self.to.is_pageable || self.from.is_pageable) || stream.capture().is_some() {
            return stream.enqueue(Work::Copy(self));
        }
        if stream.is_idle()? {
            self.run();
            Ok(())
        } else if !self.to.is_pageable && self.bytes() <= STAGING_BYTES {
            stream.submit(self.staged())
        } else {
            stream.enqueue(Work::Copy(self))?;
            stream.fence().synchronize()
        }
    }

    /// Reads the source now, and returns the command that finishes the copy.
    fn staged(self) -> Command {
        let [row_pitch, rows, _] = self.extent;
        let mut buffer = Vec::<u8>::with_capacity(self.bytes());
        let address = buffer.as_mut_ptr() as usize;
        let stage = Side { address, row_pitch, slice_pitch: row_pitch * rows, is_pageable: false };
        Self { to: stage, ..self }.run();
        Command::Other(Box::new(move || {
            Self { from: stage, ..self }.run();
            drop(buffer);
        }))
    }
}

impl Fill {
    pub(in crate::cpu) fn new(fill: &hipMemsetParams) -> Result<Self> {
        let (address, element_bytes) = (fill.dst as usize, fill.elementSize as usize);
        let (pitch, rows) = (fill.pitch, fill.height.max(1));
        let row_bytes = fill.width.checked_mul(element_bytes).ok_or(hipErrorInvalidValue)?;
        region::require_device_access(address, offset([row_bytes, rows - 1, 0], pitch, 0)?)?;
        Ok(Self { address, pitch, row_bytes, rows, element_bytes, value: fill.value })
    }

    /// In the checking mode, the fill that makes a read of fresh memory show.
    pub(super) fn poison(address: usize, bytes: usize) -> Option<Self> {
        executor::check_seed()?;
        let value = executor::POISON.into();
        Some(Self { address, pitch: 0, row_bytes: bytes, rows: 1, element_bytes: 1, value })
    }

    pub(in crate::cpu) fn bytes(&self) -> usize {
        self.row_bytes.saturating_mul(self.rows)
    }

    pub(in crate::cpu) fn run(&self) {
        match self.element_bytes {
            1 => self.run_with(self.value as u8),
            2 => self.run_with(self.value as u16),
            _ => self.run_with(self.value),
        }
    }

    fn run_with<T: Copy + Sync>(&self, value: T) {
        spread::over_rows(self.rows, self.row_bytes, |row, part| {
            let start = (self.address + row * self.pitch + part.start) as *mut T;
            // SAFETY: the rows are aligned, in one allocation that is freed only after queued work.
            unsafe { slice::from_raw_parts_mut(start, part.len() / size_of::<T>()) }.fill(value);
        });
    }

    pub(super) fn submit(self, order: Order) -> Result {
        match order {
            Order::Blocking => run_blocking(Work::Fill(self)),
            Order::Stream(stream) => stream::resolve(stream)?.enqueue(Work::Fill(self)),
        }
    }
}

fn run_blocking(work: Work) -> Result {
    let null = stream::resolve(ptr::null_mut())?;
    null.enqueue(work)?;
    null.fence().synchronize()
}
