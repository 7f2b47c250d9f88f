//! The spellings of a launch.

use super::*;

type Pointers = *mut *mut c_void;
type Shape = [c_uint; 3];

pub(super) fn install<B: Backend>(table: &mut Table) {
    table.hipModuleLaunchKernel =
        entry(|f, gx, gy, gz, bx, by, bz, shared, stream, pointers, extra| {
            let arguments = arguments(pointers, extra)?;
            B::launch(&from_module::<B>(f, [gx, gy, gz], [bx, by, bz], shared, arguments)?, stream)
        });
    table.hipModuleLaunchCooperativeKernel =
        entry(|f, gx, gy, gz, bx, by, bz, shared, stream, pointers| {
            let arguments = Arguments::Pointers(pointers);
            cooperative::<B>(
                from_module::<B>(f, [gx, gy, gz], [bx, by, bz], shared, arguments)?,
                stream,
            )
        });
    let extended = |f, gx, gy, gz, bx, by, bz, shared, on, pointers, extra, start, stop| {
        let arguments = arguments(pointers, extra)?;
        let launch = from_threads::<B>(f, [gx, gy, gz], [bx, by, bz], shared, arguments)?;
        between::<B>(start, stop, &launch, on)
    };
    table.hipHccModuleLaunchKernel = entry(extended);
    // The one flag allows a launch to overtake others, which it need not do.
    table.hipExtModuleLaunchKernel = entry(
        move |f, gx, gy, gz, bx, by, bz, shared, on, pointers, extra, start, stop, _: u32| {
            extended(f, gx, gy, gz, bx, by, bz, shared, on, pointers, extra, start, stop)
        },
    );

    table.hipLaunchKernel = entry(|host, grid, block, pointers, shared, stream| {
        B::launch(&from_host::<B>(host, grid, block, pointers, shared)?, stream)
    });
    table.hipExtLaunchKernel =
        entry(|host, grid, block, pointers, shared, stream, start, stop, _flags: c_int| {
            between::<B>(start, stop, &from_host::<B>(host, grid, block, pointers, shared)?, stream)
        });
    table.hipLaunchCooperativeKernel =
        entry(|host, grid, block, pointers, shared: c_uint, stream| {
            cooperative::<B>(from_host::<B>(host, grid, block, pointers, shared as usize)?, stream)
        });
    table.hipExtLaunchMultiKernelMultiDevice = entry(|list, count, flags| {
        each_device::<B>(list, count, flags)?
            .iter()
            .try_for_each(|(launch, on)| B::launch(launch, *on))
    });
    table.hipLaunchCooperativeKernelMultiDevice = entry(|list, count, flags| {
        match each_device::<B>(list, count, flags)?[..] {
            [(launch, stream)] => cooperative::<B>(launch, stream),
            // Neither backend has a barrier across devices.
            _ => Err(hipErrorNotSupported),
        }
    });
}

#[inline]
pub(super) fn arguments(pointers: Pointers, mut extra: Pointers) -> Result<Arguments> {
    if extra.is_null() {
        return Ok(Arguments::Pointers(pointers));
    }
    valid(pointers.is_null())?;
    let (mut bytes, mut size) = (null_mut(), None);
    // SAFETY: HIP's caller passes pairs of a key and its value, up to the end mark.
    unsafe {
        while *extra != HIP_LAUNCH_PARAM_END {
            match *extra {
                HIP_LAUNCH_PARAM_BUFFER_POINTER => bytes = *extra.add(1),
                HIP_LAUNCH_PARAM_BUFFER_SIZE => size = Some(*given(*extra.add(1))?.cast::<usize>()),
                _ => return Err(hipErrorInvalidValue),
            }
            extra = extra.add(2);
        }
    }
    match size {
        None | Some(0) if bytes.is_null() => Ok(Arguments::Pointers(null_mut())),
        Some(size) => Ok(Arguments::Packed { bytes: given(bytes)?, size }),
        None => Err(hipErrorInvalidValue),
    }
}

