//! Creating, tuning and destroying memory pools.

use std::ffi::c_void;
use std::mem::ManuallyDrop;

use anyhow::{Result, ensure};
use hip_runtime::{Device, Pool, call, sys};

use crate::bench::{Bench, Clock};
use crate::fixtures::{LENGTHS, check_holds_data, pattern};

const ATTRIBUTES: [(&str, sys::hipMemPoolAttr); 4] = [
    ("release threshold", sys::hipMemPoolAttrReleaseThreshold),
    ("follow events", sys::hipMemPoolReuseFollowEventDependencies),
    ("opportunistic", sys::hipMemPoolReuseAllowOpportunistic),
    ("internal dependencies", sys::hipMemPoolReuseAllowInternalDependencies),
];

fn location(device: &Device) -> sys::hipMemLocation {
    sys::hipMemLocation { type_: sys::hipMemLocationTypeDevice, id: device.ordinal() as i32 }
}

pub(super) fn create(bench: &mut Bench) -> Result<()> {
    let stream = bench.device.stream()?;
    let properties = sys::hipMemPoolProps {
        allocType: sys::hipMemAllocationTypePinned,
        location: location(&bench.device),
        ..Default::default()
    };
    bench.measure("", |clock| {
        // SAFETY: the call reads the properties, and returns a pool that nothing else has.
        let pool = unsafe {
            Pool::from_raw(stream.device(), clock.host(|| call!(hipMemPoolCreate(_, &properties)))?)
        };
        ensure!(pool.usage()?.used == 0, "the new pool is not empty");
        if clock.is_first {
            check_holds_data(&mut pool.zeros(&stream, LENGTHS[0])?)?;
        }
        Ok(())
    })
}

pub(super) fn destroy(bench: &mut Bench) -> Result<()> {
    let stream = bench.device.stream()?;
    bench.measure("", |clock| {
        let pool = ManuallyDrop::new(Pool::new(stream.device())?);
        let survivor = clock.is_first.then(|| pool.zeros(&stream, LENGTHS[0])).transpose()?;
        // SAFETY: nothing else destroys the pool.
        clock.host(|| unsafe { call!(hipMemPoolDestroy(pool.as_raw())) })?;
        // HIP promises that an allocation outlives its pool.
        survivor.map_or(Ok(()), |mut buffer| check_holds_data(&mut buffer))
    })
}

pub(super) fn trim(bench: &mut Bench) -> Result<()> {
    let (stream, pool) = (bench.device.stream()?, Pool::new(&bench.device)?);
    // SAFETY: the pool is alive.
    let trim = |keep| unsafe { call!(hipMemPoolTrimTo(pool.as_raw(), keep)) };
    pool.set_release_threshold(u64::MAX)?;
    stream.write(&mut pool.zeros(&stream, LENGTHS[1])?, &pattern(LENGTHS[1]))?;
    stream.synchronize()?;
    let cached = pool.usage()?.reserved;
    trim(0)?;
    let left = pool.usage()?.reserved;
    ensure!(cached > 0 && left == 0, "trimming to nothing left {left} of {cached} bytes");

    LENGTHS.into_iter().try_for_each(|keep| {
        bench.measure(format_args!("empty, to {keep} bytes"), |clock| clock.batch(|| trim(keep)))
    })
}

/// An attribute's value, in the attribute's own width.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Value {
    Bytes(u64),
    Switch(i32),
}

impl Value {
    /// The two values that a case uses. The threshold's does not fit 32 bits.
    fn new(attribute: sys::hipMemPoolAttr, is_on: bool) -> Self {
        match attribute {
            sys::hipMemPoolAttrReleaseThreshold => Self::Bytes(u64::from(is_on) << 40),
            _ => Self::Switch(is_on.into()),
        }
    }

    fn as_mut_ptr(&mut self) -> *mut c_void {
        match self {
            Self::Bytes(bytes) => std::ptr::from_mut(bytes).cast(),
            Self::Switch(switch) => std::ptr::from_mut(switch).cast(),
        }
    }
}

fn set(pool: &Pool, attribute: sys::hipMemPoolAttr, is_on: bool) -> hip_runtime::Result<()> {
    let mut value = Value::new(attribute, is_on);
    // SAFETY: the pool is alive, and the value has the attribute's width.
    unsafe { call!(hipMemPoolSetAttribute(pool.as_raw(), attribute, value.as_mut_ptr())) }
}

/// Reads over the opposite of what is `expected`, so that a call that writes nothing shows.
fn get(pool: &Pool, attribute: sys::hipMemPoolAttr, expected: bool) -> hip_runtime::Result<Value> {
    let mut value = Value::new(attribute, !expected);
    // SAFETY: the pool is alive, and the value has the attribute's width.
    unsafe { call!(hipMemPoolGetAttribute(pool.as_raw(), attribute, value.as_mut_ptr())) }?;
    Ok(value)
}

pub(super) fn set_attribute(bench: &mut Bench) -> Result<()> {
    for_each_attribute(bench, |clock, pool, attribute, is_on| {
        clock.batch(|| set(pool, attribute, is_on))?;
        Ok(get(pool, attribute, is_on)?)
    })
}

pub(super) fn get_attribute(bench: &mut Bench) -> Result<()> {
    for_each_attribute(bench, |clock, pool, attribute, is_on| {
        set(pool, attribute, is_on)?;
        clock.batch(|| get(pool, attribute, is_on))
    })
}

/// Switches each attribute on and off through `round_trip`, which returns what it reads back.
fn for_each_attribute(
    bench: &mut Bench,
    round_trip: impl Fn(&mut Clock, &Pool, sys::hipMemPoolAttr, bool) -> Result<Value>,
) -> Result<()> {
    let pool = Pool::new(&bench.device)?;
    ATTRIBUTES.into_iter().try_for_each(|(name, attribute)| {
        bench.measure(name, |clock| {
            let states: &[bool] = if clock.is_first { &[true, false] } else { &[false] };
            for &is_on in states {
                let (found, expected) =
                    (round_trip(clock, &pool, attribute, is_on)?, Value::new(attribute, is_on));
                ensure!(found == expected, "the attribute is {found:?}, not {expected:?}");
            }
            Ok(())
        })
    })
}

fn access(pool: &Pool) -> hip_runtime::Result<sys::hipMemAccessFlags> {
    // SAFETY: the pool is alive.
    unsafe { call!(hipMemPoolGetAccess(_, pool.as_raw(), &mut location(pool.device()))) }
}

fn check_read_write(found: sys::hipMemAccessFlags) -> Result<()> {
    ensure!(found == sys::hipMemAccessFlagsProtReadWrite, "the device's access is {found:?}");
    Ok(())
}

pub(super) fn set_access(bench: &mut Bench) -> Result<()> {
    let pool = Pool::new(&bench.device)?;
    let set = |flags| {
        let access = sys::hipMemAccessDesc { location: location(pool.device()), flags };
        // SAFETY: the pool is alive, and the list has one entry.
        unsafe { call!(hipMemPoolSetAccess(pool.as_raw(), &access, 1)) }
    };
    ensure!(set(sys::hipMemAccessFlagsProtNone).is_err(), "a device lost access to its own pool");
    bench.measure("read and write", |clock| {
        clock.batch(|| set(sys::hipMemAccessFlagsProtReadWrite))?;
        check_read_write(access(&pool)?)
    })
}

pub(super) fn get_access(bench: &mut Bench) -> Result<()> {
    let pool = Pool::new(&bench.device)?;
    bench.measure("", |clock| check_read_write(clock.batch(|| access(&pool))?))
}
