//! The library's values as Python's. Each is converted only after its method has returned.

use giljabi::{Place, Rect};
use numpy::{Element, PyArray, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple};
use pyo3::{IntoPyObjectExt, PyTypeInfo};

use crate::error::Result;

/// A cell as a tuple. It names its floor only if its map has floors.
#[derive(Clone, Copy, IntoPyObject)]
pub(crate) enum CellTuple {
    Flat(i32, i32),
    OnFloor(i32, i32, u16),
}

/// A new NumPy array.
pub(crate) struct Array<T> {
    shape: Vec<usize>,
    items: Vec<T>,
}

impl<T> Array<T> {
    pub(crate) fn list(items: impl IntoIterator<Item = T>) -> Self {
        let items: Vec<_> = items.into_iter().collect();
        Self { shape: vec![items.len()], items }
    }

    pub(crate) fn rows<const WIDTH: usize>(rows: impl IntoIterator<Item = [T; WIDTH]>) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        Self { shape: vec![rows.len(), WIDTH], items: rows.into_flattened() }
    }
}

impl<'py, T: Element> IntoPyObject<'py> for Array<T> {
    type Target = PyArrayDyn<T>;
    type Output = Bound<'py, Self::Target>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyArray::from_vec(py, self.items).reshape(self.shape)
    }
}

/// Whether the cells of a map are `(x, y)` or `(x, y, floor)`.
#[derive(Clone, Copy)]
pub(crate) struct Axes {
    pub(crate) has_floors: bool,
}

impl Axes {
    pub(crate) fn cell(self, Place { cell, floor }: Place) -> CellTuple {
        if self.has_floors {
            CellTuple::OnFloor(cell.x, cell.y, floor)
        } else {
            CellTuple::Flat(cell.x, cell.y)
        }
    }

    pub(crate) fn cells(self, places: impl Iterator<Item = Place>) -> Array<i32> {
        if self.has_floors {
            Array::rows(places.map(|Place { cell, floor }| [cell.x, cell.y, floor.into()]))
        } else {
            Array::rows(places.map(|place| place.cell.into()))
        }
    }
}

/// The cells that a map has. They never change, so they can be read with no lock.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub(crate) bounds: Rect,
    pub(crate) floors: u16,
}

impl Extent {
    pub(crate) fn axes(self) -> Axes {
        Axes { has_floors: self.floors > 1 }
    }

    /// An array indexed `[y, x]`, or `[floor, y, x]` if the map has floors.
    pub(crate) fn table<T>(self, value: impl FnMut(Place) -> T) -> Array<T> {
        let places = (0..self.floors).flat_map(|floor| self.bounds.on_floor(floor).places());
        let shape = [self.floors.into(), self.bounds.height() as usize, self.bounds.width() as usize];
        Array { shape: shape[usize::from(self.floors == 1)..].to_vec(), items: places.map(value).collect() }
    }
}

fn record_type<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    MODULE.get_or_try_init(py, || py.import("giljabi._records").map(Bound::unbind))?.bind(py).getattr(name)
}

/// An instance of the class of `_records.py` with this name. Its fields convert to a dict or to a tuple.
pub(crate) struct Record<Fields>(pub(crate) &'static str, pub(crate) Fields);

impl<'py, Fields: IntoPyObject<'py>> IntoPyObject<'py> for Record<Fields> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let (class, fields) = (record_type(py, self.0)?, self.1.into_bound_py_any(py)?);
        match fields.cast::<PyDict>() {
            Ok(by_name) => class.call((), Some(by_name)),
            Err(_) => class.call1(fields.cast::<PyTuple>()?),
        }
    }
}

/// What `__reduce__` returns: a function and its arguments.
pub(crate) type Pickle<'py, Arguments> = Result<(Bound<'py, PyAny>, Arguments)>;

/// Pickles an object as a call of a static method of its class.
pub(crate) fn pickle<'py, Class: PyTypeInfo, Arguments>(
    py: Python<'py>,
    method: &str,
    arguments: Arguments,
) -> Pickle<'py, Arguments> {
    Ok((Class::type_object(py).getattr(method)?, arguments))
}

pub(crate) fn tuple([x, y]: [f32; 2]) -> (f32, f32) {
    (x, y)
}
