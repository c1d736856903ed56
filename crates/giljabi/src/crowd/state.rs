//! A crowd's contents and settings, and the adding, changing and removing of units.

use alloc::vec::Vec;
use core::fmt;

use super::agent::check;
use super::geometry::{Ground, Space};
use super::group::Groups;
use super::ids::Roster;
use super::motion::{Body, Pace, Presence, SETTLING_TIME, Solver, Way};
use super::navigation::Navigator;
use super::nearby::Census;
use super::plan::Plan;
use super::rescue::Rescue;
use super::upkeep::Rebake;
use super::{Agent, Event, Position, Unit, UnitId};
use crate::error::{Error, Result, check_count};
use crate::map::{Class, ClassId, Map};

/// In seconds. By default a step has as many sub-steps as keep each shorter than this.
const LONGEST_SUBSTEP: f32 = 0.035;

/// Units that move over a map. [`Crowd::step`] advances them by a fixed time step.
///
/// Each call that takes a map needs the one that the crowd was made for. You may edit that map between calls.
///
/// Two crowds that get the same calls stay identical, bit for bit, on any machine. This is also true of a clone, and
/// of a crowd that was [saved](Crowd::to_bytes) and loaded. A call that fails changes nothing.
#[derive(Clone)]
#[doc(alias = "steering", alias = "flocking", alias = "avoidance")]
pub struct Crowd {
    pub(crate) space: Space,
    /// As they were at the last call, in case the game swaps the whole map.
    class_sizes: Vec<u8>,
    pub(crate) now: u64,
    pub(crate) roster: Roster,
    /// By place, with no gaps.
    pub(crate) bodies: Vec<Body>,
    pub(crate) plans: Vec<Plan>,
    pub(crate) solver: Solver,
    pub(super) census: Census,
    pub(super) groups: Groups,
    pub(super) navigator: Navigator,
    pub(super) rescue: Rescue,
    pub(super) rebake: Option<Rebake>,
    pub(super) events: Vec<Event>,
}

impl Crowd {
    /// The most units that a crowd holds.
    pub const MAX_UNITS: usize = 1 << 22;

    /// Creates a crowd with no units, whose steps are `time_step` seconds long.
    ///
    /// # Errors
    /// The time step is not from 0.001 to 1, or the map has cells more than 32,768 from 0.
    pub fn new(map: &Map, time_step: f32) -> Result<Self> {
        Ok(Self {
            space: Space::of(map)?,
            class_sizes: map.classes().map(Class::unit_size).collect(),
            now: 0,
            roster: Roster::default(),
            bodies: Vec::new(),
            plans: Vec::new(),
            solver: Solver::new(
                time_step,
                ((time_step / LONGEST_SUBSTEP) as u8).saturating_add(1),
                Pace(Some(1)),
            )?,
            census: Census::default(),
            groups: Groups::default(),
            navigator: Navigator::default(),
            rescue: Rescue::default(),
            rebake: None,
            events: Vec::new(),
        })
    }

    /// Sets the number of sub-steps in a step. By default there are just enough for about 30 a second. Use more if
    /// units move further than their radius in a sub-step, or they will overlap. They stay out of walls with any number.
    ///
    /// # Errors
    /// The number is not from 1 to 64.
    pub fn set_substeps(&mut self, substeps: u8) -> Result<()> {
        self.solver.set_substeps(substeps)
    }

    /// Sets the cost of the terrain on which units have their [speed](Agent::speed). The default is 1. On terrain that
    /// costs twice as much they move half as fast, and on terrain that costs half as much they move twice as fast.
    ///
    /// With `None`, they have their speed on the cheapest terrain that is now on the map.
    ///
    /// # Errors
    /// The cost is 0.
    pub fn set_speed_at_cost(&mut self, cost: impl Into<Option<u16>>) -> Result<()> {
        let cost = cost.into();
        check("the cost for full speed", cost.unwrap_or(1).into(), 1.0..=f32::MAX, "1 or more")?;
        self.solver.pace = Pace(cost);
        Ok(())
    }

