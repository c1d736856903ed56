//! Counts work that no budget pays for, so that a test can put a bound on it. Outside tests it does nothing.

#[cfg(test)]
extern crate std;

#[cfg(test)]
std::thread_local! {
    static WORK: core::cell::Cell<usize> = const { core::cell::Cell::new(0) };
}

#[inline]
pub(crate) fn count_work(_amount: usize) {
    #[cfg(test)]
    WORK.set(WORK.get() + _amount);
}

#[cfg(test)]
pub(crate) fn work_of(job: impl FnOnce()) -> usize {
    let before = WORK.get();
    job();
    WORK.get() - before
}
