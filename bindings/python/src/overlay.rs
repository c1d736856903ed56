//! Extra costs and obstacles for a search.

use pyo3::prelude::*;

use crate::arguments::{Cell, Cost, List};
use crate::error::Result;
use crate::lock::Lock;
use crate::results::{Pickle, pickle};

/// Extra costs and obstacles, such as danger or other units. They apply only to the searches that get the overlay.
#[pyclass(module = "giljabi", frozen)]
#[derive(Default)]
pub(crate) struct Overlay(Lock<giljabi::Overlay>);

impl Overlay {
    /// The copy shares its memory with the original.
    pub(crate) fn contents(&self, py: Python<'_>) -> giljabi::Overlay {
        self.0.read(py).clone()
    }

    fn mark(&self, py: Python<'_>, cells: List<Cell>, mark: impl Fn(&mut giljabi::Overlay, Cell)) {
        let mut overlay = self.0.write(py);
        cells.0.into_iter().for_each(|cell| mark(&mut overlay, cell));
    }
}

#[pymethods]
impl Overlay {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Make each step into one of these cells cost this much more. Whole numbers keep searches fast.
    fn add_cost(&self, py: Python<'_>, cells: List<Cell>, cost: Cost) {
        self.mark(py, cells, |overlay, cell| overlay.add_cost(cell, cost.0));
    }

    /// Forbid these cells, for example because enemies stand there.
    fn occupy(&self, py: Python<'_>, cells: List<Cell>) {
        self.mark(py, cells, giljabi::Overlay::occupy);
    }

    /// Let a unit pass through these cells but not stop there, for example because friends stand there.
    fn pass_only(&self, py: Python<'_>, cells: List<Cell>) {
        self.mark(py, cells, giljabi::Overlay::pass_only);
    }

    /// Make a move end when it enters one of these cells, as a zone of control does.
    fn end_move(&self, py: Python<'_>, cells: List<Cell>) {
        self.mark(py, cells, giljabi::Overlay::end_move);
    }

    /// Remove the extra costs and the obstacles of these cells.
    fn remove(&self, py: Python<'_>, cells: List<Cell>) {
        self.mark(py, cells, giljabi::Overlay::remove);
    }

    /// Remove everything.
    fn clear(&self, py: Python<'_>) {
        self.0.write(py).clear();
    }

    /// Return the extra cost of entering a cell.
    fn cost(&self, py: Python<'_>, cell: Cell) -> f64 {
        self.0.read(py).cost(cell).to_f64()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickle<'py, (String,)> {
        pickle::<Self, _>(py, "_unpickle", (serde_json::to_string(&self.contents(py))?,))
    }

    #[staticmethod]
    fn _unpickle(json: &str) -> Result<Self> {
        Ok(Self(Lock::new(serde_json::from_str(json)?)))
    }
}
