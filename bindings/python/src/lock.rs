//! Sharing an object between Python's threads.
//!
//! Each mutable object keeps its state in a [`Lock`], so a thread that needs it waits, and does not get an error. Two
//! rules prevent deadlock. No Python code runs while a lock is held, and an object is locked before its map.

use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use giljabi::Budget;
use pyo3::prelude::*;
use pyo3::sync::RwLockExt;

use crate::arguments::Work;

/// The work of some tens of microseconds. A shorter call keeps the GIL, because taking it back from a busy thread takes
/// 5 ms.
pub(crate) const SHORT_WORK: u64 = 4096;

/// A lock that releases the GIL while it waits.
#[derive(Debug, Default)]
pub(crate) struct Lock<T>(RwLock<T>);

impl<T> Lock<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(RwLock::new(value))
    }

    pub(crate) fn read(&self, py: Python<'_>) -> RwLockReadGuard<'_, T> {
        self.0.read_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn write(&self, py: Python<'_>) -> RwLockWriteGuard<'_, T> {
        self.0.write_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs one slice of a job, and releases the GIL if the slice may be long.
pub(crate) fn run_slice<T: Send>(
    py: Python<'_>,
    work: Option<Work>,
    slice: impl FnOnce(&mut Budget) -> T + Send,
) -> T {
    match work {
        Some(Work(work)) if work <= SHORT_WORK => slice(&mut Budget::work(work)),
        _ => py.detach(|| slice(&mut Work::budget(work))),
    }
}
