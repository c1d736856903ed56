//! What a game tells a unit between ticks.

use super::router::Request;
use super::watch::Watch;
use super::{Agent, Traffic, UnitId};
use crate::error::Result;
use crate::geom::{Place, Pos};
use crate::map::Map;
use crate::search::Goal;

impl Traffic {
    /// Orders a unit to go to a goal, in place of any earlier order. This call does not search, so you can order every
    /// unit in one frame. Repeating the order that a unit has changes nothing.
    ///
    /// The order ends with an [`Event::Arrived`](super::Event::Arrived) or an
    /// [`Event::Stranded`](super::Event::Stranded), unless you replace it or [stop](Traffic::stop) the unit first.
    ///
    /// # Errors
    /// The unit no longer exists, or a search would refuse the goal, for example because it is outside the map.
    pub fn order(&mut self, unit: UnitId, goal: impl Into<Goal>) -> Result<()> {
        let (place, goal) = (self.roster.place(unit)?, goal.into());
        if self.units[place].order.as_ref() == Some(&goal) {
            return Ok(());
        }
        goal.check_on(self.frame())?;
        let unit = &mut self.units[place];
        // A unit that chases a moving goal keeps its priority, or it would never have its turn.
        if unit.order.replace(goal).is_none() {
            (unit.since, unit.watch) = (self.clock.now, Watch::default());
        }
        self.reroute(place);
        Ok(())
    }

    /// Cancels a unit's order. It finishes the step that it has begun, and rests there.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn stop(&mut self, unit: UnitId) -> Result<()> {
        self.halt(self.roster.place(unit)?);
        Ok(())
    }

    /// Makes a unit busy, for example while it works or fights, or frees it again. A busy unit finishes the step that
    /// it has begun, and then does not move for anybody. Others go round it. If it has an order, it continues when it
    /// is free.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn set_busy(&mut self, unit: UnitId, is_busy: bool) -> Result<()> {
        let place = self.roster.place(unit)?;
        self.units[place].is_busy = is_busy;
        if is_busy {
            self.leave_jam(place);
        }
        Ok(())
    }

    /// Changes a unit's speed, class or side. A new speed applies from its next step.
    ///
    /// # Errors
    /// The unit no longer exists, a value of `agent` is out of range, or the unit cannot stand on its cell with a new
    /// class. The unit is not changed.
    pub fn set_agent(&mut self, map: &Map, unit: UnitId, agent: &Agent) -> Result<()> {
        let place = self.roster.place(unit)?;
        let unit = &self.units[place];
        agent.check()?;
        if agent.class != unit.agent.class {
            self.put(map, place, agent, unit.at)?;
        } else if agent.side != unit.agent.side || agent.speed == 0.0 {
            self.leave_jam(place);
        }
        self.units[place].agent = *agent;
        Ok(())
    }

    /// Puts a unit on a cell at once. It keeps its order, and an idle unit rests there.
    ///
    /// # Errors
    /// The unit no longer exists, it cannot stand there, or another unit does. The unit is not moved.
    pub fn place(&mut self, map: &Map, unit: UnitId, cell: impl Into<Place>) -> Result<()> {
        let (place, at) = (self.roster.place(unit)?, self.frame().pos(cell)?);
        let agent = self.units[place].agent;
        self.put(map, place, &agent, at)?;
        let unit = &mut self.units[place];
        (unit.from, unit.starts, unit.ends) = (at, 0, unit.ends.min(self.clock.now));
        Ok(())
    }

    /// Gives a unit the cells of this kind of unit at `at`, and makes it forget its route.
    fn put(&mut self, map: &Map, place: usize, agent: &Agent, at: Pos) -> Result<()> {
        let size = self.check_room(map, agent, at, Some(place))?;
        let (unit, order) = (&self.units[place], self.units[place].order.clone());
        self.grid.set_occupant(unit.at, unit.size, None);
        self.grid.set_occupant(at, size, Some(place));
        (self.units[place].at, self.units[place].size) = (at, size);
        self.halt(place);
        if order.is_some() {
            self.units[place].order = order;
            self.reroute(place);
        }
        Ok(())
    }

    /// The unit follows its old route until it has the new one.
    pub(super) fn reroute(&mut self, place: usize) {
        self.units[place].is_routed = false;
        self.leave_jam(place);
        self.drop_search(place);
        self.request(place, Request::Plain);
    }
}
