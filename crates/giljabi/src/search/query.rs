//! The question that a search answers.

use alloc::vec::Vec;

use crate::geom::Cell;
use crate::map::ClassId;

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Algorithm {
    /// The least cost, by the fastest way that applies: the straight line if it is clear, then jump search if the
    /// class's costs are uniform, else A*.
    #[default]
    Auto,
    /// The least cost, by A*, one cell at a time.
    AStar,
    /// The least cost, by jump point search. Refused with uneven costs, hexagons or wrap.
    #[doc(alias = "JPS")]
    Jump,
}

crate::names::named!(Algorithm, "algorithm", { Auto => "auto", AStar => "astar", Jump => "jump" });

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
    pub(super) start: Cell,
    pub(super) goal: Goal,
    pub(super) options: Options,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub(super) struct Options {
    pub(super) class: ClassId,
    pub(super) algorithm: Algorithm,
    pub(super) or_nearest: bool,
    pub(super) leave_blocked_start: bool,
}

impl Query {
    /// Asks for the cheapest path from `start` to `goal`, for the default class.
    pub fn new(start: impl Into<[i32; 2]>, goal: impl Into<Goal>) -> Self {
        Self { start: Cell::of(start), goal: goal.into(), options: Options::default() }
    }

    /// Sets the kind of unit that is to walk.
    pub fn class(mut self, class: ClassId) -> Self {
        self.options.class = class;
        self
    }

    /// Sets how to search.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.options.algorithm = algorithm;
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

    /// Lets a unit that a building has covered walk out of it.
    ///
    /// It may take any legal step to an open neighbour. With none, it walks straight out through the nearest
    /// side, paying the map's cheapest cost for each covered cell. With no way out within 32 cells, the outcome
    /// is still [`Outcome::StartBlocked`](crate::Outcome::StartBlocked).
    pub fn leave_blocked_start(mut self) -> Self {
        self.options.leave_blocked_start = true;
        self
    }
}
