//! The threads that run queued work when nobody waits for it.
//!
//! Work may block for as long as it likes (on another stream, on a value in memory), so the pool
//! grows to one thread for each busy queue. Waking a thread costs more than a small kernel. A
//! runner that has just had work therefore stays on as a *lookout*, checking between short naps,
//! and while there is one, submitting work makes no system call. Then it sleeps, and later exits.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::queue::Queue;
use crate::cpu::sync::lock;

const NAP: Duration = Duration::from_micros(50);
const NAPS_BEFORE_SLEEP: u32 = 20;
const SLEEP_BEFORE_EXIT: Duration = Duration::from_secs(5);
/// Host callbacks run here, and expect a main thread's stack.
const STACK_BYTES: usize = 8 << 20;

struct Runners {
    ready: VecDeque<Arc<Queue>>,
    /// Runners that will look at `ready` soon without being woken.
    lookouts: usize,
    sleepers: usize,
    /// Wake-ups sent and not yet taken by a sleeper.
    wakeups: usize,
}

static RUNNERS: Mutex<Runners> =
    Mutex::new(Runners { ready: VecDeque::new(), lookouts: 0, sleepers: 0, wakeups: 0 });
static END_OF_SLEEP: Condvar = Condvar::new();
static END_OF_NAP: Condvar = Condvar::new();

/// Has a runner look at `queue` soon.
pub(super) fn schedule(queue: Arc<Queue>) {
    let mut runners = lock(&RUNNERS);
    runners.ready.push_back(queue);
    runners.ensure_lookout();
}

/// Cuts the lookout's nap short, for work that a waiting thread may not run itself.
pub(super) fn hurry() {
    END_OF_NAP.notify_one();
}

impl Runners {
    fn ensure_lookout(&mut self) {
        if self.lookouts > 0 || self.ready.is_empty() {
            return;
        }
        if self.sleepers > 0 {
            self.sleepers -= 1;
            self.wakeups += 1;
            self.lookouts += 1;
            END_OF_SLEEP.notify_one();
            return;
        }
        // Without a new thread, the work waits for a busy runner or for whoever synchronizes.
        let thread = thread::Builder::new().name("hip-stream".into()).stack_size(STACK_BYTES);
        self.lookouts += usize::from(thread.spawn(run).is_ok());
    }
}

/// A runner's life. It counts as a lookout except while it works or sleeps.
fn run() {
    let mut naps = 0;
    loop {
        let mut runners = lock(&RUNNERS);
        if let Some(queue) = runners.ready.pop_front() {
            drop(runners);
            serve(&queue);
            naps = 0;
        } else if runners.lookouts == 1 && naps < NAPS_BEFORE_SLEEP {
            drop(END_OF_NAP.wait_timeout(runners, NAP));
            naps += 1;
        } else if sleep_until_needed(runners) {
            naps = 0;
        } else {
            return;
        }
    }
}

fn serve(queue: &Arc<Queue>) {
    let Some(turn) = queue.take_scheduled_turn() else { return };
    {
        let mut runners = lock(&RUNNERS);
        runners.lookouts -= 1;
        runners.ensure_lookout();
    }
    turn.run_all();
    lock(&RUNNERS).lookouts += 1;
}

/// Returns false if nobody needed this runner for a long time.
fn sleep_until_needed(mut runners: MutexGuard<'_, Runners>) -> bool {
    runners.lookouts -= 1;
    runners.sleepers += 1;
    let (mut runners, _) = END_OF_SLEEP
        .wait_timeout_while(runners, SLEEP_BEFORE_EXIT, |runners| runners.wakeups == 0)
        .unwrap_or_else(PoisonError::into_inner);
    let needed = runners.wakeups > 0;
    if needed {
        runners.wakeups -= 1;
    } else {
        runners.sleepers -= 1;
    }
    needed
}
