//! Threads that each keep their `Finders` from one group of queries to the next.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::question::Finders;

/// Enough to hide the cost of waking a thread.
const QUERIES_PER_THREAD: usize = 256;
/// Room for a full group of ordinary answers. One path through a large maze can take a megabyte.
const RESULT_BYTES_PER_THREAD: usize = 4 << 20;

/// So many threads, or one a core.
pub(crate) fn pool(threads: Option<usize>) -> Result<ThreadPool> {
    let threads = threads.unwrap_or_else(cores);
    ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .with_context(|| format!("cannot start {threads} threads"))
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub(crate) struct Workers {
    pool: Option<ThreadPool>,
    finders: Vec<Mutex<Finders>>,
}

impl Workers {
    pub(crate) fn new(threads: usize) -> Result<Self> {
        Ok(Self {
            pool: (threads > 1).then(|| pool(Some(threads))).transpose()?,
            finders: (0..threads).map(|_| Mutex::default()).collect(),
        })
    }

    /// How many queries to hand to `run` at once.
    pub(crate) fn group_size(&self) -> usize {
        QUERIES_PER_THREAD * self.finders.len()
    }

    /// The results of `job` on each item, in the items' order.
    pub(crate) fn run<T: Sync, R: Send>(
        &self,
        items: &[T],
        job: impl Fn(&mut Finders, &T) -> R + Sync,
    ) -> Vec<R> {
        self.run_some(items, job, |_| 0)
    }

    /// The results of `job` on the first items, in their order. No item is begun once the results hold too many
    /// `bytes`, but the first one always is.
    pub(crate) fn run_some<T: Sync, R: Send>(
        &self,
        items: &[T],
        job: impl Fn(&mut Finders, &T) -> R + Sync,
        bytes: impl Fn(&R) -> usize + Sync,
    ) -> Vec<R> {
        let limit = RESULT_BYTES_PER_THREAD * self.finders.len();
        let (next, held) = (AtomicUsize::new(0), AtomicUsize::new(0));
        // The threads take items in order and finish each one that they take, so the results have no gap.
        let work = |finders: &Mutex<Finders>| {
            let mut finders = finders.lock().expect("a panic ends the program");
            let mut results = Vec::new();
            while held.load(Relaxed) < limit {
                let index = next.fetch_add(1, Relaxed);
                let Some(item) = items.get(index) else { break };
                let result = job(&mut finders, item);
                held.fetch_add(bytes(&result), Relaxed);
                results.push((index, result));
            }
            results
        };
        let mut results = match &self.pool {
            Some(pool) if items.len() > 1 => pool.install(|| {
                self.finders.par_iter().take(items.len()).with_max_len(1).flat_map_iter(work).collect()
            }),
            _ => work(&self.finders[0]),
        };
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
