//! Handles are numbers that are never reused, so a stale or made-up one is an error, not a crash.

use std::any::Any;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, RwLock};

use super::sync::{read, write};
use crate::backend::Result;
use crate::hipErrorInvalidHandle;

/// Shared by all kinds of object, and above every address, so that an address can be a handle too.
static NEXT: AtomicUsize = AtomicUsize::new(1 << 60);

/// A number that no other handle has had.
pub(super) fn fresh_id() -> usize {
    NEXT.fetch_add(16, Ordering::Relaxed)
}

pub(super) fn handle<H>(id: usize) -> *mut H {
    ptr::without_provenance_mut(id)
}

/// The live objects of one kind. Their type is erased so that one map's code serves every kind.
pub(super) struct Handles<T> {
    objects: RwLock<BTreeMap<usize, Arc<dyn Any + Send + Sync>>>,
    kind: PhantomData<T>,
}

impl<T: Any + Send + Sync> Handles<T> {
    pub(super) const fn new() -> Self {
        Self { objects: RwLock::new(BTreeMap::new()), kind: PhantomData }
    }

    pub(super) fn insert<H>(&self, object: impl Into<Arc<T>>) -> *mut H {
        self.insert_as(fresh_id(), object.into())
    }

    /// For an object whose handle is an address. One that is there already stays.
    pub(super) fn insert_as<H>(&self, id: usize, object: Arc<T>) -> *mut H {
        write(&self.objects).entry(id).or_insert(object);
        handle(id)
    }

    pub(super) fn get<H>(&self, handle: *mut H) -> Result<Arc<T>> {
        Self::typed(read(&self.objects).get(&handle.addr()).cloned())
    }

    pub(super) fn remove<H>(&self, handle: *mut H) -> Result<Arc<T>> {
        Self::typed(write(&self.objects).remove(&handle.addr()))
    }

    pub(super) fn all(&self) -> Vec<Arc<T>> {
        read(&self.objects).values().filter_map(|it| it.clone().downcast().ok()).collect()
    }

    pub(super) fn remove_where(&self, unwanted: impl Fn(&T) -> bool) {
        write(&self.objects).retain(|_, it| !it.downcast_ref().is_some_and(&unwanted));
    }

    fn typed(object: Option<Arc<dyn Any + Send + Sync>>) -> Result<Arc<T>> {
        object.and_then(|object| object.downcast().ok()).ok_or(hipErrorInvalidHandle)
    }
}
