//! rocFFT's run-time compiler: its cache, its helper process and its debugging output.

use std::ffi::OsStr;
use std::path::Path;
use std::{fs, ptr, slice};

use anyhow::Result;
use hip_harness::{Outcome, Stop};
use rocfft_api::Status;

use super::plans::expect;
use super::{Check, plain};
use crate::accuracy::Rig;
use crate::library::Callbacks;
use crate::library::rocfft::{Client, call, toolchain};
use crate::problem::{Kind, Problem};

/// rocFFT ships no kernel for this length.
const COMPILED_LENGTH: usize = 2304;

pub(super) fn checks() -> Vec<Check> {
    vec![
        Check::unit("rtc_cache", serialized_cache).in_own_process(),
        Check::unit("rtc_cache_files", cache_files).in_own_process(),
        Check::unit("rtc_cache_null", null_arguments),
        Check::unit("rtc_helper_crash", helper_crash).in_own_process(),
        Check::unit("rtc_test_harness", standalone_kernels).in_own_process(),
    ]
}

/// A library whose compiler writes to a log.
struct Watched<'a> {
    rig: &'a Rig<'a>,
    client: &'a Client,
    folder: tempfile::TempDir,
}

impl<'a> Watched<'a> {
    fn new(rig: &'a Rig, client: &'a Client) -> Result<Self> {
        let watched = Self { rig, client, folder: tempfile::tempdir()? };
        let log = watched.folder.path().join("compiler.log");
        let variables = [
            ("ROCFFT_LAYER", OsStr::new("32")),
            ("ROCFFT_LOG_RTC_PATH", log.as_os_str()),
            ("PORTABLE_FFT_SPECIALIZE_FROM", OsStr::new("0")),
        ];
        client.restart(&variables, || Ok(()))?;
        Ok(watched)
    }

    /// Restarts the library with this cache, calls `first`, plans, and tells whether that compiled.
    fn compiles(
        &self,
        cache: impl AsRef<OsStr>,
        first: impl FnOnce() -> Result<()>,
    ) -> Result<bool> {
        self.client.restart(&[("ROCFFT_RTC_CACHE_PATH", cache.as_ref())], || Ok(()))?;
        first()?;
        self.rig.verify_fully(&plain(&[COMPILED_LENGTH]))?;
        let log = self
            .client
            .restart(&[], || Ok(fs::read_to_string(self.folder.path().join("compiler.log"))?))?;
        Ok(log.lines().any(|line| line.contains("ROCFFT_RTC_BEGIN") && line.contains("fft_")))
    }
}

fn serialize(client: &Client) -> Result<Vec<u8>> {
    let (mut buffer, mut bytes) = (ptr::null_mut(), 0);
    // SAFETY: on success the buffer holds `bytes` bytes, until it is freed.
    unsafe {
        call!(client, cache_serialize(&mut buffer, &mut bytes))?;
        let copy = if bytes == 0 {
            Vec::new()
        } else {
            slice::from_raw_parts(buffer.cast(), bytes).to_vec()
        };
        call!(client, cache_buffer_free(buffer))?;
        Ok(copy)
    }
}

/// A cache that was serialized spares the compiler once it is read back.
fn serialized_cache(rig: &Rig) -> Outcome {
    let client = rig.client()?;
    let watched = Watched::new(rig, client)?;
    let (mut empty, mut filled) = (Vec::new(), Vec::new());
    let compiled = watched.compiles(":memory:", || {
        empty = serialize(client)?;
        rig.verify_fully(&plain(&[COMPILED_LENGTH]))?;
        filled = serialize(client)?;
        Ok(())
    })?;
    require!(compiled, "nothing was compiled with an empty cache");
    require!(filled.len() > empty.len(), "the cache did not grow");
    require!(watched.compiles(":memory:", || Ok(()))?, "a discarded cache still had the kernel");
    // SAFETY: the bytes are as many as stated.
    let restore =
        || unsafe { call!(client, cache_deserialize(filled.as_ptr().cast(), filled.len())) };
    require!(!watched.compiles(":memory:", restore)?, "a restored cache lacked the kernel");
    Ok(())
}

/// The client for a test of something that only rocFFT itself has.
fn only_rocfft<'a>(rig: &'a Rig, feature: &str) -> Result<&'a Client, Stop> {
    let client = rig.client()?;
    if client.portable {
        Err(Stop::ignore(format!("the portable FFT has no {feature}")))
    } else {
        Ok(client)
    }
}

