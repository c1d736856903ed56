//! Any-angle routes.

use giljabi::{AngleFinder, AngleQuery, Outcome, Spot};
use pyo3::prelude::*;

use crate::arguments::{UnitClass, Vector};
use crate::error::Result;
use crate::map::Map;
use crate::results::Array;
use crate::search::found;

/// The shortest line through open space. `Map.any_angle_path` finds it.
#[pyclass(module = "giljabi", frozen)]
pub(crate) struct Polyline {
    pub(crate) line: giljabi::Polyline,
    /// Whether the line ends at the goal. It is false if `or_nearest` has chosen another end.
    #[pyo3(get)]
    reaches_goal: bool,
}

impl Polyline {
    pub(crate) fn find(
        py: Python<'_>,
        map: &Map,
        ends: [Vector; 2],
        class: UnitClass,
        or_nearest: bool,
    ) -> Result<Self> {
        let query = AngleQuery::new(Spot::new(ends[0].0)?, Spot::new(ends[1].0)?).class(class.0);
        let query = if or_nearest { query.or_nearest() } else { query };
        let outcome = map.read_detached(py, |map| AngleFinder::new().find(map, &query))?;
        Ok(Self { reaches_goal: matches!(outcome, Outcome::Found(_)), line: found(outcome)? })
    }
}

#[pymethods]
impl Polyline {
    /// The start, each corner at which the line bends, and the end, one point in each row.
    #[getter]
    fn waypoints(&self) -> Array<f64> {
        Array::rows(self.line.waypoints().iter().map(|spot| spot.to_f64()))
    }

    /// The length, in cells.
    #[getter]
    fn length(&self) -> f64 {
        self.line.length().to_f64()
    }

    /// The length times the cost of the terrain.
    #[getter]
    fn cost(&self) -> f64 {
        self.line.cost().to_f64()
    }

    /// Return whether the line lies in open space on the map as it is now.
    fn is_valid(&self, py: Python<'_>, map: &Map) -> bool {
        self.line.is_valid(&map.read(py))
    }

    fn __repr__(&self) -> String {
        format!("<Polyline of {} waypoints, length {}>", self.line.waypoints().len(), self.line.length())
    }
}
