//! Choosing the nearest node of a search that has reached every cell that it can, but no goal.

use super::leg::Leg;
use super::plan::Plan;
use crate::budget::Budget;
use crate::map::View;
use crate::search::engine::{NO_NODE, NodeId};
use crate::search::goal::NearestCell;
use crate::search::unit::Pose;

#[derive(Clone, Debug, Default)]
pub(super) struct NearestNode {
    next: NodeId,
    best: NodeId,
    nearest: NearestCell,
}

impl NearestNode {
    pub(super) fn reset(&mut self) {
        (self.next, self.best) = (NO_NODE + 1, NO_NODE);
        self.nearest.clear();
    }

    /// `None` if the budget ran out.
    pub(super) fn advance(
        &mut self,
        view: View<'_>,
        plan: &Plan,
        leg: &Leg,
        budget: &mut Budget,
    ) -> Option<NodeId> {
        let frame = view.frame;
        while let Some(node) = leg.frontier.nodes.get(self.next as usize) {
            let has_passed_stops = !plan.has_poses()
                || Pose::of(frame, node.key).passed % (plan.stops.len() + 1) == plan.stops.len();
            let pos = leg.keys.pos(frame, node.key);
            if !node.closed || node.superseded || !has_passed_stops || !plan.avoid.may_end_at(pos) {
                budget.take_unit().then_some(())?;
            } else if self.nearest.offer(view, &plan.goals, pos, node.g, budget)? {
                self.best = self.next;
            }
            self.next += 1;
        }
        Some(self.best)
    }
}
