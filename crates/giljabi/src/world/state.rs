//! The world's contents and settings, and the making and removing of units.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::fmt;

use super::crowds::Crowds;
use super::def::{check, check_side};
use super::motion::Ground;
use super::queue::Lanes;
use super::roster::Roster;
use super::rules::Rulebook;
use super::think::Workspace;
use super::tick::Rota;
use super::travel::Asker;
use super::unit::Mind;
use super::{Body, Event, Missile, Motion, Rules, RulesId, Unit, UnitDef, UnitId};
use crate::error::{Result, check_count};
use crate::geom::Frame;
use crate::map::{Class, Map};
use crate::sense::{Fog, Sight};

/// A map and the units on it. [`World::tick`] advances them by a fixed time step.
///
/// Two worlds that get the same calls stay identical, bit for bit, on any machine and with any number of
/// threads. This is also true of a clone, and of a world that was [saved](World::to_bytes) and loaded. A call
/// that fails changes nothing.
#[derive(Clone)]
pub struct World {
    pub(super) theatre: Theatre,
    pub(super) motion: Motion,
    pub(super) sight: Sight,
    pub(super) rulebooks: Vec<Rulebook>,
    pub(super) now: u64,
    pub(super) roster: Roster,
    /// By place, with no gaps.
    pub(super) bodies: Vec<Body>,
    pub(super) minds: Vec<Mind>,
    pub(super) missiles: Vec<Missile>,
    pub(super) crowds: Crowds,
    /// Those whose trips are new, oldest first.
    pub(super) departures: VecDeque<UnitId>,
    pub(super) lanes: Lanes<Asker>,
    pub(super) rota: Rota,
    pub(super) events: Vec<Event>,
    pub(super) workspace: Workspace,
}

/// The map, and what each side knows of it.
#[derive(Clone)]
pub(super) struct Theatre {
    pub(super) map: Map,
    pub(super) fogs: [Option<Box<Fog>>; UnitDef::MAX_SIDES],
    /// As they were at the last tick, in case the game swaps the whole map.
    pub(super) frame: Frame,
    class_sizes: Vec<u8>,
}

impl Theatre {
    /// The map on which a side plans.
    #[inline]
    pub(super) fn chart(&self, side: u8) -> &Map {
        self.fogs.get(usize::from(side)).and_then(Option::as_deref).map_or(&self.map, Fog::map)
    }

    /// Checks that the map is still the one that the units stand on, and tells the fogs of any new class.
    pub(super) fn catch_up(&mut self) -> Result<()> {
        let mut sizes = self.map.classes().map(Class::unit_size);
        if self.map.frame != self.frame || !self.class_sizes.iter().all(|&size| sizes.next() == Some(size)) {
            return Err(crate::Error::MapReplaced);
        }
        self.class_sizes.extend(sizes);
        self.fogs.iter_mut().flatten().try_for_each(|fog| fog.match_classes(&self.map).map(drop))
    }
}

impl World {
    /// The most units that a world holds.
    pub const MAX_UNITS: usize = 1 << 22;
    /// The most tables of rules that a world holds.
    pub const MAX_RULES: usize = 1 << 16;

    /// Creates a world with no units, whose ticks are `time_step` seconds long.
    ///
    /// # Errors
    /// As for [`Motion::new`], or [`Motion`] does not support the map.
    pub fn new(map: Map, time_step: f32) -> Result<Self> {
        Ground::check(&map)?;
        let class_sizes = map.classes().map(Class::unit_size).collect();
        Ok(Self {
            theatre: Theatre { frame: map.frame, class_sizes, fogs: Default::default(), map },
            motion: Motion::new(time_step)?,
            sight: Sight::new(),
            rulebooks: Vec::new(),
            now: 0,
            roster: Roster::default(),
            bodies: Vec::new(),
            minds: Vec::new(),
            missiles: Vec::new(),
            crowds: Crowds::default(),
            departures: VecDeque::new(),
            lanes: Lanes::default(),
            rota: Rota::default(),
            events: Vec::new(),
            workspace: Workspace::default(),
        })
    }

