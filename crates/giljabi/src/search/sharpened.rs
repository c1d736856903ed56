//! Any search over a map, with landmarks to raise its estimate.

use super::frontier::{Node, Space, Successors};
use super::order::Order;
use super::table::{Key, Spread};
use super::trace::Keys;
use crate::bake::CellLandmarks;
use crate::geom::Pos;
use crate::map::View;

pub(super) struct Sharpened<'a, S> {
    pub(super) space: &'a S,
    pub(super) keys: Keys,
    pub(super) view: View<'a>,
    pub(super) landmarks: &'a CellLandmarks,
    pub(super) goal: Pos,
}

impl<S: Space> Space for Sharpened<'_, S> {
    const SPREAD: Spread = S::SPREAD;
    type Place = S::Place;

    fn place(&self, key: Key) -> S::Place {
        self.space.place(key)
    }

    #[inline(always)]
    fn order(&self) -> Order {
        self.space.order()
    }

    #[inline(always)]
    fn estimate(&self, key: Key) -> u64 {
        self.space.estimate(key).max(self.landmarks.bound(
            self.view,
            self.keys.pos(self.view.frame, key),
            self.goal,
        ))
    }

    #[inline(always)]
    fn is_goal(&self, key: Key) -> bool {
        self.space.is_goal(key)
    }

    #[inline(always)]
    fn expand(&self, node: Node, successors: &mut impl Successors) -> u64 {
        self.space.expand(node, successors)
    }
}