    /// Sets whether two sides are allies. Allies give way to each other, as the units of one side do.
    ///
    /// # Errors
    /// A side is out of range.
    pub fn set_allied(&mut self, side: u8, other: u8, is_allied: bool) -> Result<()> {
        self.solver.alliances.set(side, other, is_allied)
    }

    /// Returns whether two sides are the same, or are allies.
    pub fn is_allied(&self, side: u8, other: u8) -> bool {
        usize::from(side.max(other)) < Agent::MAX_SIDES && self.solver.alliances.is_allied(side, other)
    }

    /// Returns the number of steps so far.
    pub fn ticks(&self) -> u64 {
        self.now
    }

    /// Returns the events of the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Creates a unit with its centre at `position`. It may overlap other units, which then move aside.
    ///
    /// # Errors
    /// The position is not finite, is outside the map or is in a wall; a value of `agent` is out of range; the crowd
    /// already has [`Crowd::MAX_UNITS`] units; or the map is not this crowd's.
    pub fn add(&mut self, map: &Map, agent: &Agent, position: impl Into<Position>) -> Result<UnitId> {
        check_count("units", self.bodies.len() + 1, Self::MAX_UNITS)?;
        self.check_map(map)?;
        let body = Body::standing(map, &self.space, *agent, position.into())?;
        let id = self.roster.add(self.bodies.len());
        self.bodies.push(body);
        self.plans.push(Plan::new(id));
        self.census.living.push(id);
        self.note_change(map, self.bodies.len() - 1);
        Ok(id)
    }

