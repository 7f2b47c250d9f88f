//! The operations that are compared, each written the way its library's users would.

use std::cell::RefCell;
use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use cudarc::driver::{CudaContext, CudaStream, LaunchConfig, PushKernelArg};
use cudarc::nvrtc::Ptx;
use hip_runtime::{Device, Event, Launch, Stream, sys};

use crate::contest::{contest, print_heading};
use crate::driver::Driver;
use crate::kernels::{self, KERNELS};

const COPY_SIZES: [(&str, usize); 4] =
    [("4 KiB", 4 << 10), ("256 KiB", 256 << 10), ("16 MiB", 16 << 20), ("1 GiB", 1 << 30)];

struct Arena {
    driver: Driver,
    stream: Stream,
    /// The same stream, for the driver.
    raw: *mut c_void,
    /// With and without event tracking.
    cudarc: [Arc<CudaStream>; 2],
}

pub(crate) fn run(device: &Device) -> Result<()> {
    let contexts = [CudaContext::new(device.ordinal())?, CudaContext::new(device.ordinal())?];
    // SAFETY: everything from this context stays on one stream.
    unsafe { contexts[1].disable_event_tracking() };
    let cudarc = [contexts[0].new_stream()?, contexts[1].new_stream()?];
    let stream = device.stream()?;
    let arena = Arena { driver: Driver::load()?, raw: stream.as_raw().cast(), stream, cudarc };
    device.default_pool()?.set_release_threshold(u64::MAX)?;

    print_heading();
    arena.launches()?;
    arena.allocations()?;
    arena.events()?;
    COPY_SIZES.into_iter().try_for_each(|(size, bytes)| arena.copies(size, bytes))
}

impl Arena {
    /// Runs a contest whose two `cudarc` entrants come from one function.
    fn row<F: FnMut() -> Result<()>>(
        &self,
        (name, calls): (&str, u32),
        mut driver: impl FnMut() -> Result<()>,
        mut ours: impl FnMut() -> hip_runtime::Result<()>,
        cudarc: impl Fn(Arc<CudaStream>) -> Result<F>,
    ) -> Result<()> {
        let [tracked, untracked] = self.cudarc.clone().map(cudarc);
        let mut ours = || Ok(ours()?);
        contest(
            self.stream.device(),
            name,
            calls,
            [&mut driver, &mut ours, &mut tracked?, &mut untracked?],
        )
    }

    fn launches(&self) -> Result<()> {
        const N: u32 = 256;
        const CHAIN: usize = 100;
        let Self { driver, stream, raw, .. } = self;
        let (x, mut y) = (stream.upload(&[1f32; N as usize])?, stream.zeros::<f32>(N as usize)?);
        let function = KERNELS.kernel("saxpy")?.function(stream.device())?.as_raw().cast();
        let values = (1f32, x.as_ptr(), y.as_mut_ptr(), N);
        let by_driver = || {
            let (mut a, mut x, mut y, mut n) = values;
            let mut arguments = [
                (&raw mut a).cast(),
                (&raw mut x).cast(),
                (&raw mut y).cast(),
                (&raw mut n).cast(),
            ];
            // SAFETY: the arguments match, and both buffers hold `N` elements.
            unsafe {
                driver.launch(
                    function,
                    1,
                    1,
                    1,
                    N,
                    1,
                    1,
                    0,
                    *raw,
                    arguments.as_mut_ptr(),
                    null_mut(),
                )
            }
        };
        // SAFETY: both buffers hold `N` elements.
        let mut typed = |stream: &Stream| unsafe {
            kernels::saxpy(stream, Launch::new(1, N), 1.0, &x, &mut y, N)
        };
        let target = KERNELS.target_for(stream.device())?;
        let image =
            KERNELS.images().iter().find(|image| image.target() == target).context("no image")?;
        let by_cudarc = |stream: Arc<CudaStream>| {
            let module = stream.context().load_module(Ptx::from_binary(image.bytes().to_vec()))?;
            let function = module.load_function("saxpy")?;
            let (x, mut y) =
                (stream.clone_htod(&[1f32; N as usize])?, stream.alloc_zeros::<f32>(N as usize)?);
            let launch =
                LaunchConfig { grid_dim: (1, 1, 1), block_dim: (N, 1, 1), shared_mem_bytes: 0 };
            Ok(move || {
                // SAFETY: the arguments match, and both buffers hold `N` elements.
                unsafe {
                    stream
                        .launch_builder(&function)
                        .arg(&1f32)
                        .arg(&x)
                        .arg(&mut y)
                        .arg(&N)
                        .launch(launch)
                }?;
                Ok(())
            })
        };
        self.row(("Launch, 4 arguments", 200), by_driver, || typed(stream), by_cudarc)?;

        let graph = stream.capture(|stream| (0..CHAIN).try_for_each(|_| typed(stream)))?;
        self.row(
            ("100 kernels, to their end: as a graph, but one by one in cudarc", 1),
            // SAFETY: the graph is alive, and this is its stream.
            || unsafe {
                driver.launch_graph(graph.as_raw().cast(), *raw).and(driver.synchronize(*raw))
            },
            || graph.launch().and(stream.synchronize()),
            |stream| {
                let mut launch = by_cudarc(stream.clone())?;
                Ok(move || (0..CHAIN).try_for_each(|_| launch()).and(Ok(stream.synchronize()?)))
            },
        )?;

        stream.fill_bytes(&mut y, 0)?;
        graph.launch()?;
        ensure!(stream.download(&y)? == [CHAIN as f32; N as usize], "the graph lost a kernel");
        Ok(())
    }

