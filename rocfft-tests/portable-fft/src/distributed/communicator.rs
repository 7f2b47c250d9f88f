//! Messages between processes. They go through host memory, so MPI need not know about devices.

use std::ffi::c_void;

use mpi::ffi::{self, MPI_Comm};
use mpi::raw::FromRaw;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator as _, CommunicatorCollectives, Destination, Root, Source};

use super::Brick;
use crate::error::{Result, require};

/// MPI counts elements in 31 bits.
const MAX_MESSAGE_BYTES: usize = 1 << 30;

/// A duplicate of the user's communicator, so that our messages never meet theirs.
pub(crate) struct Communicator(SimpleCommunicator);

impl Clone for Communicator {
    fn clone(&self) -> Self {
        Self(self.0.duplicate())
    }
}

impl Communicator {
    /// # Safety
    /// `handle` must be null or lead to a live `MPI_Comm`, all of whose ranks make this call.
    pub(crate) unsafe fn duplicate(handle: *mut c_void) -> Result<Self> {
        require!(!handle.is_null(), INVALID_ARG_VALUE, "the pointer to the communicator is null");
        // SAFETY: the caller vouches for the communicator, and the duplicate is ours to free.
        unsafe {
            let mut duplicate = ffi::RSMPI_COMM_NULL;
            let code = ffi::MPI_Comm_dup(*handle.cast::<MPI_Comm>(), &mut duplicate);
            require!(code == 0, FAILURE, "MPI_Comm_dup returned {code}");
            Ok(Self(SimpleCommunicator::from_raw(duplicate)))
        }
    }

    pub(super) fn process(&self) -> usize {
        self.0.rank() as usize
    }

    /// The bricks of every process.
    pub(super) fn all_gather(&self, own: &[Brick]) -> Vec<Vec<Brick>> {
        let mut counts = vec![0; self.0.size() as usize];
        self.0.all_gather_into(&own.len(), &mut counts[..]);
        let from = |(process, count)| {
            let is_own = process == self.0.rank();
            let mut bricks = if is_own { own.to_vec() } else { bytemuck::zeroed_vec(count) };
            let words = bytemuck::cast_slice_mut::<Brick, usize>(&mut bricks);
            self.0.process_at_rank(process).broadcast_into(words);
            bricks
        };
        (0..).zip(counts).map(from).collect()
    }

    pub(super) fn send(&self, to: usize, parcel: &[u8]) {
        for message in parcel.chunks(MAX_MESSAGE_BYTES) {
            self.0.process_at_rank(to as i32).send(message);
        }
    }

    pub(super) fn receive(&self, from: usize, bytes: usize) -> Vec<u8> {
        let mut parcel = vec![0; bytes];
        for message in parcel.chunks_mut(MAX_MESSAGE_BYTES) {
            self.0.process_at_rank(from as i32).receive_into(message);
        }
        parcel
    }
}
