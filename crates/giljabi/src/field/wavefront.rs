//! The cells at the edge of a growing field, in buckets no wider than the cheapest step.
//!
//! No step leads from a bucket into the same one, so its cells are final in any order (Dial's buckets, as
//! Dinitz widened them). A link can be cheaper than a step, so the cells that links lead to wait in a heap, which
//! goes ahead of the bucket and in exact order.

use alloc::collections::binary_heap::{BinaryHeap, PeekMut};
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::geom::Pos;

const BUCKETS: u64 = u64::BITS as u64;
const MOST_RESERVED: usize = 4096;

#[derive(Clone, Debug)]
pub(super) struct Wavefront {
    /// The buckets from `base` on, each at its number modulo their count.
    ring: [Vec<Pos>; BUCKETS as usize],
    /// A bit for each of them that may hold cells.
    occupied: u64,
    base: u64,
    /// A cost shifted right by this is its bucket.
    shift: u32,
    /// What must keep its exact order, and what lies beyond the ring.
    heap: BinaryHeap<Reverse<(u64, Pos)>>,
}

impl Wavefront {
    pub(super) fn new() -> Self {
        Self {
            ring: [const { Vec::new() }; BUCKETS as usize],
            occupied: 0,
            base: 0,
            shift: 0,
            heap: BinaryHeap::new(),
        }
    }

    pub(super) fn reset(&mut self, cheapest_step: u64) {
        // The next field's widest wave may fall in any bucket, and a reused one should seldom allocate.
        let room = self.ring.iter().map(Vec::capacity).fold(0, usize::max).min(MOST_RESERVED);
        for bucket in &mut self.ring {
            bucket.clear();
            bucket.reserve_exact(room);
        }
        self.heap.clear();
        (self.occupied, self.base, self.shift) = (0, 0, cheapest_step.ilog2());
    }

    /// Queues a cell whose cost has fallen from `old`, unless it already waits for the right bucket.
    #[inline(always)]
    pub(super) fn push(&mut self, pos: Pos, cost: u64, old: u64) {
        let bucket = cost >> self.shift;
        if bucket - self.base >= BUCKETS {
            self.push_exact(pos, cost);
        } else if old == super::UNREACHED || old >> self.shift != bucket {
            self.ring[(bucket % BUCKETS) as usize].push(pos);
            self.occupied |= 1 << (bucket % BUCKETS);
        }
    }

    #[inline(never)]
    pub(super) fn push_exact(&mut self, pos: Pos, cost: u64) {
        self.heap.push(Reverse((cost, pos)));
    }

    /// Whether a cell just popped, which now has this cost, was dealt with in an earlier bucket.
    #[inline(always)]
    pub(super) fn has_passed(&self, cost: u64) -> bool {
        cost >> self.shift < self.base
    }

    /// Moves cells of the lowest bucket to `batch` and returns them: one from the heap, or as many as fit from the
    /// ring, or none if none are left.
    #[inline(always)]
    pub(super) fn pop<'a>(&mut self, batch: &'a mut [Pos]) -> &'a [Pos] {
        loop {
            if let Some(top) = self.heap.peek_mut().filter(|top| top.0.0 >> self.shift == self.base) {
                batch[0] = PeekMut::pop(top).0.1;
                return &batch[..1];
            }
            let bucket = &mut self.ring[(self.base % BUCKETS) as usize];
            let (kept, count) = (bucket.len().saturating_sub(batch.len()), bucket.len().min(batch.len()));
            if count > 0 {
                batch[..count].copy_from_slice(&bucket[kept..]);
                bucket.truncate(kept);
                return &batch[..count];
            }
            let Some(next) = self.next_bucket() else { return &[] };
            self.base = next;
        }
    }

    fn next_bucket(&mut self) -> Option<u64> {
        self.occupied &= !(1 << (self.base % BUCKETS));
        let ahead = self.occupied.rotate_right((self.base % BUCKETS) as u32);
        let in_ring = (ahead != 0).then(|| self.base + u64::from(ahead.trailing_zeros()));
        in_ring.into_iter().chain(self.heap.peek().map(|top| top.0.0 >> self.shift)).min()
    }
}
