//! A priority queue for Dijkstra's algorithm, in which no key is ever below the last one taken.

use alloc::vec::Vec;

/// An entry waits in the bucket of the highest bit in which its key differs from the last key taken (Ahuja,
/// Mehlhorn, Orlin and Tarjan).
#[derive(Debug)]
pub(crate) struct RadixHeap {
    buckets: [Vec<(u64, u32)>; 65],
    /// Bit `n` is set if bucket `n + 1` has entries.
    occupied: u64,
    last: u64,
}

impl RadixHeap {
    pub(crate) fn new() -> Self {
        Self { buckets: [const { Vec::new() }; 65], occupied: 0, last: 0 }
    }

    #[inline]
    pub(crate) fn push(&mut self, key: u64, item: u32) {
        let bucket = 64 - (key ^ self.last).leading_zeros();
        self.buckets[bucket as usize].push((key, item));
        self.occupied |= ((1_u128 << bucket) >> 1) as u64;
    }

    /// Once it has returned `None`, keys may start from zero again.
    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(u64, u32)> {
        if self.buckets[0].is_empty() {
            if self.occupied == 0 {
                self.last = 0;
                return None;
            }
            let lowest = self.occupied.trailing_zeros() as usize + 1;
            self.occupied &= self.occupied - 1;
            let mut entries = core::mem::take(&mut self.buckets[lowest]);
            self.last = entries.iter().map(|entry| entry.0).min().unwrap_or(self.last);
            entries.drain(..).for_each(|(key, item)| self.push(key, item));
            self.buckets[lowest] = entries;
        }
        self.buckets[0].pop()
    }
}
