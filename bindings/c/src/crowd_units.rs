//! Adding, changing and reading the units of a crowd.

use giljabi::crowd::{Agent, Unit};

use crate::choices::Choice;
use crate::enums::{AnyStatus, GiljabiProgress};
use crate::failure::{Result, guard};
use crate::handles::{GiljabiCrowd, GiljabiMap, read, read_map, write};
use crate::pointers::{Buffer, Out, required};
use crate::values::{
    GiljabiBool, GiljabiCrowdUnit, GiljabiPlace, GiljabiPosition, GiljabiUnitId, id_from_c, id_to_c,
};

/// The properties of a unit of a crowd. Start from `giljabi_agent_default()`. Lengths are in cells, and times in seconds.
#[repr(C)]
pub struct GiljabiAgent {
    /// The top speed on terrain of cost 1, from 0 to 1000. The default is 3.
    pub speed: f32,
    /// How fast the unit starts, stops and changes course. The default is 24.
    pub acceleration: f32,
    /// From 0.05 to half the size of the class. The default is 0.3.
    pub radius: f32,
    /// A heavier unit pushes a lighter one aside. The default is 1.
    pub mass: f32,
    /// How fast the facing turns, in radians a second. The default is 10.
    pub turn_rate: f32,
    pub class_id: u8,
    /// From 0 to 15. Units of one side make way for each other.
    pub side: u8,
    /// Units in different layers pass through each other.
    pub layer: u8,
    /// No unit can push this one, or squeeze past it.
    pub immovable: GiljabiBool,
}

impl From<Agent> for GiljabiAgent {
    fn from(agent: Agent) -> Self {
        Self {
            speed: agent.top_speed(),
            acceleration: agent.top_acceleration(),
            radius: agent.body_radius(),
            mass: agent.body_mass(),
            turn_rate: agent.top_turn_rate(),
            class_id: agent.class_id().into(),
            side: agent.side_number(),
            layer: agent.layer_number(),
            immovable: agent.is_immovable().into(),
        }
    }
}

unsafe fn to_agent(agent: *const GiljabiAgent) -> Result<Agent> {
    let given = required(agent, "agent")?;
    Ok(Agent::new()
        .speed(given.speed)
        .acceleration(given.acceleration)
        .radius(given.radius)
        .mass(given.mass)
        .turn_rate(given.turn_rate)
        .class(given.class_id.into())
        .side(given.side)
        .layer(given.layer)
        .immovable(given.immovable != 0))
}

fn to_state(unit: Unit<'_>) -> Result<GiljabiCrowdUnit> {
    let [x, y] = unit.position();
    Ok(GiljabiCrowdUnit {
        id: id_to_c(unit.id()),
        position: GiljabiPosition { x, y, floor: unit.floor() },
        previous_position: unit.previous_position().into(),
        velocity: unit.velocity().into(),
        facing: unit.facing().into(),
        place: unit.place().into(),
        progress: GiljabiProgress::encode(unit.progress())?,
        radius: unit.radius(),
        side: unit.side(),
        has_order: unit.order().is_some().into(),
        is_on_map: unit.is_on_map().into(),
    })
}

/// Returns the default properties of a unit of a crowd.
#[unsafe(no_mangle)]
pub extern "C" fn giljabi_agent_default() -> GiljabiAgent {
    Agent::new().into()
}

/// Adds a unit with its centre at `position`. It may overlap other units, which then move aside.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_add(
    crowd: *mut GiljabiCrowd,
    map: *const GiljabiMap,
    agent: *const GiljabiAgent,
    position: GiljabiPosition,
    unit: *mut GiljabiUnitId,
) -> AnyStatus {
    guard(|| {
        Out::required(unit, "unit")?.set(id_to_c(write(crowd)?.add(
            &*read_map(map)?,
            &to_agent(agent)?,
            position,
        )?))
    })
}

/// Adds `unit_count` units side by side round a cell, and writes their ids to `units`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_add_group(
    crowd: *mut GiljabiCrowd,
    map: *const GiljabiMap,
    agent: *const GiljabiAgent,
    place: GiljabiPlace,
    units: *mut GiljabiUnitId,
    unit_count: usize,
) -> AnyStatus {
    guard(|| {
        let buffer = Buffer::exact(units, unit_count, "units")?;
        let added = write(crowd)?.add_group(&*read_map(map)?, &to_agent(agent)?, place, unit_count)?;
        buffer.fill(added.into_iter().map(id_to_c))
    })
}

/// Removes a unit. Every later call with its id is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_remove(crowd: *mut GiljabiCrowd, unit: GiljabiUnitId) -> AnyStatus {
    guard(|| Ok(write(crowd)?.remove(id_from_c(unit))?))
}

/// Reads the properties of a unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_agent(
    crowd: *const GiljabiCrowd,
    unit: GiljabiUnitId,
    agent: *mut GiljabiAgent,
) -> AnyStatus {
    guard(|| Out::required(agent, "agent")?.set(read(crowd)?.unit(id_from_c(unit))?.agent().into()))
}

/// Changes the properties of a unit. It keeps its id and its order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_set_agent(
    crowd: *mut GiljabiCrowd,
    map: *const GiljabiMap,
    unit: GiljabiUnitId,
    agent: *const GiljabiAgent,
) -> AnyStatus {
    guard(|| Ok(write(crowd)?.set_agent(&*read_map(map)?, id_from_c(unit), &to_agent(agent)?)?))
}

/// Moves a unit at once, or puts it back on the map. It keeps its order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_place(
    crowd: *mut GiljabiCrowd,
    map: *const GiljabiMap,
    unit: GiljabiUnitId,
    position: GiljabiPosition,
) -> AnyStatus {
    guard(|| Ok(write(crowd)?.place(&*read_map(map)?, id_from_c(unit), position)?))
}

/// Takes a unit off the map until you place it again, for example while it rides in a transport.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_take_off_map(
    crowd: *mut GiljabiCrowd,
    unit: GiljabiUnitId,
) -> AnyStatus {
    guard(|| Ok(write(crowd)?.take_off_map(id_from_c(unit))?))
}

/// Reads the state of one unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_unit(
    crowd: *const GiljabiCrowd,
    unit: GiljabiUnitId,
    state: *mut GiljabiCrowdUnit,
) -> AnyStatus {
    guard(|| Out::required(state, "state")?.set(to_state(read(crowd)?.unit(id_from_c(unit))?)?))
}

/// Lists the state of every unit. They are in the order in which they were added, until one is removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_units(
    crowd: *const GiljabiCrowd,
    buffer: *mut GiljabiCrowdUnit,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| Buffer::new(buffer, capacity, count)?.try_fill(read(crowd)?.units().map(to_state)))
}

/// Lists the units whose centres are within `radius` of a position, nearest first. Walls do not count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_within(
    crowd: *const GiljabiCrowd,
    position: GiljabiPosition,
    radius: f32,
    buffer: *mut GiljabiUnitId,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| {
        Buffer::new(buffer, capacity, count)?
            .fill(read(crowd)?.within(position, radius)?.into_iter().map(id_to_c))
    })
}
