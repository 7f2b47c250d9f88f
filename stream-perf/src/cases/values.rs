//! Writing a word of memory, and waiting for one, in stream order.

use std::fmt::Debug;
use std::thread::sleep;

use anyhow::{Result, ensure};
use hip_runtime::{Buffer, Pod, Stream, call, sys};

use crate::bench::Bench;
use crate::fixtures::{GRACE, LENGTHS};

/// `u32` or `u64`, with its pair of calls.
pub(super) trait Word: Pod + PartialEq + Debug {
    /// A word with `byte` in every position, so that a write of the wrong width shows.
    fn repeating(byte: u8) -> Self;

    /// # Safety
    ///
    /// The device must reach `at` until the stream has got that far.
    unsafe fn write(stream: &Stream, at: *mut Self, value: Self) -> hip_runtime::Result<()>;

    /// # Safety
    ///
    /// As for [`Word::write`].
    unsafe fn wait(
        stream: &Stream,
        at: *mut Self,
        value: Self,
        flag: u32,
    ) -> hip_runtime::Result<()>;
}

macro_rules! word {
    ($word:ty, $write:ident, $wait:ident) => {
        impl Word for $word {
            fn repeating(byte: u8) -> Self {
                Self::from_ne_bytes([byte; _])
            }

            unsafe fn write(
                stream: &Stream,
                at: *mut Self,
                value: Self,
            ) -> hip_runtime::Result<()> {
                // SAFETY: the caller vouches for the address.
                unsafe { call!($write(stream.as_raw(), at.cast(), value, 0)) }
            }

            unsafe fn wait(
                stream: &Stream,
                at: *mut Self,
                value: Self,
                flag: u32,
            ) -> hip_runtime::Result<()> {
                // SAFETY: the caller vouches for the address.
                unsafe { call!($wait(stream.as_raw(), at.cast(), value, flag, Self::MAX)) }
            }
        }
    };
}

word!(u32, hipStreamWriteValue32, hipStreamWaitValue32);
word!(u64, hipStreamWriteValue64, hipStreamWaitValue64);

/// Memory from `hipMalloc`, because CUDA's stream values refuse that of a pool.
struct Plain<W: Pod>(Buffer<W>);

impl<W: Pod> Plain<W> {
    fn zeros(stream: &Stream, len: usize) -> Result<Self> {
        // SAFETY: the memory is this large, is zeroed below, and lives until `drop`.
        let mut plain = Self(unsafe {
            Buffer::from_raw(stream, call!(hipMalloc(_, len * size_of::<W>()))?.cast(), len)
        }?);
        stream.fill_bytes(&mut plain.0, 0)?;
        Ok(plain)
    }
}

impl<W: Pod> Drop for Plain<W> {
    fn drop(&mut self) {
        // SAFETY: nothing else has the memory, and the call waits for the device.
        _ = unsafe { sys::hipFree(self.0.as_mut_ptr().cast()) };
    }
}

/// The byte that every wait compares with.
const AWAITED: u8 = 0x0f;

/// Each comparison, with the bytes of a word that it waits on and of one that lets it pass.
const CONDITIONS: [(&str, u32, u8, u8); 4] = [
    ("gte", sys::hipStreamWaitValueGte, 0x0e, 0x10),
    ("eq", sys::hipStreamWaitValueEq, 0x10, AWAITED),
    ("and", sys::hipStreamWaitValueAnd, 0xf0, 0x01),
    ("nor", sys::hipStreamWaitValueNor, 0xf0, 0x70),
];

pub(super) fn write<W: Word>(bench: &mut Bench) -> Result<()> {
    let stream = bench.device.stream()?;
    for len in LENGTHS {
        let Plain(buffer) = &mut Plain::<W>::zeros(&stream, len)?;
        let mut byte = 0u8;
        bench.measure(format_args!("{len} words"), |clock| {
            byte = byte.wrapping_add(1);
            let (value, at) = (W::repeating(byte), buffer.slice_mut(len - 2..)?.as_mut_ptr());
            // SAFETY: the buffer belongs to this stream.
            clock.in_stream(&stream, || unsafe { W::write(&stream, at, value) })?;
            let found = stream.download(buffer.slice(len - 3..)?)?;
            ensure!(found == [W::zeroed(), value, W::zeroed()], "wrote {value:?}, found {found:?}");
            Ok(())
        })?;
    }
    Ok(())
}

pub(super) fn wait<W: Word>(bench: &mut Bench) -> Result<()> {
    let stream = bench.device.stream()?;
    for (name, flag, blocking, passing) in CONDITIONS {
        let held_back = holds_back(&stream, flag, W::repeating(blocking), W::repeating(passing))?;
        ensure!(held_back, "the stream ran past an unmet `{name}`");
        for len in LENGTHS {
            let Plain(buffer) = &mut Plain::<W>::zeros(&stream, len)?;
            stream.fill_bytes(buffer.slice_mut(len - 1..)?, passing)?;
            let at = buffer.slice_mut(len - 1..)?.as_mut_ptr();
            bench.measure(format_args!("{name}, {len} words"), |clock| {
                // SAFETY: the buffer belongs to this stream.
                clock.in_stream(&stream, || unsafe {
                    W::wait(&stream, at, W::repeating(AWAITED), flag)
                })
            })?;
        }
    }
    Ok(())
}

/// Whether the stream waits while a word is `blocking`. It hangs unless `passing` then frees it.
fn holds_back<W: Word>(stream: &Stream, flag: u32, blocking: W, passing: W) -> Result<bool> {
    // The host changes the word, since a second stream may share a hardware queue with the first.
    let mut pinned = stream.pinned::<W>(1)?;
    let at = pinned.as_mut_slice()?.as_mut_ptr();
    // SAFETY: devices reach pinned memory, which outlives the wait and which they only read.
    let was_idle = unsafe {
        at.write_volatile(blocking);
        W::wait(stream, at, W::repeating(AWAITED), flag)?;
        sleep(GRACE);
        let was_idle = stream.is_idle();
        at.write_volatile(passing);
        was_idle?
    };
    stream.synchronize()?;
    Ok(!was_idle)
}