    fn allocations(&self) -> Result<()> {
        let Self { driver, stream, raw, .. } = self;
        [COPY_SIZES[0], ("1 MiB", 1 << 20), COPY_SIZES[3]].into_iter().try_for_each(
            |(size, bytes)| {
                self.row(
                    (&format!("Allocate and free, {size}"), 100),
                    || {
                        let mut address = null_mut();
                        // SAFETY: the stream is alive, and nothing uses the memory.
                        unsafe {
                            driver.allocate(&mut address, bytes, *raw)?;
                            driver.free(address, *raw)
                        }
                    },
                    // SAFETY: nothing reads the memory.
                    || unsafe { stream.uninit::<u8>(bytes) }.map(drop),
                    // SAFETY: as above.
                    |stream| Ok(move || Ok(unsafe { stream.alloc::<u8>(bytes) }.map(drop)?)),
                )
            },
        )
    }

    fn events(&self) -> Result<()> {
        let Self { driver, stream, raw, .. } = self;
        self.row(
            ("Create, record and destroy an event", 100),
            || {
                let mut event = null_mut();
                // SAFETY: the stream is alive, and nothing else has the event.
                unsafe {
                    driver.create_event(&mut event, sys::hipEventDisableTiming)?;
                    driver.record(event, *raw)?;
                    driver.destroy_event(event)
                }
            },
            || stream.record(&Event::new(stream.device())?),
            |stream| Ok(move || Ok(stream.record_event(None).map(drop)?)),
        )?;

        let event = Event::new(stream.device())?;
        let handle = event.as_raw().cast();
        self.row(
            ("Record an event and wait for it", 100),
            // SAFETY: both handles are alive.
            || unsafe { driver.record(handle, *raw).and(driver.await_event(handle)) },
            || stream.record(&event).and_then(|()| event.synchronize()),
            |stream| {
                let event = stream.context().new_event(None)?;
                Ok(move || Ok(event.record(&stream).and_then(|()| event.synchronize())?))
            },
        )
    }

    /// Each copy is timed to its end, and all entrants use the same host memory.
    fn copies(&self, size: &str, bytes: usize) -> Result<()> {
        let Self { driver, stream, raw, .. } = self;
        // What fits in the cache is repeated, or the entrant that shares its buffers would warm it.
        let calls = ((32 << 20) / bytes).clamp(1, 20) as u32;
        let (source, mut buffer) = (stream.zeros::<u8>(bytes)?, stream.zeros::<u8>(bytes)?);
        let address = buffer.as_ptr();
        // SAFETY: the stream is alive.
        let finish = |queued: Result<()>| queued.and_then(|()| unsafe { driver.synchronize(*raw) });
        self.row(
            (&format!("Copy on the device, {size}"), calls),
            // SAFETY: both buffers hold `bytes`.
            || finish(unsafe { driver.copy(address, source.as_ptr(), bytes, *raw) }),
            || stream.copy(&mut buffer, &source).and_then(|()| stream.synchronize()),
            |stream| {
                let (source, mut buffer) =
                    (stream.alloc_zeros::<u8>(bytes)?, stream.alloc_zeros::<u8>(bytes)?);
                Ok(move || {
                    Ok(stream
                        .memcpy_dtod(&source, &mut buffer)
                        .and_then(|()| stream.synchronize())?)
                })
            },
        )?;

        let (mut pinned, mut pageable) = (stream.pinned(bytes)?, vec![1; bytes]);
        for (kind, host) in [("pinned", pinned.as_mut_slice()?), ("pageable", &mut pageable)] {
            let host = &RefCell::new(host);
            self.row(
                (&format!("Upload, {kind}, {size}"), calls),
                // SAFETY: both sides hold `bytes`, and the copy is awaited.
                || finish(unsafe { driver.upload(address, host.borrow().as_ptr(), bytes, *raw) }),
                || stream.write(&mut buffer, &host.borrow()),
                |stream| {
                    let mut buffer = stream.alloc_zeros::<u8>(bytes)?;
                    Ok(move || {
                        Ok(stream
                            .memcpy_htod(&**host.borrow(), &mut buffer)
                            .and_then(|()| stream.synchronize())?)
                    })
                },
            )?;
            self.row(
                (&format!("Download, {kind}, {size}"), calls),
                || {
                    // SAFETY: both sides hold `bytes`, and the copy is awaited.
                    finish(unsafe {
                        driver.download(host.borrow_mut().as_mut_ptr(), address, bytes, *raw)
                    })
                },
                || stream.read(&mut host.borrow_mut(), &buffer),
                |stream| {
                    let buffer = stream.alloc_zeros::<u8>(bytes)?;
                    Ok(move || {
                        Ok(stream
                            .memcpy_dtoh(&buffer, &mut **host.borrow_mut())
                            .and_then(|()| stream.synchronize())?)
                    })
                },
            )?;
        }
        Ok(())
    }
}
