//! What blocks sight.

use super::eye::Eye;
use crate::geom::Pos;
use crate::map::{Map, Terrain};

/// The rules of a [`Sight`](super::Sight), without its memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Opacity {
    /// A bit for each terrain that blocks sight.
    opaque: [u64; 4],
    pub(crate) closes_gaps: bool,
}

crate::stored::stored!(struct Opacity { opaque, closes_gaps });

impl Opacity {
    #[inline(always)]
    pub(super) fn is_opaque(&self, terrain: Terrain) -> bool {
        self.opaque[terrain.index() / 64] >> (terrain.index() % 64) & 1 == 1
    }

    pub(super) fn set(&mut self, terrain: Terrain, is_opaque: bool) {
        let (word, bit) = (&mut self.opaque[terrain.index() / 64], terrain.index() % 64);
        *word = *word & !(1 << bit) | u64::from(is_opaque) << bit;
    }

    /// Whether two cells see each other.
    pub(crate) fn joins(&self, map: &Map, a: Pos, b: Pos, radius: Option<u32>) -> bool {
        let eye = |pos: Pos| Eye::new(map, self, pos, radius);
        let (first, is_one_floor) = (eye(a), map.frame.floor_of(a) == map.frame.floor_of(b));
        is_one_floor && (a == b || first.reaches(b) || first.is_in_opaque() && eye(b).reaches(a))
    }
}
