//! The traffic itself: its settings, and adding, finding and removing units.

use alloc::vec::Vec;
use core::fmt;

use super::agent::{Agent, check_side};
use super::clock::{Clock, TICK};
use super::grid::Grid;
use super::grounds::Overlays;
use super::jam::Jam;
use super::mover::{Manners, Mover};
use super::router::Router;
use super::unit::{Priority, Unit, UnitState};
use super::{Event, Roster, UnitId, guide, pibt};
use crate::error::{Error, Result, check_count};
use crate::geom::{Frame, Place, Pos};
use crate::map::Map;
use crate::overlay::Overlay;

/// Units that step from cell to cell. See [the module](super) for an example.
///
/// No two units ever cover the same cell, and no two steps cross. Units do not exchange cells either, unless you
/// [allow that](Traffic::set_friends_swap).
///
/// A traffic owns its units, and borrows the map only during a call. The same calls give the same result on every
/// machine.
#[derive(Clone)]
#[doc(alias = "MAPF", alias = "PIBT", alias = "multi-agent", alias = "cooperative")]
pub struct Traffic {
    pub(super) clock: Clock,
    pub(super) manners: Manners,
    pub(super) roster: Roster,
    pub(super) units: Vec<UnitState>,
    pub(super) router: Router,
    pub(super) jams: Vec<Jam>,
    pub(super) overlays: Overlays,
    /// How many times an overlay has changed.
    pub(super) overlay_changes: u64,
    /// Identifies the map and the overlays of the last tick.
    pub(super) stamp: u64,
    pub(super) grid: Grid,
    pub(super) events: Vec<Event>,

    // The rest is of use only during a tick.
    /// By the places of their units.
    pub(super) movers: Vec<Mover>,
    pub(super) by_priority: Vec<Priority>,
    /// Whether any unit is fixed, or hostile to another.
    pub(super) has_obstacles: bool,
    pub(super) jammed: Vec<UnitId>,
    pub(super) pibt: pibt::Scratch,
    pub(super) windows: guide::Scratch,
    /// An empty grid, on which the searches of jams try out steps.
    pub(super) spare_grid: Option<Grid>,
}

impl Traffic {
    /// The most units that a traffic may have.
    pub const MAX_UNITS: usize = 1 << 20;

    /// How many steps a unit is held up before it gives up with [`Hindrance::Blocked`](super::Hindrance::Blocked), and
    /// the least for [`Hindrance::Stuck`](super::Hindrance::Stuck). A step here is the time that the unit needs for one
    /// cell of the cheapest terrain.
    pub const PATIENCE: u32 = 64;

    /// Creates a traffic for a real-time game, in which each [`Traffic::step`] advances time by `time_step` seconds.
    ///
    /// # Errors
    /// The time step is not from 0.0001 to 10.
    pub fn new(map: &Map, time_step: f32) -> Result<Self> {
        if !(0.0001..=10.0).contains(&time_step) {
            return Err(Error::OutOfRange {
                what: "a time step",
                value: time_step,
                range: "from 0.0001 to 10",
            });
        }
        Ok(Self::with_clock(map, Some(time_step)))
    }

    /// Creates a traffic for a turn-based game. In each [`Traffic::step`] every unit can take one step, whatever its
    /// speed and the terrain are. Units still choose the cheapest routes.
    pub fn turn_based(map: &Map) -> Self {
        Self::with_clock(map, None)
    }

    fn with_clock(map: &Map, time_step: Option<f32>) -> Self {
        Self {
            clock: Clock::new(&map.frame, time_step),
            manners: Manners::new(),
            roster: Roster::default(),
            units: Vec::new(),
            router: Router::default(),
            jams: Vec::new(),
            overlays: Overlays::default(),
            overlay_changes: 0,
            stamp: map.fingerprint.with(0),
            grid: Grid::new(map.frame),
            events: Vec::new(),
            movers: Vec::new(),
            by_priority: Vec::new(),
            has_obstacles: false,
            jammed: Vec::new(),
            pibt: pibt::Scratch::default(),
            windows: guide::Scratch::default(),
            spare_grid: None,
        }
    }

    /// Sets whether two friends of size 1 may exchange cells, so that they can pass each other anywhere. By default they
    /// may not.
    pub fn set_friends_swap(&mut self, may_swap: bool) {
        self.manners.friends_swap = may_swap;
    }

    /// Sets the cost of the terrain on which units have their [speed](Agent::speed). The default is 1. With `None`, they
    /// have their speed on the cheapest terrain that is now on the map.
    ///
    /// # Errors
    /// The cost is 0.
    pub fn set_speed_at_cost(&mut self, cost: impl Into<Option<u16>>) -> Result<()> {
        let cost = cost.into();
        if cost == Some(0) {
            return Err(Error::OutOfRange {
                what: "the cost for full speed",
                value: 0.0,
                range: "1 or more",
            });
        }
        self.clock.full_speed_cost = cost;
        Ok(())
    }

