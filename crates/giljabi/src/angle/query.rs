//! The question that an any-angle search answers.

use alloc::vec::Vec;

use super::spot::Spot;
use crate::map::ClassId;

/// A request for the shortest any-angle path: a line through open space. The query is plain data.
///
/// Open space is the cells that are open for the class, including their edges. The path may touch a wall and
/// run along it. It may pass between two walls that touch at a corner only under
/// [`Moves::EightSqueeze`](crate::Moves::EightSqueeze). Under the other rules, a start or goal at such a
/// corner belongs to the lower of the two open cells there.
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
    /// The most goals that [`AngleQuery::any`] accepts.
    pub const MAX_GOALS: usize = 1024;

    /// Asks for the shortest path from `start` to `goal`, for the default class.
    pub fn new(start: Spot, goal: Spot) -> Self {
        Self::any(start, [goal])
    }

    /// Asks for the shortest path to any of `goals`.
    ///
    /// Each goal needs its own search. A goal is skipped if its straight-line distance is longer than a path
    /// that has already been found.
    pub fn any(start: Spot, goals: impl IntoIterator<Item = Spot>) -> Self {
        Self { start, goals: goals.into_iter().collect(), class: ClassId::DEFAULT, or_nearest: false }
    }

    /// Sets the unit's class.
    ///
    /// For a class of size n, the path stays on the cells at which the whole unit fits. A square of side n −
    /// 1 whose top-left corner follows the path never overlaps a wall.
    pub fn class(mut self, class: ClassId) -> Self {
        self.class = class;
        self
    }

    /// Asks for a path to the nearest reachable cell if the goal is blocked or unreachable.
    ///
    /// The path ends at the centre of the reachable cell that is closest to the goal's cell. If several cells
    /// are equally close, it ends at the one with the shortest path.
    pub fn or_nearest(mut self) -> Self {
        self.or_nearest = true;
        self
    }
}