    /// Sets the number of sub-steps in a tick.
    ///
    /// # Errors
    /// As for [`Motion::substeps`].
    pub fn substeps(self, substeps: u8) -> Result<Self> {
        Ok(Self { motion: self.motion.substeps(substeps)?, ..self })
    }

    /// Makes each unit take a decision at least once in this many ticks, if the budget allows. The default is
    /// 8.
    ///
    /// # Errors
    /// The number is 0.
    pub fn think_every(mut self, ticks: u16) -> Result<Self> {
        check("the ticks between thoughts", ticks.into(), 1.0..=f32::MAX, "1 or more")?;
        self.rota.think_every = ticks;
        Ok(self)
    }

    /// Sets which terrains hide units from each other. By default only walls do.
    #[must_use]
    pub fn sight(self, sight: Sight) -> Self {
        Self { sight, ..self }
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
        &self.theatre.map
    }

    /// Returns the map, so that you can edit or bake it. After an edit, units find new routes and move out of
    /// new buildings.
    pub fn map_mut(&mut self) -> &mut Map {
        &mut self.theatre.map
    }

    /// Returns the number of ticks so far.
    pub fn ticks(&self) -> u64 {
        self.now
    }

    /// Gives a side its own fog of war. The side's units then find paths on the map that the fog knows, and
    /// they reveal cells each time they take a decision. With `None`, the side uses the real map.
    ///
    /// # Errors
    /// The side is out of range, or the fog is for another map.
    pub fn set_fog(&mut self, side: u8, fog: impl Into<Option<Fog>>) -> Result<()> {
        check_side(side)?;
        let mut fog = fog.into().map(Box::new);
        fog.iter_mut().try_for_each(|fog| fog.match_classes(&self.theatre.map).map(drop))?;
        self.theatre.fogs[usize::from(side)] = fog;
        Ok(())
    }

    /// Returns a side's fog, or `None` if it has no fog.
    pub fn fog(&self, side: u8) -> Option<&Fog> {
        self.theatre.fogs.get(usize::from(side))?.as_deref()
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
    /// As for [`Body::new`], or the world already has [`World::MAX_UNITS`] units, or it does not have the
    /// rules that `def` refers to.
    pub fn spawn(&mut self, def: &UnitDef, position: impl Into<[f32; 2]>) -> Result<UnitId> {
        check_count("units", self.bodies.len() + 1, Self::MAX_UNITS)?;
        self.theatre.catch_up()?;
        def.nature.check(self.rulebooks.len())?;
        self.bodies.push(Body::new(self.map(), def, position)?);
        let id = self.roster.add(self.minds.len());
        self.minds.push(Mind::new(id, def.nature, self.now));
        Ok(id)
    }

    /// Removes a unit. This produces no event.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn remove(&mut self, unit: UnitId) -> Result<()> {
        let place = self.roster.place(unit)?;
        self.end_trip(place);
        self.roster.remove(unit, self.minds[self.minds.len() - 1].id);
        self.bodies.swap_remove(place);
        self.minds.swap_remove(place);
        Ok(())
    }

    /// Returns the unit with this id.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn unit(&self, unit: UnitId) -> Result<Unit<'_>> {
        Ok(Unit::new(self, self.roster.place(unit)?))
    }

    /// Returns every living unit, in the order in which they were created. When a unit dies or is removed,
    /// the last unit takes its place in that order.
    pub fn units(&self) -> impl ExactSizeIterator<Item = Unit<'_>> + Clone {
        (0..self.minds.len()).map(|place| Unit::new(self, place))
    }

    /// The missiles in flight.
    pub fn missiles(&self) -> &[Missile] {
        &self.missiles
    }

    pub(super) fn rulebook(&self, mind: &Mind) -> Option<&Rulebook> {
        self.rulebooks.get(mind.nature.rules?.index())
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("map", self.map())
            .field("ticks", &self.now)
            .field("units", &self.minds.len())
            .finish_non_exhaustive()
    }
}
