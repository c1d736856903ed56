//! Flow fields.

use giljabi::{FieldQuery, Status};
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::arguments::{Cell, Cost, Items, List, Work};
use crate::error::Result;
use crate::lock::{Lock, run_slice};
use crate::map::Map;
use crate::options::{self, Options, apply};
use crate::path::Path;
use crate::picture;
use crate::results::{Array, CellTuple};

/// A flow field: for every cell, the cost to the nearest goal and the next cell on the way. `Map.field` makes it.
#[pyclass(module = "giljabi", frozen)]
pub(crate) struct Field {
    map: Py<Map>,
    pub(crate) state: Lock<(giljabi::Field, Status)>,
}

impl Field {
    pub(crate) fn query(goals: &Bound<'_, PyAny>, options: Option<&Options>) -> Result<FieldQuery> {
        let query = if goals.is_instance_of::<PyMapping>() {
            let Items::<Cell, Cost>(goals) = goals.extract()?;
            goals.into_iter().fold(FieldQuery::default(), |query, (cell, cost)| query.goal(cell, cost.0))
        } else {
            FieldQuery::new(goals.extract::<List<Cell>>()?.0)
        };
        apply(query, options, options::field)
    }

    pub(crate) fn start(map: &Bound<'_, Map>, query: &FieldQuery, work: Option<Work>) -> Result<Self> {
        let (py, mut field) = (map.py(), giljabi::Field::new());
        let contents = &*map.get().read(py);
        field.start_with(contents, query)?;
        let status = run_slice(py, work, |budget| field.step(contents, budget))?;
        Ok(Self { map: map.clone().unbind(), state: Lock::new((field, status)) })
    }
}

#[pymethods]
impl Field {
    /// Continue a paused search with at most this much work. Return "done", "pending" or "map_changed".
    #[pyo3(signature = (work=None))]
    fn step(&self, py: Python<'_>, work: Option<Work>) -> Result<&'static str> {
        let (field, status) = &mut *self.state.write(py);
        if *status == Status::Pending {
            let map = &*self.map.get().read(py);
            *status = run_slice(py, work, |budget| field.step(map, budget))?;
        }
        Ok(status.name())
    }

    /// Whether the field is complete, and the map has not changed since it was made.
    #[getter]
    fn is_current(&self, py: Python<'_>) -> bool {
        self.state.read(py).0.is_current(&self.map.get().read(py))
    }

    /// Return the least cost from a cell to a goal, or `None` if there is no path.
    fn cost_from(&self, py: Python<'_>, cell: Cell) -> Option<f64> {
        self.state.read(py).0.cost_from(cell).map(f64::from)
    }

    /// Return the next cell on a cheapest path, or `None` if the cell is a goal or has no path.
    fn next_from(&self, py: Python<'_>, cell: Cell) -> Option<CellTuple> {
        self.state.read(py).0.next_place(cell).map(|place| self.map.get().extent.axes().cell(place))
    }

    /// Return the whole path from a cell to a goal, or `None` if there is none. This needs no further search.
    fn path_from(&self, py: Python<'_>, cell: Cell) -> Option<Path> {
        self.state.read(py).0.path_from(cell).map(|path| Path::new(path, self.map.bind(py)))
    }

    /// Return the cost from each cell of the map, indexed like `Map.to_array`. It is infinite where there is no path.
    fn to_array(&self, py: Python<'_>) -> Array<f64> {
        let (field, extent) = (&self.state.read(py).0, self.map.get().extent);
        py.detach(|| extent.table(|place| field.cost_from(place).map_or(f64::INFINITY, f64::from)))
    }

    fn _repr_png_(this: &Bound<'_, Self>) -> Result<Vec<u8>> {
        picture::preview(this.py(), this.get().map.get(), Some(this))
    }
}
