//! Questions that a map answers without a search.

use std::ffi::c_char;

use giljabi::{ClassId, Terrain};

use crate::choices::Choice;
use crate::enums::{AnyStatus, GiljabiLayout, GiljabiWrap};
use crate::failure::guard;
use crate::handles::{GiljabiMap, read_map};
use crate::map::known_class;
use crate::pointers::{Buffer, Out, string};
use crate::values::{GiljabiPlace, GiljabiReached, place_list};

/// The size and shape of a map.
#[repr(C)]
pub struct GiljabiMapInfo {
    pub width: u32,
    pub height: u32,
    pub floors: u32,
    pub origin_x: i32,
    pub origin_y: i32,
    pub layout: GiljabiLayout,
    pub wrap: GiljabiWrap,
    pub class_count: u32,
}

/// Reads the size and shape of the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_info(map: *const GiljabiMap, info: *mut GiljabiMapInfo) -> AnyStatus {
    guard(|| {
        let map = read_map(map)?;
        Out::required(info, "info")?.set(GiljabiMapInfo {
            width: map.width(),
            height: map.height(),
            floors: map.floors().into(),
            origin_x: map.origin().x,
            origin_y: map.origin().y,
            layout: GiljabiLayout::encode(map.layout())?,
            wrap: GiljabiWrap::encode(map.wrap())?,
            class_count: map.class_ids().len() as u32,
        })
    })
}

/// Reads the terrain id of a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_terrain(
    map: *const GiljabiMap,
    place: GiljabiPlace,
    terrain: *mut u8,
) -> AnyStatus {
    guard(|| {
        let map = read_map(map)?;
        // This call gives the library's own error for a cell that is outside the map.
        map.area(ClassId::DEFAULT, place)?;
        Out::required(terrain, "terrain")?.set(map.terrain(place).map_or(0, Terrain::id))
    })
}

/// Lists the terrain id of every cell, row by row and then floor by floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_tiles(
    map: *const GiljabiMap,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| {
        let floors: Vec<_> = read_map(map)?.floor_tiles().collect();
        Buffer::new(buffer, capacity, count)?
            .fill(floors.iter().flat_map(|tiles| tiles.as_slice()).map(|tile| tile.id()))
    })
}

/// Lists the cells that have a name, such as the spawn points from an editor's file. An unknown name has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_places(
    map: *const GiljabiMap,
    name: *const c_char,
    buffer: *mut GiljabiPlace,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| {
        let (map, name) = (read_map(map)?, string(name, "name")?);
        Buffer::new(buffer, capacity, count)?.fill(map.places(&name).iter().map(|&place| place.into()))
    })
}

/// Tells whether a unit of the class can stand on a cell. It cannot stand outside the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_is_open(
    map: *const GiljabiMap,
    class_id: u8,
    place: GiljabiPlace,
    is_open: *mut bool,
) -> AnyStatus {
    guard(|| {
        let map = read_map(map)?;
        known_class(&map, class_id)?;
        Out::required(is_open, "is_open")?.set(map.is_open(class_id.into(), place))
    })
}

/// Tells whether there is a path between two cells. This needs no search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_reachable(
    map: *const GiljabiMap,
    class_id: u8,
    from: GiljabiPlace,
    to: GiljabiPlace,
    is_reachable: *mut bool,
) -> AnyStatus {
    guard(|| {
        Out::required(is_reachable, "is_reachable")?.set(read_map(map)?.reachable(
            class_id.into(),
            from,
            to,
        )?)
    })
}

/// Tells whether there would be no path between two cells if the cells of `building` were walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_would_cut(
    map: *const GiljabiMap,
    class_id: u8,
    building: *const GiljabiPlace,
    building_count: usize,
    from: GiljabiPlace,
    to: GiljabiPlace,
    would_cut: *mut bool,
) -> AnyStatus {
    guard(|| {
        let building = place_list(building, building_count, "building")?;
        Out::required(would_cut, "would_cut")?.set(read_map(map)?.would_cut(
            class_id.into(),
            building,
            from,
            to,
        )?)
    })
}

/// Lists the moves that a unit can make from a cell, with their costs. Links are included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_moves_from(
    map: *const GiljabiMap,
    class_id: u8,
    from: GiljabiPlace,
    buffer: *mut GiljabiReached,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| {
        let map = read_map(map)?;
        Buffer::new(buffer, capacity, count)?
            .fill(map.moves_to_places(class_id.into(), from)?.map(Into::into))
    })
}

/// Every cell of a map, in the order of `giljabi_map_tiles`.
pub(crate) fn all_places(map: &giljabi::Map) -> impl Iterator<Item = giljabi::Place> + use<> {
    let bounds = map.bounds();
    (0..map.floors()).flat_map(move |floor| bounds.on_floor(floor).places())
}
