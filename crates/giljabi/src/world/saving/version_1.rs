//! Reads a world of version 1, and converts it to the present types.
//!
//! The units keep what they are and what they were told. Their routes, and the searches that were under way, are
//! dropped: each unit asks for a new route in the first tick.

use alloc::vec::Vec;

use glam::Vec2;

use crate::bytes::{Reader, ensure};
use crate::crowd::{Agent, Formation, SavedUnit, Task};
use crate::error::Result;
use crate::geom::Cell;
use crate::map::{ClassId, Map};
use crate::path::Cursor;
use crate::sense::Sight;
use crate::stored::{Stored, stored};
use crate::world::def::Stats;
use crate::world::unit::{self, Change};
use crate::world::{Action, Progress, UnitId, World};

/// Declares a struct of the old format, whose fields are stored in their order.
macro_rules! old {
    ($($name:ident { $($field:ident: $type:ty),+ })+) => {$(
        struct $name { $($field: $type),+ }
        stored!(struct $name { $($field),+ });
    )+};
}

old! {
    Schedule { think_every: u16, chore: u8, next: u32, round: u32 }
    Build { radius: f32, mass: f32, speed: f32, acceleration: f32, class: ClassId, side: u8 }
    Aim { point: Vec2, is_last: bool, chosen_in: u32, life: u8, pace: f32 }
    Delay { mark: Vec2, seconds: f32, in_vain: f32, squeeze: f32, in_crowd: f32 }
    Body {
        position: Vec2, velocity: Vec2, force: Vec2, build: Build, progress: Progress, route: Route, goal: Option<Cell>,
        aim: Aim, delay: Delay, restless: f32, around: u8
    }
    Trip { crowd: u32, ticket: u64, checked_on: u64, is_new: bool }
    Actor {
        id: UnitId, stats: Stats, health: f32, flags: u32, order: Option<Cell>, state: u16, since: u64,
        change: Option<Change>, action: Action, target: Option<UnitId>, ready_at: u64, trip: Option<Trip>
    }
}

enum Route {
    None,
    Point(Vec2),
    Path(Cursor),
    Shared(u32),
}

stored!(enum Route { 0 => None, 1 => Point(point), 2 => Path(cursor), 3 => Shared(number) });

pub(super) fn read(input: &mut Reader<'_>) -> Result<World> {
    let map = Map::from_bytes(input.section()?.0)?;
    let time_step = f32::restore(input, &map)?;
    let mut world = World::new(map, time_step)?.substeps(input.get()?)?.sight(Sight::read(input)?);
    let map = &world.maps.real;
    world.maps.fogs = Stored::restore(input, map)?;
    world.rulebooks = Stored::restore(input, map)?;
    world.crowd.now = Stored::restore(input, map)?;
    let schedule = Schedule::restore(input, map)?;
    (world.schedule.think_every, world.schedule.next) = (schedule.think_every, schedule.next);
    world.crowd.roster = Stored::restore(input, map)?;
    let (bodies, actors) = (Vec::<Body>::restore(input, map)?, Vec::<Actor>::restore(input, map)?);
    ensure(bodies.len() == actors.len(), "its units are not whole")?;
    world.missiles = Stored::restore(input, map)?;
    // The rest is fields and requests for routes.

    let (mut tasks, mut units) = (Vec::new(), Vec::new());
    for (body, old) in bodies.into_iter().zip(actors) {
        let Actor { id, stats, health, flags, state, since, change, action, target, ready_at, .. } = old;
        let postponed = old.order.map_or(Task::None, |cell| Task::Cell(cell.into()));
        let mut actor =
            unit::Actor { stats, health, flags, postponed, state, since, change, action, target, ready_at };
        let obeys = action == Action::Obey;
        tasks.push(if obeys { core::mem::take(&mut actor.postponed) } else { actor.task(action, target) });
        units.push(body.convert(id, units.len() as u32));
        world.actors.push(actor);
    }
    world.crowd.adopt(map, &tasks, units)?;
    Ok(world)
}

impl Body {
    fn convert(self, id: UnitId, task: u32) -> SavedUnit {
        let Self { position, velocity, force, progress, .. } = self;
        let Build { radius, mass, speed, acceleration, class, side } = self.build;
        SavedUnit {
            id,
            agent: Agent { radius, mass, speed, acceleration, class, side, ..Agent::new() },
            position: position.into(),
            velocity,
            force,
            facing: velocity.normalize_or(Vec2::X),
            progress,
            is_away: false,
            held_for: None,
            task,
            leg: 0,
            group: 0,
            formation: Formation::Loose,
            offset: None,
        }
    }
}
