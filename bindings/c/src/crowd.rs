//! A crowd as a whole: its settings, its step, its events and saving.

use giljabi::Budget;
use giljabi::crowd::{Crowd, Event};

use crate::choices::{Choice, missing_from_header};
use crate::enums::{AnyStatus, GiljabiEventKind, GiljabiHindrance};
use crate::failure::{Result, guard};
use crate::handles::{GiljabiCrowd, GiljabiMap, create, free, read, read_map, write};
use crate::pointers::{Buffer, Out, list};
use crate::values::GiljabiEvent;

/// Makes a crowd with no units, whose steps are `time_step` seconds long. That is from 0.001 to 1. Each later call that
/// takes a map needs this one. You may edit it between calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_new(
    map: *const GiljabiMap,
    time_step: f32,
    crowd: *mut *mut GiljabiCrowd,
) -> AnyStatus {
    create(crowd, || Ok(Crowd::new(&*read_map(map)?, time_step)?))
}

/// Loads a saved crowd. Its units keep their ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_load(
    map: *const GiljabiMap,
    bytes: *const u8,
    byte_count: usize,
    crowd: *mut *mut GiljabiCrowd,
) -> AnyStatus {
    create(crowd, || Ok(Crowd::from_bytes(&*read_map(map)?, list(bytes, byte_count, "bytes")?)?))
}

/// Saves the crowd, without its map. In the same release, the loaded crowd continues exactly as this one does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_save(
    crowd: *const GiljabiCrowd,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| Buffer::new(buffer, capacity, count)?.fill(read(crowd)?.to_bytes()))
}

/// Makes an independent copy, for example to roll a game back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_clone(
    crowd: *const GiljabiCrowd,
    copy: *mut *mut GiljabiCrowd,
) -> AnyStatus {
    create(copy, || Ok(read(crowd)?.clone()))
}

/// Frees the crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_free(crowd: *mut GiljabiCrowd) {
    free(crowd);
}

/// Gives a hash of the units, to compare between the machines of a lockstep game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_checksum(crowd: *const GiljabiCrowd, checksum: *mut u64) -> AnyStatus {
    guard(|| Out::required(checksum, "checksum")?.set(read(crowd)?.checksum()))
}

/// Sets the number of sub-steps, from 1 to 64. By default there are about 30 a second. With more, units overlap less.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_set_substeps(crowd: *mut GiljabiCrowd, substeps: u8) -> AnyStatus {
    guard(|| Ok(write(crowd)?.set_substeps(substeps)?))
}

/// Sets the cost of the terrain on which units have their top speed. The default is 1. 0 stands for the cheapest terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_set_speed_at_cost(crowd: *mut GiljabiCrowd, cost: u16) -> AnyStatus {
    guard(|| Ok(write(crowd)?.set_speed_at_cost((cost != 0).then_some(cost))?))
}

/// Sets whether two sides are allies, whose units make way for each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_set_allied(
    crowd: *mut GiljabiCrowd,
    side: u8,
    other: u8,
    is_allied: bool,
) -> AnyStatus {
    guard(|| Ok(write(crowd)?.set_allied(side, other, is_allied)?))
}

/// Advances the crowd by its time step. Every unit moves, and the searches for routes share `work`. Start with 20,000
/// plus 8 for each unit. What is left goes to refreshing outdated bakes, which is the only change to the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_step(
    crowd: *mut GiljabiCrowd,
    map: *mut GiljabiMap,
    work: u64,
) -> AnyStatus {
    guard(|| Ok(write(crowd)?.step(&mut *write(map)?, &mut Budget::work(work)).map(drop)?))
}

/// Lists the events of the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_crowd_events(
    crowd: *const GiljabiCrowd,
    buffer: *mut GiljabiEvent,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| Buffer::new(buffer, capacity, count)?.try_fill(read(crowd)?.events().iter().map(to_event)))
}

fn to_event(event: &Event) -> Result<GiljabiEvent> {
    let plain = GiljabiEvent::new;
    Ok(match *event {
        Event::Arrived { unit, .. } => plain(GiljabiEventKind::Arrived, unit),
        Event::Stranded { unit, why, .. } => {
            GiljabiEvent { why: GiljabiHindrance::encode(why)?, ..plain(GiljabiEventKind::Stranded, unit) }
        }
        Event::Passed { unit, waypoint, .. } => {
            GiljabiEvent { waypoint: waypoint as u32, ..plain(GiljabiEventKind::Passed, unit) }
        }
        Event::EnteredLink { unit, exit, .. } => {
            GiljabiEvent { exit: exit.into(), ..plain(GiljabiEventKind::EnteredLink, unit) }
        }
        Event::Jumped { unit, .. } => plain(GiljabiEventKind::Jumped, unit),
        _ => return Err(missing_from_header("event")),
    })
}
