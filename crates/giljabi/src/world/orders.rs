//! What a game tells a unit between ticks.

use super::def::check_health;
use super::{Action, UnitId, World};
use crate::error::Result;
use crate::geom::Cell;

impl World {
    /// Orders a unit to a cell. It does no searching, so a whole army can be sent in one frame.
    ///
    /// The unit goes whenever its action is [`Action::Obey`]. The order ends in an
    /// [`Event::Arrived`](super::Event::Arrived) or an [`Event::Stranded`](super::Event::Stranded), unless it is
    /// replaced or [stopped](World::stop).
    ///
    /// # Errors
    /// The unit is gone, or the cell is outside the map.
    pub fn send(&mut self, unit: UnitId, cell: impl Into<[i32; 2]>) -> Result<()> {
        let (place, goal) = (self.roster.place(unit)?, Cell::of(cell));
        self.theatre.frame.pos(goal)?;
        self.minds[place].order = Some(goal);
        if self.minds[place].action == Action::Obey && self.start_trip(place, Some(goal)) {
            self.departures.push_back(unit);
        }
        Ok(())
    }

    /// Withdraws a unit's order.
    ///
    /// # Errors
    /// It is gone.
    pub fn stop(&mut self, unit: UnitId) -> Result<()> {
        let place = self.roster.place(unit)?;
        self.minds[place].order = None;
        if self.minds[place].action == Action::Obey {
            self.halt(place);
        }
        Ok(())
    }

    /// Adds a force on a unit for the length of the next tick.
    ///
    /// # Errors
    /// It is gone, or as for [`Body::push`](super::Body::push).
    pub fn push(&mut self, unit: UnitId, force: impl Into<[f32; 2]>) -> Result<()> {
        self.bodies[self.roster.place(unit)?].push(force)
    }

    /// Heals or hurts a unit. To kill one, [remove](World::remove) it.
    ///
    /// # Errors
    /// It is gone, or the health is not from 0.001 to a billion.
    pub fn set_health(&mut self, unit: UnitId, health: f32) -> Result<()> {
        check_health(health)?;
        self.minds[self.roster.place(unit)?].health = health;
        Ok(())
    }

    /// Sets the bits that a unit's rules read as [`Fact::Flag`](super::Fact::Flag): conditions of the game's own.
    ///
    /// # Errors
    /// It is gone.
    pub fn set_flags(&mut self, unit: UnitId, flags: u32) -> Result<()> {
        self.minds[self.roster.place(unit)?].flags = flags;
        Ok(())
    }
}
