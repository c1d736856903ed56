//! What a step tells the game.

use super::UnitId;
use crate::geom::Place;

/// Something that happened during a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Event {
    /// The unit has reached its goal, or the crowd of friends that fills its goal. Its order is complete.
    #[non_exhaustive]
    Arrived { unit: UnitId },
    /// The unit cannot reach its goal, and has given up its order.
    #[non_exhaustive]
    Stranded { unit: UnitId, why: Hindrance },
    /// The unit has passed the waypoint with this index, and goes on to the next.
    #[non_exhaustive]
    Passed { unit: UnitId, waypoint: usize },
    /// The unit has entered a link that leads to `exit`. It stays where it is until the link's time has passed. To
    /// decide that time yourself, call [`Crowd::hold_link`](super::Crowd::hold_link).
    #[non_exhaustive]
    EnteredLink { unit: UnitId, exit: Place },
    /// The unit's position has changed at once. It has come out of a link, crossed a wrapped edge, been moved out of a
    /// new building, or been [placed](super::Crowd::place).
    #[non_exhaustive]
    Jumped { unit: UnitId },
}

/// The reason why a unit cannot reach its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Hindrance {
    /// The unit cannot stand on its goal.
    GoalBlocked,
    /// No path leads to the goal.
    Unreachable,
    /// See [`Progress::Stuck`](super::Progress::Stuck).
    Stuck,
    /// See [`Progress::Buried`](super::Progress::Buried).
    Buried,
    /// A busy or hostile unit of a [`Traffic`](crate::traffic::Traffic) stands in the only way, or on the goal.
    Blocked,
    /// The unit that it was following has been removed.
    LeaderGone,
}

crate::names::named!(Hindrance, "hindrance", {
    GoalBlocked => "goal_blocked",
    Unreachable => "unreachable",
    Stuck => "stuck",
    Buried => "buried",
    Blocked => "blocked",
    LeaderGone => "leader_gone",
});
