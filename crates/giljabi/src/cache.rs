//! Hiding the wait for memory. Only the time taken depends on these calls.

const LINE_BYTES: usize = 64;

/// Starts bringing a value into the cache, if there is one.
#[inline(always)]
pub(crate) fn prefetch<T: Copy>(value: Option<&T>) {
    let Some(value) = value else { return };
    if !prefetch_line(core::ptr::from_ref(value).cast()) {
        core::hint::black_box(*value);
    }
}

/// The same for a value or a slice that fills several cache lines.
#[inline(always)]
pub(crate) fn prefetch_whole<T: ?Sized>(value: Option<&T>) {
    let Some(value) = value else { return };
    let (start, size) = (core::ptr::from_ref(value).cast::<u8>(), size_of_val(value));
    for offset in (0..size).step_by(LINE_BYTES).chain(size.checked_sub(1)) {
        prefetch_line(start.wrapping_add(offset));
    }
}

/// Prefetches the item that a loop over `items` will soon come to, if it is now at `index`. The processor does this
/// too late by itself when the items are large.
#[inline(always)]
pub(crate) fn prefetch_ahead<T>(items: &[T], index: usize) {
    const BYTES_AHEAD: usize = 2048;
    if let Some(item) = items.get(index + BYTES_AHEAD.div_ceil(size_of::<T>())) {
        let start = core::ptr::from_ref(item).cast::<u8>();
        for offset in (0..size_of::<T>()).step_by(LINE_BYTES) {
            prefetch_line(start.wrapping_add(offset));
        }
    }
}

/// Returns whether the target has an instruction for it.
#[inline(always)]
#[allow(unsafe_code, reason = "stable Rust has no safe prefetch, and a plain load holds up what follows it")]
fn prefetch_line(_address: *const u8) -> bool {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the target has SSE, and a prefetch neither faults nor changes memory.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
    cfg!(all(target_arch = "x86_64", target_feature = "sse"))
}
