//! The question that a search answers.

use alloc::vec::Vec;

use super::algorithm::{Algorithm, Estimate};
use super::mover::{Mover, mover_options};
use super::order::Order;
use crate::geom::Cell;

/// Where a path may end. Any cell converts into one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Goal(pub(super) GoalKind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum GoalKind {
    Cell(Cell),
    Any(Vec<Cell>),
    Within { radius: u32, centre: Cell },
}

impl Goal {
    /// The most cells that [`Goal::any`] may name.
    pub const MAX_CELLS: usize = 65_536;

    /// Whichever of `cells` is the cheapest to reach.
    pub fn any(cells: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Self {
        Self(GoalKind::Any(cells.into_iter().map(Cell::of).collect()))
    }

    /// The cheapest cell to reach within `radius` of `centre`, which may itself be blocked: a place to shoot
    /// from. The distance is the straight line between the cells' centres, walls or no walls; on hexagons it is
    /// counted in steps.
    pub fn within(radius: u32, centre: impl Into<[i32; 2]>) -> Self {
        Self(GoalKind::Within { radius, centre: Cell::of(centre) })
    }

    pub(super) fn cells(&self) -> &[Cell] {
        match &self.0 {
            GoalKind::Cell(cell) | GoalKind::Within { centre: cell, .. } => core::slice::from_ref(cell),
            GoalKind::Any(cells) => cells,
        }
    }

    pub(super) fn radius(&self) -> Option<u32> {
        match self.0 {
            GoalKind::Within { radius, .. } => Some(radius),
            _ => None,
        }
    }
}

impl<C: Into<[i32; 2]>> From<C> for Goal {
    fn from(cell: C) -> Self {
        Self(GoalKind::Cell(Cell::of(cell)))
    }
}

/// A request for a path. It is plain data, and can be asked of any map any number of times.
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
    pub(super) stops: Vec<Cell>,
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
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            estimate: Estimate::Auto,
            weight: Order::UNWEIGHTED,
            or_nearest: false,
        }
    }
}

impl Query {
    /// The most cells that [`Query::via`] may name.
    pub const MAX_STOPS: usize = 1024;

    /// The greatest [`Query::weight`].
    pub const MAX_WEIGHT: f32 = 1000.0;

    /// Asks for the cheapest path from `start` to `goal`, for the default class.
    pub fn new(start: impl Into<[i32; 2]>, goal: impl Into<Goal>) -> Self {
        Self {
            mover: Mover::new(Cell::of(start)),
            goal: goal.into(),
            stops: Vec::new(),
            options: Options::default(),
        }
    }

    mover_options!();

    /// Adds cells to pass on the way, in order. One that is blocked or cut off fails the query, even with
    /// [`Query::or_nearest`], with the outcome that such a goal would give. [`Map::reachable`](crate::Map::reachable)
    /// tells which it was.
    pub fn via(mut self, cells: impl IntoIterator<Item = impl Into<[i32; 2]>>) -> Self {
        self.stops.extend(cells.into_iter().map(Cell::of));
        self
    }

    /// Sets how to search.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.options.algorithm = algorithm;
        self
    }

    /// Sets the estimate of [`Algorithm::AStar`] and [`Algorithm::Greedy`]. Any but the default makes
    /// [`Algorithm::Auto`] mean A*.
    #[doc(alias = "heuristic")]
    pub fn estimate(mut self, estimate: Estimate) -> Self {
        self.options.estimate = estimate;
        self
    }

    /// Multiplies A*'s estimate, and makes [`Algorithm::Auto`] mean A*.
    ///
    /// Above 1 the search expands fewer nodes, and the path may cost up to `weight` times the least. Up to 1 it
    /// stays exact. A weight that is not from 0 to [`Query::MAX_WEIGHT`] fails the query.
    pub fn weight(mut self, weight: f32) -> Self {
        let in_range = (0.0..=Self::MAX_WEIGHT).contains(&weight);
        self.options.weight = if in_range { (weight * Order::UNWEIGHTED as f32) as u32 } else { u32::MAX };
        self
    }

    /// If the goal is blocked or cut off, asks for a path to the reachable cell that is closest to it in a
    /// straight line, and of several such cells to the cheapest to reach.
    ///
    /// That cell comes from the region ids, so a click on a wall costs about what a click beside it does.
    #[doc(alias = "partial")]
    pub fn or_nearest(mut self) -> Self {
        self.options.or_nearest = true;
        self
    }
}
