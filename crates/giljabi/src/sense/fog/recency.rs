//! When each cell was last seen, and which is the next to be forgotten.

use alloc::{vec, vec::Vec};

use super::Fog;

/// The stamp of a cell that is unseen. The clock starts after it.
pub(super) const NEVER: u32 = 0;

#[derive(Clone, Debug)]
pub(super) struct Recency {
    pub(super) now: u32,
    pub(super) stamps: Vec<u32>,
    pub(super) span: Option<u32>,
    /// With a span, the seen cells as a ring from the oldest to the newest: the one before each, and the one after.
    /// An extra, last entry closes the ring.
    ring: Vec<[u32; 2]>,
}

impl Recency {
    pub(super) fn new(cells: usize) -> Self {
        Self::of(NEVER + 1, vec![NEVER; cells])
    }

    pub(super) fn of(now: u32, stamps: Vec<u32>) -> Self {
        Self { now, stamps, span: None, ring: Vec::new() }
    }

    pub(super) fn forget_after(&mut self, span: u32) {
        let end = self.stamps.len();
        self.span = Some(span);
        self.ring = vec![[end as u32; 2]; end + 1];
        let mut seen: Vec<usize> = (0..end).filter(|&index| self.stamps[index] != NEVER).collect();
        seen.sort_by_key(|&index| self.stamps[index]);
        seen.into_iter().for_each(|index| self.append(index));
    }

    pub(super) fn age(&self, index: usize) -> Option<u32> {
        Some(self.stamps[index]).filter(|&stamp| stamp != NEVER).map(|stamp| self.now - stamp)
    }

    #[inline]
    pub(super) fn touch(&mut self, index: usize) {
        let old = core::mem::replace(&mut self.stamps[index], self.now);
        if self.span.is_some() && old != self.now {
            if old != NEVER {
                self.unlink(index);
            }
            self.append(index);
        }
    }

    pub(super) fn tick(&mut self) {
        if self.now == u32::MAX {
            // Winds the clock back, keeping every age that matters.
            let shift = u32::MAX - 1 - Fog::MAX_TICKS;
            let seen = self.stamps.iter_mut().filter(|stamp| **stamp != NEVER);
            seen.for_each(|stamp| *stamp = stamp.saturating_sub(shift).max(NEVER + 1));
            self.now -= shift;
        }
        self.now += 1;
    }

    /// Forgets the oldest cell and returns its index, if it is due.
    pub(super) fn forget_one(&mut self) -> Option<usize> {
        let oldest = self.ring.last()?[1] as usize;
        if self.now - self.stamps.get(oldest)? < self.span? {
            return None;
        }
        self.unlink(oldest);
        self.stamps[oldest] = NEVER;
        Some(oldest)
    }

    #[inline]
    fn unlink(&mut self, index: usize) {
        let [before, after] = self.ring[index];
        self.ring[before as usize][1] = after;
        self.ring[after as usize][0] = before;
    }

    #[inline]
    fn append(&mut self, index: usize) {
        let end = self.stamps.len();
        let newest = core::mem::replace(&mut self.ring[end][0], index as u32);
        self.ring[newest as usize][1] = index as u32;
        self.ring[index] = [newest, end as u32];
    }
}
