//! A [`Graph`] as a space for the best-first loop.

use core::cell::RefCell;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::cost::Cost;
use crate::graph::Graph;
use crate::search::algorithm::Algorithm;
use crate::search::engine::{Key, Node, Order, Space, Spread, Successors, VIA_START};

pub(super) const ANY: u8 = 0;
pub(super) const CHEAPEST: u8 = 1;
pub(super) const DIJKSTRA: u8 = 2;

/// `KIND` says which algorithms it serves, which frees their loop of tests for the others.
pub(super) struct GraphSpace<'a, 'n, G: Graph, const KIND: u8> {
    pub(super) graph: &'a G,
    pub(super) names: &'a RefCell<&'n mut IndexSet<G::Node, FxBuildHasher>>,
    pub(super) goal: &'a G::Node,
    pub(super) goal_key: Key,
    pub(super) algorithm: Algorithm,
    pub(super) backward: bool,
}

impl<G: Graph, const KIND: u8> GraphSpace<'_, '_, G, KIND> {
    #[inline(always)]
    pub(super) fn key(&self, node: G::Node) -> Key {
        let number = match G::NUMBERING {
            Some((number_of, _)) => number_of(&node),
            None => self.names.borrow_mut().insert_full(node).0 as u32,
        };
        Key(number.into())
    }

    /// Returns the work done.
    #[inline(always)]
    fn offer(&self, node: G::Node, cost: Cost, successors: &mut impl Successors) -> u64 {
        successors.offer_ranked(self.key(node), cost.0, 1, VIA_START);
        1
    }
}

impl<G: Graph, const KIND: u8> Space for GraphSpace<'_, '_, G, KIND> {
    const SPREAD: Spread = Spread::Numbered;
    const BATCHED: bool = KIND == DIJKSTRA;
    type Place = G::Node;

    #[inline(always)]
    fn place(&self, key: Key) -> G::Node {
        let number = key.0 as u32;
        match G::NUMBERING {
            Some((_, node_of)) => node_of(number),
            None => self.names.borrow()[number as usize].clone(),
        }
    }

    #[inline(always)]
    fn order(&self) -> Order {
        if KIND == ANY { self.algorithm.order() } else { Order::Cheapest }
    }

    #[inline(always)]
    fn estimate(&self, key: Key) -> u64 {
        if KIND != DIJKSTRA && self.algorithm.uses_estimate() {
            self.graph.estimate(&self.place(key), self.goal).0
        } else {
            0
        }
    }

    #[inline(always)]
    fn is_goal(&self, key: Key) -> bool {
        key == self.goal_key
    }

    #[inline(always)]
    fn expand(&self, node: Node, successors: &mut impl Successors) -> u64 {
        let (here, mut work) = (self.place(node.key), 0);
        if KIND == CHEAPEST && self.backward {
            self.graph.edges_into(&here, |from, cost| work += self.offer(from, cost, successors));
        } else {
            self.graph.edges(
                &here,
                #[inline(always)]
                |to, cost| work += self.offer(to, cost, successors),
            );
        }
        work
    }
}
