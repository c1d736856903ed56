//! Keeping each unit's guide fit for its next step, and what other units count for in its window.

use super::Traffic;
use super::ground::{Ground, all_under, each_under};
use super::guide::{Fit, Guide, Placing, WINDOW_SIDE};
use super::prefetch::fetch_window;
use super::router::Request;
use super::watch::MAX_FRESH_STARTS;
use crate::geom::Pos;

/// In a window, a cell with an obstacle counts as this many more steps. That is more than a way round in the window.
const STEPS_FOR_AN_OBSTACLE: u32 = 256;

/// A cell with a resting friend counts as this many more steps, so that units go round if that is nearly as short.
const STEPS_FOR_A_FRIEND: u32 = 2;

/// The same for a friend of another size, which may need several steps to get out of the way.
const STEPS_FOR_AN_UNEQUAL_FRIEND: u32 = 4;

/// The same for a slower unit that is under way. It is more than the two steps that it takes to change lanes.
const STEPS_FOR_A_SLOWER_UNIT: u32 = 3;

/// No cell counts for more, so that sums of penalties on the dearest terrain still fit in 32 bits.
const MAX_PENALTY: u32 = 1 << 26;

impl Traffic {
    /// Makes sure that a unit that is about to choose a step knows the way.
    #[inline]
    pub(super) fn update_guide(&mut self, ground: Ground<'_>, place: usize) {
        let unit = &self.units[place];
        if unit.is_at_end() {
            if unit.order.is_none()
                && let Some((true, home)) = self.way_out(ground, place)
            {
                self.rest(place, home);
            }
            return;
        }
        if unit.order.is_none() && self.has_met_rival(ground, place) {
            return self.rest(place, unit.at);
        }
        if unit.guide.sees_end() && !unit.is_in_jam && self.is_end_taken(place) {
            match &unit.order {
                None if ground.is_open(unit.at) => return self.rest(place, unit.at),
                Some(goal) if goal.single_cell().is_none() && unit.watch.fresh_starts < MAX_FRESH_STARTS => {
                    self.request(place, Request::FreeEnd);
                }
                _ => {}
            }
        }
        let unit = &self.units[place];
        if unit.guide.is_stale(ground, unit.at, self.stamp) || self.has_caught_up(ground, place) {
            self.renew_window(ground, place, WINDOW_SIDE);
        }
    }

    /// Whether a unit's next cell has a slower unit that its window does not know of.
    #[inline]
    fn has_caught_up(&self, ground: Ground<'_>, place: usize) -> bool {
        let unit = &self.units[place];
        let is_slower = |other: usize| unit.overtakes(&self.units[other]);
        self.clock.time_step.is_some()
            && !unit.guide.is_new()
            && unit.guide.best_move(ground, unit.at).is_some_and(|step| {
                !all_under(ground.frame(), step.far, unit.size, |cell| {
                    !self.grid.occupant(cell).is_some_and(is_slower)
                })
            })
    }

    /// Whether a unit stands in the open, beside one whose order leads to its own end. If it went back into a dead end,
    /// it would only have to come out again.
    fn has_met_rival(&self, ground: Ground<'_>, place: usize) -> bool {
        let (unit, mut has_met) = (&self.units[place], false);
        ground.moves_from(unit.at, |step| {
            let other = self.grid.occupant(step.far).map(|other| &self.units[other]);
            has_met |= other.is_some_and(|other| other.is_routed && other.guide.end() == unit.guide.end());
        });
        has_met && ground.is_open(unit.at) && !ground.is_narrow(unit.at) && !unit.is_in_jam
    }

    /// Whether another unit has stopped on the cells where a unit's route ends.
    #[inline]
    fn is_end_taken(&self, place: usize) -> bool {
        let unit = &self.units[place];
        !all_under(self.frame(), unit.guide.end(), unit.size, |cell| {
            let other =
                self.grid.occupant(cell).filter(|&other| other != place).map(|other| &self.units[other]);
            !other.is_some_and(|other| other.is_resting() || other.is_fixed())
        })
    }

    /// Gives a unit a new window, and asks for a new route if it needs one.
    pub(super) fn renew_window(&mut self, ground: Ground<'_>, place: usize, side: u32) {
        let unit = &mut self.units[place];
        let placing = Placing { at: unit.at, from: unit.from, side, stamp: self.stamp };
        let mut guide = core::mem::replace(&mut unit.guide, Guide::new(placing.at));
        let (unit, units, grid, manners) = (&self.units[place], &self.units, &self.grid, &self.manners);
        let is_real_time = self.clock.time_step.is_some();
        let penalty = |pos: Pos| {
            let mut steps = 0;
            each_under(ground.frame(), pos, unit.size, |cell| {
                let Some(other) = grid.occupant(cell).filter(|&other| other != place) else { return };
                let other = &units[other];
                steps = steps.max(match () {
                    () if other.is_obstacle_to(unit.agent.side, manners) => STEPS_FOR_AN_OBSTACLE,
                    () if is_real_time && unit.overtakes(other) => STEPS_FOR_A_SLOWER_UNIT,
                    () if other.order.is_some() => 0,
                    () if other.size != unit.size => STEPS_FOR_AN_UNEQUAL_FRIEND,
                    () => STEPS_FOR_A_FRIEND,
                });
            });
            if steps == 0 { 0 } else { steps.saturating_mul(ground.side_weight(pos)).min(MAX_PENALTY) }
        };
        let prepare = |window: &_| fetch_window(window, ground, grid, units);
        let fit = guide.renew(ground, placing, &mut self.windows, prepare, penalty);
        let unit = &mut self.units[place];
        unit.guide = guide;
        if fit != Fit::Good {
            self.request(place, Request::Plain);
        }
    }
}
