//! Searches for a path, in one call or in slices.

use std::cell::RefCell;

use giljabi::{Budget, Finder, Query};
use pyo3::prelude::*;

use crate::arguments::{Cell, Work};
use crate::error::{Error, Result};
use crate::goal::Target;
use crate::lock::{Lock, SHORT_WORK, run_slice};
use crate::map::Map;
use crate::options::{self, Options, apply};
use crate::path::Path;
use crate::results::Record;

/// `giljabi.Outcome`: a status and a path.
pub(crate) type Outcome = Record<(&'static str, Option<Path>)>;

pub(crate) fn outcome(outcome: giljabi::Outcome, map: &Bound<'_, Map>) -> Outcome {
    Record("Outcome", (outcome.name(), outcome.into_path().map(|path| Path::new(path, map))))
}

pub(crate) fn query(start: Cell, goal: Target, options: Option<&Options>) -> Result<Query> {
    apply(Query::new(start, goal.0), options, options::query)
}

/// Answers a query with the memory of the thread's earlier searches, and releases the GIL once it proves to be long.
pub(crate) fn find(map: &Bound<'_, Map>, query: &Query) -> Result<giljabi::Outcome> {
    thread_local!(static FINDER: RefCell<Finder> = RefCell::default());
    let (py, map) = (map.py(), &*map.get().read(map.py()));
    FINDER.with_borrow_mut(|finder| {
        finder.start(map, query)?;
        Ok(match finder.step(map, &mut Budget::work(SHORT_WORK))? {
            giljabi::Outcome::Pending => py.detach(|| finder.step(map, &mut Budget::unlimited()))?,
            outcome => outcome,
        })
    })
}

/// The path of a finished search, or the `NoPathError` that says why there is none.
pub(crate) fn found<P>(outcome: giljabi::Outcome<P>) -> Result<P> {
    use giljabi::Outcome::{Found, GoalBlocked, Nearest, StartBlocked, TooFar};
    Err(match outcome {
        Found(path) | Nearest(path) => return Ok(path),
        StartBlocked => giljabi::Error::StartBlocked.into(),
        GoalBlocked => giljabi::Error::GoalBlocked.into(),
        TooFar => Error::Library { code: outcome.name(), message: "there is no path within max_cost".into() },
        _ => giljabi::Error::Unreachable.into(),
    })
}

/// A search for a path that runs in slices, so that it never delays a frame. `Map.search` starts it.
#[pyclass(module = "giljabi", frozen)]
pub(crate) struct Search {
    map: Py<Map>,
    state: Lock<(Finder, giljabi::Outcome)>,
}

impl Search {
    pub(crate) fn start(map: &Bound<'_, Map>, query: &Query) -> Result<Self> {
        let mut finder = Finder::new();
        finder.start(&map.get().read(map.py()), query)?;
        Ok(Self { map: map.clone().unbind(), state: Lock::new((finder, giljabi::Outcome::Pending)) })
    }
}

#[pymethods]
impl Search {
    /// Continue the search with at most this much work. The status is "pending" until the search ends.
    ///
    /// You may edit the map between two steps. If that could change the answer, the status is "map_changed".
    #[pyo3(signature = (work=None))]
    fn step(&self, py: Python<'_>, work: Option<Work>) -> Result<Outcome> {
        let (finder, last) = &mut *self.state.write(py);
        if matches!(last, giljabi::Outcome::Pending) {
            let map = &*self.map.get().read(py);
            *last = run_slice(py, work, |budget| finder.step(map, budget))?;
        }
        Ok(outcome(last.clone(), self.map.bind(py)))
    }

    /// The work that the search has used so far.
    #[getter]
    fn work(&self, py: Python<'_>) -> u64 {
        self.state.read(py).0.work()
    }

    /// The number of nodes that the search has expanded so far.
    #[getter]
    fn expanded(&self, py: Python<'_>) -> u64 {
        self.state.read(py).0.expanded()
    }
}
