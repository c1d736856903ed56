//! What a queue must know of a query to share its search, or to mend a path that was found on an older map.

use super::plan::Plan;
use super::strategy::check_algorithm;
use crate::cost::Cost;
use crate::error::Result;
use crate::geom::Place;
use crate::map::{ClassId, Map};
use crate::path::Path;
use crate::search::algorithm::Algorithm;

use crate::search::goal::GoalKind;
use crate::search::query::{Options, Query};
use crate::search::unit::Mover;

impl Query {
    /// Fails as starting a search would.
    pub(crate) fn check(&self, map: &Map) -> Result<()> {
        let mut plan = Plan::default();
        plan.reset(map, self)?;
        check_algorithm(map.view(self.mover.class)?, &plan)
    }

    pub(crate) fn class_id(&self) -> ClassId {
        self.mover.class
    }

    pub(crate) fn goal_cells(&self) -> &[Place] {
        self.goal.cells()
    }

    pub(crate) fn stops(&self) -> &[Place] {
        &self.stops
    }

    /// The goal, if a field that leads there gives as good a path as a search.
    pub(crate) fn plain_goal(&self) -> Option<Place> {
        let is_plain = self.stops.is_empty()
            && self.mover.avoid.is_empty()
            && self.mover.overlay.is_empty()
            && self.mover.quarter_turn == Cost::ZERO
            && Options { or_nearest: false, ..self.options } == Options::default();
        match self.goal.0 {
            GoalKind::Cell(goal) if is_plain => Some(goal),
            _ => None,
        }
    }

    /// A way for the same unit across a break in its path.
    pub(crate) fn bridge(&self, from: Place, to: Place) -> Self {
        let mut overlay = self.mover.overlay.clone();
        // The path goes on from there.
        overlay.change(to, |mark| mark.is_pass_only = false);
        let mover =
            Mover { class: self.mover.class, avoid: self.mover.avoid.clone(), overlay, ..Mover::new(from) };
        let options = Options { max_cost: self.options.max_cost, ..Options::default() };
        Self { mover, options, ..Self::new(from, to) }
    }

    /// The same, by block search.
    pub(crate) fn by_blocks_between(&self, from: Place, to: Place) -> Self {
        self.bridge(from, to).algorithm(Algorithm::Blocks)
    }

    /// The query as block search can answer it. Turns are free, unless they count against a limit.
    pub(crate) fn by_blocks(&self) -> Self {
        let Options { or_nearest, max_cost, per_turn, .. } = self.options;
        let options =
            Options { algorithm: Algorithm::Blocks, or_nearest, max_cost, per_turn, ..Options::default() };
        let query = Self { options, ..self.clone() };
        if max_cost.or(per_turn).is_some() { query } else { query.turn_cost(0) }
    }

    /// The last cell to pass, or else the start.
    pub(crate) fn last_stop(&self) -> Place {
        self.stops.last().copied().unwrap_or(self.mover.start)
    }

    pub(crate) fn avoids(&self) -> bool {
        !self.mover.avoid.is_empty() || self.mover.overlay.has_obstacles() || self.has_turns()
    }

    pub(crate) fn has_turns(&self) -> bool {
        self.options.per_turn.is_some()
    }

    pub(crate) fn can_afford(&self, path: &Path) -> bool {
        self.options.max_cost.is_none_or(|limit| path.cost() <= limit)
    }
}
