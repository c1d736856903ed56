//! Saving and loading a crowd, and its checksum. `docs/format.md` gives the layout.
//!
//! A saved crowd has two parts. The first says what each unit is and what it was told, and every later release reads
//! it. The second holds the state of steering and of searches. A release that steers differently raises
//! [`STEERING_VERSION`], and so drops that part of older files. Their units then ask for new routes.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::Vec2;

use super::geometry::{Ground, Space};
use super::motion::{Body, Presence, Route, Way};
use super::navigation::Found;
use super::plan::Plan;
use super::{Agent, Crowd, Formation, Position, Progress, Task, UnitId};
use crate::bytes::{Reader, Writer, ensure, seal, unseal};
use crate::error::{Error, Result};
use crate::map::Map;
use crate::stored::{Stored, stored};

const MAGIC: [u8; 12] = *b"\x89gcrowd \r\n\x1a\n";
/// The version of a crowd's own file.
const VERSION: u32 = 1;
/// Raise this when a `stored!` list of the second part changes.
const STEERING_VERSION: u32 = 2;

/// What a unit is and what it was told. A change to this list needs a new version of both files.
pub(crate) struct SavedUnit {
    pub(crate) id: UnitId,
    pub(crate) agent: Agent,
    pub(crate) position: Position,
    pub(crate) velocity: Vec2,
    pub(crate) force: Vec2,
    pub(crate) facing: Vec2,
    pub(crate) progress: Progress,
    pub(crate) is_away: bool,
    /// The exit of the link in which the game holds it.
    pub(crate) held_for: Option<crate::geom::Place>,
    /// An index into the list of tasks.
    pub(crate) task: u32,
    pub(crate) leg: u32,
    pub(crate) group: u64,
    pub(crate) formation: Formation,
    pub(crate) offset: Option<Vec2>,
}

stored!(struct SavedUnit {
    id, agent, position, velocity, force, facing, progress, is_away, held_for, task, leg, group, formation, offset
});

/// A [`Way`] whose route is an index into the list of routes.
enum SavedWay {
    None,
    Velocity(Vec2),
    Unplanned,
    Straight,
    Route(u32, u32),
    Shared(u32),
}

stored!(enum SavedWay {
    0 => None, 1 => Velocity(velocity), 2 => Unplanned, 3 => Straight, 4 => Route(route, passed), 5 => Shared(number)
});

/// Stores some fields of a value, or restores them into one.
macro_rules! steering_fields {
    ($type:ty { $($field:ident),+ }) => {
        impl $type {
            fn store_steering(&self, out: &mut Writer) {
                $(self.$field.store(out);)+
            }

            fn restore_steering(&mut self, input: &mut Reader<'_>, map: &Map) -> Result<()> {
                $(self.$field = Stored::restore(input, map)?;)+
                Ok(())
            }
        }
    };
}

steering_fields!(Body {
    spot,
    previous,
    gaze,
    progress,
    presence,
    stance,
    target,
    came_from,
    aim,
    delay,
    throttle,
    drift,
    restless,
    around,
    news
});
steering_fields!(Plan {
    is_new,
    need,
    queues,
    stamp,
    due,
    answered_at,
    leader_cell,
    outside,
    detours,
    returns
});
steering_fields!(Crowd { groups, navigator, rescue, rebake });

/// Numbers the values that many units share, so that each is stored once.
struct Table<Key, T> {
    numbers: BTreeMap<Key, u32>,
    values: Vec<T>,
}

impl<Key: Ord, T> Table<Key, T> {
    fn new() -> Self {
        Self { numbers: BTreeMap::new(), values: Vec::new() }
    }

    fn number(&mut self, key: Key, value: impl FnOnce() -> T) -> u32 {
        *self.numbers.entry(key).or_insert_with(|| {
            self.values.push(value());
            self.values.len() as u32 - 1
        })
    }
}

