//! Fog of war.

use giljabi::sense::Visibility;
use pyo3::prelude::*;

use crate::arguments::{Bytes, Cell, Int, Pair};
use crate::error::Result;
use crate::lock::Lock;
use crate::map::{Map, rectangle};
use crate::options::{Sight, cone};
use crate::results::{Array, Pickle, pickle};

/// Fog of war: what one side knows about the real map. At first it has seen no cell.
///
/// A cell stays in view for `in_view_for` ticks after it is seen. With `forget_after`, the side forgets a cell that it
/// has not seen for that many ticks. `sight` says which terrains are opaque.
#[pyclass(module = "giljabi", frozen)]
pub(crate) struct Fog {
    pub(crate) real: Py<Map>,
    pub(crate) state: Lock<giljabi::sense::Fog>,
}

#[pymethods]
impl Fog {
    #[new]
    #[pyo3(signature = (real, *, sight=None, in_view_for=Int(1), forget_after=None))]
    #[pyo3(text_signature = "(real, *, sight=None, in_view_for=1, forget_after=None)")]
    fn new(
        py: Python<'_>,
        real: Py<Map>,
        sight: Option<Sight>,
        in_view_for: Int<u32>,
        forget_after: Option<Int<u32>>,
    ) -> Self {
        let fog = real.get().read_detached(py, giljabi::sense::Fog::new);
        let mut fog = fog.sight(sight.unwrap_or_default().0).in_view_for(in_view_for.0);
        if let Some(ticks) = forget_after {
            fog.set_forget_after(ticks.0);
        }
        Self { real, state: Lock::new(fog) }
    }

    /// The map as this side believes it to be, on which unseen cells are open. It is read-only, and follows the fog.
    #[getter]
    fn map(this: Py<Self>) -> Map {
        Map::of_fog(this)
    }

    /// Reveal what is seen from a cell, as `Map.view` finds it. Return whether the side's map has changed.
    #[pyo3(signature = (cell, radius=None, *, facing=None, degrees=None))]
    fn look(
        &self,
        py: Python<'_>,
        cell: Cell,
        radius: Option<Int<u32>>,
        facing: Option<Pair<i32>>,
        degrees: Option<f32>,
    ) -> Result<bool> {
        let (cone, fog) = (cone(radius, facing, degrees)?, &mut *self.state.write(py));
        Ok(self.real.get().read_detached(py, |real| fog.look(real, cell, cone))?)
    }

    /// Reveal a rectangle, even behind walls. Return whether the side's map has changed.
    fn reveal(&self, py: Python<'_>, corner: Cell, size: Pair<u32>) -> Result<bool> {
        let fog = &mut *self.state.write(py);
        Ok(self.real.get().read_detached(py, |real| fog.reveal(real, rectangle(corner, size)))?)
    }

    /// Advance the fog's clock by one tick. Return whether the side has forgotten something that changes its map.
    fn tick(&self, py: Python<'_>) -> bool {
        self.state.write(py).tick()
    }

    /// Return how well the side knows a cell: "unseen", "remembered" or "in_view".
    fn visibility(&self, py: Python<'_>, cell: Cell) -> &'static str {
        self.state.read(py).visibility(cell).name()
    }

    /// Return 0 for each unseen cell, 1 for a remembered one and 2 for one in view, indexed like `Map.to_array`.
    fn to_array(&self, py: Python<'_>) -> Array<u8> {
        let (fog, extent) = (&*self.state.read(py), self.real.get().extent);
        py.detach(|| {
            extent.table(|place| match fog.visibility(place) {
                Visibility::InView => 2,
                Visibility::Remembered => 1,
                _ => 0,
            })
        })
    }

    /// Return the fog as bytes, without the real map.
    fn to_bytes(&self, py: Python<'_>) -> Vec<u8> {
        self.state.read(py).to_bytes()
    }

    /// Load a fog that `to_bytes` saved.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, real: Py<Map>, data: Bytes) -> Result<Self> {
        let fog = real.get().read_detached(py, |real| giljabi::sense::Fog::from_bytes(real, &data.0))?;
        Ok(Self { real, state: Lock::new(fog) })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickle<'py, (Py<Map>, Vec<u8>)> {
        pickle::<Self, _>(py, "from_bytes", (self.real.clone_ref(py), self.to_bytes(py)))
    }
}
