//! The public face of the any-angle search.

use core::fmt;

use super::polyline::Polyline;
use super::query::AngleQuery;
use super::run::Run;
use super::spot::Spot;
use crate::budget::Budget;
use crate::error::Result;
use crate::map::Map;
use crate::search::{Event, Observer, Outcome};

/// Runs any-angle searches, one at a time, in one call or over several frames. It reuses its memory for the
/// next search. Use it in the same way as a [`Finder`](crate::Finder).
///
/// ```
/// use giljabi::{AngleFinder, AngleQuery, Budget, Map, Outcome, Spot};
/// let map: Map = "....\n.##.\n....".parse()?;
/// let query = AngleQuery::new(Spot::centre(&map, (0, 0))?, Spot::centre(&map, (3, 2))?);
/// let mut finder = AngleFinder::new();
/// finder.start(&map, &query)?;
/// let outcome = loop {
///     // Once a frame:
///     match finder.step(&map, &mut Budget::work(2_000))? {
///         Outcome::Pending => {}
///         Outcome::MapChanged => finder.start(&map, &query)?,
///         outcome => break outcome,
///     }
/// };
/// assert_eq!(outcome.path().unwrap().waypoints().len(), 3);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct AngleFinder {
    run: Run,
    work: u64,
}

impl AngleFinder {
    /// Creates a finder. It allocates no memory until the first search.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs a whole search in one call. This is [`AngleFinder::start`] followed by [`AngleFinder::step`] with
    /// an unlimited budget.
    ///
    /// # Errors
    /// As for [`AngleFinder::start`] and [`AngleFinder::step`].
    pub fn find(&mut self, map: &Map, query: &AngleQuery) -> Result<Outcome<Polyline>> {
        self.start(map, query)?;
        self.step(map, &mut Budget::unlimited())
    }

    /// Starts a search, and cancels any search in progress. This checks the query, but does not search yet.
    ///
    /// # Errors
    /// A spot is outside the map, the class is unknown, there are no goals or too many, or the map has
    /// non-uniform costs, hexagons, links or wrap.
    pub fn start(&mut self, map: &Map, query: &AngleQuery) -> Result<()> {
        self.work = 0;
        self.run.start(map, query)
    }

    /// Continues the search until it ends or `budget` is spent. Any outcome except [`Outcome::Pending`] ends
    /// the search.
    ///
    /// # Errors
    /// The path would cost more than [`Cost::MAX`](crate::Cost::MAX), or no search is in progress.
    pub fn step(&mut self, map: &Map, budget: &mut Budget) -> Result<Outcome<Polyline>> {
        self.step_with(map, budget, &mut ())
    }

    /// Works like [`AngleFinder::step`], and also calls `observer` whenever the start or a corner is opened,
    /// expanded or closed.
    ///
    /// The `g` and `h` of the events are lengths. A goal that is visible from the start needs no search, so
    /// it produces no events.
    ///
    /// # Errors
    /// As for [`AngleFinder::step`].
    pub fn step_observed(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        mut observer: impl FnMut(Event<Spot>),
    ) -> Result<Outcome<Polyline>> {
        self.step_with(map, budget, &mut (&mut observer as &mut dyn FnMut(Event<Spot>)))
    }

    /// Returns the number of nodes that the current or last search has expanded.
    pub fn expanded(&self) -> u64 {
        self.run.expanded()
    }

    /// Returns the work that the current or last search has spent.
    pub fn work(&self) -> u64 {
        self.work
    }

    fn step_with(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        observer: &mut impl Observer<Spot>,
    ) -> Result<Outcome<Polyline>> {
        let before = budget.spent();
        let outcome = self.run.step(map, budget, observer);
        self.work += budget.spent() - before;
        outcome
    }
}

impl fmt::Debug for AngleFinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AngleFinder")
            .field("expanded", &self.expanded())
            .field("work", &self.work)
            .finish_non_exhaustive()
    }
}

impl Map {
    /// Returns the shortest any-angle path between two points, for the default class. Each point is rounded
    /// to the nearest [`Spot`]. For more options, use an [`AngleQuery`].
    ///
    /// ```
    /// let map: giljabi::Map = "....\n.##.\n....".parse()?;
    /// let route = map.any_angle_path([0.0, 1.5], [3.0, 1.0])?;
    /// assert_eq!(format!("{:?}", route.waypoints()), "[(0, 1.5), (1, 1), (3, 1)]");
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`AngleFinder::find`] and [`Spot::new`]. If there is no path, the error is
    /// [`StartBlocked`](crate::Error::StartBlocked), [`GoalBlocked`](crate::Error::GoalBlocked) or
    /// [`Unreachable`](crate::Error::Unreachable).
    pub fn any_angle_path(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Result<Polyline> {
        AngleFinder::new().find(self, &AngleQuery::new(Spot::new(from)?, Spot::new(to)?))?.into_result()
    }
}
