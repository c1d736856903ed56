//! Python's values as the library's.

use std::fmt::Display;
use std::str::FromStr;

use giljabi::crowd::{Position, UnitId};
use giljabi::{Budget, ClassId, ErrorCode, Place, Terrain, Tiles};
use numpy::{PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString, PyTuple};

use crate::error::{Error, Result, noted, wrong_type};

/// Implements `FromPyObject` with a function that may return any [`Error`].
macro_rules! argument {
    ($type:ty $(where [$($parameters:tt)+])?, |$value:ident| $body:expr) => {
        impl<'py, $($($parameters)+)?> FromPyObject<'_, 'py> for $type {
            type Error = PyErr;

            fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
                let convert = |$value: &Bound<'py, PyAny>| -> $crate::error::Result<Self> { $body };
                Ok(convert(&value)?)
            }
        }
    };
}

pub(crate) use argument;

/// An integer type, with its range for messages.
pub(crate) trait Integer: TryFrom<i64> + Display {
    const RANGE: [i64; 2];
}

macro_rules! integers {
    ($($type:ty),+) => {$(
        impl Integer for $type {
            const RANGE: [i64; 2] = [Self::MIN as i64, if size_of::<Self>() == 8 { i64::MAX } else { Self::MAX as i64 }];
        }
    )+};
}

integers!(u8, u16, u32, u64, i32);

/// Converts an integer of any size. If it does not fit, the error has this `code`, and says `what` it is for.
fn integer<T: Integer>(value: &Bound<'_, PyAny>, what: &str, code: ErrorCode) -> Result<T> {
    let number = match value.extract::<i64>() {
        Ok(number) => Some(number),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => None,
        Err(_) => return Err(wrong_type(&format!("an integer for {what}"), value).into()),
    };
    number.and_then(|number| T::try_from(number).ok()).ok_or_else(|| {
        let ([least, most], found) =
            (T::RANGE, number.map_or("so large".into(), |number| number.to_string()));
        Error::new(code, format!("{what} must be from {least} to {most}, not {found}"))
    })
}

/// An integer that is refused with a `ValueError` if it does not fit.
#[derive(Clone, Copy)]
pub(crate) struct Int<T>(pub(crate) T);
argument!(Int<T> where [T: Integer], |value| integer(value, "this argument", ErrorCode::OutOfRange).map(Self));

#[derive(Clone, Copy)]
pub(crate) struct TerrainId(pub(crate) Terrain);
argument!(TerrainId, |value| integer(value, "a terrain id", ErrorCode::OutOfRange)
    .map(|id| Self(Terrain::new(id))));

#[derive(Clone, Copy, Default)]
pub(crate) struct UnitClass(pub(crate) ClassId);
argument!(UnitClass, |value| integer::<u8>(value, "a class id", ErrorCode::UnknownClass)
    .map(|id| Self(id.into())));

#[derive(Clone, Copy)]
pub(crate) struct Unit(pub(crate) UnitId);
argument!(Unit, |value| integer::<u64>(value, "a unit's id", ErrorCode::DeadUnit).map(|id| Self(id.into())));

#[derive(Clone, Copy)]
pub(crate) struct Work(pub(crate) u64);
argument!(Work, |value| integer(value, "work", ErrorCode::OutOfRange).map(Self));

