//! Each side's fog of war, which its units lift as they move.
//!
//! Units look round at fixed times, whatever the budget is. If looking waited for a unit's decision, the fog would
//! close over a side whenever the budget ran short.

use alloc::boxed::Box;

use super::World;
use crate::crowd::agent::check_side;
use crate::crowd::motion::Presence;
use crate::error::Result;
use crate::geom::Rect;
use crate::sense::Fog;

/// A unit of the default speed walks less than a cell in this many ticks, at 30 ticks a second.
const MOST_TICKS_BETWEEN_LOOKS: u16 = 8;

impl World {
    /// Gives a side its own fog of war. The side's units then find paths on the map that the fog knows. With `None`,
    /// the side uses the real map.
    ///
    /// Each unit looks round at once, and then every 8 ticks, or more often if it [decides](World::think_every) more
    /// often. The budget does not limit this. What a unit has seen stays in view at least until it looks again.
    ///
    /// # Errors
    /// The side is out of range, or the fog is for another map.
    pub fn set_fog(&mut self, side: u8, fog: impl Into<Option<Fog>>) -> Result<()> {
        check_side(side)?;
        let mut fog = fog.into().map(Box::new);
        fog.iter_mut().try_for_each(|fog| fog.match_classes(&self.maps.real).map(drop))?;
        self.maps.fogs[usize::from(side)] = fog;
        // The next tick reports a map that no longer fits the units.
        if self.crowd.check_map(&self.maps.real).is_ok() {
            for place in 0..self.actors.len() {
                if self.crowd.bodies[place].side() == side {
                    self.look_round(place);
                }
            }
        }
        Ok(())
    }

    /// Returns a side's fog, or `None` if it has no fog.
    pub fn fog(&self, side: u8) -> Option<&Fog> {
        self.maps.fogs.get(usize::from(side))?.as_deref()
    }

    /// Shows a rectangle of the map to a side, for example where the side has just built something. This does nothing
    /// if the side has no fog.
    ///
    /// # Errors
    /// The side is out of range, or as for [`Fog::reveal`].
    pub fn reveal(&mut self, side: u8, area: Rect) -> Result<()> {
        check_side(side)?;
        let mut fog = self.maps.fogs[usize::from(side)].iter_mut();
        fog.try_for_each(|fog| fog.reveal(&self.maps.real, area).map(drop))
    }

    /// Advances the clock of each fog, and has the units whose turn it is look round.
    pub(super) fn update_fogs(&mut self) {
        if self.maps.fogs.iter().all(Option::is_none) {
            return;
        }
        let interval = self.schedule.think_every.clamp(1, MOST_TICKS_BETWEEN_LOOKS);
        for fog in self.maps.fogs.iter_mut().flatten() {
            fog.keep_in_view_for(interval.into());
            fog.tick();
        }
        // A unit's place in the lists changes when another dies, so its id decides its turn.
        let turn = (self.ticks() % u64::from(interval)) as usize;
        for place in 0..self.actors.len() {
            let actor = &self.actors[place];
            let is_new = actor.change.is_none() && actor.since == self.ticks() - 1;
            if is_new || self.crowd.plans[place].id.index() % usize::from(interval) == turn {
                self.look_round(place);
            }
        }
    }

    fn look_round(&mut self, place: usize) {
        let body = &self.crowd.bodies[place];
        if self.fog(body.side()).is_some() && body.presence != Presence::Away {
            // A unit knows at least the cells that it touches.
            let size = self.map().class(body.class()).map_or(1, |class| class.unit_size());
            let radius = (self.actors[place].stats.sight as u32).max(size.into());
            self.maps.look(body.side(), self.eye(place), radius);
        }
    }
}
