//! Opening nodes in batches, for a space that is [`Space::BATCHED`].
//!
//! One at a time, each step waits for the last: the next node depends on the open list, the list on an estimate, and
//! that on memory far from the cache. Nodes of one bucket may be expanded in any order, so their successors can wait.

use core::hint::select_unpredictable;

use super::Frontier;
use crate::search::engine::node::{Node, NodeId};
use crate::search::engine::space::Space;
use crate::search::event::{EventKind, Observer};

impl Frontier {
    /// Bounds what is done between two looks at the budget.
    const LARGEST_BATCH: usize = 64;

    /// [`Frontier::open`], but for the queueing.
    #[inline(always)]
    pub(super) fn add_to_batch<S: Space>(
        &mut self,
        space: &S,
        node: Node,
        observer: &mut impl Observer<S::Place>,
    ) {
        space.prefetch(&node);
        let id = self.record(node);
        let best = self.table.entry(node.key, S::SPREAD);
        let rival = &mut self.nodes[*best as usize];
        // This cannot be predicted, so the node is recorded either way, and then kept or not.
        let is_better = node.g < rival.g;
        rival.superseded |= is_better;
        *best = select_unpredictable(is_better, id, *best);
        self.nodes.truncate(id as usize + usize::from(is_better));
        self.unqueued += usize::from(is_better);
        if is_better {
            observer.see(|| self.event(space, EventKind::Opened, id));
        }
    }

    #[inline(always)]
    pub(super) fn is_batch_complete(&self) -> bool {
        (self.unqueued >= Self::LARGEST_BATCH) | self.open_list.is_bucket_spent()
    }

    #[inline(never)]
    pub(super) fn queue_batch(&mut self, space: &impl Space) {
        let first = self.nodes.len() - core::mem::take(&mut self.unqueued);
        for (id, node) in (first as NodeId..).zip(&mut self.nodes[first..]) {
            match node.g.saturating_add(space.estimate(node.key)) {
                u64::MAX => self.overflowed = true,
                priority => node.next = self.open_list.push(priority, id),
            }
        }
    }
}
