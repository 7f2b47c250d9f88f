//! Runs jobs in parallel, within the limit that Cargo or make sets.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock, mpsc};
use std::thread;

use jobserver::{Acquired, Client};

use crate::{Env, Result};

// SAFETY: the descriptors that the environment names were inherited for this, and are checked.
static JOBSERVER: LazyLock<Option<Client>> =
    LazyLock::new(|| unsafe { Client::from_env_ext(true) }.client.ok());

enum Event {
    Token(Option<Acquired>),
    Drained,
}

/// Applies `job` to each item. After a failure no more jobs start, and the earliest error returns.
pub(crate) fn map<T: Sync, R: Send + Sync>(
    env: &Env,
    items: &[T],
    job: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let results: Vec<OnceLock<Result<R>>> = items.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let (events, inbox) = mpsc::channel();
    let drain = |token: Option<Acquired>| {
        let _drained = SendOnDrop(&events, token);
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(item) = items.get(index) else { break };
            if results[index].get_or_init(|| job(item)).is_err() {
                next.store(items.len(), Relaxed);
            }
        }
    };

    let limit = env.untracked("NUM_JOBS").and_then(|jobs| jobs.to_str()?.parse().ok());
    let limit = limit.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
    let extra_workers = limit.min(items.len()).saturating_sub(1);
    let tokens = events.clone();
    let broker = JOBSERVER.clone().and_then(|client| {
        let forward = move |token: std::io::Result<Acquired>| {
            // A token that comes too late is dropped, which gives it back.
            let _ = token.map(|token| tokens.send(Event::Token(Some(token))));
        };
        client.into_helper_thread(forward).ok()
    });
    for _ in 0..extra_workers {
        match &broker {
            Some(broker) => broker.request_token(),
            None => drop(events.send(Event::Token(None))),
        }
    }
    thread::scope(|scope| {
        // The process holds one token by being run at all.
        scope.spawn(|| drain(None));
        while let Ok(Event::Token(token)) = inbox.recv() {
            scope.spawn(|| drain(token));
        }
        drop((broker, inbox));
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// Reports the end of a worker and returns its token, even if a job panics.
struct SendOnDrop<'a>(&'a mpsc::Sender<Event>, Option<Acquired>);

impl Drop for SendOnDrop<'_> {
    fn drop(&mut self) {
        self.1.take();
        let _ = self.0.send(Event::Drained);
    }
}
