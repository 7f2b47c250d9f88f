//! Without the `mpi` feature, no communicator can exist.

use std::ffi::c_void;

use super::Brick;
use crate::error::{Result, error};

#[derive(Clone)]
pub(crate) enum Communicator {}

impl Communicator {
    pub(crate) unsafe fn duplicate(_handle: *mut c_void) -> Result<Self> {
        Err(error!(FAILURE, "the portable FFT was built without its `mpi` feature"))
    }

    pub(super) fn process(&self) -> usize {
        match *self {}
    }

    pub(super) fn all_gather(&self, _own: &[Brick]) -> Vec<Vec<Brick>> {
        match *self {}
    }

    pub(super) fn send(&self, _to: usize, _parcel: &[u8]) {
        match *self {}
    }

    pub(super) fn receive(&self, _from: usize, _bytes: usize) -> Vec<u8> {
        match *self {}
    }
}
