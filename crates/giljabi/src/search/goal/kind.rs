//! The goal of a query, as a user describes it.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::geom::{Place, Rect};
use crate::sight::{Opacity, Sight};

/// The cells at which a path may end. A single cell converts into a `Goal`.
///
/// A large unit measures each distance from the closest cell that it covers. For [`Goal::beside`], [`Goal::ring`],
/// [`Goal::in_sight`] and [`Goal::any_of`], a cell outside the map is no error. If such a goal has no cell on the map, the
/// outcome is [`Unreachable`](crate::Outcome::Unreachable).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Goal(pub(crate) GoalKind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum GoalKind {
    Cell(Place),
    Any(Vec<Place>),
    Within {
        radius: u32,
        centre: Place,
    },
    /// Each part comes with the index of the goal that it belongs to.
    Parts(Vec<(u32, Part)>),
}

/// A set of cells that a search lists before it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Part {
    Cell(Place),
    Beside(Rect),
    Ring { min: u32, max: u32, centre: Place, sight: Option<Opacity> },
}

impl Goal {
    /// The largest number of cells that [`Goal::any`] accepts, and of goals that [`Goal::any_of`] accepts.
    pub const MAX_CELLS: usize = 65_536;

    /// The largest distance that [`Goal::in_sight`] accepts.
    pub const MAX_SIGHT_RANGE: u32 = 256;

    /// Makes a goal of several cells. The path ends at the one that is cheapest to reach, and
    /// [`Path::goal_index`](crate::Path::goal_index) says which that is.
    pub fn any(cells: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        Self(GoalKind::Any(cells.into_iter().map(Into::into).collect()))
    }

    /// Makes a goal of several goals, such as the cells beside each workbench. It works like [`Goal::any`], but the list
    /// may be empty, and cells may be outside the map.
    ///
    /// ```
    /// use giljabi::{Goal, Map, Query, Rect};
    /// let map: Map = "#....##".parse()?;
    /// let benches = [Rect::new((0, 0), (1, 1)), Rect::new((5, 0), (2, 1))];
    /// let outcome = map.find(&Query::new((3, 0), Goal::any_of(benches.map(Goal::beside))))?;
    /// assert_eq!(outcome.path().unwrap().goal_index(), Some(1));
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    pub fn any_of(goals: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let mut parts = Vec::new();
        for (index, goal) in (0..).zip(goals) {
            match goal.into().0 {
                GoalKind::Cell(cell) => parts.push((index, Part::Cell(cell))),
                GoalKind::Any(cells) => parts.extend(cells.into_iter().map(|cell| (index, Part::Cell(cell)))),
                GoalKind::Within { radius, centre } => {
                    parts.push((index, Part::Ring { min: 0, max: radius, centre, sight: None }));
                }
                GoalKind::Parts(inner) => parts.extend(inner.into_iter().map(|(_, part)| (index, part))),
            }
        }
        Self(GoalKind::Parts(parts))
    }

    /// Makes a goal of every cell within `radius` of `centre`, for example to find a place to shoot from. The path
    /// ends at the one that is cheapest to reach. `centre` itself may be blocked.
    ///
    /// The distance is the straight line between the centres of the cells, and ignores walls. On hexagons, and for a
    /// class whose [diagonals cost 1](crate::Class::diagonals_cost_one), it is the number of steps.
    pub fn within(radius: u32, centre: impl Into<Place>) -> Self {
        Self(GoalKind::Within { radius, centre: centre.into() })
    }

    /// Works like [`Goal::within`], but with a least distance too, for a catapult that cannot hit what is close.
    pub fn ring(distance: RangeInclusive<u32>, centre: impl Into<Place>) -> Self {
        let (min, max) = distance.into_inner();
        Self::of(Part::Ring { min, max, centre: centre.into(), sight: None })
    }

    /// Works like [`Goal::ring`], but the unit must also see `target`, by the rules of `sight`. A large unit sees from
    /// each cell that it covers.
    ///
    /// A distance above [`Goal::MAX_SIGHT_RANGE`] is an error when the search starts.
    #[doc(alias = "firing position")]
    pub fn in_sight(distance: RangeInclusive<u32>, target: impl Into<Place>, sight: &Sight) -> Self {
        let (min, max) = distance.into_inner();
        Self::of(Part::Ring { min, max, centre: target.into(), sight: Some(sight.opacity()) })
    }

    /// Makes a goal of the cells at which a unit stands next to `area`, such as a workbench or a building, and covers none
    /// of it. "Next to" has the same meaning as in [`Survey::beside`](crate::Survey::beside).
    pub fn beside(area: Rect) -> Self {
        Self::of(Part::Beside(area))
    }

    fn of(part: Part) -> Self {
        Self(GoalKind::Parts(alloc::vec![(0, part)]))
    }

    /// The cells that it names, unless it has parts.
    pub(crate) fn cells(&self) -> &[Place] {
        match &self.0 {
            GoalKind::Cell(cell) | GoalKind::Within { centre: cell, .. } => core::slice::from_ref(cell),
            GoalKind::Any(cells) => cells,
            GoalKind::Parts(_) => &[],
        }
    }

    pub(crate) fn radius(&self) -> Option<u32> {
        match self.0 {
            GoalKind::Within { radius, .. } => Some(radius),
            _ => None,
        }
    }
}

impl<C: Into<Place>> From<C> for Goal {
    fn from(cell: C) -> Self {
        Self(GoalKind::Cell(cell.into()))
    }
}
