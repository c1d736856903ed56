//! What a tick tells the game.

use super::{Hindrance, UnitId};

/// Something that happened during a tick. Each order ends with one event, unless the game replaces or stops it first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Event {
    /// The unit has finished its step onto its goal, and its order is complete.
    #[non_exhaustive]
    Arrived { unit: UnitId },
    /// The unit cannot reach its goal, and has given up its order.
    #[non_exhaustive]
    Stranded { unit: UnitId, why: Hindrance },
}