/// These limits are the same for all of a platform's devices, which saves asking for the stream's.
#[inline]
fn fits<B: Backend>(grid: Shape, block: Shape) -> Result<bool> {
    let device = B::properties(0)?;
    let within = |shape: Shape, limits: [c_int; 3]| {
        shape.into_iter().zip(limits).all(|(size, limit)| size.wrapping_sub(1) < limit as c_uint)
    };
    Ok(within(grid, device.maxGridSize)
        && within(block, device.maxThreadsDim)
        && block.iter().product::<c_uint>() <= device.maxThreadsPerBlock as c_uint)
}

#[inline]
pub(super) fn from_module<B: Backend>(
    function: hipFunction_t,
    grid: Shape,
    block: Shape,
    shared_bytes: c_uint,
    arguments: Arguments,
) -> Result<Launch> {
    let function = handle(function)?;
    valid(fits::<B>(grid, block)?)?;
    Ok(Launch { function, grid, block, shared_bytes, arguments, cooperative: false })
}

/// AMD's extension counts the grid in threads.
fn from_threads<B: Backend>(
    function: hipFunction_t,
    threads: Shape,
    block: Shape,
    shared_bytes: usize,
    arguments: Arguments,
) -> Result<Launch> {
    valid(!threads.contains(&0) && fits::<B>([1; 3], block)?)?;
    let block = [0, 1, 2].map(|axis| block[axis].min(threads[axis]));
    // AMD would shorten the last block. All of it would be more threads than were asked for.
    ensure((0..3).all(|axis| threads[axis].is_multiple_of(block[axis])), hipErrorNotSupported)?;
    let grid = [0, 1, 2].map(|axis| threads[axis] / block[axis]);
    let shared_bytes = shared_bytes.try_into().map_err(|_| hipErrorInvalidValue)?;
    from_module::<B>(function, grid, block, shared_bytes, arguments)
}

pub(super) fn shape(dim3 { x, y, z }: dim3) -> Shape {
    [x, y, z]
}

fn from_host<B: Backend>(
    host: *const c_void,
    grid: dim3,
    block: dim3,
    pointers: Pointers,
    shared_bytes: usize,
) -> Result<Launch> {
    let (function, grid, block) = (symbols::function(host)?, shape(grid), shape(block));
    ensure(fits::<B>(grid, block)?, hipErrorInvalidConfiguration)?;
    let shared_bytes = shared_bytes.try_into().map_err(|_| hipErrorInvalidValue)?;
    from_module::<B>(function, grid, block, shared_bytes, Arguments::Pointers(pointers))
}

fn cooperative<B: Backend>(launch: Launch, stream: hipStream_t) -> Result {
    B::launch(&Launch { cooperative: true, ..launch }, stream)
}

/// Launches between two events, each of which may be null.
fn between<B: Backend>(
    start: hipEvent_t,
    stop: hipEvent_t,
    launch: &Launch,
    stream: hipStream_t,
) -> Result {
    let record =
        |event: hipEvent_t| if event.is_null() { Ok(()) } else { B::record_event(event, stream) };
    record(start)?;
    B::launch(launch, stream)?;
    record(stop)
}

/// Checks a list that has one launch for each of some devices.
fn each_device<B: Backend>(
    list: *const hipLaunchParams,
    count: c_int,
    flags: c_uint,
) -> Result<Vec<(Launch, hipStream_t)>> {
    let known =
        hipCooperativeLaunchMultiDeviceNoPreSync | hipCooperativeLaunchMultiDeviceNoPostSync;
    valid((1..=B::device_count()).contains(&count) && flags & !known == 0)?;
    let current = B::current_device()?;
    let mut seen = Vec::new();
    let launches = items(list, count as usize)?.iter().map(|it| {
        let device = B::stream_device(it.stream)?;
        ensure(!seen.contains(&device), hipErrorInvalidDevice)?;
        seen.push(device);
        // A host address stands for a different function on each device.
        B::set_device(device)?;
        Ok((from_host::<B>(it.func, it.gridDim, it.blockDim, it.args, it.sharedMem)?, it.stream))
    });
    let launches = launches.collect();
    B::set_device(current)?;
    launches
}
