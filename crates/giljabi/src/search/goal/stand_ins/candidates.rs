//! The cells that a look round the goals has found, closest first.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

use crate::geom::Pos;

/// In half cells, how much farther the second look goes than the first. It doubles with each look, so a crowd with
/// many gaps in it needs only a few looks.
const FIRST_MARGIN: u64 = 8;
/// No map is wider than this, and a horizon that is this far off still fits.
const LARGEST_MARGIN: u64 = 1 << 30;

/// A look keeps the closest cells that it finds, and all those within its horizon. Distances are quadrances.
#[derive(Clone, Debug, Default)]
pub(super) struct Candidates {
    heap: BinaryHeap<Reverse<(u64, Pos)>>,
    closest: u64,
    horizon: u64,
    margin: u64,
}

impl Candidates {
    pub(super) fn reset(&mut self) {
        self.heap.clear();
        (self.closest, self.horizon, self.margin) = (u64::MAX, 0, FIRST_MARGIN);
    }

    /// Readies a look that goes farther than the last. False if the last found nothing on the whole map.
    pub(super) fn widen(&mut self) -> bool {
        if self.closest == u64::MAX {
            return false;
        }
        self.horizon = (self.bound().isqrt() + self.margin).min(LARGEST_MARGIN).pow(2);
        (self.closest, self.margin) = (u64::MAX, (2 * self.margin).min(LARGEST_MARGIN));
        self.heap.clear();
        true
    }

    /// No cell that is farther than this is wanted.
    #[inline]
    pub(super) fn bound(&self) -> u64 {
        self.closest.max(self.horizon)
    }

    pub(super) fn add(&mut self, quadrance: u64, pos: Pos) {
        if quadrance < self.closest && self.closest > self.horizon {
            self.heap.clear();
        }
        self.closest = self.closest.min(quadrance);
        self.heap.push(Reverse((quadrance, pos)));
    }

    /// The closest cell that is left, unless it is beyond `limit`.
    pub(super) fn closest_within(&self, limit: Option<u64>) -> Option<(u64, Pos)> {
        let &Reverse(closest) = self.heap.peek()?;
        limit.is_none_or(|limit| closest.0 <= limit).then_some(closest)
    }

    pub(super) fn remove_closest(&mut self) {
        self.heap.pop();
    }
}
