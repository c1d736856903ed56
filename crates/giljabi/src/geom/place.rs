//! A cell on one floor of a map.

use core::fmt;

use super::Cell;

/// A cell, and the floor that it is on. Floors are counted from 0.
///
/// Methods accept any `impl Into<Place>`. A plain cell, such as `(3, 4)`, is on floor 0. So a game with one floor never
/// needs this type.
///
/// ```
/// use giljabi::{Map, Place};
/// let map: Map = "..>\n---\n..<".parse()?;
/// let path = map.path((0, 0), Place::new((0, 0), 1))?;
/// assert_eq!(path.places().map(|place| place.floor).collect::<Vec<_>>(), [0, 0, 0, 1, 1, 1]);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias = "level", alias = "z")]
pub struct Place {
    /// The floor.
    pub floor: u16,
    /// The cell on that floor.
    pub cell: Cell,
}

impl Place {
    /// The place of `cell` on `floor`.
    pub fn new(cell: impl Into<[i32; 2]>, floor: u16) -> Self {
        Self { floor, cell: Cell::of(cell) }
    }
}

impl<C: Into<[i32; 2]>> From<C> for Place {
    #[inline]
    fn from(cell: C) -> Self {
        Self::new(cell, 0)
    }
}

impl From<&Place> for Place {
    fn from(place: &Place) -> Self {
        *place
    }
}

/// Prints `x,y,floor`, or `x,y` on floor 0.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.floor == 0 { self.cell.fmt(f) } else { write!(f, "{},{}", self.cell, self.floor) }
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Cell { x, y } = self.cell;
        if self.floor == 0 { write!(f, "({x}, {y})") } else { write!(f, "({x}, {y}, {})", self.floor) }
    }
}

/// A place is `[x, y, floor]`. Floor 0 is left out, so that it is written as a [`Cell`] is.
#[cfg(feature = "serde")]
mod form {
    use alloc::vec::Vec;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Place;

    impl Serialize for Place {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let numbers = [self.cell.x, self.cell.y, self.floor.into()];
            numbers[..if self.floor == 0 { 2 } else { 3 }].serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Place {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            match Vec::<i32>::deserialize(deserializer)?[..] {
                [x, y] => Ok(Self::new([x, y], 0)),
                [x, y, floor] => Ok(Self::new([x, y], floor.try_into().map_err(D::Error::custom)?)),
                ref numbers => Err(D::Error::invalid_length(numbers.len(), &"x, y and perhaps a floor")),
            }
        }
    }
}
