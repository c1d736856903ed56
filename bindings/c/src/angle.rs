//! Any-angle routes.

use giljabi::{AngleFinder, AngleQuery, Budget, Polyline, Spot};

use crate::choices::store_outcome;
use crate::enums::{AnyStatus, GiljabiOutcome};
use crate::failure::{Result, guard};
use crate::handles::{GiljabiMap, GiljabiRoute, GiljabiRouteFinder, allocate, free, read, read_map, write};
use crate::pointers::{Buffer, Out, required};
use crate::values::{GiljabiBool, GiljabiPoint, cost_or_infinity};

/// A request for the shortest any-angle route. Each point is rounded to 1/256 of a cell. The map needs uniform costs,
/// and square or diamond cells.
#[repr(C)]
pub struct GiljabiRouteQuery {
    pub start: GiljabiPoint,
    pub goal: GiljabiPoint,
    pub class_id: u8,
    /// If the goal cannot be reached, asks for a route to the centre of the nearest cell that can be.
    pub or_nearest: GiljabiBool,
}

/// The summary of a route. If there is no route, its length and its cost are infinite.
#[repr(C)]
pub struct GiljabiRouteInfo {
    /// In cells.
    pub length: f64,
    /// The length times the cost of the terrain.
    pub cost: f64,
    pub point_count: usize,
}

unsafe fn to_query(query: *const GiljabiRouteQuery) -> Result<AngleQuery> {
    let given = required(query, "query")?;
    let query = AngleQuery::new(Spot::new(given.start)?, Spot::new(given.goal)?).class(given.class_id.into());
    Ok(if given.or_nearest != 0 { query.or_nearest() } else { query })
}

/// Makes an empty route, for a search to fill.
#[unsafe(no_mangle)]
pub extern "C" fn giljabi_route_new() -> *mut GiljabiRoute {
    allocate(None)
}

/// Frees the route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_route_free(route: *mut GiljabiRoute) {
    free(route);
}

/// Reads the length and the cost of the route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_route_info(
    route: *const GiljabiRoute,
    info: *mut GiljabiRouteInfo,
) -> AnyStatus {
    guard(|| {
        let holder = read(route)?;
        let route = holder.as_ref();
        Out::required(info, "info")?.set(GiljabiRouteInfo {
            length: cost_or_infinity(route.map(Polyline::length)),
            cost: cost_or_infinity(route.map(Polyline::cost)),
            point_count: route.map_or(0, |route| route.waypoints().len()),
        })
    })
}

/// Lists the start, each corner where the route bends, and the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_route_points(
    route: *const GiljabiRoute,
    buffer: *mut GiljabiPoint,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| {
        let route = read(route)?;
        Buffer::new(buffer, capacity, count)?
            .fill(route.iter().flat_map(Polyline::waypoints).map(|spot| spot.to_f32().into()))
    })
}

/// Tells whether the route is still clear on the map. An empty route is not valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_route_is_valid(
    route: *const GiljabiRoute,
    map: *const GiljabiMap,
    is_valid: *mut bool,
) -> AnyStatus {
    guard(|| {
        let map = read_map(map)?;
        Out::required(is_valid, "is_valid")?
            .set(read(route)?.as_ref().is_some_and(|route| route.is_valid(&map)))
    })
}

/// Makes a finder of any-angle routes.
#[unsafe(no_mangle)]
pub extern "C" fn giljabi_route_finder_new() -> *mut GiljabiRouteFinder {
    allocate(AngleFinder::new())
}

/// Frees the finder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_route_finder_free(finder: *mut GiljabiRouteFinder) {
    free(finder);
}

/// Answers a query. Having no route is an outcome and not an error, and it leaves `route` empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_route_finder_find(
    finder: *mut GiljabiRouteFinder,
    map: *const GiljabiMap,
    query: *const GiljabiRouteQuery,
    route: *mut GiljabiRoute,
    outcome: *mut GiljabiOutcome,
) -> AnyStatus {
    guard(|| {
        let (mut route, out) = (write(route)?, Out::required(outcome, "outcome")?);
        out.set(store_outcome(write(finder)?.find(&*read_map(map)?, &to_query(query)?)?, &mut route)?)
    })
}

/// Starts a search that runs in slices, and drops any unfinished one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_route_finder_start(
    finder: *mut GiljabiRouteFinder,
    map: *const GiljabiMap,
    query: *const GiljabiRouteQuery,
) -> AnyStatus {
    guard(|| Ok(write(finder)?.start(&*read_map(map)?, &to_query(query)?)?))
}

/// Continues the search until it ends or has spent `work`. `route` keeps its old contents until there is an answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_route_finder_step(
    finder: *mut GiljabiRouteFinder,
    map: *const GiljabiMap,
    work: u64,
    route: *mut GiljabiRoute,
    outcome: *mut GiljabiOutcome,
) -> AnyStatus {
    guard(|| {
        let (mut route, out) = (write(route)?, Out::required(outcome, "outcome")?);
        out.set(store_outcome(write(finder)?.step(&*read_map(map)?, &mut Budget::work(work))?, &mut route)?)
    })
}
