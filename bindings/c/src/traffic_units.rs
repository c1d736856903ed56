//! Adding, ordering and reading the units of a traffic.

use giljabi::traffic::{Agent, Unit};

use crate::enums::AnyStatus;
use crate::failure::{Result, guard};
use crate::goal::GiljabiGoal;
use crate::handles::{GiljabiMap, GiljabiTraffic, read, read_map, write};
use crate::pointers::{Buffer, Out, required};
use crate::values::{GiljabiPlace, GiljabiTrafficUnit, GiljabiUnitId, id_from_c, id_to_c};

/// The properties of a unit of a traffic. Start from `giljabi_traffic_agent_default()`.
#[repr(C)]
pub struct GiljabiTrafficAgent {
    /// In cells a second on terrain of cost 1, from 0 to 1000. The default is 3. A unit with speed 0 never moves.
    pub speed: f32,
    pub class_id: u8,
    /// From 0 to 15. Units of one side make way for each other.
    pub side: u8,
}

impl From<Agent> for GiljabiTrafficAgent {
    fn from(agent: Agent) -> Self {
        Self { speed: agent.top_speed(), class_id: agent.class_id().into(), side: agent.side_number() }
    }
}

unsafe fn to_agent(agent: *const GiljabiTrafficAgent) -> Result<Agent> {
    let given = required(agent, "agent")?;
    Ok(Agent::new().speed(given.speed).class(given.class_id.into()).side(given.side))
}

fn to_state(unit: Unit<'_>) -> GiljabiTrafficUnit {
    GiljabiTrafficUnit {
        id: id_to_c(unit.id()),
        place: unit.place().into(),
        previous_place: unit.previous_place().into(),
        step_fraction: unit.step_fraction(),
        side: unit.agent().side_number(),
        has_order: unit.order().is_some().into(),
        is_busy: unit.is_busy().into(),
    }
}

/// Returns the default properties of a unit of a traffic.
#[unsafe(no_mangle)]
pub extern "C" fn giljabi_traffic_agent_default() -> GiljabiTrafficAgent {
    Agent::new().into()
}

/// Adds an idle unit on a free cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_add(
    traffic: *mut GiljabiTraffic,
    map: *const GiljabiMap,
    agent: *const GiljabiTrafficAgent,
    place: GiljabiPlace,
    unit: *mut GiljabiUnitId,
) -> AnyStatus {
    guard(|| {
        Out::required(unit, "unit")?.set(id_to_c(write(traffic)?.add(
            &*read_map(map)?,
            &to_agent(agent)?,
            place,
        )?))
    })
}

/// Removes a unit. Its cell is free at once, and every later call with its id is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_remove(
    traffic: *mut GiljabiTraffic,
    unit: GiljabiUnitId,
) -> AnyStatus {
    guard(|| Ok(write(traffic)?.remove(id_from_c(unit))?))
}

/// Reads the properties of a unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_agent(
    traffic: *const GiljabiTraffic,
    unit: GiljabiUnitId,
    agent: *mut GiljabiTrafficAgent,
) -> AnyStatus {
    guard(|| Out::required(agent, "agent")?.set(read(traffic)?.unit(id_from_c(unit))?.agent().into()))
}

/// Changes the properties of a unit. It keeps its id and its order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_set_agent(
    traffic: *mut GiljabiTraffic,
    map: *const GiljabiMap,
    unit: GiljabiUnitId,
    agent: *const GiljabiTrafficAgent,
) -> AnyStatus {
    guard(|| Ok(write(traffic)?.set_agent(&*read_map(map)?, id_from_c(unit), &to_agent(agent)?)?))
}

/// Puts a unit on a free cell at once. It keeps its order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_place(
    traffic: *mut GiljabiTraffic,
    map: *const GiljabiMap,
    unit: GiljabiUnitId,
    place: GiljabiPlace,
) -> AnyStatus {
    guard(|| Ok(write(traffic)?.place(&*read_map(map)?, id_from_c(unit), place)?))
}

/// Sends a unit to a goal. This does not search. The order ends with one event: the unit arrives, or is stranded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_order(
    traffic: *mut GiljabiTraffic,
    unit: GiljabiUnitId,
    goal: *const GiljabiGoal,
) -> AnyStatus {
    guard(|| Ok(write(traffic)?.order(id_from_c(unit), required(goal, "goal")?.to_goal()?)?))
}

/// Cancels a unit's order. It finishes the step that it has begun.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_stop(
    traffic: *mut GiljabiTraffic,
    unit: GiljabiUnitId,
) -> AnyStatus {
    guard(|| Ok(write(traffic)?.stop(id_from_c(unit))?))
}

/// Sets whether a unit is busy, for example with work. A busy unit does not move for anybody, and its order waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_set_busy(
    traffic: *mut GiljabiTraffic,
    unit: GiljabiUnitId,
    is_busy: bool,
) -> AnyStatus {
    guard(|| Ok(write(traffic)?.set_busy(id_from_c(unit), is_busy)?))
}

/// Reads the state of one unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_unit(
    traffic: *const GiljabiTraffic,
    unit: GiljabiUnitId,
    state: *mut GiljabiTrafficUnit,
) -> AnyStatus {
    guard(|| Out::required(state, "state")?.set(to_state(read(traffic)?.unit(id_from_c(unit))?)))
}

/// Lists the state of every unit. They are in the order in which they were added, until one is removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_units(
    traffic: *const GiljabiTraffic,
    buffer: *mut GiljabiTrafficUnit,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| Buffer::new(buffer, capacity, count)?.fill(read(traffic)?.units().map(to_state)))
}

/// Gives the id of the unit that covers a cell, or 0 if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_unit_at(
    traffic: *const GiljabiTraffic,
    place: GiljabiPlace,
    unit: *mut GiljabiUnitId,
) -> AnyStatus {
    guard(|| {
        Out::required(unit, "unit")?.set(read(traffic)?.unit_at(place).map_or(0, |unit| id_to_c(unit.id())))
    })
}
