//! Choosing, of the cells that a search has reached, the one nearest to a goal.

use super::goal_tree::GoalTree;
use crate::budget::Budget;
use crate::geom::Pos;
use crate::map::View;

/// It is given each reached cell with its cost. Of equally near cells it keeps the cheapest, and then the first.
#[derive(Clone, Debug, Default)]
pub(crate) struct NearestCell {
    tree: GoalTree,
    /// The quadrance and the cost of the best cell.
    best: Option<(u64, u64)>,
}

impl NearestCell {
    pub(crate) fn clear(&mut self) {
        self.tree.clear();
        self.best = None;
    }

    /// Returns whether the cell is the best so far. `None` if the budget ran out; then offer the same cell again.
    pub(crate) fn offer(
        &mut self,
        view: View<'_>,
        goals: &[Pos],
        pos: Pos,
        cost: u64,
        budget: &mut Budget,
    ) -> Option<bool> {
        let bound = self.best.map_or(u64::MAX, |(quadrance, _)| quadrance);
        let quadrance = self.tree.quadrance(view, goals, view.frame.extent(pos), bound, budget)?;
        let is_best = self.best.is_none_or(|best| (quadrance, cost) < best);
        if is_best {
            self.best = Some((quadrance, cost));
        }
        Some(is_best)
    }
}
