//! Finding out from the smaller side that avoided cells have cut a goal off.
//!
//! The search soon runs out of cells if the start's side is small. For the goal's side, it takes turns with a flood
//! from the targets. Turns are counted in work, so they do not depend on how the caller slices the query. That needs
//! every method to pause at its first look at a spent budget, and to plan nothing by the work that is left.

use core::ops::RangeInclusive;

use super::flood::{Finding, Flood};
use super::leg::{End, Leg};
use super::plan::Plan;
use crate::budget::Budget;
use crate::error::Result;
use crate::geom::{Place, Window};
use crate::map::View;
use crate::search::event::Observer;
use crate::search::goal::{PointSet, Targets};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Turn {
    #[default]
    Search,
    Flood,
    /// The search has come to the cost limit. If the targets are cut off, a nearer cell may be within it.
    LastFlood,
}

impl Turn {
    fn work(self) -> u64 {
        match self {
            // A short walk ends in the first turn, and so pays nothing for the flood.
            Self::Search => 2048,
            // A sixteenth is hard to notice in a search that succeeds.
            Self::Flood => 128,
            // Enough for about 1,300 cells, which is a large room.
            Self::LastFlood => 4096,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct CutOffCheck {
    flood: Flood,
    turn: Turn,
    work_left: u64,
}

impl CutOffCheck {
    /// For a leg that covers these stretches of the path.
    pub(super) fn reset(&mut self, stretches: RangeInclusive<usize>) {
        self.flood.reset(stretches);
        self.begin_turn(Turn::Search);
    }

    /// For new targets, after the last were cut off. They are often in another small gap of the same crowd, so the
    /// flood goes first.
    pub(super) fn retarget(&mut self) {
        self.flood.retarget();
        self.begin_turn(Turn::Flood);
    }

    /// Takes note that moves in `window` may have opened.
    pub(super) fn note_easier(&mut self, view: View<'_>, window: Window) {
        self.flood.note_easier(view, window);
    }

    /// The cells that are known to be cut off, if the goal is.
    pub(super) fn sealed(&self, plan: &Plan) -> Option<&PointSet> {
        self.flood.sealed(plan)
    }

    /// Works like [`Leg::advance`], but may also end in [`End::CutOff`].
    pub(super) fn advance(
        &mut self,
        view: View<'_>,
        plan: &Plan,
        leg: &mut Leg,
        targets: &mut Targets,
        budget: &mut Budget,
        observer: &mut impl Observer<Place>,
    ) -> Result<End> {
        loop {
            match (self.flood.finding(), self.turn) {
                (Some(Finding::CutOff), _) => return Ok(End::CutOff),
                (Some(Finding::Connected), Turn::LastFlood) => return Ok(End::TooFar),
                (Some(Finding::Connected), _) => return leg.advance(view, plan, targets, budget, observer),
                (None, Turn::LastFlood) if self.work_left == 0 => return Ok(End::TooFar),
                (None, Turn::Search) if self.work_left == 0 => self.begin_turn(Turn::Flood),
                (None, Turn::Flood) if self.work_left == 0 => self.begin_turn(Turn::Search),
                (None, _) => {}
            }
            if budget.is_spent() {
                return Ok(End::Pending);
            }
            let mut slice = Budget::work(budget.left().min(self.work_left));
            let end = if self.turn == Turn::Search {
                leg.advance(view, plan, targets, &mut slice, observer)
            } else {
                self.flood.advance(view, plan, targets, &mut slice);
                Ok(End::Pending)
            };
            budget.spend(slice.spent());
            self.work_left = self.work_left.saturating_sub(slice.spent());
            match end? {
                End::Pending => {}
                End::TooFar if plan.options.or_nearest => self.begin_turn(Turn::LastFlood),
                end => return Ok(end),
            }
        }
    }

    fn begin_turn(&mut self, turn: Turn) {
        (self.turn, self.work_left) = (turn, turn.work());
    }
}