impl Crowd {
    /// Saves the crowd as bytes. The map is not included, so save it too.
    ///
    /// The format is the same on every platform, and every later release will read it. If the same release loads the
    /// bytes, the loaded crowd continues exactly as this one does. A later release may find new routes for the units.
    ///
    /// ```
    /// use giljabi::crowd::{Agent, Crowd, Order};
    /// let map = giljabi::Map::new(9, 9)?;
    /// let mut crowd = Crowd::new(&map, 0.1)?;
    /// let unit = crowd.add(&map, &Agent::new(), (0.5, 0.5))?;
    /// crowd.order(unit, &Order::to((7.0, 7.0)))?;
    /// let loaded = Crowd::from_bytes(&map, &crowd.to_bytes())?;
    /// assert_eq!(loaded.unit(unit)?.order(), Some(Order::to((7.0, 7.0))));
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(MAGIC, VERSION, |out| {
            out.put(self.space.signature());
            self.write(out);
        })
    }

    /// Loads a crowd that [`Crowd::to_bytes`] saved, in this release or an earlier one.
    ///
    /// # Errors
    /// The bytes are not a saved crowd, are damaged or incomplete, or have a newer version of the format; or the map has
    /// another size or layout than the crowd's.
    pub fn from_bytes(map: &Map, bytes: &[u8]) -> Result<Self> {
        let (_, mut input) = unseal(MAGIC, VERSION, bytes).ok_or(Error::NotACrowdFile)??;
        if input.get::<[i32; 7]>()? != Space::of(map)?.signature() {
            return Err(Error::MapReplaced);
        }
        let crowd = Self::read(&mut input, map)?;
        ensure(input.0.is_empty(), "it goes on past its end").map(|()| crowd)
    }

    /// A hash of the units. Compare it between the machines of a lockstep game, to check that they still have the same
    /// crowd.
    ///
    /// Computing it takes much less time than a step. Another release may give another hash for the same crowd.
    pub fn checksum(&self) -> u64 {
        let bits = |way: Vec2| u64::from(way.x.to_bits()) << 32 | u64::from(way.y.to_bits());
        let words = self.bodies.iter().zip(&self.plans).flat_map(|(body, plan)| {
            let Agent { radius, mass, speed, side, .. } = body.agent;
            let point = plan
                .task
                .point(&self.space, plan.leg)
                .map_or(plan.task.moves().into(), |at| bits(at.xy()) ^ u64::from(at.floor));
            let state =
                [side, body.progress as u8, body.stance as u8, u8::from(body.presence == Presence::Away)];
            let [size, motion] = [Vec2::new(radius, mass), Vec2::new(speed, body.facing.x)].map(bits);
            [
                plan.id.into(),
                bits(body.position) ^ u64::from(self.space.floor(body.spot)),
                bits(body.velocity),
                point,
                size,
                motion,
                u32::from_le_bytes(state).into(),
            ]
        });
        words.fold(self.now, mix)
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        self.solver.time_step.store(out);
        self.solver.substeps.store(out);
        self.solver.pace.store(out);
        self.solver.alliances.store(out);
        self.now.store(out);
        self.roster.store(out);

        let (mut tasks, mut last) = (Table::new(), None);
        let units = self.bodies.iter().zip(&self.plans).map(|(body, plan)| {
            // Units with the same task tend to come together, and encoding a large goal for each would be slow.
            let task = last.filter(|&(task, _)| task == &plan.task).map_or_else(
                || {
                    let mut bytes = Writer::default();
                    plan.task.store(&mut bytes);
                    tasks.number(bytes.0, || plan.task.clone())
                },
                |(_, number)| number,
            );
            last = Some((&plan.task, task));
            SavedUnit::of(body, plan, task, &self.space)
        });
        let units: Vec<_> = units.collect();
        tasks.values.store(out);
        units.store(out);
        out.put(STEERING_VERSION);
        out.section(|out| self.write_steering(out));
    }

    fn write_steering(&self, out: &mut Writer) {
        let mut routes = Table::new();
        let mut number = |route: &Arc<Route>| routes.number(Arc::as_ptr(route), || route.clone());
        let ways = self.bodies.iter().map(|body| match &body.way {
            Way::None | Way::Point(_) | Way::Field(_) => SavedWay::None,
            &Way::Velocity(velocity) => SavedWay::Velocity(velocity),
            Way::Unplanned => SavedWay::Unplanned,
            Way::Straight => SavedWay::Straight,
            Way::Route(route, passed) => SavedWay::Route(number(route), *passed),
            &Way::Shared(number) => SavedWay::Shared(number),
        });
        let ways: Vec<_> = ways.collect();
        let found: Vec<_> =
            self.navigator.routes.0.iter().map(|found| found.with(number(&found.route))).collect();
        crate::stored::store_all(routes.values.iter().map(|route| &**route), out);
        found.store(out);
        for ((body, plan), way) in self.bodies.iter().zip(&self.plans).zip(ways) {
            way.store(out);
            body.store_steering(out);
            plan.store_steering(out);
        }
        self.store_steering(out);
    }

    pub(crate) fn read(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let mut crowd = Self::new(map, Stored::restore(input, map)?)?;
        crowd.set_substeps(input.get()?)?;
        crowd.set_speed_at_cost(Option::<u16>::restore(input, map)?)?;
        crowd.solver.alliances = Stored::restore(input, map)?;
        crowd.now = Stored::restore(input, map)?;
        crowd.roster = Stored::restore(input, map)?;
        let tasks = Vec::restore(input, map)?;
        crowd.adopt(map, &tasks, Vec::restore(input, map)?)?;
        let (version, mut steering) = (input.get::<u32>()?, input.section()?);
        if version == STEERING_VERSION {
            crowd.read_steering(&mut steering, map)?;
        }
        crowd.update_index(map).map(|()| crowd)
    }

    /// Fills an empty crowd, whose roster has been read, with units that have no routes yet.
    pub(crate) fn adopt(&mut self, map: &Map, tasks: &[Task], units: Vec<SavedUnit>) -> Result<()> {
        ensure(self.roster.matches(units.iter().map(|unit| unit.id)), "its ids do not match its units")?;
        tasks.iter().try_for_each(|task| task.check(&self.space))?;
        for (place, unit) in units.into_iter().enumerate() {
            let task =
                tasks.get(unit.task as usize).ok_or(Error::Damaged { cause: "a unit has no order" })?;
            let legs = if let Task::Through(waypoints) = task { waypoints.points.len() } else { 1 };
            let is_sound =
                (unit.leg as usize) < legs && unit.offset.is_none_or(|offset| offset.length() < 1e6);
            ensure(
                is_sound && !matches!(*task, Task::Follow(leader, _) if leader == unit.id),
                "a unit has an impossible order",
            )?;
            let SavedUnit { velocity, force, facing, leg, group, formation, offset, .. } = unit;
            let ground = Ground::new(map, &self.space, unit.agent.class)?;
            let mut body = Body {
                velocity,
                force,
                facing,
                gaze: facing,
                ..Body::at(&ground, unit.agent, unit.position)
            };
            body.presence = match unit.held_for {
                _ if unit.is_away => Presence::Away,
                Some(exit) => Presence::HeldInLink(map.frame.pos(exit)?),
                None => Presence::OnMap,
            };
            body.stance = task.stance();
            let is_under_way = matches!(unit.progress, Progress::Moving | Progress::Blocked);
            body.progress = match (task.moves(), is_under_way) {
                (true, _) => Progress::Moving,
                (false, true) => Progress::Idle,
                (false, false) => unit.progress,
            };
            body.check_loaded(map)?;
            self.bodies.push(body);
            self.plans.push(Plan { task: task.clone(), leg, group, formation, offset, ..Plan::new(unit.id) });
            self.census.living.push(unit.id);
            self.groups.restore_member(group);
            self.note_change(map, place);
        }
        Ok(())
    }

    fn read_steering(&mut self, input: &mut Reader<'_>, map: &Map) -> Result<()> {
        let routes: Vec<_> = Vec::<Route>::restore(input, map)?.into_iter().map(Arc::new).collect();
        let route = |number: u32| {
            routes.get(number as usize).cloned().ok_or(Error::Damaged { cause: "a route is missing" })
        };
        let found = Vec::<Found<u32>>::restore(input, map)?;
        for (body, plan) in self.bodies.iter_mut().zip(&mut self.plans) {
            body.way = match SavedWay::restore(input, map)? {
                SavedWay::None => Way::None,
                SavedWay::Velocity(velocity) => Way::Velocity(velocity),
                SavedWay::Unplanned => Way::Unplanned,
                SavedWay::Straight => Way::Straight,
                SavedWay::Route(number, passed) => Way::Route(route(number)?, passed),
                SavedWay::Shared(number) => Way::Shared(number),
            };
            body.restore_steering(input, map)?;
            plan.restore_steering(input, map)?;
            body.check_loaded(map)?;
        }
        self.restore_steering(input, map)?;
        self.navigator.routes.0 =
            found.iter().map(|found| Ok(found.with(route(found.route)?))).collect::<Result<_>>()?;
        self.plans.iter().for_each(|plan| self.groups.restore_member(plan.group));
        ensure(input.0.is_empty(), "it goes on past its end")
    }
}

impl SavedUnit {
    fn of(body: &Body, plan: &Plan, task: u32, space: &Space) -> Self {
        let Body { agent, position, velocity, force, facing, progress, presence, .. } = *body;
        let Plan { id, leg, group, formation, offset, .. } = *plan;
        let held_for =
            if let Presence::HeldInLink(exit) = presence { Some(space.frame.place(exit)) } else { None };
        let (position, is_away) =
            (Position::new(position, space.floor(body.spot)), presence == Presence::Away);
        Self {
            id,
            agent,
            position,
            velocity,
            force,
            facing,
            progress,
            is_away,
            held_for,
            task,
            leg,
            group,
            formation,
            offset,
        }
    }
}

/// Adds a word to a checksum.
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
