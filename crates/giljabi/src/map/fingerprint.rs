//! A hash of a map's contents that edits keep current.
//!
//! A paused search or a stored path compares it to learn, at no cost, that the map is as it was. Unlike a count
//! of edits it tells one map from another, and an edit that is undone leaves no trace. Each fact about the map
//! toggles its own 64 scrambled bits (Zobrist hashing).

use super::{Class, ClassId, EdgeKey, EdgeRule, Hop, Terrain};
use crate::geom::Frame;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub(super) fn new(frame: &Frame) -> Self {
        let origin = frame.bounds.corner();
        let arrangement = [frame.shape as i32, frame.transposed.into(), frame.shift(0), frame.wrap as i32];
        let facts = [origin.x, origin.y, frame.columns, frame.rows].into_iter().chain(arrangement);
        let facts = facts.chain(frame.has_floors().then_some(frame.floor_rows));
        Self(digest(1, facts.map(|fact| fact as u64)))
    }

    #[inline]
    pub(super) fn toggle_tile(&mut self, index: usize, terrain: Terrain) {
        self.0 ^= scramble((index as u64) << 8 | u64::from(terrain.id()));
    }

    /// A hash of this and one more fact.
    pub(crate) fn with(self, fact: u64) -> u64 {
        digest(self.0, [fact].into_iter())
    }

    pub(super) fn toggle_link(&mut self, frame: &Frame, hop: Hop) {
        let facts = [frame.index(hop.near) as u64, frame.index(hop.far) as u64, hop.cost];
        self.0 ^=
            digest(3, facts.into_iter().chain(hop.classes.0.into_iter().filter(|_| !hop.classes.is_all())));
    }

    pub(super) fn toggle_edge(&mut self, frame: &Frame, key: EdgeKey, rule: EdgeRule) {
        let ((kind, amount), class) =
            (rule.toll.to_parts(), key.class.map_or(0, |class| 1 + u64::from(class.0)));
        let step = (frame.index(key.pos) * 8 + key.dir().index()) as u64;
        self.0 ^= digest(4, [step, class, kind.into(), amount, rule.is_opaque.into()].into_iter());
    }

    pub(super) fn add_class(&mut self, id: ClassId, class: &Class) {
        let facts =
            [id.0.into(), class.moves as u16, class.size.into()].into_iter().chain(class.cost_table());
        let facts = facts.chain(class.has_unit_diagonals.then_some(1));
        self.0 ^= digest(2, facts.map(u64::from));
    }
}

fn digest(kind: u64, facts: impl Iterator<Item = u64>) -> u64 {
    facts.fold(scramble(!kind), |hash, fact| scramble(hash ^ fact))
}

/// The output function of Steele, Lea and Flood's `SplitMix64`.
#[inline]
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
