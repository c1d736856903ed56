//! The world's contents and settings, and the making and removing of units.

use alloc::vec::Vec;
use core::fmt;

use super::behaviour::{Rulebook, Schedule, Workspace};
use super::maps::Maps;
use super::unit::Actor;
use super::{Event, Missile, Rules, RulesId, Unit, UnitDef, UnitId};
use crate::crowd::agent::check;
use crate::crowd::{Crowd, Position};
use crate::error::{Result, check_count};
use crate::geom::Place;
use crate::map::Map;
use crate::sense::Sight;

/// A map and the units on it. [`World::tick`] advances them by a fixed time step.
///
/// Two worlds that get the same calls stay identical, bit for bit, on any machine and with any number of
/// threads. This is also true of a clone, and of a world that was [saved](World::to_bytes) and loaded. A call
/// that fails changes nothing.
#[derive(Clone)]
pub struct World {
    pub(super) maps: Maps,
    pub(super) crowd: Crowd,
    /// In the order of the crowd's units.
    pub(super) actors: Vec<Actor>,
    pub(super) sight: Sight,
    pub(super) rulebooks: Vec<Rulebook>,
    pub(super) schedule: Schedule,
    pub(super) missiles: Vec<Missile>,
    pub(super) events: Vec<Event>,
    pub(super) workspace: Workspace,
}

impl World {
    /// The most units that a world holds.
    pub const MAX_UNITS: usize = Crowd::MAX_UNITS;
    /// The most tables of rules that a world holds.
    pub const MAX_RULES: usize = 1 << 16;

    /// Creates a world with no units, whose ticks are `time_step` seconds long.
    ///
    /// # Errors
    /// As for [`Crowd::new`].
    pub fn new(map: Map, time_step: f32) -> Result<Self> {
        let mut crowd = Crowd::new(&map, time_step)?;
        crowd.set_speed_at_cost(None)?;
        Ok(Self {
            crowd,
            maps: Maps { real: map, fogs: Default::default() },
            actors: Vec::new(),
            sight: Sight::new(),
            rulebooks: Vec::new(),
            schedule: Schedule { think_every: 8, next: 0 },
            missiles: Vec::new(),
            events: Vec::new(),
            workspace: Workspace::default(),
        })
    }

    /// Sets the number of sub-steps in a tick.
    ///
    /// # Errors
    /// As for [`Crowd::set_substeps`].
    pub fn substeps(mut self, substeps: u8) -> Result<Self> {
        self.set_substeps(substeps).map(|()| self)
    }

    /// Works like [`World::substeps`], and changes the world in place.
    ///
    /// # Errors
    /// As for [`Crowd::set_substeps`].
    pub fn set_substeps(&mut self, substeps: u8) -> Result<()> {
        self.crowd.set_substeps(substeps)
    }

    /// Sets the cost of the terrain on which units have their speed. The default is `None`, which means the cheapest
    /// terrain that is now on the map. Set a cost if your game builds roads, or the first road slows every unit.
    ///
    /// # Errors
    /// As for [`Crowd::set_speed_at_cost`].
    pub fn set_speed_at_cost(&mut self, cost: impl Into<Option<u16>>) -> Result<()> {
        self.crowd.set_speed_at_cost(cost)
    }

    /// Makes each unit take a decision at least once in this many ticks, if the budget allows. The default is
    /// 8.
    ///
    /// # Errors
    /// The number is 0.
    pub fn think_every(mut self, ticks: u16) -> Result<Self> {
        self.set_think_every(ticks).map(|()| self)
    }

    /// Works like [`World::think_every`], and changes the world in place.
    ///
    /// # Errors
    /// The number is 0.
    pub fn set_think_every(&mut self, ticks: u16) -> Result<()> {
        check("the ticks between decisions", ticks.into(), 1.0..=f32::MAX, "1 or more")?;
        self.schedule.think_every = ticks;
        Ok(())
    }

    /// Sets which terrains hide units from each other. By default only walls do.
    #[must_use]
    pub fn sight(self, sight: Sight) -> Self {
        Self { sight, ..self }
    }

    /// Works like [`World::sight`], and changes the world in place.
    pub fn set_sight(&mut self, sight: Sight) {
        self.sight = sight;
    }

