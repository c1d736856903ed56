//! Paths from cell to cell.

use giljabi::Place;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple};

use crate::arguments::Bytes;
use crate::error::Result;
use crate::map::Map;
use crate::picture;
use crate::results::{Array, Axes, CellTuple, Pickle, pickle};

/// A path from cell to cell, with its exact cost. It is a sequence of its cells, from the start to the end.
#[pyclass(module = "giljabi", frozen, sequence)]
pub(crate) struct Path {
    pub(crate) path: giljabi::Path,
    axes: Axes,
    /// For the picture in a notebook. A pickle leaves it out.
    map: Option<Py<Map>>,
    /// The cells as tuples, made when they are first needed.
    tuples: std::sync::OnceLock<Py<PyTuple>>,
}

impl Path {
    pub(crate) fn new(path: giljabi::Path, map: &Bound<'_, Map>) -> Self {
        Self {
            path,
            axes: map.get().extent.axes(),
            map: Some(map.clone().unbind()),
            tuples: Default::default(),
        }
    }

    fn tuples<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyTuple>> {
        if let Some(tuples) = self.tuples.get() {
            return Ok(tuples.bind(py));
        }
        let cells: Vec<_> = self.path.places().map(|place| self.axes.cell(place)).collect();
        let tuples = PyTuple::new(py, cells)?.unbind();
        Ok(self.tuples.get_or_init(|| tuples).bind(py))
    }
}

fn waypoints(axes: Axes, cells: &[giljabi::Cell], floor_at: impl Fn(usize) -> u16) -> Array<i32> {
    axes.cells(cells.iter().enumerate().map(|(index, &cell)| Place::new(cell, floor_at(index))))
}

#[pymethods]
impl Path {
    /// The cost of the path when it was found.
    #[getter]
    fn cost(&self) -> f64 {
        self.path.cost().to_f64()
    }

    /// Every cell from the start to the end, one in each row.
    #[getter]
    fn cells(&self) -> Array<i32> {
        self.axes.cells(self.path.places())
    }

    /// The start, each cell at which the path turns, and the end, one in each row.
    #[getter]
    fn waypoints(&self) -> Array<i32> {
        waypoints(self.axes, self.path.waypoints(), |index| self.path.floor_at(index))
    }

    /// The indices of the waypoints that are reached in one move, through a link or across a wrapped edge.
    #[getter]
    fn hops(&self) -> Vec<usize> {
        (0..self.path.waypoints().len()).filter(|&index| self.path.hops_to(index)).collect()
    }

    /// The first cell.
    #[getter]
    fn start(&self) -> CellTuple {
        self.axes.cell(Place::new(self.path.start(), self.path.floor_at(0)))
    }

    /// The last cell.
    #[getter]
    fn end(&self) -> CellTuple {
        self.axes.cell(self.path.end_place())
    }

    /// Which goal of `Goal.any` the path has reached. It is 0 for other goals, and `None` if no goal was reached.
    #[getter]
    fn goal_index(&self) -> Option<usize> {
        self.path.goal_index()
    }

    /// The cell that `Map.nearest` has found, or `None` for a path from another search.
    #[getter]
    fn wanted(&self) -> Option<CellTuple> {
        self.path.wanted().map(|place| self.axes.cell(place))
    }

    /// The cell at which each turn ends, if the search had the option `per_turn`.
    #[getter]
    fn turn_ends(&self) -> Vec<CellTuple> {
        self.path.turn_ends().iter().map(|&place| self.axes.cell(place)).collect()
    }

    /// Return whether every step is legal on the map as it is now.
    fn is_valid(&self, py: Python<'_>, map: &Map) -> bool {
        self.path.is_valid(&map.read(py))
    }

    /// Return what the path costs on the map as it is now, or `None` if it is no longer valid.
    fn cost_on(&self, py: Python<'_>, map: &Map) -> Option<f64> {
        self.path.cost_on(&map.read(py)).map(f64::from)
    }

    /// Replace parts of the path with straight lines that keep a unit of this radius clear of the walls.
    #[pyo3(signature = (map, radius=0.0))]
    fn smooth(&self, py: Python<'_>, map: &Map, radius: f32) -> Result<SmoothPath> {
        Ok(SmoothPath { path: map.read_detached(py, |map| self.path.smooth(map, radius))?, axes: self.axes })
    }

    fn __len__(&self) -> usize {
        self.path.step_count() + 1
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.tuples(index.py())?.as_any().get_item(index)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.tuples(py)?.try_iter()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.path.cost() == other.path.cost() && self.path.places().eq(other.path.places())
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.tuples(py)?.hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (start, end) = (self.start().into_pyobject(py)?, self.end().into_pyobject(py)?);
        Ok(format!("<Path from {start} to {end}, cost {}>", self.path.cost()))
    }

    fn _repr_png_(this: &Bound<'_, Self>) -> Result<Option<Vec<u8>>> {
        this.get().map.as_ref().map(|map| picture::preview(this.py(), map.get(), Some(this))).transpose()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickle<'py, (Vec<u8>, bool)> {
        pickle::<Self, _>(py, "_unpickle", (self.path.to_bytes(), self.axes.has_floors))
    }

    #[staticmethod]
    fn _unpickle(data: Bytes, has_floors: bool) -> Result<Self> {
        let path = giljabi::Path::from_bytes(&data.0)?;
        Ok(Self { path, axes: Axes { has_floors }, map: None, tuples: Default::default() })
    }
}

/// Straight lines at any angle between the centres of cells. `Path.smooth` makes it.
#[pyclass(module = "giljabi", frozen)]
pub(crate) struct SmoothPath {
    path: giljabi::SmoothPath,
    axes: Axes,
}

#[pymethods]
impl SmoothPath {
    /// The cost of walking along the lines.
    #[getter]
    fn cost(&self) -> f64 {
        self.path.cost().to_f64()
    }

    /// The start, each cell at which the path turns, and the end, one in each row.
    #[getter]
    fn waypoints(&self) -> Array<i32> {
        waypoints(self.axes, self.path.waypoints(), |index| self.path.floor_at(index))
    }

    /// The indices of the waypoints that are reached in one move, through a link or across a wrapped edge.
    #[getter]
    fn hops(&self) -> Vec<usize> {
        (0..self.path.waypoints().len()).filter(|&index| self.path.hops_to(index)).collect()
    }

    /// Return whether every line is clear on the map as it is now.
    fn is_valid(&self, py: Python<'_>, map: &Map) -> bool {
        self.path.is_valid(&map.read(py))
    }

    fn __repr__(&self) -> String {
        format!("<SmoothPath of {} waypoints, cost {}>", self.path.waypoints().len(), self.path.cost())
    }
}
