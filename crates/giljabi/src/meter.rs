//! Long jobs in slices, written as plain loops.
//!
//! A job is an `async` function that reports its work to a [`Meter`], and so pauses once for each so many units.
//! The compiler writes the state machine; there is no runtime and nothing ever waits.

use alloc::sync::Arc;
use core::future::{Future, poll_fn};
use core::pin::{Pin, pin};
use core::sync::atomic::{AtomicU32, Ordering};
use core::task::{Context, Poll, Waker};

use crate::budget::Budget;

#[derive(Debug, Default)]
pub(crate) struct Meter {
    /// Work for which the job has not yet paused.
    owed: u64,
    progress: Progress,
    /// The part of the whole that `report` speaks of.
    phase: (f32, f32),
}

/// How much of a job is done, from 0 to 1, as the bits of an `f32`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress(Arc<AtomicU32>);

impl Progress {
    pub(crate) fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }
}

impl Meter {
    const UNITS_PER_PAUSE: u64 = 192;

    /// Counts work, and pauses when enough has mounted up.
    #[inline]
    pub(crate) fn spend(&mut self, units: usize) -> impl Future<Output = ()> {
        self.owed += units as u64;
        poll_fn(|_| {
            if self.owed < Self::UNITS_PER_PAUSE {
                return Poll::Ready(());
            }
            self.owed -= Self::UNITS_PER_PAUSE;
            Poll::Pending
        })
    }

    pub(crate) fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Begins a phase that takes this share of what remains.
    pub(crate) fn begin_phase(&mut self, share: f32) {
        let done = self.progress.get();
        self.phase = (done, (1.0 - done) * share);
    }

    /// Says how much of the phase is done. Progress never runs backward.
    pub(crate) fn report(&mut self, done: usize, of: usize) {
        let progress = self.phase.0 + self.phase.1 * (done as f32 / of.max(1) as f32).min(1.0);
        self.progress.0.store(progress.max(self.progress.get()).to_bits(), Ordering::Relaxed);
    }
}

/// Runs a job until it ends or the budget is spent.
pub(crate) fn run_sliced<T>(
    mut job: Pin<&mut (impl Future<Output = T> + ?Sized)>,
    budget: &mut Budget,
) -> Option<T> {
    while !budget.is_spent() {
        if let Poll::Ready(result) = job.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return Some(result);
        }
        budget.spend(Meter::UNITS_PER_PAUSE);
    }
    None
}

pub(crate) fn run_whole<T>(job: impl Future<Output = T>) -> T {
    let mut job = pin!(job);
    loop {
        if let Some(result) = run_sliced(job.as_mut(), &mut Budget::unlimited()) {
            return result;
        }
    }
}