    /// Sets whether units take their decisions on the threads of the current rayon pool. This does not change
    /// any result, and the setting is not saved.
    #[cfg(feature = "rayon")]
    #[must_use]
    pub fn parallel(mut self, is_parallel: bool) -> Self {
        self.workspace.is_parallel = is_parallel;
        self
    }

    /// The map.
    pub fn map(&self) -> &Map {
        &self.maps.real
    }

    /// Returns the map, so that you can edit or bake it. After an edit, units find new routes and move out of
    /// new buildings.
    pub fn map_mut(&mut self) -> &mut Map {
        &mut self.maps.real
    }

    /// Returns the crowd that moves the units. It has the same ids. Use it to read a unit's facing or its previous
    /// position, to find the units near a point, and to read the events of waypoints, links and jumps.
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// Sets whether two sides are allies. Allies give way to each other, and are not each other's enemies.
    ///
    /// # Errors
    /// A side is out of range.
    pub fn set_allied(&mut self, side: u8, other: u8, is_allied: bool) -> Result<()> {
        self.crowd.set_allied(side, other, is_allied)
    }

    /// Returns the number of ticks so far.
    pub fn ticks(&self) -> u64 {
        self.crowd.now
    }

    /// Adds rules, and returns the id to pass to [`UnitDef::rules`].
    ///
    /// # Errors
    /// The world already has [`World::MAX_RULES`] tables of rules.
    pub fn add_rules(&mut self, rules: Rules) -> Result<RulesId> {
        check_count("tables of rules", self.rulebooks.len() + 1, Self::MAX_RULES)?;
        self.rulebooks.push(Rulebook::new(rules)?);
        Ok(RulesId((self.rulebooks.len() - 1) as u16))
    }

    /// Creates a unit with its centre at `position`. It may overlap other units, which then move aside.
    ///
    /// # Errors
    /// As for [`Crowd::add`], or a value of `def` is out of range, or the world does not have the rules
    /// that `def` refers to.
    pub fn spawn(&mut self, def: &UnitDef, position: impl Into<Position>) -> Result<UnitId> {
        def.stats.check(self.rulebooks.len())?;
        let id = self.crowd.add(&self.maps.real, &def.agent, position)?;
        self.actors.push(Actor::new(def.stats, self.ticks()));
        Ok(id)
    }

    /// Creates `count` units side by side, as near to `cell` as the walls allow. Returns their ids, nearest
    /// first.
    ///
    /// The new units may overlap units that are already there, which then move aside.
    ///
    /// # Errors
    /// As for [`World::spawn`] at the centre of the cell, or the region has no room for that many units.
    pub fn spawn_crowd(
        &mut self,
        def: &UnitDef,
        cell: impl Into<Place>,
        count: usize,
    ) -> Result<Vec<UnitId>> {
        def.stats.check(self.rulebooks.len())?;
        let units = self.crowd.add_group(&self.maps.real, &def.agent, cell, count)?;
        self.actors.resize(self.actors.len() + units.len(), Actor::new(def.stats, self.ticks()));
        Ok(units)
    }

    /// Removes a unit. This produces no event.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn remove(&mut self, unit: UnitId) -> Result<()> {
        self.actors.swap_remove(self.crowd.roster.place(unit)?);
        self.crowd.remove(unit)
    }

    /// Returns the unit with this id.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn unit(&self, unit: UnitId) -> Result<Unit<'_>> {
        Ok(Unit::new(self, self.crowd.roster.place(unit)?))
    }

    /// Returns every living unit, in the order in which they were created. When a unit dies or is removed,
    /// the last unit takes its place in that order.
    pub fn units(&self) -> impl ExactSizeIterator<Item = Unit<'_>> + Clone {
        (0..self.actors.len()).map(|place| Unit::new(self, place))
    }

    /// The missiles in flight.
    pub fn missiles(&self) -> &[Missile] {
        &self.missiles
    }

    pub(super) fn rulebook(&self, actor: &Actor) -> Option<&Rulebook> {
        self.rulebooks.get(actor.stats.rules?.index())
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("map", self.map())
            .field("ticks", &self.crowd.now)
            .field("units", &self.actors.len())
            .finish_non_exhaustive()
    }
}
