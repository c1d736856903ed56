//! The cells at which a path may end.

use pyo3::prelude::*;

use crate::arguments::{Cell, Int, List, Pair, argument};
use crate::error::Result;
use crate::map::rectangle;
use crate::options::Sight;
use crate::results::{Pickle, pickle};

/// A goal of more than one cell. A path ends at the cell of the goal that is cheapest to reach.
#[pyclass(module = "giljabi", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct Goal(giljabi::Goal);

/// A `Goal` or a cell.
pub(crate) struct Target(pub(crate) giljabi::Goal);
argument!(Target, |value| {
    Ok(Self(match value.cast_exact::<Goal>() {
        Ok(goal) => goal.get().0.clone(),
        Err(_) => value.extract::<Cell>()?.0.into(),
    }))
});

#[pymethods]
impl Goal {
    /// Any of these cells or goals. `Path.goal_index` says which one was reached.
    #[staticmethod]
    fn any(goals: List<Bound<'_, PyAny>>) -> Result<Self> {
        let goals = goals.0.iter();
        Ok(Self(if goals.clone().any(|goal| goal.is_instance_of::<Self>()) {
            giljabi::Goal::any_of(
                goals.map(|goal| Ok(goal.extract::<Target>()?.0)).collect::<Result<Vec<_>>>()?,
            )
        } else {
            giljabi::Goal::any(goals.map(|cell| cell.extract()).collect::<PyResult<Vec<Cell>>>()?)
        }))
    }

    /// Any cell within `radius` of `centre`, which may be blocked itself.
    #[staticmethod]
    fn within(centre: Cell, radius: Int<u32>) -> Self {
        Self(giljabi::Goal::within(radius.0, centre))
    }

    /// Any cell whose distance from `centre` is from `least` to `most`.
    #[staticmethod]
    fn ring(centre: Cell, least: Int<u32>, most: Int<u32>) -> Self {
        Self(giljabi::Goal::ring(least.0..=most.0, centre))
    }

    /// Any cell that sees `target` from a distance of `least` to `most`.
    #[staticmethod]
    #[pyo3(signature = (target, least, most, *, sight=None))]
    fn in_sight(target: Cell, least: Int<u32>, most: Int<u32>, sight: Option<Sight>) -> Self {
        Self(giljabi::Goal::in_sight(least.0..=most.0, target, &sight.unwrap_or_default().0))
    }

    /// Any cell next to the rectangle with the top-left cell `corner` and the size `(width, height)`.
    #[staticmethod]
    #[pyo3(signature = (corner, size=Pair([1, 1])), text_signature = "(corner, size=(1, 1))")]
    fn beside(corner: Cell, size: Pair<u32>) -> Self {
        Self(giljabi::Goal::beside(rectangle(corner, size)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickle<'py, (String,)> {
        pickle::<Self, _>(py, "_unpickle", (serde_json::to_string(&self.0)?,))
    }

    #[staticmethod]
    fn _unpickle(json: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(json)?))
    }
}
