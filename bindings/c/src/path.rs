//! Reading a path.

use giljabi::{Cell, Path, Place};

use crate::enums::AnyStatus;
use crate::failure::guard;
use crate::handles::{GiljabiMap, GiljabiPath, allocate, free, read, read_map};
use crate::pointers::{Buffer, Out};
use crate::values::{GiljabiPlace, GiljabiWaypoint, cost_or_infinity};

/// The summary of a path. If there is no path, its cost is infinite and its counts are 0.
#[repr(C)]
pub struct GiljabiPathInfo {
    pub cost: f64,
    /// The number of moves. A path has one cell more than that.
    pub step_count: usize,
    pub waypoint_count: usize,
    /// Which of several goals the path has reached, or -1 if it does not end at a goal of a query.
    pub goal_index: i32,
}

fn waypoint(cell: Cell, floor: u16, is_hop: bool) -> GiljabiWaypoint {
    GiljabiWaypoint { place: Place::new(cell, floor).into(), is_hop: is_hop.into() }
}

/// Makes an empty path, for a search to fill.
#[unsafe(no_mangle)]
pub extern "C" fn giljabi_path_new() -> *mut GiljabiPath {
    allocate(None)
}

/// Frees the path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_path_free(path: *mut GiljabiPath) {
    free(path);
}

/// Reads the cost and the length of the path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_path_info(
    path: *const GiljabiPath,
    info: *mut GiljabiPathInfo,
) -> AnyStatus {
    guard(|| {
        let holder = read(path)?;
        let path = holder.as_ref();
        Out::required(info, "info")?.set(GiljabiPathInfo {
            cost: cost_or_infinity(path.map(Path::cost)),
            step_count: path.map_or(0, Path::step_count),
            waypoint_count: path.map_or(0, |path| path.waypoints().len()),
            goal_index: path.and_then(Path::goal_index).map_or(-1, |index| index as i32),
        })
    })
}

/// Lists every cell, from the start to the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_path_cells(
    path: *const GiljabiPath,
    buffer: *mut GiljabiPlace,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| {
        Buffer::new(buffer, capacity, count)?.fill(read(path)?.iter().flat_map(Path::places).map(Into::into))
    })
}

/// Lists the start, each cell where the path turns, and the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_path_waypoints(
    path: *const GiljabiPath,
    buffer: *mut GiljabiWaypoint,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| {
        Buffer::new(buffer, capacity, count)?.fill(read(path)?.iter().flat_map(|path| {
            let cells = path.waypoints().iter().enumerate();
            cells.map(|(index, &cell)| waypoint(cell, path.floor_at(index), path.hops_to(index)))
        }))
    })
}

/// Lists the cell at which each turn ends, if the query had `per_turn`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_path_turn_ends(
    path: *const GiljabiPath,
    buffer: *mut GiljabiPlace,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| {
        Buffer::new(buffer, capacity, count)?
            .fill(read(path)?.iter().flat_map(Path::turn_ends).map(|&place| place.into()))
    })
}

/// Tells whether every step is still legal on the map. An empty path is not valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_path_is_valid(
    path: *const GiljabiPath,
    map: *const GiljabiMap,
    is_valid: *mut bool,
) -> AnyStatus {
    guard(|| {
        let map = read_map(map)?;
        Out::required(is_valid, "is_valid")?.set(read(path)?.as_ref().is_some_and(|path| path.is_valid(&map)))
    })
}

/// Lists the waypoints of a smoother path, of straight lines on which a unit of this radius touches no wall.
/// There are at most as many as the path has cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_path_smooth(
    path: *const GiljabiPath,
    map: *const GiljabiMap,
    radius: f32,
    buffer: *mut GiljabiWaypoint,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| {
        let smooth =
            read(path)?.as_ref().ok_or(giljabi::Error::InvalidPath)?.smooth(&*read_map(map)?, radius)?;
        let cells = smooth.waypoints().iter().enumerate();
        Buffer::new(buffer, capacity, count)?
            .fill(cells.map(|(index, &cell)| waypoint(cell, smooth.floor_at(index), smooth.hops_to(index))))
    })
}
