//! A traffic as a whole: its settings, its step, its events and saving.

use giljabi::Budget;
use giljabi::traffic::{Event, Traffic};

use crate::choices::{Choice, missing_from_header};
use crate::enums::{AnyStatus, GiljabiEventKind, GiljabiHindrance};
use crate::failure::{Result, guard};
use crate::handles::{GiljabiMap, GiljabiOverlay, GiljabiTraffic, create, free, read, read_map, write};
use crate::pointers::{Buffer, Out, list};
use crate::values::GiljabiEvent;

/// Makes a traffic for a real-time game, whose steps are `time_step` seconds long. That is from 0.0001 to 10.
/// Each later call that takes a map needs this one. You may edit it between calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_new(
    map: *const GiljabiMap,
    time_step: f32,
    traffic: *mut *mut GiljabiTraffic,
) -> AnyStatus {
    create(traffic, || Ok(Traffic::new(&*read_map(map)?, time_step)?))
}

/// Makes a traffic in which every unit can move one cell in each step, whatever its speed and the terrain are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_new_turn_based(
    map: *const GiljabiMap,
    traffic: *mut *mut GiljabiTraffic,
) -> AnyStatus {
    create(traffic, || Ok(Traffic::turn_based(&*read_map(map)?)))
}

/// Loads a saved traffic. Its units keep their ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_load(
    map: *const GiljabiMap,
    bytes: *const u8,
    byte_count: usize,
    traffic: *mut *mut GiljabiTraffic,
) -> AnyStatus {
    create(traffic, || Ok(Traffic::from_bytes(&*read_map(map)?, list(bytes, byte_count, "bytes")?)?))
}

/// Saves the traffic, without its map. In the same release, the loaded traffic continues exactly as this one does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_save(
    traffic: *const GiljabiTraffic,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| Buffer::new(buffer, capacity, count)?.fill(read(traffic)?.to_bytes()))
}

/// Makes an independent copy, for example to roll a game back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_clone(
    traffic: *const GiljabiTraffic,
    copy: *mut *mut GiljabiTraffic,
) -> AnyStatus {
    create(copy, || Ok(read(traffic)?.clone()))
}

/// Frees the traffic.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_free(traffic: *mut GiljabiTraffic) {
    free(traffic);
}

/// Gives a hash of the units, to compare between the machines of a lockstep game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_checksum(
    traffic: *const GiljabiTraffic,
    checksum: *mut u64,
) -> AnyStatus {
    guard(|| Out::required(checksum, "checksum")?.set(read(traffic)?.checksum()))
}

/// Sets whether two friends of size 1 may exchange cells, so that they can pass each other anywhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_set_friends_swap(
    traffic: *mut GiljabiTraffic,
    may_swap: bool,
) -> AnyStatus {
    guard(|| write(traffic).map(|mut traffic| traffic.set_friends_swap(may_swap)))
}

/// Sets the cost of the terrain on which units have their speed. The default is 1. 0 stands for the cheapest terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_set_speed_at_cost(
    traffic: *mut GiljabiTraffic,
    cost: u16,
) -> AnyStatus {
    guard(|| Ok(write(traffic)?.set_speed_at_cost((cost != 0).then_some(cost))?))
}

/// Sets whether two sides are allies, whose units make way for each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_set_allied(
    traffic: *mut GiljabiTraffic,
    side: u8,
    other: u8,
    is_allied: bool,
) -> AnyStatus {
    guard(|| Ok(write(traffic)?.set_allied(side, other, is_allied)?))
}

/// Makes the units of a side go round the extra costs of an overlay, as it is now. The overlay must have no marks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_set_overlay(
    traffic: *mut GiljabiTraffic,
    side: u8,
    overlay: *const GiljabiOverlay,
) -> AnyStatus {
    guard(|| Ok(write(traffic)?.set_overlay(side, &*read(overlay)?)?))
}

/// Advances the traffic by its time step, or by one turn. The searches for routes share `work`. Start with 50,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_step(
    traffic: *mut GiljabiTraffic,
    map: *const GiljabiMap,
    work: u64,
) -> AnyStatus {
    guard(|| Ok(write(traffic)?.step(&*read_map(map)?, &mut Budget::work(work)).map(drop)?))
}

/// Lists the events of the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_traffic_events(
    traffic: *const GiljabiTraffic,
    buffer: *mut GiljabiEvent,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| Buffer::new(buffer, capacity, count)?.try_fill(read(traffic)?.events().iter().map(to_event)))
}

fn to_event(event: &Event) -> Result<GiljabiEvent> {
    match *event {
        Event::Arrived { unit, .. } => Ok(GiljabiEvent::new(GiljabiEventKind::Arrived, unit)),
        Event::Stranded { unit, why, .. } => {
            let why = GiljabiHindrance::encode(why)?;
            Ok(GiljabiEvent { why, ..GiljabiEvent::new(GiljabiEventKind::Stranded, unit) })
        }
        _ => Err(missing_from_header("event")),
    }
}
