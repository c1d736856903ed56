//! Two waves, one from each end, over the same places.
//!
//! The first touch is not the answer. The search goes on until the two waves' radii add up to the best meeting, so
//! that no cheaper one is possible.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::search::engine::{Frontier, NO_NODE, Node, NodeId, Progress, Space};
use crate::search::event::Observer;

#[derive(Clone, Debug, Default)]
pub(crate) struct Bidirectional {
    pub(crate) backward: Frontier,
    /// The forward and the backward node of the best meeting.
    meeting: [NodeId; 2],
    cost: u64,
    /// The waves stop when no meeting can cost this or less.
    limit: u64,
    overflowed: bool,
    /// The waves have stopped, and `meeting` is moving toward the goal as the halves are joined.
    joining: bool,
}

impl Bidirectional {
    /// Both frontiers are to be seeded before the first advance.
    pub(crate) fn reset(&mut self) {
        (self.meeting, self.cost, self.overflowed, self.joining) = ([NO_NODE; 2], u64::MAX, false, false);
        self.limit = u64::MAX;
    }

    /// Has the search give up, as if exhausted, beyond `limit`. A path that it has already met may cost more.
    pub(crate) fn limit(&mut self, limit: u64) {
        self.limit = limit;
    }

    /// Whether the limit has stopped waves that could go on.
    pub(crate) fn is_past_limit(&self, forward: &Frontier) -> bool {
        let radii = [forward.floor(), self.backward.floor()];
        !radii.contains(&u64::MAX) && radii[0].saturating_add(radii[1]) > self.limit
    }

    /// On reaching the goal, `forward` holds the whole chain. Neither space has an estimate.
    pub(crate) fn advance<S: Space>(
        &mut self,
        forward: &mut Frontier,
        spaces: [&S; 2],
        budget: &mut Budget,
        observer: &mut impl Observer<S::Place>,
    ) -> Result<Progress> {
        while !budget.is_spent() {
            budget.spend(1);
            if self.joining {
                if let Some(end) = self.join_one(forward) {
                    return Ok(Progress::Reached(end));
                }
                continue;
            }
            let radii = [forward.floor(), self.backward.floor()];
            if radii[0].saturating_add(radii[1]) < self.cost.min(self.limit.saturating_add(1)) {
                let work = self.grow(forward, usize::from(radii[1] < radii[0]), spaces, observer);
                budget.spend(work);
            } else if self.meeting[0] != NO_NODE {
                self.joining = true;
            } else if self.is_past_limit(forward) {
                return Ok(Progress::Exhausted);
            } else if self.overflowed || !radii.contains(&u64::MAX) {
                return Err(Error::Overflow);
            } else {
                return if radii[0] == u64::MAX { forward.exhausted() } else { self.backward.exhausted() };
            }
        }
        Ok(Progress::Pending)
    }

    fn grow<S: Space>(
        &mut self,
        forward: &mut Frontier,
        side: usize,
        spaces: [&S; 2],
        observer: &mut impl Observer<S::Place>,
    ) -> u64 {
        let (wave, other) =
            if side == 0 { (forward, &self.backward) } else { (&mut self.backward, &*forward) };
        let Some(id) = wave.pop().filter(|&id| !wave.nodes[id as usize].superseded) else { return 0 };
        let node = wave.nodes[id as usize];
        if let Some(met) = other.best_at(node.key, S::SPREAD) {
            let cost = node.g.saturating_add(other.nodes[met as usize].g);
            self.overflowed |= cost == u64::MAX;
            if cost < self.cost {
                (self.cost, self.meeting[side], self.meeting[1 - side]) = (cost, id, met);
            }
        }
        wave.expand(spaces[side], id, observer)
    }

    /// Copies one move of the backward chain onto the forward one, or returns the end if none is left.
    fn join_one(&mut self, forward: &mut Frontier) -> Option<NodeId> {
        let behind = self.backward.nodes[self.meeting[1] as usize];
        if behind.parent == NO_NODE {
            return Some(self.meeting[0]);
        }
        let next = self.backward.nodes[behind.parent as usize];
        self.meeting = [
            forward.record(Node::new(next.key, self.cost - next.g, self.meeting[0], behind.via)),
            behind.parent,
        ];
        None
    }
}
