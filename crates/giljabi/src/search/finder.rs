//! The public face of the search driver.

use core::fmt;

use super::event::{Event, Watch};
use super::outcome::Outcome;
use super::query::Query;
use super::run::Run;
use crate::budget::Budget;
use crate::error::Result;
use crate::geom::Cell;
use crate::map::Map;

/// Runs one search at a time, at once or in slices, and keeps its memory for the next.
///
/// It borrows the map only during a call, so it can be kept between frames. Once it has grown to fit your
/// searches it allocates nothing but the path that it returns. A sliced search returns exactly what an unsliced
/// one does.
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
    /// A finder that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers `query` in one call: [`Finder::start`], then [`Finder::step`] with no limit.
    ///
    /// # Errors
    /// As for those two.
    pub fn find(&mut self, map: &Map, query: &Query) -> Result<Outcome> {
        self.start(map, query)?;
        self.step(map, &mut Budget::unlimited())
    }

    /// Begins a search, dropping any that is under way. It checks the query and does no searching.
    ///
    /// # Errors
    /// A cell is outside the map, the class is unknown, there are no goals or too many, or the algorithm does
    /// not apply to this map.
    pub fn start(&mut self, map: &Map, query: &Query) -> Result<()> {
        self.work = 0;
        self.run.start(map, query)
    }

    /// Goes on with the search until it ends or `budget` is spent. Any outcome but [`Outcome::Pending`] ends it.
    ///
    /// # Errors
    /// The path would cost more than [`Cost::MAX`](crate::Cost::MAX), or no search is under way.
    pub fn step(&mut self, map: &Map, budget: &mut Budget) -> Result<Outcome> {
        self.step_watched(map, budget, &mut ())
    }

    /// [`Finder::step`], telling `observer` of every node as it is opened, expanded and closed.
    ///
    /// # Errors
    /// As for [`Finder::step`].
    pub fn step_observed(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        mut observer: impl FnMut(Event),
    ) -> Result<Outcome> {
        self.step_with_observer(map, budget, &mut observer)
    }

    /// The nodes that the present or last search has expanded.
    pub fn expanded(&self) -> u64 {
        self.run.expanded()
    }

    /// The units of work that the present or last search has used.
    pub fn work(&self) -> u64 {
        self.work
    }

    // Not generic, so that the searches are compiled here once and not in each user's crate.
    fn step_with_observer(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        mut observer: &mut dyn FnMut(Event),
    ) -> Result<Outcome> {
        self.step_watched(map, budget, &mut observer)
    }

    fn step_watched(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        watch: &mut impl Watch<Cell>,
    ) -> Result<Outcome> {
        let before = budget.spent();
        let outcome = self.run.step(map, budget, watch);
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
