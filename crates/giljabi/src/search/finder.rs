//! Running a query: with a [`Finder`], or in one call on a [`Map`].

use core::fmt;

use super::driver::Run;
use super::event::{Event, Observer};
use super::outcome::Outcome;
use super::query::Query;
use crate::budget::Budget;
use crate::error::Result;
use crate::geom::Place;
use crate::map::Map;
use crate::path::Path;

/// Runs one search at a time, at once or in slices, and keeps its memory for the next.
///
/// A finder borrows the map only during a call, so you can keep it between frames. Once its memory has grown to fit
/// your searches, it allocates only the path that it returns. A search in slices gives exactly the same result as a
/// search in one call.
///
/// ```
/// use giljabi::{Budget, Finder, Map, Outcome, Query};
/// let map: Map = "....\n.##.\n....".parse()?;
/// let query = Query::new((0, 0), (3, 2));
/// let mut finder = Finder::new();
/// finder.start(&map, &query)?;
/// let outcome = loop {
///     // Once a frame:
///     match finder.step(&map, &mut Budget::work(2_000))? {
///         Outcome::Pending => {}
///         Outcome::MapChanged => finder.start(&map, &query)?,
///         outcome => break outcome,
///     }
/// };
/// assert_eq!(outcome, finder.find(&map, &query)?);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Finder {
    run: Run,
    work: u64,
}

impl Finder {
    /// Creates a finder. It allocates nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers `query` in one call. This is [`Finder::start`] followed by [`Finder::step`] with no limit.
    ///
    /// # Errors
    /// The same as for those two methods.
    pub fn find(&mut self, map: &Map, query: &Query) -> Result<Outcome> {
        self.start(map, query)?;
        self.step(map, &mut Budget::unlimited())
    }

    /// Starts a search, and drops any unfinished one. It only checks the query; [`Finder::step`] does the work.
    ///
    /// # Errors
    /// A cell is outside the map, the class is unknown, there are no goals or too many, or the algorithm does
    /// not apply to this map.
    pub fn start(&mut self, map: &Map, query: &Query) -> Result<()> {
        self.work = 0;
        self.run.start(map, query)
    }

    /// Continues the search until it ends or `budget` is spent. Every outcome except [`Outcome::Pending`] ends it.
    ///
    /// You may edit the map between two steps. If the edits cannot change the answer, the search goes on, and its
    /// answer is exact on the edited map. If they can, the outcome is [`Outcome::MapChanged`].
    ///
    /// # Errors
    /// The path would cost more than [`Cost::MAX`](crate::Cost::MAX), or no search has been started.
    pub fn step(&mut self, map: &Map, budget: &mut Budget) -> Result<Outcome> {
        self.step_with(map, budget, &mut ())
    }

    /// Works like [`Finder::step`], and calls `observer` whenever a node is opened, expanded or closed.
    ///
    /// # Errors
    /// The same as for [`Finder::step`].
    pub fn step_observed(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        mut observer: impl FnMut(Event),
    ) -> Result<Outcome> {
        self.step_with_observer(map, budget, &mut |event| observer(event.with_cells()))
    }

    /// Returns how many nodes the current or last search has expanded.
    pub fn expanded(&self) -> u64 {
        self.run.expanded()
    }

    /// Returns how much work the current or last search has used.
    pub fn work(&self) -> u64 {
        self.work
    }

    // Not generic, so that the searches are compiled here once and not in each user's crate.
    fn step_with_observer(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        mut observer: &mut dyn FnMut(Event<Place>),
    ) -> Result<Outcome> {
        self.step_with(map, budget, &mut observer)
    }

    fn step_with(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        observer: &mut impl Observer<Place>,
    ) -> Result<Outcome> {
        let mut outcome = self.advance(map, budget, observer);
        if outcome.as_ref().is_ok_and(|outcome| self.run.is_in_doubt(outcome)) {
            self.run.stop();
            outcome = Ok(Outcome::MapChanged);
        }
        outcome
    }

    /// Works like [`Finder::step`], but goes on wherever it can, and returns whether the outcome is exact. If it is not,
    /// its path may be invalid.
    pub(crate) fn step_through_edits(&mut self, map: &Map, budget: &mut Budget) -> Result<(Outcome, bool)> {
        let outcome = self.advance(map, budget, &mut ())?;
        let is_exact = !self.run.is_in_doubt(&outcome);
        Ok((outcome, is_exact))
    }

    #[inline]
    fn advance(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        observer: &mut impl Observer<Place>,
    ) -> Result<Outcome> {
        let before = budget.spent();
        let outcome = self.run.step(map, budget, observer);
        self.work += budget.spent() - before;
        outcome
    }
}

impl fmt::Debug for Finder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Finder")
            .field("expanded", &self.expanded())
            .field("work", &self.work)
            .finish_non_exhaustive()
    }
}

impl Map {
    /// Finds a cheapest path between two cells, for the default class.
    ///
    /// # Errors
    /// A cell is outside the map, or there is no path: [`StartBlocked`](crate::Error::StartBlocked),
    /// [`GoalBlocked`](crate::Error::GoalBlocked) or [`Unreachable`](crate::Error::Unreachable).
    pub fn path(&self, from: impl Into<Place>, to: impl Into<Place>) -> Result<Path> {
        self.find(&Query::new(from, to.into()))?.into_result()
    }

    /// Answers a query. For many queries, a [`Finder`] is faster because it reuses its memory.
    ///
    /// # Errors
    /// The same as for [`Finder::find`].
    pub fn find(&self, query: &Query) -> Result<Outcome> {
        Finder::new().find(self, query)
    }

    /// Answers many queries on the current rayon pool, and returns the answers in the same order. They equal those
    /// of [`Map::find`] for any number of threads.
    #[cfg(feature = "rayon")]
    pub fn find_many(&self, queries: &[Query]) -> alloc::vec::Vec<Result<Outcome>> {
        use rayon::prelude::*;
        queries.par_iter().map_init(Finder::new, |finder, query| finder.find(self, query)).collect()
    }
}
