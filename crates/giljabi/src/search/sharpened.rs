//! Any search over a map, with landmarks to raise its estimate.

use super::frontier::{Node, Space, Successors};
use super::order::Order;
use super::table::{Key, Spread};
use super::trace::Keys;
use crate::bake::CellLandmarks;
use crate::cache::warm;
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
    const BATCHED: bool = true;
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
    fn warm(&self, keys: impl Iterator<Item = Key>) {
        let frame = self.view.frame;
        warm(keys.map(|key| self.landmarks.glimpse(frame.index(self.keys.pos(frame, key)))));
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
