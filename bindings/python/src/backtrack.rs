//! The backtracking engine, for a puzzle that is written in Python.

use std::sync::{Arc, Mutex, PoisonError};

use giljabi::Budget;
use giljabi::backtrack::{self, Counts, Step};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::Work;

/// A Python object that the engine can clone.
pub(crate) type Object = Arc<Py<PyAny>>;

/// The first exception that a Python method has raised.
///
/// The engine's traits cannot fail. So the exception waits here, no more methods are called, and the caller of the engine
/// raises it after the present unit of work.
#[derive(Clone, Default)]
pub(crate) struct Failure(Arc<Mutex<Option<PyErr>>>);

impl Failure {
    pub(crate) fn catch<T: Default>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
        let slot = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if slot().is_some() {
            return T::default();
        }
        Python::attach(call).unwrap_or_else(|error| {
            *slot() = Some(error);
            T::default()
        })
    }

    pub(crate) fn raise(&self) -> PyResult<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}

/// A puzzle or a game, whose methods the engine calls.
pub(crate) struct Callee {
    pub(crate) object: Py<PyAny>,
    pub(crate) failure: Failure,
}

impl Callee {
    pub(crate) fn ask<T: Default>(
        &self,
        method: &str,
        argument: Option<&Object>,
        convert: impl FnOnce(Bound<'_, PyAny>) -> PyResult<T>,
    ) -> T {
        self.failure.catch(|py| {
            let object = self.object.bind(py);
            convert(argument.map_or_else(
                || object.call_method0(method),
                |choice| object.call_method1(method, (&**choice,)),
            )?)
        })
    }

    pub(crate) fn tell(&self, method: &str, argument: &Object) {
        self.ask(method, Some(argument), |_| Ok(()));
    }

    pub(crate) fn offer(&self, method: &str, offer: impl FnMut(Object)) {
        let choices = self.ask(method, None, |choices| {
            choices.try_iter()?.map(|choice| Ok(Arc::new(choice?.unbind()))).collect::<PyResult<Vec<_>>>()
        });
        choices.into_iter().for_each(offer);
    }
}

impl backtrack::Puzzle for Callee {
    type Choice = Object;

    fn choices(&self, offer: impl FnMut(Object)) {
        self.offer("choices", offer);
    }

    fn apply(&mut self, choice: &Object) {
        self.tell("apply", choice);
    }

    fn undo(&mut self, choice: &Object) {
        self.tell("undo", choice);
    }

    fn is_complete(&self) -> bool {
        self.ask("is_complete", None, |answer| answer.is_truthy())
    }

    fn allows(&self, choice: &Object) -> bool {
        self.ask("allows", Some(choice), |answer| answer.is_truthy())
    }

    fn is_hopeless(&self) -> bool {
        self.ask("is_hopeless", None, |answer| answer.is_truthy())
    }

    fn least_cost(&self) -> i64 {
        self.ask("least_cost", None, |answer| answer.extract())
    }
}

/// The engine behind `giljabi.backtrack.Search`.
#[pyclass(module = "giljabi._native")]
pub(crate) struct Backtracker {
    search: backtrack::Search<Callee>,
    has_failed: bool,
}

#[pymethods]
impl Backtracker {
    #[new]
    fn new(puzzle: Py<PyAny>, pruning: bool, improving: bool) -> Self {
        let search =
            backtrack::Search::new(Callee { object: puzzle, failure: Failure::default() }).pruning(pruning);
        Self { search: if improving { search.improving() } else { search }, has_failed: false }
    }

    fn step(&mut self, py: Python<'_>, work: Option<Work>) -> PyResult<&'static str> {
        if self.has_failed {
            return Ok("done");
        }
        for _ in 0..work.map_or(u64::MAX, |work| work.0) {
            py.check_signals()?;
            let step = self.search.step(&mut Budget::work(1));
            self.search.puzzle().failure.raise().inspect_err(|_| self.has_failed = true)?;
            match step {
                Step::Pending => {}
                Step::Found => return Ok("found"),
                _ => return Ok("done"),
            }
        }
        Ok("pending")
    }

    fn path<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.search.path().map(|choice| &**choice))
    }

    fn counts(&self) -> (u64, u64, u64) {
        numbers(self.search.counts())
    }
}

pub(crate) fn numbers(counts: Counts) -> (u64, u64, u64) {
    (counts.visited, counts.pruned, counts.solutions)
}
