//! Where a unit stands when it has no order.

use super::ground::{Ground, all_under};
use super::grounds::Grounds;
use super::watch::Watch;
use super::{Event, Hindrance, Traffic};
use crate::geom::Pos;

impl Traffic {
    /// Gives each idle unit on which a wall has been built an open cell to step out to.
    pub(super) fn notice_edits(&mut self, grounds: &Grounds<'_>) {
        for place in 0..self.units.len() {
            let unit = &mut self.units[place];
            let ground = grounds.of(&unit.agent);
            unit.watch.fresh_starts = 0;
            if unit.order.is_none() && !ground.is_open(unit.guide.end()) {
                let at = unit.at;
                let way_out = self.way_out(ground, place).map(|(_, pos)| pos);
                self.rest(place, way_out.unwrap_or(at));
            }
        }
    }

    /// If a unit stands in a wall, the best cell to step out to, and whether that is free.
    pub(super) fn way_out(&self, ground: Ground<'_>, place: usize) -> Option<(bool, Pos)> {
        let (unit, mut best) = (&self.units[place], None);
        if !ground.is_open(unit.at) {
            ground.moves_from(unit.at, |step| {
                let is_free = |cell| self.grid.occupant(cell).is_none_or(|other| other == place);
                let way = (!all_under(ground.frame(), step.far, unit.size, is_free), step.cost, step.far);
                best = Some(best.map_or(way, |best| way.min(best)));
            });
        }
        best.map(|(is_taken, _, pos)| (!is_taken, pos))
    }

    /// Changes the cell where an idle unit rests.
    pub(super) fn rest(&mut self, place: usize, home: Pos) {
        self.leave_jam(place);
        self.drop_search(place);
        self.units[place].request = None;
        self.units[place].guide.rest_at(home);
    }

    /// Ends a unit's order, if it has one, and makes it rest where it is.
    pub(super) fn halt(&mut self, place: usize) {
        self.rest(place, self.units[place].at);
        let unit = &mut self.units[place];
        (unit.order, unit.is_routed, unit.watch) = (None, false, Watch::default());
    }

    /// An idle unit that cannot get back to its rest gives up with no event.
    pub(super) fn give_up(&mut self, place: usize, why: Hindrance) {
        if self.units[place].order.is_some() {
            self.events.push(Event::Stranded { unit: self.units[place].id, why });
        }
        self.halt(place);
    }
}
