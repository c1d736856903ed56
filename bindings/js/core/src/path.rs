//! Reading a path that JavaScript keeps as bytes.

use giljabi::{Cell, Path, Place};
use wasm_bindgen::prelude::*;

use crate::common::{Result, array, object};
use crate::map::Map;
use crate::values::Dimensions;

fn waypoints(cells: &[Cell], dimensions: Dimensions, floor_at: impl Fn(usize) -> u16) -> JsValue {
    array(cells.iter().enumerate().map(|(index, &cell)| dimensions.cell(Place::new(cell, floor_at(index)))))
}

fn hops(cells: &[Cell], hops_to: impl Fn(usize) -> bool) -> JsValue {
    array((0..cells.len()).filter(|&index| hops_to(index)))
}

#[wasm_bindgen]
pub fn path_cells(bytes: &[u8], dimensions: usize) -> Result<Vec<i32>> {
    Ok(Dimensions(dimensions).cells(Path::from_bytes(bytes)?.places()))
}

#[wasm_bindgen]
pub fn path_details(bytes: &[u8], dimensions: usize) -> Result<JsValue> {
    let (path, dimensions) = (Path::from_bytes(bytes)?, Dimensions(dimensions));
    Ok(object(&[
        ("waypoints", waypoints(path.waypoints(), dimensions, |index| path.floor_at(index))),
        ("hops", hops(path.waypoints(), |index| path.hops_to(index))),
        ("turnEnds", array(path.turn_ends().iter().map(|&place| dimensions.cell(place)))),
        ("goalIndex", path.goal_index().into()),
        ("wanted", path.wanted().map(|place| dimensions.cell(place)).into()),
    ]))
}

#[wasm_bindgen]
pub fn path_is_valid(bytes: &[u8], map: &Map) -> Result<bool> {
    Ok(Path::from_bytes(bytes)?.is_valid(&map.read()))
}

#[wasm_bindgen]
pub fn path_cost_on(bytes: &[u8], map: &Map) -> Result<Option<f64>> {
    Ok(Path::from_bytes(bytes)?.cost_on(&map.read()).map(f64::from))
}

#[wasm_bindgen]
pub fn path_smooth(bytes: &[u8], map: &Map, radius: f32) -> Result<JsValue> {
    let path = Path::from_bytes(bytes)?.smooth(&map.read(), radius)?;
    Ok(object(&[
        ("waypoints", waypoints(path.waypoints(), map.dimensions(), |index| path.floor_at(index))),
        ("hops", hops(path.waypoints(), |index| path.hops_to(index))),
        ("cost", path.cost().to_f64().into()),
    ]))
}
