//! Edits of terrain, links, edges and names.

use std::ffi::c_char;

use giljabi::{ClassId, Cost, Edge, Link, Terrain};

use crate::enums::AnyStatus;
use crate::failure::{Result, guard};
use crate::handles::{GiljabiMap, write};
use crate::map::to_tiles;
use crate::pointers::{Out, list, string};
use crate::values::{GiljabiBool, GiljabiEdge, GiljabiLink, GiljabiPlace, GiljabiRect, place_list};

/// Changes the terrain of one cell. Like every edit, it updates the map's indexes before it returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_set(
    map: *mut GiljabiMap,
    place: GiljabiPlace,
    terrain: u8,
) -> AnyStatus {
    guard(|| Ok(write(map)?.set(place, Terrain::new(terrain))?))
}

/// Changes scattered cells in one edit. `places` and `terrains` both have `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_set_many(
    map: *mut GiljabiMap,
    places: *const GiljabiPlace,
    terrains: *const u8,
    count: usize,
) -> AnyStatus {
    guard(|| {
        let terrains = list(terrains, count, "terrains")?.iter().copied().map(Terrain::new);
        Ok(write(map)?.set_many(place_list(places, count, "places")?.zip(terrains))?)
    })
}

/// Sets every cell of a rectangle to one terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_fill(map: *mut GiljabiMap, area: GiljabiRect, terrain: u8) -> AnyStatus {
    guard(|| Ok(write(map)?.fill(area.into(), Terrain::new(terrain))?))
}

/// Copies terrain ids into a rectangle, row by row. There must be one id for each cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_stamp(
    map: *mut GiljabiMap,
    area: GiljabiRect,
    ids: *const u8,
    id_count: usize,
) -> AnyStatus {
    guard(|| {
        let tiles = to_tiles(list(ids, id_count, "ids")?, area.width, area.height)?;
        Ok(write(map)?.stamp(GiljabiPlace { x: area.x, y: area.y, floor: area.floor }, &tiles)?)
    })
}

/// Adds links in one edit. Each replaces a link with the same ends. Only the classes in `class_ids` may use the links.
/// If that list is empty, every class may.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_add_links(
    map: *mut GiljabiMap,
    links: *const GiljabiLink,
    link_count: usize,
    class_ids: *const u8,
    class_count: usize,
) -> AnyStatus {
    guard(|| {
        let classes = list(class_ids, class_count, "class_ids")?.iter().copied().map(ClassId::from);
        let mut added = Vec::new();
        for given in list(links, link_count, "links")? {
            let link = Link::new(given.from, given.to, Cost::from_f64(given.cost)?);
            let link = if class_count > 0 { link.only_for(classes.clone()) } else { link };
            added.extend(directions(link.both_ways(), given.both_ways));
        }
        Ok(write(map)?.add_links(added)?)
    })
}

/// Removes the link from one cell to another. A link in the opposite direction stays. `existed` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_remove_link(
    map: *mut GiljabiMap,
    from: GiljabiPlace,
    to: GiljabiPlace,
    existed: *mut bool,
) -> AnyStatus {
    guard(|| Out::optional(existed, "existed")?.set(write(map)?.remove_link(from, to).is_some()))
}

/// Adds edges in one edit. Each replaces the edge that its step had for the same classes. The edges apply only to the
/// classes in `class_ids`. If that list is empty, they apply to every class.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_add_edges(
    map: *mut GiljabiMap,
    edges: *const GiljabiEdge,
    edge_count: usize,
    class_ids: *const u8,
    class_count: usize,
) -> AnyStatus {
    guard(|| {
        let classes = list(class_ids, class_count, "class_ids")?.iter().copied().map(ClassId::from);
        let mut added = Vec::new();
        for given in list(edges, edge_count, "edges")? {
            let edge =
                if class_count > 0 { to_edge(given)?.only_for(classes.clone()) } else { to_edge(given)? };
            added.extend(directions(edge.both_ways(), given.both_ways));
        }
        Ok(write(map)?.add_edges(added)?)
    })
}

/// Removes the edges of one step, for all classes. Those of the opposite step stay. `existed` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_remove_edge(
    map: *mut GiljabiMap,
    from: GiljabiPlace,
    to: GiljabiPlace,
    existed: *mut bool,
) -> AnyStatus {
    guard(|| Out::optional(existed, "existed")?.set(write(map)?.remove_edge(from, to)))
}

/// Gives a name to some cells, in place of those that had it. An empty list removes the name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_set_places(
    map: *mut GiljabiMap,
    name: *const c_char,
    places: *const GiljabiPlace,
    place_count: usize,
) -> AnyStatus {
    guard(|| Ok(write(map)?.set_places(&string(name, "name")?, place_list(places, place_count, "places")?)?))
}

fn directions<T>(there_and_back: [T; 2], both_ways: GiljabiBool) -> impl Iterator<Item = T> {
    there_and_back.into_iter().take(if both_ways != 0 { 2 } else { 1 })
}

fn to_edge(given: &GiljabiEdge) -> Result<Edge> {
    let mut edge = Edge::new(given.from, given.to).extra_cost(Cost::from_f64(given.extra_cost)?);
    if given.fixed_cost != 0 {
        edge = edge.fixed_cost(given.fixed_cost);
    }
    if given.closed != 0 {
        edge = edge.closed();
    }
    Ok(if given.opaque != 0 { edge.opaque() } else { edge })
}
