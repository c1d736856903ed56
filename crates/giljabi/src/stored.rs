//! Values of any length in a saved file, each stored as its parts in order.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;

use glam::Vec2;

use crate::bytes::{Reader, Writer, ensure};
use crate::error::{Error, Result};
use crate::geom::{Cell, Frame, Place, Pos};
use crate::map::{ClassId, Map};

/// A value that can be saved and loaded.
///
/// `restore` refuses an invalid value, such as a number that is not finite, a cell outside `map` or a class that `map`
/// does not have.
pub(crate) trait Stored: Sized {
    fn store(&self, out: &mut Writer);

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self>;
}

/// Stores the named fields of a struct, or an enum's variant by its number and then its fields. The list is the file
/// format, so a change to it needs a new version. Renaming a field changes nothing, as names are not stored.
macro_rules! stored {
    (struct $name:ty { $($field:tt),+ $(; $($unsaved:ident),+)? }) => {
        impl crate::stored::Stored for $name {
            fn store(&self, out: &mut crate::bytes::Writer) {
                $(crate::stored::Stored::store(&self.$field, out);)+
            }

            fn restore(input: &mut crate::bytes::Reader<'_>, map: &crate::Map) -> crate::Result<Self> {
                Ok(Self {
                    $($field: crate::stored::Stored::restore(input, map)?,)+
                    $($($unsaved: Default::default(),)+)?
                })
            }
        }
    };
    (enum $name:ty { $($code:literal => $variant:ident $(($($field:ident),+))?),+ $(; $unsaved:pat)? }) => {
        impl crate::stored::Stored for $name {
            fn store(&self, out: &mut crate::bytes::Writer) {
                match self {
                    $(Self::$variant $(($($field),+))? => {
                        out.put::<u8>($code);
                        $($(crate::stored::Stored::store($field, out);)+)?
                    })+
                    $($unsaved => out.put(u8::MAX),)?
                }
            }

            fn restore(input: &mut crate::bytes::Reader<'_>, map: &crate::Map) -> crate::Result<Self> {
                match <u8 as crate::stored::Stored>::restore(input, map)? {
                    $($code => {
                        $($(let $field = crate::stored::Stored::restore(input, map)?;)+)?
                        Ok(Self::$variant $(($($field),+))?)
                    })+
                    _ => Err(crate::Error::Damaged { cause: "a value is of no known kind" }),
                }
            }
        }
    };
}

pub(crate) use stored;

/// Stores a type as a plain number, and restores it if `$check` gives a value.
macro_rules! stored_as {
    ($($name:ty: $plain:ty, $encode:expr, $check:expr;)+) => {$(
        impl Stored for $name {
            fn store(&self, out: &mut Writer) {
                out.put::<$plain>($encode(*self));
            }

            fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
                let check: fn($plain, &Map) -> Option<Self> = $check;
                check(input.get()?, map).ok_or(Error::Damaged { cause: "a value is out of range" })
            }
        }
    )+};
}

stored_as! {
    u8: u8, u8::from, |number, _| Some(number);
    u16: u16, u16::from, |number, _| Some(number);
    u32: u32, u32::from, |number, _| Some(number);
    u64: u64, u64::from, |number, _| Some(number);
    i32: i32, i32::from, |number, _| Some(number);
    bool: u8, u8::from, |number, _| (number < 2).then_some(number == 1);
    f32: u32, f32::to_bits, |bits, _| Some(f32::from_bits(bits)).filter(|number| number.abs() <= 1e18);
    Cell: [i32; 2], <[i32; 2]>::from, |cell, map| map.bounds().contains(cell).then_some(cell.into());
    ClassId: u8, |id: ClassId| id.0, |id, map| map.class(ClassId(id)).map(|_| ClassId(id));
}

stored!(struct Vec2 { x, y });

impl Stored for Place {
    fn store(&self, out: &mut Writer) {
        self.cell.store(out);
        self.floor.store(out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let place = Self::new(Cell::restore(input, map)?, input.get()?);
        ensure(place.floor < map.floors(), "a place is on a floor that the map lacks").map(|()| place)
    }
}

/// A place that may be outside the map.
pub(crate) struct Anywhere(pub(crate) Place);

impl Stored for Anywhere {
    fn store(&self, out: &mut Writer) {
        self.0.store(out);
    }

    fn restore(input: &mut Reader<'_>, _: &Map) -> Result<Self> {
        Ok(Self(Place::new(input.get::<[i32; 2]>()?, input.get()?)))
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn store(&self, out: &mut Writer) {
        self.0.store(out);
        self.1.store(out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        Ok((A::restore(input, map)?, B::restore(input, map)?))
    }
}

impl<T: Stored> Stored for Option<T> {
    fn store(&self, out: &mut Writer) {
        self.is_some().store(out);
        self.iter().for_each(|value| value.store(out));
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        bool::restore(input, map)?.then(|| T::restore(input, map)).transpose()
    }
}

impl<T: Stored> Stored for Box<T> {
    fn store(&self, out: &mut Writer) {
        T::store(self, out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        T::restore(input, map).map(Self::new)
    }
}

pub(crate) fn store_all<'a, T: Stored + 'a>(items: impl ExactSizeIterator<Item = &'a T>, out: &mut Writer) {
    out.put(items.len() as u64);
    items.for_each(|item| item.store(out));
}

impl<T: Stored> Stored for Vec<T> {
    fn store(&self, out: &mut Writer) {
        store_all(self.iter(), out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let count: u64 = input.get()?;
        ensure(count <= input.0.len() as u64, "a part runs past the end")?;
        (0..count).map(|_| T::restore(input, map)).collect()
    }
}

impl<T: Stored> Stored for VecDeque<T> {
    fn store(&self, out: &mut Writer) {
        store_all(self.iter(), out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        Vec::restore(input, map).map(Self::from)
    }
}

impl<T: Stored, const N: usize> Stored for [T; N] {
    fn store(&self, out: &mut Writer) {
        store_all(self.iter(), out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        Vec::restore(input, map)?
            .try_into()
            .map_err(|_| Error::Damaged { cause: "a list is of the wrong length" })
    }
}

impl Stored for String {
    fn store(&self, out: &mut Writer) {
        out.list(self.as_bytes());
    }

    fn restore(input: &mut Reader<'_>, _: &Map) -> Result<Self> {
        Self::from_utf8(input.list()?).map_err(|_| Error::Damaged { cause: "a name is not text" })
    }
}

/// A list of places. On a map with one floor it is a list of cells, as version 1 has it.
pub(crate) fn store_places(frame: &Frame, places: Vec<Place>, out: &mut Writer) {
    if frame.has_floors() {
        places.store(out);
    } else {
        places.iter().map(|place| place.cell).collect::<Vec<_>>().store(out);
    }
}

pub(crate) fn restore_places(input: &mut Reader<'_>, map: &Map) -> Result<Vec<Place>> {
    if map.frame.has_floors() {
        return Vec::restore(input, map);
    }
    Ok(Vec::<Cell>::restore(input, map)?.into_iter().map(Place::from).collect())
}

impl Stored for Pos {
    fn store(&self, out: &mut Writer) {
        out.put([self.x, self.y]);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let [x, y] = input.get()?;
        ensure(map.frame.holds(Self { x, y }), "a cell is outside the map").map(|()| Self { x, y })
    }
}

/// A copy of the map, on which a search or a bake runs.
impl Stored for Map {
    fn store(&self, out: &mut Writer) {
        out.list(&self.to_bytes());
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let copy = Self::from_bytes(input.section()?.0)?;
        ensure(copy.frame == map.frame, "a search is of another map").map(|()| copy)
    }
}
