//! The open list: a ring of narrow buckets, with a heap for what lies beyond the ring.
//!
//! Pushing and popping take constant time. The price is that nodes within one bucket come out newest first and
//! not in exact order, which the search allows for.

use alloc::collections::BinaryHeap;
use alloc::{boxed::Box, vec};
use core::cmp::Reverse;

use super::node::{NO_NODE, Node, NodeId};

const BUCKETS: usize = 2048;
const WORDS: usize = BUCKETS / 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct OpenList {
    /// Each bucket's newest node; the others follow through `Node::next`. Allocated on first use.
    heads: Box<[NodeId]>,
    /// A bit for each bucket that is not empty, and a bit for each of those words that is not zero.
    occupied: [u64; WORDS],
    occupied_words: u64,
    /// The ring holds the buckets from this one on.
    base: u64,
    /// A priority shifted right by this is its bucket.
    shift: u32,
    beyond: BinaryHeap<Reverse<(u64, Reverse<NodeId>)>>,
}

impl OpenList {
    /// Empties the list for priorities from about `lowest`, in buckets `1 << shift` wide.
    pub(crate) fn reset(&mut self, lowest: u64, shift: u32) {
        if self.heads.is_empty() {
            self.heads = vec![NO_NODE; BUCKETS].into();
        }
        while self.occupied_words != 0 {
            let word = self.occupied_words.trailing_zeros() as usize;
            self.heads[word * 64..][..64].fill(NO_NODE);
            self.occupied[word] = 0;
            self.occupied_words &= self.occupied_words - 1;
        }
        self.beyond.clear();
        (self.base, self.shift) = (lowest >> shift, shift);
        debug_assert!(self.occupied == [0; WORDS], "the summary word lists every word that is in use");
    }

    /// Queues node `id`, and returns what its `next` must be.
    #[inline(always)]
    pub(crate) fn push(&mut self, priority: u64, id: NodeId) -> NodeId {
        debug_assert!(id != NO_NODE && priority != u64::MAX);
        // An estimate that is a little uneven can put a node just below its parent. Its parent's priority bounds it
        // too, so where buckets are wide it goes in the same one.
        let bucket = (priority >> self.shift).max(self.base * u64::from(self.shift > 0));
        if bucket.wrapping_sub(self.base) >= BUCKETS as u64 {
            self.push_beyond(priority, id);
            return NO_NODE;
        }
        let slot = bucket as usize % BUCKETS;
        debug_assert!(self.bit_matches_bucket(slot));
        self.occupied[slot / 64] |= 1 << (slot % 64);
        self.occupied_words |= 1 << (slot / 64);
        core::mem::replace(&mut self.heads[slot], id)
    }

    #[inline(never)]
    fn push_beyond(&mut self, priority: u64, id: NodeId) {
        self.beyond.push(Reverse((priority, Reverse(id))));
    }

    /// Takes a node from the lowest bucket, unless no priority in it can be below `bound`.
    #[inline(always)]
    pub(crate) fn pop(&mut self, nodes: &[Node], bound: u64) -> Option<NodeId> {
        let bucket = self.lowest_in_ring();
        if self.beyond.peek().is_some_and(|top| top.0.0 >> self.shift < bucket) {
            return self.pop_beyond(bound);
        }
        if self.occupied_words == 0 || bucket << self.shift >= bound {
            return None;
        }
        debug_assert!(
            (self.base..self.base + BUCKETS as u64).contains(&bucket),
            "the ring only moves forward"
        );
        self.base = bucket;
        let slot = bucket as usize % BUCKETS;
        let id = self.heads[slot];
        debug_assert!(id != NO_NODE, "a bucket whose bit is set holds a node");
        let next = nodes[id as usize].next;
        self.heads[slot] = next;
        self.occupied[slot / 64] &= !(u64::from(next == NO_NODE) << (slot % 64));
        self.occupied_words &= !(u64::from(self.occupied[slot / 64] == 0) << (slot / 64));
        Some(id)
    }

    #[inline(never)]
    fn pop_beyond(&mut self, bound: u64) -> Option<NodeId> {
        let Reverse((priority, Reverse(id))) = self.beyond.pop().filter(|top| top.0.0 < bound)?;
        self.base = self.base.max(priority >> self.shift);
        Some(id)
    }

    /// Whether the bucket of the last node taken has no more.
    #[inline(always)]
    pub(crate) fn is_bucket_spent(&self) -> bool {
        self.heads[self.base as usize % BUCKETS] == NO_NODE
    }

    /// No priority in the list is lower. `u64::MAX` if it is empty.
    pub(crate) fn floor(&self) -> u64 {
        let in_ring = if self.occupied_words == 0 { u64::MAX } else { self.lowest_in_ring() << self.shift };
        self.beyond.peek().map_or(in_ring, |top| in_ring.min(top.0.0))
    }

    fn bit_matches_bucket(&self, slot: usize) -> bool {
        (self.occupied[slot / 64] >> (slot % 64) & 1 == 1) == (self.heads[slot] != NO_NODE)
    }

    /// `u64::MAX` if the ring is empty.
    #[inline(always)]
    fn lowest_in_ring(&self) -> u64 {
        let first = self.base as usize % BUCKETS;
        let near = self.occupied[first / 64] >> (first % 64);
        if near != 0 {
            return self.base + u64::from(near.trailing_zeros());
        }
        if self.occupied_words == 0 {
            return u64::MAX;
        }
        let later = self.occupied_words & !1 << (first / 64);
        let word = if later != 0 { later } else { self.occupied_words }.trailing_zeros() as usize;
        let slot = word * 64 + self.occupied[word].trailing_zeros() as usize;
        self.base + (slot.wrapping_sub(first) % BUCKETS) as u64
    }
}
