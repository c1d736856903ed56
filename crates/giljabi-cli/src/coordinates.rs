//! A cell as users type and read it: with a floor if the map has floors, and else without one.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, bail};
use giljabi::{Cell, Place};
use serde::{Serialize, Serializer};

/// A [`Place`] leaves floor 0 out when it is written, so it cannot stand in for this.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Coordinates {
    pub(crate) cell: Cell,
    pub(crate) floor: Option<u16>,
}

impl Coordinates {
    /// How `place` is written on a map that has this many floors.
    pub(crate) fn of(place: impl Into<Place>, floors: u16) -> Self {
        let Place { floor, cell } = place.into();
        Self { cell, floor: (floors > 1).then_some(floor) }
    }

    /// Refuses a floor that is missing or is one too many, for a map that has this many floors.
    pub(crate) fn checked(self, floors: u16) -> Result<Self> {
        match (self.floor, floors) {
            (None, 2..) => {
                bail!("{self} needs a floor: the map has {floors}, so a cell is three numbers, X,Y,Z")
            }
            (Some(_), 1) => {
                bail!("{self} has a floor, but the map has only one, so a cell is two numbers, X,Y")
            }
            _ => Ok(self),
        }
    }

    pub(crate) fn check_all(cells: &[Self], floors: u16) -> Result<()> {
        cells.iter().try_for_each(|cell| cell.checked(floors).map(drop))
    }

    /// The order in which reports list cells: floor by floor, and row by row.
    pub(crate) fn reading_order(self) -> impl Ord {
        (self.floor, self.cell.y, self.cell.x)
    }
}

impl From<Coordinates> for Place {
    fn from(Coordinates { cell, floor }: Coordinates) -> Self {
        Self::new(cell, floor.unwrap_or(0))
    }
}

impl From<&Coordinates> for Place {
    fn from(coordinates: &Coordinates) -> Self {
        (*coordinates).into()
    }
}

/// Parses `X,Y` or `X,Y,Z`, also in the brackets that they are printed with.
impl FromStr for Coordinates {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let mut numbers = text.trim_matches(['[', ']', '(', ')', ' ']).splitn(3, ',').map(str::trim);
            Some((Cell::new(numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?), numbers.next()))
        };
        let (cell, floor) = parse().ok_or("a cell is two 32-bit whole numbers, X,Y, such as 12,5")?;
        let floor = floor.map(str::parse).transpose();
        Ok(Self { cell, floor: floor.or(Err("in X,Y,Z, the floor Z is a whole number from 0 to 255"))? })
    }
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell.fmt(f)?;
        self.floor.map_or(Ok(()), |floor| write!(f, ",{floor}"))
    }
}

impl Serialize for Coordinates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Cell { x, y } = self.cell;
        match self.floor {
            None => (x, y).serialize(serializer),
            Some(floor) => (x, y, floor).serialize(serializer),
        }
    }
}
