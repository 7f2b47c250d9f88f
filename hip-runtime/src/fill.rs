//! Setting every element of a slice.

use crate::{Pod, Result, Slice, SliceMut, Stream, call};

impl Stream {
    /// Queues setting every byte of `target` to `byte`.
    #[inline]
    pub fn fill_bytes<'a, T: Pod>(
        &self,
        target: impl Into<SliceMut<'a, T>>,
        byte: u8,
    ) -> Result<()> {
        let target = Slice::from(target.into());
        let (address, bytes) = (target.address_on(self)?, target.bytes());
        if bytes == 0 {
            return Ok(());
        }
        // SAFETY: this stream owns the bytes, and any pattern is a valid `T`.
        unsafe { call!(hipMemsetAsync(address.cast(), byte.into(), bytes, self.handle()?)) }
    }

    /// Queues setting every element of `target` to `value`.
    ///
    /// ```
    /// # let stream = hip_runtime::Device::new(0)?.stream()?;
    /// let mut buffer = stream.zeros::<f64>(3)?;
    /// stream.fill(buffer.slice_mut(1..)?, 0.5)?;
    /// assert_eq!(stream.download(&buffer)?, [0.0, 0.5, 0.5]);
    /// # Ok::<(), hip_runtime::Error>(())
    /// ```
    pub fn fill<'a, T: Pod>(&self, target: impl Into<SliceMut<'a, T>>, value: T) -> Result<()> {
        let mut target = target.into();
        let (address, pattern) = (target.as_slice().address_on(self)?, bytemuck::bytes_of(&value));
        if target.is_empty() || pattern.is_empty() {
            return Ok(());
        }
        let width = 1 << (address.addr() | pattern.len() | 4).trailing_zeros();
        let words = pattern.chunks(width);
        if words.clone().all(|word| *word == pattern[..width]) {
            let count = target.as_slice().bytes() / width;
            // SAFETY: this stream owns that many aligned words.
            return unsafe { self.fill_words(address.cast(), &pattern[..width], count) };
        }

        // HIP repeats four bytes at most. So spell out one element, and keep doubling it.
        (0..).step_by(width).zip(words).try_for_each(|(offset, word)| {
            // SAFETY: the word is aligned, and within the first element.
            unsafe { self.fill_words(address.wrapping_byte_add(offset).cast(), word, 1) }
        })?;
        let mut filled = 1;
        while filled < target.len() {
            let more = filled.min(target.len() - filled);
            let (done, next) = target.slice_mut(..filled + more)?.split_at(filled)?;
            self.copy(next, done.as_slice().slice(..more)?)?;
            filled += more;
        }
        Ok(())
    }

    /// # Safety
    ///
    /// This stream must own `count` aligned words at `address`, each as long as `word`.
    unsafe fn fill_words(&self, address: *mut u8, word: &[u8], count: usize) -> Result<()> {
        let (address, stream) = (address.cast(), self.handle()?);
        // SAFETY: the caller vouches for the memory.
        unsafe {
            match *word {
                [a, b, c, d] => call!(hipMemsetD32Async(
                    address,
                    i32::from_ne_bytes([a, b, c, d]),
                    count,
                    stream
                )),
                [a, b] => {
                    call!(hipMemsetD16Async(address, u16::from_ne_bytes([a, b]), count, stream))
                }
                _ => call!(hipMemsetD8Async(address, word[0], count, stream)),
            }
        }
    }
}
