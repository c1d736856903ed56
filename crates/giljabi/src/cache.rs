//! Hiding the wait for memory.

/// Makes loads whose values nobody needs yet, so that they are on their way to the cache together.
#[inline(always)]
pub(crate) fn warm(values: impl Iterator<Item = u32>) {
    core::hint::black_box(values.fold(0, |all, value| all | value));
}
