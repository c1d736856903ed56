//! The cells and costs in a line of `batch` input.

use std::fmt;

use giljabi::{Cell, Cost};
use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use crate::coordinates::Coordinates;

/// `[x, y]` or `[x, y, z]`, also as `[2.0, 1.0]`: Godot, Lua and others hold and write every number as a float.
#[derive(Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub(super) struct WholeCell(pub(super) Coordinates);

impl TryFrom<Vec<f64>> for WholeCell {
    type Error = String;

    fn try_from(numbers: Vec<f64>) -> Result<Self, String> {
        let whole = |number: f64| match number as i32 {
            exact if f64::from(exact) == number => Ok(exact),
            _ => Err(format!("the coordinate {number:?} is not a 32-bit whole number")),
        };
        let floor = |z| u16::try_from(whole(z)?).map_err(|_| format!("there is no floor {z}"));
        let (x, y, floor) = match numbers[..] {
            [x, y] => (x, y, None),
            [x, y, z] => (x, y, Some(floor(z)?)),
            _ => {
                let count = numbers.len();
                return Err(format!(
                    "a cell is two numbers, [x, y], or three on a map with floors, not {count}"
                ));
            }
        };
        Ok(Self(Coordinates { cell: Cell::new(whole(x)?, whole(y)?), floor }))
    }
}

/// `[x, y, cost]` or `[x, y, z, cost]`.
#[derive(Deserialize)]
#[serde(try_from = "Vec<f64>")]
pub(super) struct Extra(pub(super) Coordinates, pub(super) Cost);

impl TryFrom<Vec<f64>> for Extra {
    type Error = String;

    fn try_from(numbers: Vec<f64>) -> Result<Self, String> {
        let Some((&cost, cell @ ([_, _] | [_, _, _]))) = numbers.split_last() else {
            return Err(
                "an item of `extra` is [x, y, cost], or [x, y, z, cost] on a map with floors".to_owned()
            );
        };
        Ok(Self(
            WholeCell::try_from(cell.to_vec())?.0,
            Cost::from_f64(cost).map_err(|error| error.to_string())?,
        ))
    }
}

/// `[[x, y], ...]`.
#[derive(Default, Deserialize)]
#[serde(try_from = "Vec<Item>")]
pub(super) struct Cells(pub(super) Vec<Coordinates>);

impl TryFrom<Vec<Item>> for Cells {
    type Error = &'static str;

    fn try_from(items: Vec<Item>) -> Result<Self, Self::Error> {
        let cells = items.iter().map(|item| match *item {
            Item::Cell(cell) => Ok(cell),
            Item::Number(_) => Err("a list of cells is written [[x, y], ...]"),
        });
        cells.collect::<Result<_, _>>().map(Self)
    }
}

/// One cell, or a list of any length.
#[derive(Deserialize)]
#[serde(try_from = "Vec<Item>")]
pub(super) enum To {
    Cell(Coordinates),
    List(Vec<Coordinates>),
}

impl TryFrom<Vec<Item>> for To {
    type Error = String;

    fn try_from(items: Vec<Item>) -> Result<Self, String> {
        let numbers = items.iter().map(|item| match *item {
            Item::Number(number) => Some(number),
            Item::Cell(_) => None,
        });
        match numbers.collect::<Option<Vec<f64>>>() {
            Some(numbers) if !numbers.is_empty() => Ok(Self::Cell(WholeCell::try_from(numbers)?.0)),
            _ => Ok(Self::List(Cells::try_from(items)?.0)),
        }
    }
}

/// An item of a list. `#[serde(untagged)]` would read it too, but would hide what is wrong with a bad cell.
enum Item {
    Number(f64),
    Cell(Coordinates),
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ItemVisitor)
    }
}

struct ItemVisitor;

impl<'de> Visitor<'de> for ItemVisitor {
    type Value = Item;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a coordinate or a cell")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Item, E> {
        Ok(Item::Number(number))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Item, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Item, E> {
        self.visit_f64(number as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<Item, A::Error> {
        WholeCell::deserialize(SeqAccessDeserializer::new(numbers)).map(|cell| Item::Cell(cell.0))
    }
}

/// A cost as a number of cell lengths.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Lengths(pub(super) Cost);

impl TryFrom<f64> for Lengths {
    type Error = giljabi::Error;

    fn try_from(lengths: f64) -> giljabi::Result<Self> {
        Cost::from_f64(lengths).map(Self)
    }
}
