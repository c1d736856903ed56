//! What a tick tells the game.

use super::{Hindrance, UnitId};

/// Something that happened during a tick. A unit in an event may have died later in the same tick.
///
/// The [crowd](super::World::crowd) has more events, for waypoints, links and jumps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Event {
    /// The unit has reached the cell that it was sent to, or the crowd round that cell. Its order is
    /// complete.
    #[non_exhaustive]
    Arrived { unit: UnitId },
    /// The unit cannot reach the cell that it was sent to, and has given up its order.
    #[non_exhaustive]
    Stranded { unit: UnitId, why: Hindrance },
    /// One of the unit's rules has fired. [`Unit::explain`](super::Unit::explain) says which, and why.
    #[non_exhaustive]
    Changed { unit: UnitId },
    /// One of the unit's rules has fired, and its action was [`Action::Signal`](super::Action::Signal) with
    /// this number.
    #[non_exhaustive]
    Signalled { unit: UnitId, signal: u8 },
    /// The unit has shot a missile at the target.
    #[non_exhaustive]
    Shot { unit: UnitId, target: UnitId },
    /// The unit's weapon or missile has hit the target, and reduced its health by `damage`.
    #[non_exhaustive]
    Hit { unit: UnitId, target: UnitId, damage: f32 },
    /// The unit has lost all its health at this position, and has been removed from the world.
    #[non_exhaustive]
    Died {
        unit: UnitId,
        position: [f32; 2],
        #[cfg_attr(feature = "serde", serde(default))]
        floor: u16,
    },
}
