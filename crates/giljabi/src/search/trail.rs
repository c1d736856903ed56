//! A path that is checked move by move, and that stays checked while the map is edited between slices.

use alloc::vec::Vec;

use super::engine::{Spread, Table};
use super::expand::turn_cost;
use super::query::Query;
use super::unit::{Avoid, Setting};
use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::geom::{Dir, Pos};
use crate::map::{Map, View};
use crate::path::{Path, Waypoints};

/// If edits touch more cells than this in one pause, the whole trail is checked again, in slices.
const MOST_CELLS_LOOKED_UP: usize = 1024;
const CELLS_A_UNIT: usize = 32;
const STEPS_AT_ONCE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Move {
    to: Pos,
    cost: u64,
    facing: Option<Dir>,
    is_hop: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Trail {
    setting: Setting,
    /// Only its overlay is used. The searches that give the moves have kept to the cells to avoid.
    avoid: Avoid,
    /// How many of the first cells may be blocked.
    covered: u8,
    /// A loop may pass a stop, so it must be kept.
    keeps_loops: bool,
    has_loop: bool,
    /// The first only names the start.
    moves: Vec<Move>,
    /// For each position, one more than the index of its first move. That move may have been taken back since.
    visits: Table,
    /// The first move that an edit may have changed.
    broken_from: Option<usize>,
    /// How many of the moves `waypoints` and `cost` hold.
    written: usize,
    waypoints: Waypoints,
    cost: Cost,
}

impl Trail {
    pub(crate) fn begin(&mut self, query: &Query, map: &Map, covered: u8) -> Result<()> {
        self.setting = Setting::new(map, &query.mover)?;
        self.avoid.reset(
            map.view(self.setting.class)?,
            &[],
            &query.mover.overlay,
            Some(self.setting.departure.start),
        )?;
        (self.covered, self.keeps_loops) =
            (covered, covered > 0 || !query.stops.is_empty() || query.has_turns());
        (self.broken_from, self.written, self.has_loop) = (None, 0, false);
        self.moves.clear();
        self.visits.clear();
        let departure = self.setting.departure;
        self.push(Move { to: departure.start, cost: 0, facing: departure.facing, is_hop: false });
        Ok(())
    }

    pub(crate) fn end(&self) -> Pos {
        self.moves[self.moves.len() - 1].to
    }

    /// Looks for moves that the edits since the last call have touched. Returns the class's view and whether there
    /// were edits, or `None` if the unit cannot set out or this is another map.
    pub(crate) fn catch_up<'a>(&mut self, map: &'a Map, budget: &mut Budget) -> Option<(View<'a>, bool)> {
        let Setting { class, fingerprint, frame, .. } = self.setting;
        let view = map.view(class).ok().filter(|view| *view.frame == frame)?;
        let windows = map
            .edits_since(fingerprint, class)
            .map(|edits| edits.flat_map(move |edit| view.moves_changed_by(edit.window)).collect::<Vec<_>>());
        let cells =
            windows.as_ref().map_or(usize::MAX, |windows| windows.iter().map(|window| window.area()).sum());
        if cells > MOST_CELLS_LOOKED_UP {
            self.break_at(1);
        } else {
            budget.spend((cells / CELLS_A_UNIT) as u64);
            windows
                .into_iter()
                .flatten()
                .flat_map(|window| window.positions())
                .for_each(|pos| self.recheck(view, pos));
        }
        self.setting.fingerprint = map.fingerprint;
        (self.covered > 0 || view.is_open(self.moves[0].to)).then_some((view, cells > 0))
    }

    /// Checks the moves into `pos` and out of it.
    fn recheck(&mut self, view: View<'_>, pos: Pos) {
        let Some(visit) = self.visit(pos) else { return };
        for index in visit.max(1)..self.moves.len().min(visit + 2) {
            // With loops, there may be later visits that are not recorded.
            if self.has_loop || self.work_out(view, index, self.moves[index].to) != Some(self.moves[index]) {
                self.break_at(index);
            }
        }
    }

    fn break_at(&mut self, index: usize) {
        let index = self.broken_from.map_or(index, |old| old.min(index));
        self.broken_from = (index < self.moves.len()).then_some(index);
    }

    pub(crate) fn is_broken(&self) -> bool {
        self.broken_from.is_some()
    }

    /// Removes some of the moves past the break, and returns their cells, the last one first.
    pub(crate) fn take_back_some(&mut self) -> Vec<Pos> {
        let first = self.broken_from.take().unwrap_or(self.moves.len());
        let kept = first.max(self.moves.len().saturating_sub(STEPS_AT_ONCE));
        let cells = self.moves.drain(kept..).rev().map(|step| step.to).collect();
        self.break_at(first);
        self.written = 0;
        cells
    }

    /// Adds the move to `pos`, and returns whether the map has one. A move that closes a loop removes the loop.
    pub(crate) fn step_to(&mut self, view: View<'_>, pos: Pos) -> bool {
        self.written = 0;
        if let Some(visit) =
            self.visit(pos).filter(|&visit| !self.keeps_loops || visit + 1 == self.moves.len())
        {
            self.moves.truncate(visit + 1);
            return true;
        }
        self.work_out(view, self.moves.len(), pos).map(|step| self.push(step)).is_some()
    }

    /// Whether the regions let the unit go from the end to `pos`.
    pub(crate) fn can_reach(&self, view: View<'_>, pos: Pos) -> bool {
        let is_out = self.moves.len() > usize::from(self.covered) && view.is_open(self.end());
        is_out && view.is_open(pos) && view.layer.crossings.leads(view.area(self.end()), view.area(pos))
    }

    /// Writes some more of the path, and returns it once it is whole.
    pub(crate) fn finish(&mut self, budget: &mut Budget) -> Result<Option<Path>> {
        let Setting { frame, class, fingerprint, .. } = self.setting;
        if self.written == 0 {
            self.waypoints.begin(frame.point(self.moves[0].to));
            (self.written, self.cost) = (1, Cost::ZERO);
        }
        let steps = &self.moves[self.written..self.moves.len().min(self.written + STEPS_AT_ONCE)];
        for step in steps {
            self.waypoints.move_to(frame.point(step.to), step.is_hop);
            self.cost = self.cost.checked_add(Cost(step.cost)).ok_or(Error::Overflow)?;
        }
        budget.spend(steps.len() as u64 / 4);
        self.written += steps.len();
        Ok((self.written == self.moves.len()).then(|| {
            let path =
                Path { cost: self.cost, covered: self.covered, ..Path::empty(class, frame, fingerprint) };
            core::mem::take(&mut self.waypoints).into_path(path)
        }))
    }

    fn push(&mut self, step: Move) {
        let is_first_visit = self.visit(step.to).is_none();
        self.moves.push(step);
        self.has_loop |= !is_first_visit;
        if is_first_visit {
            *self.visits.entry(step.to.into(), Spread::Scattered) = self.moves.len() as u32;
        }
    }

    fn visit(&self, pos: Pos) -> Option<usize> {
        let index = self.visits.get(pos.into(), Spread::Scattered).checked_sub(1)? as usize;
        self.moves.get(index).is_some_and(|step| step.to == pos).then_some(index)
    }

    /// The cheapest move to `to` that could have this index.
    fn work_out(&self, view: View<'_>, index: usize, to: Pos) -> Option<Move> {
        let (frame, Move { to: from, facing, .. }) = (view.frame, self.moves[index - 1]);
        let extra = if view.is_open(to) { self.avoid.mark(to).extra.0 } else { 0 };
        let dirs = if index < usize::from(self.covered) { view.layer.rule.dirs() } else { view.steps(from) };
        let steps = dirs.filter(|&dir| frame.step(from, dir) == Some(to)).map(|dir| {
            let turning = turn_cost(view.layer.rule, self.setting.quarter_turn, facing, dir);
            let cost = view.step_cost_through_walls(from, dir, to).saturating_add(turning);
            Move { to, cost, facing: Some(dir), is_hop: frame.ahead(from, dir) != to }
        });
        let links = view.hops(from, false).filter(|hop| hop.far == to);
        steps
            .chain(links.map(|hop| Move { to, cost: hop.cost, facing, is_hop: true }))
            .min_by_key(|step| step.cost)
            .map(|step| Move { cost: step.cost.saturating_add(extra), ..step })
    }
}
