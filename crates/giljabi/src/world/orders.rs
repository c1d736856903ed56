//! What a game tells a unit between ticks.

use super::def::check_health;
use super::{Action, UnitId, World};
use crate::error::Result;
use crate::geom::Cell;

impl World {
    /// Orders a unit to go to a cell. This call does not search for a path, so you can send a whole army in
    /// one frame.
    ///
    /// The unit follows the order whenever its action is [`Action::Obey`]. The order ends with an
    /// [`Event::Arrived`](super::Event::Arrived) or an [`Event::Stranded`](super::Event::Stranded), unless
    /// you replace it or [stop](World::stop) the unit first.
    ///
    /// # Errors
    /// The unit no longer exists, or the cell is outside the map.
    pub fn send(&mut self, unit: UnitId, cell: impl Into<[i32; 2]>) -> Result<()> {
        let (place, goal) = (self.roster.place(unit)?, Cell::of(cell));
        self.theatre.frame.pos(goal)?;
        self.minds[place].order = Some(goal);
        if self.minds[place].action == Action::Obey && self.start_trip(place, Some(goal)) {
            self.departures.push_back(unit);
        }
        Ok(())
    }

    /// Cancels a unit's order.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn stop(&mut self, unit: UnitId) -> Result<()> {
        let place = self.roster.place(unit)?;
        self.minds[place].order = None;
        if self.minds[place].action == Action::Obey {
            self.halt(place);
        }
        Ok(())
    }

    /// Applies a force to a unit during the next tick.
    ///
    /// # Errors
    /// The unit no longer exists, or the force is out of range, as for [`Body::push`](super::Body::push).
    pub fn push(&mut self, unit: UnitId, force: impl Into<[f32; 2]>) -> Result<()> {
        self.bodies[self.roster.place(unit)?].push(force)
    }

    /// Sets a unit's health, to heal or hurt it. To kill a unit, [remove](World::remove) it.
    ///
    /// # Errors
    /// The unit no longer exists, or the health is not from 0.001 to a billion.
    pub fn set_health(&mut self, unit: UnitId, health: f32) -> Result<()> {
        check_health(health)?;
        self.minds[self.roster.place(unit)?].health = health;
        Ok(())
    }

    /// Sets a unit's flags. Each bit is a condition that your game defines, and rules test it with
    /// [`Fact::Flag`](super::Fact::Flag).
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn set_flags(&mut self, unit: UnitId, flags: u32) -> Result<()> {
        self.minds[self.roster.place(unit)?].flags = flags;
        Ok(())
    }
}
