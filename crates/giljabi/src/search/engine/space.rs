//! What an algorithm gives the best-first loop: successors, a heuristic and a test for the goal.

use super::node::{Node, Via};
use super::node_table::{Key, Spread};
use super::order::Order;

/// What an algorithm searches.
pub(crate) trait Space {
    const SPREAD: Spread;
    /// Whether to expand a bucket's nodes together before queueing their successors. The waits for memory then
    /// overlap, but ties no longer go to the newest node. Only for [`Order::Cheapest`] under [`Frontier::advance`].
    const BATCHED: bool = false;

    /// What observers are told of a key.
    type Place;

    fn place(&self, key: Key) -> Self::Place;

    fn order(&self) -> Order {
        Order::Cheapest
    }

    /// A lower bound on the cost from `key` to a goal.
    fn estimate(&self, key: Key) -> u64;

    /// Starts loading what the estimate of a node in a batch will read.
    fn prefetch(&self, _node: &Node) {}

    fn is_goal(&self, key: Key) -> bool;

    /// Offers each successor, and returns the work done, which is well below `Budget::MAX_OVERRUN`.
    fn expand(&self, node: Node, successors: &mut impl Successors) -> u64;
}

pub(crate) trait Successors {
    /// `cost` and `rank` are of the move alone.
    fn offer_ranked(&mut self, key: Key, cost: u64, rank: u32, via: Via);

    #[inline(always)]
    fn offer(&mut self, key: Key, cost: u64, via: Via) {
        self.offer_ranked(key, cost, 0, via);
    }
}