impl Work {
    pub(crate) fn budget(work: Option<Self>) -> Budget {
        work.map_or(Budget::unlimited(), |work| Budget::work(work.0))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Cost(pub(crate) giljabi::Cost);
argument!(Cost, |value| Ok(Self(giljabi::Cost::from_f64(value.extract()?)?)));

/// One of the names of an enum.
#[derive(Clone, Copy)]
pub(crate) struct Name<T>(pub(crate) T);
argument!(Name<T> where [T: FromStr<Err = giljabi::Error>], |value| Ok(Self(value.extract::<&str>()?.parse()?)));

fn is_text(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>()
}

/// Converts a tuple, a list, an array or a vector of two items, and a third if `may_have_floor`.
fn coordinates<'py, T>(
    value: &Bound<'py, PyAny>,
    expected: &str,
    may_have_floor: bool,
    convert: impl Fn(&Bound<'py, PyAny>) -> Result<T>,
) -> Result<([T; 2], u16)> {
    let tuple = value.cast::<PyTuple>().ok();
    let length = match tuple {
        Some(tuple) => tuple.len(),
        None if is_text(value) || value.is_instance_of::<PyDict>() => 0,
        None => value.len().unwrap_or(0),
    };
    if length != 2 && !(length == 3 && may_have_floor) {
        return Err(wrong_type(expected, value).into());
    }
    let item = |index: usize| tuple.map_or_else(|| value.get_item(index), |tuple| tuple.get_item(index));
    let pair = [convert(&item(0)?)?, convert(&item(1)?)?];
    Ok((pair, if length == 3 { integer(&item(2)?, "a floor", ErrorCode::NoSuchFloor)? } else { 0 }))
}

#[derive(Clone, Copy)]
pub(crate) struct Cell(pub(crate) Place);
argument!(Cell, |value| {
    let coordinate = |item: &_| integer(item, "a coordinate", ErrorCode::Outside);
    let (cell, floor) = coordinates::<i32>(value, "a cell (x, y) or (x, y, floor)", true, coordinate)?;
    Ok(Self(Place::new(cell, floor)))
});

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        cell.0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Point(pub(crate) Position);
argument!(Point, |value| {
    let (point, floor) =
        coordinates::<f32>(value, "a point (x, y) or (x, y, floor)", true, |item| Ok(item.extract()?))?;
    Ok(Self(Position::new(point, floor)))
});

impl From<Point> for Position {
    fn from(point: Point) -> Self {
        point.0
    }
}

/// Two integers, such as a size or an offset.
#[derive(Clone, Copy)]
pub(crate) struct Pair<T>(pub(crate) [T; 2]);
argument!(Pair<T> where [T: Integer], |value| {
    Ok(Self(coordinates(value, "two integers", false, |item| Ok(item.extract::<Int<T>>()?.0))?.0))
});

#[derive(Clone, Copy)]
pub(crate) struct Vector(pub(crate) [f32; 2]);
argument!(Vector, |value| Ok(Self(coordinates(value, "two numbers", false, |item| Ok(item.extract()?))?.0)));

/// The items of any iterable, or the rows of an array.
pub(crate) struct List<T>(pub(crate) Vec<T>);
argument!(List<T> where [T: FromPyObjectOwned<'py>], |value| {
    if is_text(value) {
        return Err(wrong_type("a list", value).into());
    }
    // Lists of Python's own numbers are much faster to read than the rows of an array.
    let items = if value.is_instance_of::<PyUntypedArray>() { value.call_method0("tolist")? } else { value.clone() };
    let items = items.try_iter()?.enumerate().map(|(index, item)| {
        item?.extract().map_err(|error| noted(value.py(), error, format!("in item {index} of a list")))
    });
    Ok(Self(items.collect::<PyResult<_>>()?))
});

/// The items of a mapping.
pub(crate) struct Items<Key, Value>(pub(crate) Vec<(Key, Value)>);
argument!(Items<Key, Value> where [Key: FromPyObjectOwned<'py>, Value: FromPyObjectOwned<'py>], |value| {
    let items = value.call_method0("items").map_err(|_| wrong_type("a dict", value))?;
    Ok(Self(items.extract::<List<_>>()?.0))
});

/// The contents of `bytes`, a `bytearray`, a `memoryview` or the like.
pub(crate) struct Bytes(pub(crate) Vec<u8>);
argument!(Bytes, |value| {
    let view = pyo3::types::PyMemoryView::from(value)?;
    Ok(Self(view.call_method0("tobytes")?.extract::<&[u8]>().map_err(PyErr::from)?.to_vec()))
});

/// An array of terrain ids, indexed `[y, x]` or `[floor, y, x]`. It has at least one floor.
pub(crate) struct Floors(pub(crate) Vec<Tiles>);
argument!(Floors, |value| {
    let py = value.py();
    let array = py.import("numpy")?.call_method1("asarray", (value,))?;
    let (floors, height, width) = match *array.cast::<PyUntypedArray>().map_err(PyErr::from)?.shape() {
        [height, width] => (1, height, width),
        [floors, height, width] => (floors, height, width),
        _ => return Err(wrong_type("an array indexed [y, x] or [floor, y, x]", value).into()),
    };
    check_size(width as u64, height as u64, floors as u64)?;
    let ids = py.import("giljabi._arrays")?.call_method1("terrain_ids", (array,))?;
    let ids: PyReadonlyArrayDyn<'_, u8> = ids.extract()?;
    let floors = ids.as_slice().map_err(PyErr::from)?.chunks(width * height).map(|floor| {
        Tiles::new(width as u32, height as u32, floor.iter().copied().map(Terrain::new).collect())
    });
    Ok(Self(floors.collect::<Result<_, _>>()?))
});

/// Refuses a map that is too large, before its floors take any memory.
pub(crate) fn check_size(width: u64, height: u64, floors: u64) -> Result<()> {
    Tiles::check_size(width, height)?;
    if floors > giljabi::Map::MAX_FLOORS as u64 {
        let (found, limit) = (floors as usize, giljabi::Map::MAX_FLOORS);
        return Err(giljabi::Error::TooMany { what: "floors", found, limit }.into());
    }
    Ok(Tiles::check_size(width, height * floors)?)
}
