//! Movement ranges.

use giljabi::{Status, Survey};
use pyo3::prelude::*;

use crate::arguments::{Cell, Work};
use crate::error::Result;
use crate::lock::{Lock, run_slice};
use crate::map::Map;
use crate::options::{self, Limit, Options, apply};
use crate::path::Path;
use crate::picture;
use crate::results::Array;

/// The cells that a unit can reach, each with its cost and its path. `Map.range` makes it.
#[pyclass(module = "giljabi", frozen)]
pub(crate) struct Range {
    map: Py<Map>,
    pub(crate) state: Lock<(giljabi::Range, Status)>,
}

impl Range {
    pub(crate) fn survey(start: Cell, limit: Option<Limit>, options: Option<&Options>) -> Result<Survey> {
        let survey = apply(Survey::new(start), options, options::survey)?;
        Ok(if let Some(limit) = limit { survey.within(limit.0) } else { survey })
    }

    pub(crate) fn start(map: &Bound<'_, Map>, survey: &Survey, work: Option<Work>) -> Result<Self> {
        let (py, mut range) = (map.py(), giljabi::Range::new());
        let contents = &*map.get().read(py);
        range.start(contents, survey)?;
        let status = run_slice(py, work, |budget| range.step(contents, budget))?;
        Ok(Self { map: map.clone().unbind(), state: Lock::new((range, status)) })
    }
}

#[pymethods]
impl Range {
    /// Continue a paused search with at most this much work. Return "done", "pending" or "map_changed".
    #[pyo3(signature = (work=None))]
    fn step(&self, py: Python<'_>, work: Option<Work>) -> Result<&'static str> {
        let (range, status) = &mut *self.state.write(py);
        if *status == Status::Pending {
            let map = &*self.map.get().read(py);
            *status = run_slice(py, work, |budget| range.step(map, budget))?;
        }
        Ok(status.name())
    }

    /// The cells, one in each row. The start is first.
    #[getter]
    fn cells(&self, py: Python<'_>) -> Array<i32> {
        self.map.get().extent.axes().cells(self.state.read(py).0.places().map(|(place, _)| place))
    }

    /// The least cost to each of `cells`.
    #[getter]
    fn costs(&self, py: Python<'_>) -> Array<f64> {
        Array::list(self.state.read(py).0.places().map(|(_, cost)| cost.to_f64()))
    }

    /// Return the least cost to a cell, or `None` if it is out of range.
    fn cost_to(&self, py: Python<'_>, cell: Cell) -> Option<f64> {
        self.state.read(py).0.cost_to(cell).map(f64::from)
    }

    /// Return a cheapest path to a cell, or `None` if it is out of range. This needs no further search.
    fn path_to(&self, py: Python<'_>, cell: Cell) -> Option<Path> {
        self.state.read(py).0.path_to(cell).map(|path| Path::new(path, self.map.bind(py)))
    }

    /// Return the cost to each cell of the map, indexed like `Map.to_array`. It is infinite out of range.
    fn to_array(&self, py: Python<'_>) -> Array<f64> {
        let (range, extent) = (&self.state.read(py).0, self.map.get().extent);
        py.detach(|| extent.table(|place| range.cost_to(place).map_or(f64::INFINITY, f64::from)))
    }

    fn __contains__(&self, py: Python<'_>, cell: Cell) -> bool {
        self.cost_to(py, cell).is_some()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyIterator>> {
        let axes = self.map.get().extent.axes();
        let cells: Vec<_> = self.state.read(py).0.places().map(|(place, _)| axes.cell(place)).collect();
        cells.into_pyobject(py)?.try_iter()
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.state.read(py).0.places().count()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Range of {} cells>", self.__len__(py))
    }

    fn _repr_png_(this: &Bound<'_, Self>) -> Result<Vec<u8>> {
        picture::preview(this.py(), this.get().map.get(), Some(this))
    }
}
