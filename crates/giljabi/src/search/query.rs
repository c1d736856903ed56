//! The question that a search answers.

use alloc::vec::Vec;

use super::algorithm::{Algorithm, Estimate};
use super::engine::Order;
use super::goal::Goal;
use super::unit::{Mover, mover_options};
use crate::cost::Cost;
use crate::geom::Place;

/// A request for a path. It is plain data, so you can use it many times and on any map.
///
/// ```
/// use giljabi::{Map, Outcome, Query};
/// let map: Map = "...##".parse()?;
/// let click = Query::new((0, 0), (4, 0));
/// assert_eq!(map.find(&click)?, Outcome::GoalBlocked);
/// assert_eq!(map.find(&click.or_nearest())?.path().unwrap().end(), (2, 0));
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Query {
    pub(super) mover: Mover,
    pub(super) goal: Goal,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) stops: Vec<Place>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) options: Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct Options {
    pub(super) algorithm: Algorithm,
    pub(super) estimate: Estimate,
    /// In 16.16 fixed point.
    pub(super) weight: u32,
    pub(super) or_nearest: bool,
    pub(super) max_cost: Option<Cost>,
    pub(super) per_turn: Option<Cost>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            estimate: Estimate::Auto,
            weight: Order::UNWEIGHTED,
            or_nearest: false,
            max_cost: None,
            per_turn: None,
        }
    }
}

impl Query {
    /// The largest number of cells that [`Query::via`] accepts.
    pub const MAX_STOPS: usize = 1024;

    /// The largest value that [`Query::weight`] accepts.
    pub const MAX_WEIGHT: f32 = 1000.0;

    /// Asks for the cheapest path from `start` to `goal`, for the default class.
    pub fn new(start: impl Into<Place>, goal: impl Into<Goal>) -> Self {
        Self {
            mover: Mover::new(start.into()),
            goal: goal.into(),
            stops: Vec::new(),
            options: Options::default(),
        }
    }

    mover_options!();

    /// Adds cells that the path must pass, in this order.
    ///
    /// If one of them is blocked or cut off, the query gets the outcome that such a goal would get, even with
    /// [`Query::or_nearest`]. Use [`Map::reachable`](crate::Map::reachable) to learn which cell it was.
    pub fn via(mut self, cells: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        self.stops.extend(cells.into_iter().map(Into::into));
        self
    }

    /// Sets the algorithm.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.options.algorithm = algorithm;
        self
    }

    /// Sets the heuristic of [`Algorithm::AStar`] and [`Algorithm::Greedy`]. With any heuristic except the default,
    /// [`Algorithm::Auto`] uses A*.
    #[doc(alias = "heuristic")]
    pub fn estimate(mut self, estimate: Estimate) -> Self {
        self.options.estimate = estimate;
        self
    }

    /// Multiplies the heuristic of A* by `weight`. With any weight except 1, [`Algorithm::Auto`] uses A*.
    ///
    /// With a weight above 1, the search expands fewer nodes, but the path may cost up to `weight` times the least
    /// cost. With a weight of 1 or less it is exact. A weight outside 0 to [`Query::MAX_WEIGHT`] is an error when the
    /// search starts.
    pub fn weight(mut self, weight: f32) -> Self {
        let in_range = (0.0..=Self::MAX_WEIGHT).contains(&weight);
        self.options.weight = if in_range { (weight * Order::UNWEIGHTED as f32) as u32 } else { u32::MAX };
        self
    }

    /// Asks for a path that ends as near as possible, if the goal is blocked or cut off.
    ///
    /// The path ends at the reachable cell that is closest to the goal in a straight line. Among equally close cells,
    /// it takes the cheapest to reach. The map's regions give that cell with no search, so a click on a wall takes
    /// about as long as a click beside it. A large unit measures from the closest cell that it covers. On a map with
    /// floors, the path ends on the nearest floor that the unit can reach.
    #[doc(alias = "partial")]
    pub fn or_nearest(mut self) -> Self {
        self.options.or_nearest = true;
        self
    }

    /// Limits the cost of the whole path, with its stops and turns. If every path costs more, the outcome is
    /// [`Outcome::TooFar`](crate::Outcome::TooFar), and the search does not look beyond the limit to learn that.
    ///
    /// The limit does not move the end of the path. With [`Query::or_nearest`], it applies to the path to the nearest
    /// cell. If an algorithm that is not exact finds no path within the limit, A* looks for one.
    ///
    /// ```
    /// use giljabi::{Map, Outcome, Query};
    /// let map: Map = ".#.\n...".parse()?;
    /// let query = Query::new((0, 0), (2, 0));
    /// assert_eq!(map.find(&query.clone().max_cost(3))?, Outcome::TooFar);
    /// assert_eq!(map.find(&query.max_cost(4))?.path().unwrap().cost(), 4.into());
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    #[doc(alias = "limit")]
    pub fn max_cost(mut self, limit: impl Into<Cost>) -> Self {
        self.options.max_cost = Some(limit.into());
        self
    }

    /// Gives the unit this many points in each turn, and asks for the path that takes the fewest turns.
    /// [`Path::turn_ends`](crate::Path::turn_ends) says where each turn ends.
    ///
    /// A move that the remaining points cannot pay for waits for the next turn, and those points are lost. A move that
    /// costs more than a whole turn is never made. Of the paths with the fewest turns, the search takes one that leaves
    /// the most points in its last turn. [`Query::max_cost`] applies to that path.
    ///
    /// The search goes one cell at a time. Zero points are an error when it starts, and so is an algorithm that does not
    /// look for the cheapest path.
    ///
    /// ```
    /// use giljabi::{Map, Query};
    /// let map: Map = ".222".parse()?;
    /// let outcome = map.find(&Query::new((0, 0), (3, 0)).per_turn(5))?;
    /// let ends: Vec<_> = outcome.path().unwrap().turn_ends().iter().map(|place| place.cell).collect();
    /// assert_eq!(ends, [(2, 0), (3, 0)]);
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    pub fn per_turn(mut self, points: impl Into<Cost>) -> Self {
        self.options.per_turn = Some(points.into());
        self
    }
}
