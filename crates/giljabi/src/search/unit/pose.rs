//! How the state of a unit becomes the key of a node.

use crate::geom::{Dir, Frame, Pos};
use crate::search::engine::Key;

/// What the keys of a chain of nodes are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Keys {
    #[default]
    Positions,
    Points,
    /// The [`Pose`]s of a unit whose facing matters.
    Poses,
}

impl Keys {
    #[inline]
    pub(crate) fn pos(self, frame: &Frame, key: Key) -> Pos {
        match self {
            Self::Positions => key.pos(),
            Self::Points => frame.pos_of(key.point()),
            Self::Poses => Pose::of(frame, key).pos,
        }
    }
}

/// Where a unit is, which way it faces, and how many of the query's stops it has passed.
///
/// The best way to a stop depends on which way the unit must leave it, so a search in which facing matters
/// cannot go leg by leg.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub(crate) pos: Pos,
    pub(crate) facing: Option<Dir>,
    pub(crate) passed: usize,
}

impl Pose {
    /// How many counts of stops passed fit in a key.
    pub(crate) fn room_for_stops(frame: &Frame) -> usize {
        (u32::MAX / frame.rows as u32 - 1) as usize
    }

    pub(crate) fn key(self, frame: &Frame) -> Key {
        let facing = self.facing.map_or(8, Dir::index) as i32;
        Key::new(
            self.pos.x << 4 | facing,
            (self.pos.y as u32 + self.passed as u32 * frame.rows as u32) as i32,
        )
    }

    pub(crate) fn of(frame: &Frame, key: Key) -> Self {
        let (across, down, rows) = (key.pos().x as u32, key.pos().y as u32, frame.rows as u32);
        Self {
            pos: Pos { x: (across >> 4) as i32, y: (down % rows) as i32 },
            facing: (across & 8 == 0).then(|| Dir::new(across as u8)),
            passed: (down / rows) as usize,
        }
    }
}
