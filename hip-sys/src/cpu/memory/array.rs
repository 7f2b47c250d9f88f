//! Arrays. A GPU tiles them; here they are packed rows.

use std::ffi::c_int;

use super::block::Block;
use crate::backend::{ArrayLayout, Result};
use crate::cpu::device;
use crate::cpu::handles::Handles;

pub(in crate::cpu) static ARRAYS: Handles<Array> = Handles::new();

pub(in crate::cpu) struct Array {
    pub(in crate::cpu) layout: ArrayLayout,
    pub(in crate::cpu) row_pitch: usize,
    pub(in crate::cpu) slice_pitch: usize,
    pub(super) device: c_int,
    block: Block,
}

impl Array {
    pub(super) fn new(layout: ArrayLayout) -> Result<Self> {
        let [row_pitch, rows, slices] = layout.size();
        let slice_pitch = row_pitch * rows;
        let device = device::current();
        let block = super::allocate_block(slice_pitch * slices, &device.memory)?;
        Ok(Self { layout, row_pitch, slice_pitch, device: device.ordinal, block })
    }

    pub(in crate::cpu) fn address(&self) -> usize {
        self.block.address()
    }
}
