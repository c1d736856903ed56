//! Any search over a map, with landmarks to raise its estimate.

use super::frontier::{Node, Space, Successors, VIA_START};
use super::order::Order;
use super::table::{Key, Spread};
use super::trace::Keys;
use crate::geom::{Dir, Frame};
use crate::index::Bounds;

pub(super) struct Sharpened<'a, S> {
    pub(super) space: &'a S,
    pub(super) keys: Keys,
    pub(super) frame: &'a Frame,
    pub(super) bounds: Bounds<'a>,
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
        self.space.estimate(key).max(self.bounds.at(self.keys.pos(self.frame, key)))
    }

    #[inline(always)]
    fn prefetch(&self, node: &Node) {
        let pos = self.keys.pos(self.frame, node.key);
        self.bounds.prefetch(pos);
        // The cell beyond is the likeliest to be wanted next.
        self.bounds.prefetch(self.frame.ahead(pos, Dir::new(node.via % VIA_START)));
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
