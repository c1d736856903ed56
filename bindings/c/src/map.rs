//! Making, saving and freeing maps, and their classes.

use std::ffi::c_char;

use giljabi::{Class, ClassId, Cost, Map, MapBuilder, Terrain, Tiles};

use crate::choices::Choice;
use crate::enums::{
    AnyLayout, AnyMoves, AnyStatus, AnyWrap, GiljabiLayout, GiljabiMoves, GiljabiStatus, GiljabiWrap,
};
use crate::failure::{Failure, Result, guard};
use crate::handles::{GiljabiMap, create, free, read_map, write};
use crate::pointers::{Buffer, Out, list, optional, required, string};
use crate::values::GiljabiBool;

/// How one kind of unit moves. Start from `giljabi_class_default()`.
#[repr(C)]
pub struct GiljabiClass {
    /// What each terrain id costs. 0 forbids the terrain. A step costs its length times the cost of the cell entered.
    pub costs: [u16; 256],
    pub moves: AnyMoves,
    /// The unit covers `size` by `size` cells, up to 8. Its place is its top-left cell.
    pub size: u8,
    /// Makes a diagonal step as long as a straight one.
    pub diagonals_cost_one: GiljabiBool,
}

/// What cannot be changed after a map is made. Zero is the default of every field.
#[repr(C)]
pub struct GiljabiMapOptions {
    pub layout: AnyLayout,
    pub wrap: AnyWrap,
    /// The coordinates of the top-left cell.
    pub origin_x: i32,
    pub origin_y: i32,
    /// Class 0 of the map. It may be null.
    pub default_class: *const GiljabiClass,
}

impl GiljabiClass {
    fn of(class: &Class) -> Self {
        Self {
            costs: std::array::from_fn(|id| class.cost_of(Terrain::new(id as u8)).unwrap_or(0)),
            moves: GiljabiMoves::encode(class.move_rule()).map_or(0, Choice::number),
            size: class.unit_size(),
            diagonals_cost_one: (class.diagonal_length() == Cost::from(1)).into(),
        }
    }

    fn to_class(&self) -> Result<Class> {
        let mut class = Class::new().moves(GiljabiMoves::decode(self.moves)?).size(self.size);
        for (terrain, cost) in (0..=u8::MAX).map(Terrain::new).zip(self.costs) {
            class = if cost == 0 { class.forbid(terrain) } else { class.cost(terrain, cost) };
        }
        Ok(if self.diagonals_cost_one != 0 { class.diagonals_cost_one() } else { class })
    }
}

unsafe fn build(mut builder: MapBuilder, options: *const GiljabiMapOptions) -> Result<Map> {
    if let Some(options) = optional(options, "options")? {
        builder = builder
            .layout(GiljabiLayout::decode(options.layout)?)
            .wrap(GiljabiWrap::decode(options.wrap)?)
            .origin([options.origin_x, options.origin_y]);
        if let Some(class) = optional(options.default_class, "default_class")? {
            builder = builder.class(class.to_class()?);
        }
    }
    Ok(builder.build()?)
}

/// Refuses a size that no map can have, before any memory is taken for it.
fn check_size(width: u32, height: u32, floors: usize) -> Result {
    if floors > Map::MAX_FLOORS {
        return Err(giljabi::Error::TooMany { what: "floors", found: floors, limit: Map::MAX_FLOORS }.into());
    }
    Ok(Tiles::check_size(width.into(), u64::from(height) * floors as u64)?)
}

pub(crate) fn to_tiles(ids: &[u8], width: u32, height: u32) -> Result<Tiles> {
    Ok(Tiles::new(width, height, ids.iter().copied().map(Terrain::new).collect())?)
}