    /// Gives the units of one side extra costs, for example to keep them away from a fire. The costs change which way
    /// a unit goes, and not how long its steps take. Call this again after you have changed the overlay.
    ///
    /// # Errors
    /// The side is not below [`Agent::MAX_SIDES`], or the overlay has an obstacle. To close a cell, edit the map or put a
    /// busy unit there.
    pub fn set_overlay(&mut self, side: u8, overlay: &Overlay) -> Result<()> {
        check_side(side)?;
        if overlay.has_obstacles() {
            return Err(Error::Unsupported { what: "a traffic", because: "an overlay that has obstacles" });
        }
        if self.overlays[usize::from(side)] != *overlay {
            self.overlays[usize::from(side)] = overlay.clone();
            self.overlay_changes = self.overlay_changes.wrapping_add(1);
        }
        Ok(())
    }

    /// Makes two sides friends, whose units make way for each other, or makes them hostile again. A side is always its
    /// own friend.
    ///
    /// # Errors
    /// A side is not below [`Agent::MAX_SIDES`].
    pub fn set_allied(&mut self, a: u8, b: u8, are_allied: bool) -> Result<()> {
        self.manners.friends.set(a, b, are_allied)?;
        // Their plans count on who makes way for whom.
        (0..self.units.len()).for_each(|place| self.leave_jam(place));
        Ok(())
    }

    /// Adds an idle unit on a cell, and returns its id.
    ///
    /// # Errors
    /// The unit cannot stand there, or another unit does. A value of `agent` is out of range, there would be more than
    /// [`Traffic::MAX_UNITS`], or the map is not the one that the traffic was made for.
    pub fn add(&mut self, map: &Map, agent: &Agent, cell: impl Into<Place>) -> Result<UnitId> {
        check_count("units", self.units.len() + 1, Self::MAX_UNITS)?;
        let at = self.frame().pos(cell)?;
        let size = self.check_room(map, agent, at, None)?;
        let id = self.roster.add(self.units.len());
        self.grid.set_occupant(at, size, Some(self.units.len()));
        self.units.push(UnitState::new(id, *agent, size, at));
        Ok(id)
    }

    /// Removes a unit. Its cell is free at once.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn remove(&mut self, unit: UnitId) -> Result<()> {
        let place = self.roster.place(unit)?;
        self.halt(place);
        self.roster.remove(unit, self.units[self.units.len() - 1].id);
        let removed = self.units.swap_remove(place);
        self.grid.set_occupant(removed.at, removed.size, None);
        if let Some(heir) = self.units.get(place) {
            self.grid.set_occupant(heir.at, heir.size, Some(place));
        }
        Ok(())
    }

    /// Returns a unit, to read from.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn unit(&self, unit: UnitId) -> Result<Unit<'_>> {
        Ok(Unit { traffic: self, state: &self.units[self.roster.place(unit)?] })
    }

    /// Returns every unit. They are in the order in which they were added, until one is removed.
    pub fn units(&self) -> impl ExactSizeIterator<Item = Unit<'_>> + Clone {
        self.units.iter().map(|state| Unit { traffic: self, state })
    }

    /// Returns the unit that covers a cell, or `None` if the cell is free or outside the map.
    pub fn unit_at(&self, cell: impl Into<Place>) -> Option<Unit<'_>> {
        let place = self.grid.occupant(self.frame().pos(cell).ok()?)?;
        Some(Unit { traffic: self, state: &self.units[place] })
    }

    /// Returns what happened in the last [`Traffic::step`].
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Returns how many times [`Traffic::step`] has run.
    pub fn ticks(&self) -> u64 {
        self.clock.now / TICK
    }

    /// Returns the memory that the traffic uses, in bytes. It leaves out the goals, the overlays, and one
    /// [`Finder`](crate::Finder).
    pub fn memory_bytes(&self) -> usize {
        let for_each_unit = size_of::<UnitState>() + size_of::<Mover>() + size_of::<Priority>();
        size_of::<Self>()
            + self.units.iter().map(|unit| for_each_unit + unit.guide.memory_bytes()).sum::<usize>()
            + self.jams.iter().map(Jam::memory_bytes).sum::<usize>()
            + self.spare_grid.iter().chain([&self.grid]).map(Grid::memory_bytes).sum::<usize>()
            + size_of_val(&self.clock.left_at[..])
    }

    #[inline]
    pub(super) fn frame(&self) -> &Frame {
        &self.grid.frame
    }

    pub(super) fn check_map(&self, map: &Map) -> Result<()> {
        if map.frame == *self.frame() { Ok(()) } else { Err(Error::MapReplaced) }
    }

    /// Returns the size of a unit of this kind, if it can stand at `at`. It may overlap the unit at the place `me`.
    pub(super) fn check_room(&self, map: &Map, agent: &Agent, at: Pos, me: Option<usize>) -> Result<u8> {
        self.check_map(map)?;
        agent.check()?;
        let view = map.view(agent.class)?;
        if !view.is_open(at) {
            return Err(Error::CellBlocked { cell: self.frame().place(at) });
        }
        let is_taken = |&cell: &Pos| self.grid.occupant(cell).is_some_and(|other| Some(other) != me);
        match view.cells_under(at).find(is_taken) {
            Some(taken) => Err(Error::CellTaken { cell: self.frame().place(taken) }),
            None => Ok(view.layer.class.size),
        }
    }
}

impl fmt::Debug for Traffic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Traffic")
            .field("units", &self.units.len())
            .field("ticks", &self.ticks())
            .finish_non_exhaustive()
    }
}
