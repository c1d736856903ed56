//! The question that an any-angle search answers.

use alloc::vec::Vec;

use super::spot::Spot;
use crate::map::ClassId;

/// A request for the shortest line through open space. It is plain data.
///
/// Open space is the class's open cells with their edges. The line may touch a wall and run along it, and passes
/// between two walls that touch at a corner only under [`Moves::EightSqueeze`](crate::Moves::EightSqueeze).
/// Under the other rules, an end at such a corner belongs to the lower of the two open cells there.
///
/// ```
/// use giljabi::{AngleFinder, AngleQuery, Map, Outcome, Spot};
/// let map: Map = "...##".parse()?;
/// let click = AngleQuery::new(Spot::new([0.5, 0.5])?, Spot::new([4.2, 0.7])?);
/// let mut finder = AngleFinder::new();
/// assert_eq!(finder.find(&map, &click)?, Outcome::GoalBlocked);
/// assert_eq!(finder.find(&map, &click.or_nearest())?.path().unwrap().end().to_f64(), [2.5, 0.5]);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct AngleQuery {
    pub(super) start: Spot,
    pub(super) goals: Vec<Spot>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) class: ClassId,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) or_nearest: bool,
}

impl AngleQuery {
    /// The most goals that [`AngleQuery::any`] may name.
    pub const MAX_GOALS: usize = 1024;

    /// Asks for the shortest line from `start` to `goal`, for the default class.
    pub fn new(start: Spot, goal: Spot) -> Self {
        Self::any(start, [goal])
    }

    /// Asks for the shortest line to any of `goals`. Each takes a search of its own, unless it is further off in
    /// a straight line than a route already found is long.
    pub fn any(start: Spot, goals: impl IntoIterator<Item = Spot>) -> Self {
        Self { start, goals: goals.into_iter().collect(), class: ClassId::DEFAULT, or_nearest: false }
    }

    /// Sets the kind of unit.
    ///
    /// For a size of n, the line keeps to the cells at which the whole unit fits. So it is the track of the
    /// top-left corner of a square of side n − 1 that never overlaps a wall.
    pub fn class(mut self, class: ClassId) -> Self {
        self.class = class;
        self
    }

    /// If the goal is blocked or cut off, asks for a line to the centre of the reachable cell that is closest to
    /// the goal's cell, and of several such cells to the one with the shortest route.
    pub fn or_nearest(mut self) -> Self {
        self.or_nearest = true;
        self
    }
}
