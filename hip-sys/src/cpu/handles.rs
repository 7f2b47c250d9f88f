//! Handles are numbers that are never reused, so a stale or made-up one is an error, not a crash.

use std::collections::BTreeMap;
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, RwLock};

use super::sync::{read, write};
use crate::backend::Result;
use crate::hipErrorInvalidHandle;

/// Shared by all kinds of object, and clear of the special stream handles.
static NEXT: AtomicUsize = AtomicUsize::new(0x1000);

/// A number that no other handle has had.
pub(super) fn fresh_id() -> usize {
    NEXT.fetch_add(16, Ordering::Relaxed)
}

pub(super) fn handle<H>(id: usize) -> *mut H {
    ptr::without_provenance_mut(id)
}

/// The live objects of one kind.
pub(super) struct Handles<T>(RwLock<BTreeMap<usize, Arc<T>>>);

impl<T> Handles<T> {
    pub(super) const fn new() -> Self {
        Self(RwLock::new(BTreeMap::new()))
    }

    pub(super) fn insert<H>(&self, object: impl Into<Arc<T>>) -> *mut H {
        let id = fresh_id();
        write(&self.0).insert(id, object.into());
        handle(id)
    }

    pub(super) fn get<H>(&self, handle: *mut H) -> Result<Arc<T>> {
        read(&self.0).get(&handle.addr()).cloned().ok_or(hipErrorInvalidHandle)
    }

    pub(super) fn all(&self) -> Vec<Arc<T>> {
        read(&self.0).values().cloned().collect()
    }

    pub(super) fn remove<H>(&self, handle: *mut H) -> Result<Arc<T>> {
        write(&self.0).remove(&handle.addr()).ok_or(hipErrorInvalidHandle)
    }

    pub(super) fn remove_where(&self, unwanted: impl Fn(&T) -> bool) -> Vec<Arc<T>> {
        let mut objects = write(&self.0);
        objects.extract_if(.., |_, object| unwanted(object)).map(|(_, object)| object).collect()
    }
}
