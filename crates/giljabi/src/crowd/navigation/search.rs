//! Searches that run in slices, on a map that may change between the slices.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::destination::Destination;
use super::routes::Request;
use crate::budget::Budget;

use crate::crowd::UnitId;
use crate::error::Result;
use crate::geom::{Frame, Pos};
use crate::map::{ClassId, Map};
use crate::search::{Finder, Goal, Outcome, Query};
use crate::stored::stored;

const WORK_TO_START: u64 = 16;
const CELLS_COPIED_A_WORK: usize = 16;

/// How far a search has come. From this alone, a loaded crowd can bring the search back to where it was.
#[derive(Clone, Default)]
pub(super) struct Effort {
    /// Of the map and the bake that it runs on, or 0 before it has started.
    stamp: u64,
    pub(super) spent: u64,
    has_restarted: bool,
    /// If it runs on a copy, which edits cannot reach.
    copy: Option<Box<Map>>,
    /// Whether the search is in memory. In a loaded crowd it is not.
    is_warm: bool,
}

stored!(struct Effort { stamp, spent, has_restarted, copy; is_warm });

impl Effort {
    /// Runs a slice of a job, and returns its result with the stamp of the map that it is for.
    ///
    /// A job that an edit has interrupted starts again. It does so on the live map the first time, as edits may be rare,
    /// and on a copy the second time, so that it ends.
    pub(super) fn run<Job, T>(
        &mut self,
        job: &mut Job,
        (live, class): (&Map, ClassId),
        slice: &mut Budget,
        start: impl FnOnce(&mut Job, &Map) -> Result<()>,
        step: impl Fn(&mut Job, &Map, &mut Budget) -> Result<Option<T>>,
    ) -> Option<(Result<T>, u64)> {
        let stamp =
            live.fingerprint.with(live.view(class).ok().and_then(|view| view.bake_print()).unwrap_or(0));
        if self.stamp != stamp && self.copy.is_none() {
            if self.stamp != 0 && core::mem::replace(&mut self.has_restarted, true) {
                slice.spend((live.frame.cell_count() * live.classes().len() / CELLS_COPIED_A_WORK) as u64);
                self.copy = Some(Box::new(live.clone()));
            }
            (self.stamp, self.spent, self.is_warm) = (stamp, 0, false);
            slice.spend(WORK_TO_START);
        }
        let (map, mut result) = (self.copy.as_deref().unwrap_or(live), Ok(None));
        if !core::mem::replace(&mut self.is_warm, true) {
            result = start(job, map).and_then(|()| step(job, map, &mut Budget::work(self.spent)));
        }
        let before = slice.spent();
        if matches!(result, Ok(None)) {
            result = step(job, map, slice);
        }
        self.spent = self.spent.saturating_add(slice.spent() - before);
        Some((result.transpose()?, map.fingerprint.with(0)))
    }
}

/// A search for the route of one unit.
#[derive(Clone)]
pub(super) struct Search {
    pub(super) unit: UnitId,
    pub(super) request: Request,
    pub(super) avoided: Vec<u32>,
    pub(super) effort: Effort,
}

stored!(struct Search { unit, request, avoided, effort });

/// Runs one search at a time.
#[derive(Clone, Default)]
pub(super) struct Searcher {
    pub(super) search: Option<Search>,
    finder: Box<Finder>,
}

stored!(struct Searcher { search; finder });

impl Searcher {
    /// Returns the outcome and the stamp of its map, or `None` if the search needs more slices.
    pub(super) fn work(&mut self, map: &Map, slice: &mut Budget) -> Option<(Result<Outcome>, u64)> {
        let Search { request, avoided, effort, .. } = self.search.as_mut()?;
        let start = |finder: &mut Finder, map: &Map| finder.start(map, &query(&map.frame, request, avoided));
        let step = |finder: &mut Finder, map: &Map, budget: &mut Budget| {
            Ok(Some(finder.step(map, budget)?).filter(|outcome| *outcome != Outcome::Pending))
        };
        effort.run(&mut *self.finder, (map, request.class), slice, start, step)
    }
}

fn query(frame: &Frame, request: &Request, avoided: &[u32]) -> Query {
    let goal = match &request.destination {
        Destination::Spot(spot) | Destination::Nearest(spot) => Goal::from(frame.place(spot.cell)),
        Destination::Area(area) => area.goal.clone(),
    };
    let columns = frame.columns as u32;
    let cells = avoided.iter().map(|index| {
        frame.place(Pos { x: (index % columns) as i32, y: (index / columns % frame.rows as u32) as i32 })
    });
    let query = Query::new(frame.place(request.start.cell), goal).class(request.class).avoid(cells);
    if matches!(request.destination, Destination::Nearest(_)) { query.or_nearest() } else { query }
}
