//! How a search ended, or that it has not.

use crate::error::{Error, Result};
use crate::path::Path;

/// The answer to a [`Query`](crate::Query).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub enum Outcome<P = Path> {
    /// The path leads to the goal.
    Found(P),
    /// The goal is blocked or cut off, and the path leads as near to it as possible. Only a query with
    /// [`or_nearest`](crate::Query::or_nearest) gets this outcome.
    Nearest(P),
    /// No path leads to the goal.
    Unreachable,
    /// The unit cannot stand where it starts.
    StartBlocked,
    /// The unit cannot stand on the goal. With several goals, it can stand on none of them.
    GoalBlocked,
    /// The budget is spent. Call `step` again to continue.
    Pending,
    /// An edit since the search started may have changed the answer. Start the search again.
    MapChanged,
    /// No path to the goal costs [`max_cost`](crate::Query::max_cost) or less. Only a query with that limit gets this
    /// outcome.
    TooFar,
}

impl<P> Outcome<P> {
    /// Returns the path of `Found` or `Nearest`, and `None` for any other outcome.
    pub fn path(&self) -> Option<&P> {
        match self {
            Self::Found(path) | Self::Nearest(path) => Some(path),
            _ => None,
        }
    }

    /// Takes the path of `Found` or `Nearest`, and returns `None` for any other outcome.
    pub fn into_path(self) -> Option<P> {
        match self {
            Self::Found(path) | Self::Nearest(path) => Some(path),
            _ => None,
        }
    }

    /// Returns the variant's name in snake case, such as `start_blocked`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Found(_) => "found",
            Self::Nearest(_) => "nearest",
            Self::Unreachable => "unreachable",
            Self::StartBlocked => "start_blocked",
            Self::GoalBlocked => "goal_blocked",
            Self::Pending => "pending",
            Self::MapChanged => "map_changed",
            Self::TooFar => "too_far",
        }
    }

    /// The path of a finished search, or the reason for none as an error.
    pub(crate) fn into_result(self) -> Result<P> {
        match self {
            Self::StartBlocked => Err(Error::StartBlocked),
            Self::GoalBlocked => Err(Error::GoalBlocked),
            outcome => outcome.into_path().ok_or(Error::Unreachable),
        }
    }
}
