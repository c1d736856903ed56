//! The corners as the frontier knows them: by their places, or by their numbers in a bake.

use super::sightlines::{Bearings, Sightlines};
use super::spot::{Fine, Spot};
use crate::geom::{Frame, Point};
use crate::search::{Key, Node, Space, Spread, Successors};

/// The start need not be a corner, so it has a key that no corner has.
pub(super) const START: Key = Key(1 << 63);

pub(super) struct Corners<'a> {
    pub(super) frame: &'a Frame,
    pub(super) start: Fine,
    pub(super) goal: Fine,
    pub(super) baked: Option<&'a Sightlines>,
    pub(super) bearings: Bearings,
}

impl Corners<'_> {
    #[inline(always)]
    pub(super) fn at(&self, key: Key) -> Fine {
        match self.baked {
            _ if key == START => self.start,
            Some(baked) => baked.corners.at(key.0 as u32).into(),
            None => key.point().into(),
        }
    }

    #[inline(always)]
    pub(super) fn key(&self, corner: Point) -> Option<Key> {
        match self.baked {
            Some(baked) => baked.corners.number(corner).map(|number| Key(number.into())),
            None => Some(corner.into()),
        }
    }
}

impl Space for Corners<'_> {
    const SPREAD: Spread = Spread::Scattered;

    type Place = Spot;

    fn place(&self, key: Key) -> Spot {
        self.at(key).spot(self.frame)
    }

    #[inline(always)]
    fn estimate(&self, key: Key) -> u64 {
        let straight = (self.goal - self.at(key)).length();
        match self.baked {
            Some(baked) if key != START => straight.max(baked.landmarks.bound(&self.bearings, key.0 as u32)),
            _ => straight,
        }
    }

    // One sweep can be more work than a slice may do, so the journey runs the frontier's loop itself.
    fn is_goal(&self, _: Key) -> bool {
        false
    }

    fn expand(&self, _: Node, _: &mut impl Successors) -> u64 {
        0
    }
}
