//! Hiding the wait for memory.

/// Starts bringing a value into the cache, if there is one. Only the time taken depends on it.
#[inline(always)]
#[allow(unsafe_code, reason = "stable Rust has no safe prefetch, and a plain load holds up what follows it")]
pub(crate) fn prefetch<T: Copy>(value: Option<&T>) {
    let Some(value) = value else { return };
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the target has SSE, and a prefetch neither faults nor changes memory.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(core::ptr::from_ref(value).cast());
    }
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse")))]
    core::hint::black_box(*value);
}
