//! A value for each device, made on first use and then read without a lock.

use std::sync::{Mutex, OnceLock};

use crate::{Device, Result};

/// A list, because nearly every program has one device.
pub(super) struct PerDevice<T> {
    first: OnceLock<Box<Node<T>>>,
    growing: Mutex<()>,
}

struct Node<T> {
    ordinal: usize,
    value: T,
    next: OnceLock<Box<Node<T>>>,
}

impl<T> PerDevice<T> {
    pub(super) const fn new() -> Self {
        Self { first: OnceLock::new(), growing: Mutex::new(()) }
    }

    /// `make` succeeds at most once for each device: two copies of a module would have two copies
    /// of its variables.
    #[inline]
    pub(super) fn get_or_try_init(
        &self,
        device: &Device,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<&T> {
        self.find(device.ordinal()).or_else(|_| self.grow(device.ordinal(), make))
    }

    /// The value, or the empty link at the end of the list.
    #[inline]
    fn find(&self, ordinal: usize) -> Result<&T, &OnceLock<Box<Node<T>>>> {
        let mut link = &self.first;
        loop {
            let node = link.get().ok_or(link)?;
            if node.ordinal == ordinal {
                return Ok(&node.value);
            }
            link = &node.next;
        }
    }

    #[cold]
    fn grow(&self, ordinal: usize, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        let _turn = self.growing.lock();
        self.find(ordinal).or_else(|end| {
            let node = Box::new(Node { ordinal, value: make()?, next: OnceLock::new() });
            Ok(&end.get_or_init(|| node).value)
        })
    }
}