    /// Removes a unit. This produces no event.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn remove(&mut self, unit: UnitId) -> Result<()> {
        let place = self.roster.place(unit)?;
        self.roster.remove(unit, self.plans[self.plans.len() - 1].id);
        if self.solver.index.records.len() == self.bodies.len() {
            self.solver.index.records.swap_remove(place);
        }
        self.bodies.swap_remove(place);
        self.plans.swap_remove(place);
        self.census.living.swap_remove(place);
        self.census.is_current = false;
        Ok(())
    }

    /// Changes the properties of a unit, such as its speed or its side. The unit keeps its id and its order.
    ///
    /// ```
    /// # use giljabi::crowd::{Agent, Crowd};
    /// # let map = giljabi::Map::new(5, 5)?;
    /// # let mut crowd = Crowd::new(&map, 0.1)?;
    /// # let unit = crowd.add(&map, &Agent::new(), (2.5, 2.5))?;
    /// let slowed = crowd.unit(unit)?.agent().speed(1.0);
    /// crowd.set_agent(&map, unit, &slowed)?;
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    ///
    /// # Errors
    /// The unit no longer exists, a value of `agent` is out of range, the new class cannot stand where the unit is, or
    /// the map is not this crowd's.
    pub fn set_agent(&mut self, map: &Map, unit: UnitId, agent: &Agent) -> Result<()> {
        let place = self.roster.place(unit)?;
        self.check_map(map)?;
        agent.check(map)?;
        let body = &mut self.bodies[place];
        if agent.class != body.agent.class {
            let ground = Ground::new(map, &self.space, agent.class)?;
            let old = Ground::new(map, &self.space, body.agent.class)?;
            let centre = self.space.settle(body.spot.plus(old.shift)).unwrap_or(body.spot);
            match ground.fit(centre, agent.radius) {
                Some(spot) => (body.spot, body.position) = (spot, ground.position(spot)),
                None if body.presence == Presence::Away => {}
                None => return Err(Error::UnitInWall { x: body.position.x, y: body.position.y }),
            }
        }
        let needs_route = (agent.class, agent.side) != (body.agent.class, body.agent.side);
        (body.agent, body.restless) = (*agent, SETTLING_TIME);
        if needs_route {
            self.restart(place);
        }
        self.note_change(map, place);
        Ok(())
    }

    /// Moves a unit to `position` at once, or puts it back on the map there. It keeps its order, and the next step
    /// reports an [`Event::Jumped`].
    ///
    /// # Errors
    /// The unit no longer exists, the position is not finite, is outside the map or is in a wall, or the map is not
    /// this crowd's.
    #[doc(alias = "teleport", alias = "set_position")]
    pub fn place(&mut self, map: &Map, unit: UnitId, position: impl Into<Position>) -> Result<()> {
        let place = self.roster.place(unit)?;
        self.check_map(map)?;
        let body = &mut self.bodies[place];
        let moved = Body::standing(map, &self.space, body.agent, position.into())?;
        (body.spot, body.position, body.velocity) = (moved.spot, moved.position, moved.velocity);
        body.land();
        self.restart(place);
        self.note_change(map, place);
        Ok(())
    }

    /// Takes a unit off the map, for example into a transport. Until you [place](Crowd::place) it again, it does not
    /// move, no unit meets it, and no search for nearby units finds it. It keeps its id and its order.
    ///
    /// # Errors
    /// The unit no longer exists.
    #[doc(alias = "garrison", alias = "disable")]
    pub fn take_off_map(&mut self, unit: UnitId) -> Result<()> {
        let place = self.roster.place(unit)?;
        let body = &mut self.bodies[place];
        (body.presence, body.velocity) = (Presence::Away, glam::Vec2::ZERO);
        self.restart(place);
        self.census.is_current = false;
        Ok(())
    }

    /// Returns the unit with this id.
    ///
    /// # Errors
    /// The unit no longer exists.
    pub fn unit(&self, unit: UnitId) -> Result<Unit<'_>> {
        Ok(Unit::new(self, self.roster.place(unit)?))
    }

    /// Returns every unit, in the order in which they were added. When a unit is removed, the last unit takes its
    /// place in that order.
    pub fn units(&self) -> impl ExactSizeIterator<Item = Unit<'_>> + Clone {
        (0..self.bodies.len()).map(|place| Unit::new(self, place))
    }

    /// Checks that the map is still the one that the units stand on.
    pub(crate) fn check_map(&self, map: &Map) -> Result<()> {
        let mut sizes = map.classes().map(Class::unit_size);
        let is_same =
            map.frame == self.space.frame && self.class_sizes.iter().all(|&size| sizes.next() == Some(size));
        if is_same { Ok(()) } else { Err(Error::MapReplaced) }
    }

    /// From the anchor of a unit of this class to its centre.
    #[inline]
    pub(crate) fn shift_of(&self, class: ClassId) -> glam::Vec2 {
        self.space.shift(self.class_sizes.get(usize::from(class.0)).copied().unwrap_or(1))
    }

    /// The shortest way from the centre of one unit to that of another.
    #[inline]
    pub(crate) fn way_between(&self, from: usize, to: usize) -> glam::Vec2 {
        let [from, to] = [from, to]
            .map(|place| &self.bodies[place])
            .map(|body| body.spot.plus(self.shift_of(body.class())));
        self.space.between(from, to)
    }

    /// Makes a unit drop its route, so that it starts on its order again.
    fn restart(&mut self, place: usize) {
        let (body, plan) = (&mut self.bodies[place], &mut self.plans[place]);
        if plan.task.moves() {
            body.set_out(None, Way::None);
        }
        (body.target, plan.is_new, plan.returns) = (None, true, 0);
    }

    /// Notes that a unit is new, has moved or has changed.
    pub(crate) fn note_change(&mut self, map: &Map, place: usize) {
        self.class_sizes.extend(map.classes().skip(self.class_sizes.len()).map(Class::unit_size));
        self.rescue.watch(map, self.bodies[place].agent.class);
        self.census.note_moved(self.plans[place].id, self.bodies.len());
    }
}

impl fmt::Debug for Crowd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd")
            .field("ticks", &self.now)
            .field("units", &self.bodies.len())
            .finish_non_exhaustive()
    }
}
