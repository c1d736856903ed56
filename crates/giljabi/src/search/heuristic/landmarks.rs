//! Any search over a map, with landmarks to raise its estimate.

use crate::geom::{Dir, Frame};
use crate::index::Bounds;
use crate::search::engine::{Key, Node, Order, Space, Spread, Successors, VIA_START};
use crate::search::unit::Keys;

pub(crate) struct WithLandmarks<'a, S> {
    pub(crate) space: &'a S,
    pub(crate) keys: Keys,
    pub(crate) frame: &'a Frame,
    pub(crate) bounds: Bounds<'a>,
}

impl<S: Space> Space for WithLandmarks<'_, S> {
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
