//! Threads that each keep their `Finders` from one group of queries to the next.

use std::sync::Mutex;

use anyhow::{Context, Result};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::question::Finders;

/// Enough to hide the cost of waking a thread, and few enough that a group's paths take little memory.
const QUERIES_PER_THREAD: usize = 256;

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
        let finder = |thread: usize| self.finders[thread].lock().expect("a panic ends the program");
        match &self.pool {
            Some(pool) if items.len() > 1 => pool.install(|| {
                let thread = || pool.current_thread_index().expect("jobs run on the pool");
                items.par_iter().map(|item| job(&mut finder(thread()), item)).collect()
            }),
            _ => {
                let mut finder = finder(0);
                items.iter().map(|item| job(&mut finder, item)).collect()
            }
        }
    }
}
