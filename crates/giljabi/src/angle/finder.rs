//! The public face of the any-angle search.

use core::fmt;

use super::polyline::Polyline;
use super::query::AngleQuery;
use super::run::Run;
use super::spot::Spot;
use crate::budget::Budget;
use crate::error::Result;
use crate::map::Map;
use crate::search::{Event, Outcome, Watch};

/// Runs one any-angle search at a time, at once or in slices, and keeps its memory for the next. It is used as
/// a [`Finder`](crate::Finder) is.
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
    /// A finder that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers `query` in one call: [`AngleFinder::start`], then [`AngleFinder::step`] with no limit.
    ///
    /// # Errors
    /// As for those two.
    pub fn find(&mut self, map: &Map, query: &AngleQuery) -> Result<Outcome<Polyline>> {
        self.start(map, query)?;
        self.step(map, &mut Budget::unlimited())
    }

    /// Begins a search, dropping any that is under way. It checks the query and does no searching.
    ///
    /// # Errors
    /// A spot is outside the map, the class is unknown, there are no goals or too many, or the map has uneven
    /// costs, hexagons, links or wrap.
    pub fn start(&mut self, map: &Map, query: &AngleQuery) -> Result<()> {
        self.work = 0;
        self.run.start(map, query)
    }

    /// Goes on with the search until it ends or `budget` is spent. Any outcome but [`Outcome::Pending`] ends it.
    ///
    /// # Errors
    /// The route would cost more than [`Cost::MAX`](crate::Cost::MAX), or no search is under way.
    pub fn step(&mut self, map: &Map, budget: &mut Budget) -> Result<Outcome<Polyline>> {
        self.step_watched(map, budget, &mut ())
    }

    /// [`AngleFinder::step`], telling `observer` of the start and of every corner as it is opened, expanded and
    /// closed. The events' `g` and `h` are lengths. A goal in plain sight takes no search and gives no events.
    ///
    /// # Errors
    /// As for [`AngleFinder::step`].
    pub fn step_observed(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        mut observer: impl FnMut(Event<Spot>),
    ) -> Result<Outcome<Polyline>> {
        self.step_watched(map, budget, &mut (&mut observer as &mut dyn FnMut(Event<Spot>)))
    }

    /// The nodes that the present or last search has expanded.
    pub fn expanded(&self) -> u64 {
        self.run.expanded()
    }

    /// The units of work that the present or last search has used.
    pub fn work(&self) -> u64 {
        self.work
    }

    fn step_watched(
        &mut self,
        map: &Map,
        budget: &mut Budget,
        watch: &mut impl Watch<Spot>,
    ) -> Result<Outcome<Polyline>> {
        let before = budget.spent();
        let outcome = self.run.step(map, budget, watch);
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
    /// The shortest line through open space between two points, for the default class. The points are snapped
    /// to the grid of [`Spot`]s. An [`AngleQuery`] asks the other questions.
    ///
    /// ```
    /// let map: giljabi::Map = "....\n.##.\n....".parse()?;
    /// let route = map.any_angle_path([0.0, 1.5], [3.0, 1.0])?;
    /// assert_eq!(format!("{:?}", route.waypoints()), "[(0, 1.5), (1, 1), (3, 1)]");
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`AngleFinder::find`] and [`Spot::new`], or there is no route:
    /// [`StartBlocked`](crate::Error::StartBlocked), [`GoalBlocked`](crate::Error::GoalBlocked) or
    /// [`Unreachable`](crate::Error::Unreachable).
    pub fn any_angle_path(&self, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Result<Polyline> {
        AngleFinder::new().find(self, &AngleQuery::new(Spot::new(from)?, Spot::new(to)?))?.into_result()
    }
}
