//! The host threads that help with launches.
//!
//! The thread that asks for help works too, and never waits for a helper to turn up. So a small
//! launch ends before a sleeping helper wakes, and a kernel that spins cannot starve another.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::settings;

/// How long a thread polls before it sleeps: about what it costs to be woken.
const POLL: Duration = Duration::from_micros(30);

struct Job<'a> {
    work: &'a (dyn Fn() + Sync),
    /// How many helpers are inside `work`.
    helping: AtomicUsize,
}

struct Pool {
    /// Jobs, and how many more helpers each can use. They are not really `'static`: see [`share`].
    wanted: Vec<(&'static Job<'static>, usize)>,
    threads: usize,
    asleep: usize,
    /// How many owners of jobs sleep until their helpers leave.
    owners_asleep: usize,
}

static POOL: Mutex<Pool> =
    Mutex::new(Pool { wanted: Vec::new(), threads: 0, asleep: 0, owners_asleep: 0 });
/// Changes with each new job, for helpers to poll without the lock.
static POSTED: AtomicUsize = AtomicUsize::new(0);
static JOB_POSTED: Condvar = Condvar::new();
static HELPER_LEFT: Condvar = Condvar::new();

fn lock() -> MutexGuard<'static, Pool> {
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Polls for a moment, and says whether `done` came true.
fn poll(done: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !done() && start.elapsed() < POLL {
        std::hint::spin_loop();
    }
    done()
}

/// Calls `work` here and on up to `helpers` other threads, and returns when all calls have.
pub(crate) fn share(helpers: usize, work: &(dyn Fn() + Sync)) {
    if helpers == 0 {
        return work();
    }
    let job = Job { work, helping: AtomicUsize::new(0) };
    // SAFETY: `Withdraw` takes the job back and waits for its helpers before it is freed.
    let job = unsafe { std::mem::transmute::<&Job<'_>, &'static Job<'static>>(&job) };
    let _withdraw = Withdraw(job);
    let mut pool = lock();
    pool.wanted.push((job, helpers));
    POSTED.fetch_add(1, Ordering::Relaxed);
    while pool.threads < helpers.min(settings::cores() - 1) {
        // With no helper, the launch is only slower.
        let Ok(_) = std::thread::Builder::new().name("hip-worker".into()).spawn(help) else {
            break;
        };
        pool.threads += 1;
    }
    let asleep = pool.asleep;
    drop(pool);
    match asleep {
        0 => {}
        _ if helpers >= asleep => JOB_POSTED.notify_all(),
        _ => (0..helpers).for_each(|_| JOB_POSTED.notify_one()),
    }
    work();
}

struct Withdraw(&'static Job<'static>);

impl Drop for Withdraw {
    fn drop(&mut self) {
        lock().wanted.retain(|&(job, _)| !std::ptr::eq(job, self.0));
        let alone = || self.0.helping.load(Ordering::Acquire) == 0;
        if !alone() && !poll(alone) {
            let mut pool = lock();
            pool.owners_asleep += 1;
            let woken = HELPER_LEFT.wait_while(pool, |_| !alone());
            woken.unwrap_or_else(PoisonError::into_inner).owners_asleep -= 1;
        }
    }
}

fn help() {
    let mut pool = lock();
    loop {
        if let Some((job, wanted)) = pool.wanted.iter_mut().find(|(_, wanted)| *wanted > 0) {
            let job = *job;
            *wanted -= 1;
            job.helping.fetch_add(1, Ordering::Relaxed);
            drop(pool);
            (job.work)();
            pool = lock();
            // Work returns only when none is left to take.
            pool.wanted.retain(|&(other, _)| !std::ptr::eq(other, job));
            if job.helping.fetch_sub(1, Ordering::Release) == 1 && pool.owners_asleep > 0 {
                HELPER_LEFT.notify_all();
            }
            continue;
        }
        let seen = POSTED.load(Ordering::Relaxed);
        let has_news = || POSTED.load(Ordering::Relaxed) != seen;
        drop(pool);
        poll(has_news);
        pool = lock();
        if !has_news() {
            pool.asleep += 1;
            pool = JOB_POSTED.wait(pool).unwrap_or_else(PoisonError::into_inner);
            pool.asleep -= 1;
        }
    }
}
