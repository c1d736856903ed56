//! Numbers from JavaScript as the library's values, and back.

use std::str::FromStr;

use giljabi::crowd::{Crowd, Position, UnitId};
use giljabi::{Budget, ClassId, Cost, Place, Rect, Terrain};
use wasm_bindgen::JsValue;

use crate::common::{Result, array};

pub(crate) fn place(numbers: &[i32]) -> Place {
    Place::new([numbers[0], numbers[1]], numbers[2] as u16)
}

pub(crate) fn places(numbers: &[i32]) -> impl Iterator<Item = Place> {
    numbers.chunks_exact(3).map(place)
}

pub(crate) fn position(numbers: &[f32]) -> Position {
    Position::new(pair(numbers), numbers[2] as u16)
}

pub(crate) fn pair<T: Copy>(numbers: &[T]) -> [T; 2] {
    [numbers[0], numbers[1]]
}

/// From x, y, the floor, the width and the height.
pub(crate) fn rectangle(numbers: &[f64]) -> Rect {
    Rect::new([numbers[0] as i32, numbers[1] as i32], [numbers[3] as u32, numbers[4] as u32])
        .on_floor(numbers[2] as u16)
}

pub(crate) fn terrains(ids: Option<Vec<u8>>) -> impl Iterator<Item = Terrain> {
    ids.into_iter().flatten().map(Terrain::new)
}

pub(crate) fn class_id(id: Option<u8>) -> ClassId {
    id.unwrap_or_default().into()
}

pub(crate) fn cost(cost: Option<f64>) -> Result<Option<Cost>> {
    Ok(cost.map(Cost::from_f64).transpose()?)
}

/// A limit on cost. An infinite one is no limit.
pub(crate) fn limit(limit: Option<f64>) -> Result<Option<Cost>> {
    cost(limit.filter(|&limit| limit != f64::INFINITY))
}

pub(crate) fn named<T: FromStr<Err = giljabi::Error>>(name: Option<String>) -> Result<Option<T>> {
    Ok(name.map(|name| name.parse()).transpose()?)
}

pub(crate) fn budget(work: f64) -> Budget {
    if work.is_finite() { Budget::work(work as u64) } else { Budget::unlimited() }
}

/// How many bits the index of a unit needs. An id has 32 for it, which would leave a float only 21 for the generation.
const INDEX_BITS: u32 = Crowd::MAX_UNITS.ilog2();

pub(crate) fn unit_number(id: UnitId) -> f64 {
    (u64::from(id) >> u32::BITS << INDEX_BITS | id.index() as u64) as f64
}

pub(crate) fn unit_id(number: f64) -> UnitId {
    let number = number as u64;
    (number >> INDEX_BITS << u32::BITS | number & ((1 << INDEX_BITS) - 1)).into()
}

/// How many numbers a cell has in a result: 3 if the map has floors, and else 2.
#[derive(Clone, Copy)]
pub(crate) struct Dimensions(pub(crate) usize);

impl Dimensions {
    pub(crate) fn of(map: &giljabi::Map) -> Self {
        Self(if map.floors() > 1 { 3 } else { 2 })
    }

    fn numbers(self, Place { cell, floor }: Place) -> impl Iterator<Item = i32> {
        [cell.x, cell.y, floor.into()].into_iter().take(self.0)
    }

    /// One cell as an array.
    pub(crate) fn cell(self, place: Place) -> JsValue {
        array(self.numbers(place))
    }

    /// The contents of an `Int32Array`.
    pub(crate) fn cells(self, places: impl Iterator<Item = Place>) -> Vec<i32> {
        let mut numbers = Vec::with_capacity(self.0 * places.size_hint().0.max(32));
        places.for_each(|place| numbers.extend(self.numbers(place)));
        numbers
    }
}
