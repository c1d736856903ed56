//! What a queue must know of a query to share its search, or to mend a path that was found on an older map.

use super::plan::Plan;
use super::strategy::check_algorithm;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::geom::{Cell, Place};
use crate::map::{ClassId, Map};
use crate::path::{Path, Waypoints};
use crate::search::algorithm::Algorithm;
use crate::search::expand::{General, Until};
use crate::search::goal::GoalKind;
use crate::search::query::{Options, Query};
use crate::search::unit::{Avoid, Mover, Setting};

impl Query {
    /// Fails as starting a search would.
    pub(crate) fn check(&self, map: &Map) -> Result<()> {
        let mut plan = Plan::default();
        plan.reset(map, self)?;
        check_algorithm(map.view(self.mover.class)?, &plan)
    }

    pub(crate) fn start_place(&self) -> Place {
        self.mover.start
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

    /// The path along `cells` at its cost on `map`, or else the index of the first cell that cannot be entered. The
    /// first `covered` may be blocked.
    pub(crate) fn retrace(&self, map: &Map, cells: &[Cell], covered: u8) -> Result<Result<Path, usize>> {
        let (setting, view, avoid) =
            (Setting::new(map, &self.mover)?, map.view(self.mover.class)?, Avoid::default());
        let (frame, space) = (view.frame, General::new(view, &avoid, setting.quarter_turn, Until::Exhausted));
        let mut from = frame.pos(cells[0])?;
        if covered == 0 && !view.is_open(from) {
            return Ok(Err(0));
        }
        let (mut cost, mut facing, mut waypoints) =
            (Cost::ZERO, setting.departure.facing, Waypoints::default());
        waypoints.begin(frame.point(from));
        for (index, &cell) in cells.iter().enumerate().skip(1) {
            let (to, is_covered) = (frame.pos(cell)?, index < usize::from(covered));
            let dirs = if is_covered { view.layer.rule.dirs() } else { view.steps(from) };
            let steps = dirs.filter(|&dir| frame.step(from, dir) == Some(to)).map(|dir| {
                (
                    view.step_cost_through_walls(from, dir, to).saturating_add(space.turn_cost(facing, dir)),
                    Some(dir),
                )
            });
            let links = view.hops(from, false).filter(|hop| hop.far == to).map(|hop| (hop.cost, None));
            let Some((more, dir)) = steps.chain(links).min_by_key(|&(more, _)| more) else {
                return Ok(Err(index));
            };
            cost = cost.checked_add(Cost(more)).ok_or(Error::Overflow)?;
            waypoints.move_to(frame.point(to), dir.is_none_or(|dir| frame.ahead(from, dir) != to));
            (from, facing) = (to, dir.or(facing));
        }
        Ok(Ok(waypoints.into_path(Path {
            cost,
            covered,
            ..Path::empty(setting.class, setting.frame, setting.fingerprint)
        })))
    }
}