/// The user's cache file is read and written. The system's is only read.
fn cache_files(rig: &Rig) -> Outcome {
    let client = only_rocfft(rig, "cache files of rocFFT's kind")?;
    let watched = Watched::new(rig, client)?;
    let file = watched.folder.path().join("kernels.db");
    let compiles = |cache: &Path| watched.compiles(cache, || Ok(()));
    require!(compiles(&file)?, "nothing was compiled with an empty cache file");
    require!(!compiles(&file)?, "the cache file did not keep the kernel");
    let memory = Path::new(":memory:");
    let as_system = [
        ("ROCFFT_RTC_SYS_CACHE_PATH", file.as_os_str()),
        ("ROCFFT_RTC_CACHE_PATH", memory.as_os_str()),
    ];
    client.restart(&as_system, || Ok(()))?;
    require!(!compiles(memory)?, "the system's cache was not read");
    client.restart(&[], || Ok(fs::remove_file(&file)?))?;
    require!(compiles(memory)? && compiles(memory)?, "the system's cache was written to");
    Ok(())
}

fn null_arguments(rig: &Rig) -> Outcome {
    let api = &rig.client()?.api;
    let (mut buffer, mut bytes) = (ptr::null_mut(), 0);
    // SAFETY: the API accepts null for each of these, and reads nothing of an empty buffer.
    unsafe {
        expect((api.cache_serialize)(ptr::null_mut(), &mut bytes), Status::INVALID_ARG_VALUE)?;
        expect((api.cache_serialize)(&mut buffer, ptr::null_mut()), Status::INVALID_ARG_VALUE)?;
        expect((api.cache_deserialize)(ptr::null(), 12345), Status::INVALID_ARG_VALUE)?;
        expect((api.cache_deserialize)((&raw const bytes).cast(), 0), Status::INVALID_ARG_VALUE)?;
        Ok(expect((api.cache_buffer_free)(ptr::null_mut()), Status::SUCCESS)?)
    }
}

/// When its compiler's helper process dies, the library compiles by itself.
fn helper_crash(rig: &Rig) -> Outcome {
    let client = only_rocfft(rig, "helper process of its own")?;
    for mode in ["2", "1"] {
        let variables = [
            ("ROCFFT_RTC_PROCESS_HELPER", "/bin/false"),
            ("ROCFFT_RTC_CACHE_READ_DISABLE", "1"),
            ("ROCFFT_RTC_CACHE_WRITE_DISABLE", "1"),
            ("ROCFFT_RTC_PROCESS", mode),
        ];
        client.restart(&variables.map(|(name, value)| (name, OsStr::new(value))), || Ok(()))?;
        rig.verify_fully(&plain(&[COMPILED_LENGTH]))?;
    }
    Ok(())
}

/// Each kernel that the library writes out for debugging compiles on its own.
fn standalone_kernels(rig: &Rig) -> Outcome {
    let client = only_rocfft(rig, "standalone kernel programs")?;
    let folder = tempfile::tempdir()?;
    let variables = [
        ("ROCFFT_DEBUG_GENERATE_KERNEL_HARNESS", OsStr::new("1")),
        ("ROCFFT_DEBUG_KERNEL_HARNESS_PATH", folder.path().as_os_str()),
        ("ROCFFT_RTC_CACHE_PATH", OsStr::new(":memory:")),
        ("ROCFFT_RTC_SYS_CACHE_PATH", OsStr::new(":memory:")),
    ];
    client.restart(&variables, || Ok(()))?;
    for lengths in [&[37][..], &[680], &[8191], &[16384], &[25; 3], &[200; 3]] {
        let Problem { precision, placement, .. } = plain(lengths);
        for kind in [Kind::ComplexForward, Kind::RealForward, Kind::RealInverse] {
            let problem = Problem::packed(kind, lengths, precision, placement, 1);
            rig.library.plan(rig.stream, &problem, Callbacks::NONE)?;
        }
    }
    let files = (0..).map(|index| folder.path().join(format!("rocfft_kernel_harness_{index}.cpp")));
    let files: Vec<_> = files.take_while(|file| file.exists()).collect();
    require!(!files.is_empty(), "no kernel was written out");
    for file in files {
        toolchain::run_compiler(
            toolchain::amdclang().arg(&file).arg("-o").arg(file.with_extension("o")),
        )?;
    }
    Ok(())
}
