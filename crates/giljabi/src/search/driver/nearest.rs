//! Choosing the nearest cell that a search has reached, when avoided cells have cut the goal off.

use super::leg::Leg;
use super::plan::Plan;
use crate::budget::Budget;
use crate::map::View;
use crate::search::engine::{NO_NODE, NodeId};
use crate::search::unit::{Keys, Pose};

/// Going through every node of an exhausted search, and for each through every goal, for the nearest.
#[derive(Clone, Debug)]
pub(super) struct NearestNode {
    node: usize,
    goal: usize,
    /// Its quadrance to a goal, its cost, and itself.
    best: (u64, u64, NodeId),
}

impl NearestNode {
    pub(super) fn new() -> Self {
        Self { node: 1, goal: 0, best: (u64::MAX, 0, NO_NODE) }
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
        while let Some(node) = leg.frontier.nodes.get(self.node) {
            if !budget.take_unit() {
                return None;
            }
            let has_passed_stops =
                !plan.minds_facing() || Pose::of(frame, node.key).passed == plan.stops.len();
            match plan.goals.get(self.goal).filter(|_| node.closed && !node.superseded && has_passed_stops) {
                Some(&goal) => {
                    let quadrance = frame.quadrance(view.footprint().gap(
                        frame,
                        Keys::pos(leg.keys, frame, node.key),
                        goal,
                    ));
                    self.best = self.best.min((quadrance, node.g, self.node as NodeId));
                    self.goal += 1;
                }
                None => (self.node, self.goal) = (self.node + 1, 0),
            }
        }
        Some(self.best.2)
    }
}