/// Makes a map whose cells are all open (terrain 1). `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_new(
    width: u32,
    height: u32,
    floors: u16,
    options: *const GiljabiMapOptions,
    map: *mut *mut GiljabiMap,
) -> AnyStatus {
    create(map, || {
        check_size(width, height, floors.into())?;
        let tiles = Tiles::filled(width, height, Terrain::OPEN)?;
        let builder =
            (1..floors).fold(Map::builder(tiles.clone()), |builder, _| builder.floor(tiles.clone()));
        build(builder, options)
    })
}

/// Makes a map from terrain ids, row by row and then floor by floor. So `id_count` is `width * height` for one floor,
/// and a multiple of that for several. By default, terrain 0 is a wall and terrain n costs n. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_from_tiles(
    ids: *const u8,
    id_count: usize,
    width: u32,
    height: u32,
    options: *const GiljabiMapOptions,
    map: *mut *mut GiljabiMap,
) -> AnyStatus {
    create(map, || {
        check_size(width, height, 1)?;
        let area = width as usize * height as usize;
        check_size(width, height, id_count.div_ceil(area).max(1))?;
        let mut floors = list(ids, id_count, "ids")?.chunks(area);
        let mut builder = Map::builder(to_tiles(floors.next().unwrap_or_default(), width, height)?);
        for floor in floors {
            builder = builder.floor(to_tiles(floor, width, height)?);
        }
        build(builder, options)
    })
}

/// Makes a map from text, with one line for each row. `.` is open, `#` is a wall, and a digit is that terrain.
/// A line `---` begins the next floor, and a `>` above a `<` is a staircase. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_parse(
    text: *const c_char,
    options: *const GiljabiMapOptions,
    map: *mut *mut GiljabiMap,
) -> AnyStatus {
    create(map, || build(string(text, "text")?.parse()?, options))
}

/// Loads a saved map. The bytes may come from `giljabi_map_save`, or from a `.giljabi` file of the command-line tool.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_load(
    bytes: *const u8,
    byte_count: usize,
    map: *mut *mut GiljabiMap,
) -> AnyStatus {
    create(map, || Ok(Map::from_bytes(list(bytes, byte_count, "bytes")?)?))
}

/// Saves the map with its classes, links, edges, names and bakes. Every later release can load the bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_save(
    map: *const GiljabiMap,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> AnyStatus {
    guard(|| Buffer::new(buffer, capacity, count)?.fill(read_map(map)?.to_bytes()))
}

/// Makes an independent copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_clone(map: *const GiljabiMap, copy: *mut *mut GiljabiMap) -> AnyStatus {
    create(copy, || Ok(read_map(map)?.clone()))
}

/// Frees the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_free(map: *mut GiljabiMap) {
    free(map);
}

/// Returns the class of a unit of one cell, for which terrain 0 is a wall and terrain n costs n.
#[unsafe(no_mangle)]
pub extern "C" fn giljabi_class_default() -> GiljabiClass {
    GiljabiClass::of(&Class::new())
}

/// Adds a class and gives its id. The classes of a map are numbered from 0, and class 0 always exists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_add_class(
    map: *mut GiljabiMap,
    unit_class: *const GiljabiClass,
    class_id: *mut u8,
) -> AnyStatus {
    guard(|| {
        let (class, out) =
            (required(unit_class, "unit_class")?.to_class()?, Out::required(class_id, "class_id")?);
        out.set(write(map)?.add_class(class)?.into())
    })
}

/// Reads a class of the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn giljabi_map_class(
    map: *const GiljabiMap,
    class_id: u8,
    unit_class: *mut GiljabiClass,
) -> AnyStatus {
    guard(|| {
        let map = read_map(map)?;
        Out::required(unit_class, "unit_class")?.set(GiljabiClass::of(known_class(&map, class_id)?))
    })
}

pub(crate) fn known_class(map: &Map, class_id: u8) -> Result<&Class> {
    let unknown = || Failure::new(GiljabiStatus::UnknownClass, format!("the map has no class {class_id}"));
    map.class(ClassId::from(class_id)).ok_or_else(unknown)
}
