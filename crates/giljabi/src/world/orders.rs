//! What a game tells a unit between ticks.

use super::def::check_health;
use super::{Action, UnitDef, UnitId, World};
use crate::crowd::{Formation, Order, Position, Task};
use crate::error::Result;
use crate::geom::Place;

impl World {
    /// Orders a unit to go to a cell. If the unit is larger than a cell, that is to be its top-left cell. To put its
    /// centre near a point, pass [`Order::to`] to [`World::order`].
    ///
    /// The unit follows the order whenever its action is [`Action::Obey`]. The order ends with an
    /// [`Event::Arrived`](super::Event::Arrived) or an [`Event::Stranded`](super::Event::Stranded), unless
    /// you replace it or [stop](World::stop) the unit first.
    ///
    /// # Errors
    /// The unit no longer exists, or the cell is outside the map.
    pub fn send(&mut self, unit: UnitId, cell: impl Into<Place>) -> Result<()> {
        self.order(unit, &Order(Task::Cell(cell.into())))
    }

    /// Gives a unit any order, which it follows whenever its action is [`Action::Obey`].
    ///
    /// # Errors
    /// As for [`Crowd::order`](crate::crowd::Crowd::order).
    pub fn order(&mut self, unit: UnitId, order: &Order) -> Result<()> {
        let place = self.crowd.check_order(unit, order)?;
        match &mut self.actors[place] {
            actor if actor.action == Action::Obey => self.crowd.assign(place, &order.0),
            actor => actor.postponed = order.0.clone(),
        }
        Ok(())
    }

    /// Gives an order to a group, as [`Crowd::order_group`](crate::crowd::Crowd::order_group) does.
    ///
    /// A unit is a member while its action stays [`Action::Obey`]. A unit that has another action sets out with the
    /// group too, if one of its rules makes it obey when it is [ordered](super::Fact::Ordered). It leaves the group if
    /// its next decision is not to obey. The other units follow the order alone, when they next obey.
    ///
    /// # Errors
    /// As for that method.
    pub fn order_group(&mut self, units: &[UnitId], order: &Order, formation: Formation) -> Result<()> {
        let mut places = self.crowd.check_group(units, order, formation)?;
        places.retain(|&place| {
            let actor = &mut self.actors[place];
            if actor.action == Action::Obey {
                return true;
            }
            actor.postponed = order.0.clone();
            let rules = actor.stats.rules.and_then(|rules| self.rulebooks.get(rules.index()));
            rules.is_some_and(|rules| rules.answers_orders(actor.state))
        });
        self.crowd.form_group(&places, &order.0, formation);
        Ok(())
    }

    /// Adds a point to the end of a unit's waypoints.
    ///
    /// # Errors
    /// As for [`Crowd::add_waypoint`](crate::crowd::Crowd::add_waypoint).
    pub fn add_waypoint(&mut self, unit: UnitId, point: impl Into<Position>) -> Result<()> {
        let (place, point) = (self.crowd.roster.place(unit)?, point.into());
        let (actor, task) = (&mut self.actors[place], &self.crowd.plans[place].task);
        if actor.action != Action::Obey {
            let has_set_out = actor.postponed != Task::None && actor.postponed == *task;
            actor.postponed = actor.postponed.with_waypoint(&self.crowd.space, point)?.0;
            if !has_set_out {
                return Ok(());
            }
        }
        self.crowd.add_waypoint(unit, point)
    }

    /// Cancels a unit's order.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn stop(&mut self, unit: UnitId) -> Result<()> {
        let actor = &mut self.actors[self.crowd.roster.place(unit)?];
        actor.postponed = Task::None;
        if actor.action == Action::Obey { self.crowd.stop(unit) } else { Ok(()) }
    }

    /// Changes the definition of a unit, for example to slow it. The unit keeps its id, its order and its health. If
    /// its rules change, it starts in their first state.
    ///
    /// # Errors
    /// As for [`Crowd::set_agent`](crate::crowd::Crowd::set_agent), or a value of `def` is out of range, or the world
    /// does not have its rules.
    pub fn set_def(&mut self, unit: UnitId, def: &UnitDef) -> Result<()> {
        def.stats.check(self.rulebooks.len())?;
        self.crowd.set_agent(&self.maps.real, unit, &def.agent)?;
        let (now, place) = (self.ticks(), self.crowd.roster.place(unit)?);
        let actor = &mut self.actors[place];
        if core::mem::replace(&mut actor.stats, def.stats).rules != def.stats.rules {
            (actor.state, actor.since, actor.change, actor.target) = (0, now, None, None);
            if core::mem::replace(&mut actor.action, Action::Obey) != Action::Obey {
                self.crowd.assign(place, &core::mem::take(&mut actor.postponed));
            }
        }
        Ok(())
    }

    /// Moves a unit to `position` at once, or puts it back on the map there.
    ///
    /// # Errors
    /// As for [`Crowd::place`](crate::crowd::Crowd::place).
    pub fn place(&mut self, unit: UnitId, position: impl Into<Position>) -> Result<()> {
        self.crowd.place(&self.maps.real, unit, position)
    }

    /// Takes a unit off the map until you [place](World::place) it again. It makes no decisions, and no unit sees it.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn take_off_map(&mut self, unit: UnitId) -> Result<()> {
        self.crowd.take_off_map(unit)
    }

    /// Makes a unit turn towards a direction.
    ///
    /// # Errors
    /// As for [`Crowd::face`](crate::crowd::Crowd::face).
    pub fn face(&mut self, unit: UnitId, direction: impl Into<[f32; 2]>) -> Result<()> {
        self.crowd.face(unit, direction)
    }

    /// Keeps a unit in its link, as [`Crowd::hold_link`](crate::crowd::Crowd::hold_link) does.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn hold_link(&mut self, unit: UnitId) -> Result<bool> {
        self.crowd.hold_link(unit)
    }

    /// Lets a unit out of its link, as [`Crowd::finish_link`](crate::crowd::Crowd::finish_link) does.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn finish_link(&mut self, unit: UnitId) -> Result<bool> {
        self.crowd.finish_link(unit)
    }

    /// Applies a force to a unit during the next tick.
    ///
    /// # Errors
    /// The unit no longer exists, or the force is out of range, as for [`Body::push`](super::Body::push).
    pub fn push(&mut self, unit: UnitId, force: impl Into<[f32; 2]>) -> Result<()> {
        self.crowd.push(unit, force)
    }

    /// Sets a unit's health, to heal or hurt it. To kill a unit, [remove](World::remove) it.
    ///
    /// # Errors
    /// The unit no longer exists, or the health is not from 0.001 to a billion.
    pub fn set_health(&mut self, unit: UnitId, health: f32) -> Result<()> {
        check_health(health)?;
        self.actors[self.crowd.roster.place(unit)?].health = health;
        Ok(())
    }

    /// Sets a unit's flags. Each bit is a condition that your game defines, and rules test it with
    /// [`Fact::Flag`](super::Fact::Flag).
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn set_flags(&mut self, unit: UnitId, flags: u32) -> Result<()> {
        self.actors[self.crowd.roster.place(unit)?].flags = flags;
        Ok(())
    }

    /// What the game has told a unit to do. The crowd holds that while the unit obeys.
    pub(super) fn task(&self, place: usize) -> &Task {
        let actor = &self.actors[place];
        if actor.action == Action::Obey { &self.crowd.plans[place].task } else { &actor.postponed }
    }
}
