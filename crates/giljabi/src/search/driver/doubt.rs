//! Whether the edits that were made while a search was paused can have made its answer wrong.
//!
//! A search always goes on over the edited map. Most edits are harmless, because it has not looked at those cells yet.
//! For any other edit it notes the least that a path through those cells can cost. An answer that is cheaper than
//! that is still exact.

use super::plan::Plan;
use crate::geom::{Extent, Pos, Window};
use crate::map::View;
use crate::search::heuristic::cost_to_nearest_link;
use crate::search::outcome::Outcome;

#[derive(Clone, Copy, Debug)]
pub(super) struct Doubt {
    /// No path that the edits can have changed costs less. `u64::MAX` if there is no such path.
    least_cost: u64,
    /// Something has opened, so a cell nearer to the goal may now be in reach.
    pub(super) is_easier: bool,
}

impl Default for Doubt {
    fn default() -> Self {
        Self { least_cost: u64::MAX, is_easier: false }
    }
}

impl Doubt {
    /// For an edit whose effect has no bound.
    pub(super) fn note_anywhere(&mut self) {
        self.least_cost = 0;
    }

    /// For an edit that changes only the moves in `window`. The path ends at `goal`, if that is known.
    pub(super) fn note_within(&mut self, view: View<'_>, plan: &Plan, window: Window, goal: Option<Pos>) {
        let (extent, departure) = (view.frame.window_extent(window), &plan.setting.departure);
        let from_start = least_walk(view, departure.start, extent, false);
        let to_goal = goal.map_or(0, |goal| least_walk(view, goal, extent, true));
        self.least_cost = self.least_cost.min(from_start.saturating_add(to_goal));
    }

    pub(super) fn applies_to(self, plan: &Plan, outcome: &Outcome) -> bool {
        let cost = match outcome {
            Outcome::Nearest(_) | Outcome::TooFar if self.is_easier && plan.options.or_nearest => {
                return true;
            }
            // A path that costs less than all the points of these turns may take fewer of them.
            Outcome::Found(path) | Outcome::Nearest(path) => plan
                .setting
                .per_turn
                .map_or(path.cost().0, |points| points.0.saturating_mul(path.turn_ends.len() as u64)),
            Outcome::TooFar if plan.setting.per_turn.is_some() => u64::MAX,
            Outcome::Pending => 0,
            Outcome::TooFar => plan.limit(),
            _ => u64::MAX,
        };
        self.least_cost != u64::MAX && cost >= self.least_cost
    }
}

/// No path from `pos` to `extent`, or the other way if `inward`, costs less.
fn least_walk(view: View<'_>, pos: Pos, extent: Extent, inward: bool) -> u64 {
    let length = view.metric().length(view.frame.gap(pos, extent));
    let on_foot = length.saturating_mul(view.layer.cheapest.into());
    on_foot.min(cost_to_nearest_link(view, pos, inward, on_foot))
}
