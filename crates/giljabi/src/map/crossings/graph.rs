//! A directed graph that changes, and the numbers that name its nodes.

use alloc::vec::Vec;

pub(super) type Node = usize;

/// Hands out small numbers, and uses those that come back again.
#[derive(Clone, Debug, Default)]
pub(super) struct Numbers {
    next: usize,
    unused: Vec<usize>,
}

impl Numbers {
    pub(super) fn take(&mut self) -> usize {
        self.unused.pop().unwrap_or_else(|| {
            self.next += 1;
            self.next - 1
        })
    }

    pub(super) fn give_back(&mut self, number: usize) {
        self.unused.push(number);
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.unused.capacity() * size_of::<usize>()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    other: u32,
    copies: u32,
}

impl Edge {
    /// The node at the other end.
    #[inline]
    pub(super) fn other(&self) -> Node {
        self.other as Node
    }
}

/// An edge may be added many times, and stays until it has been removed as often.
#[derive(Clone, Debug, Default)]
pub(super) struct Graph {
    /// For each node, the edges that leave it and those that arrive, in order.
    lists: Vec<[Vec<Edge>; 2]>,
}

impl Graph {
    pub(super) fn add_node(&mut self) {
        self.lists.push(Default::default());
    }

    /// The edges that leave `node` or, if `inward`, arrive at it.
    #[inline]
    pub(super) fn edges(&self, node: Node, inward: bool) -> &[Edge] {
        &self.lists[node][usize::from(inward)]
    }

    #[inline]
    pub(super) fn copies(&self, from: Node, to: Node) -> u32 {
        let edges = self.edges(from, false);
        edges.binary_search_by_key(&to, Edge::other).map_or(0, |place| edges[place].copies)
    }

    pub(super) fn set_copies(&mut self, from: Node, to: Node, copies: u32) {
        debug_assert_ne!(from, to, "an edge joins two different nodes");
        for (side, node, other) in [(0, from, to), (1, to, from)] {
            let edges = &mut self.lists[node][side];
            match edges.binary_search_by_key(&other, Edge::other) {
                Ok(place) if copies == 0 => drop(edges.remove(place)),
                Ok(place) => edges[place].copies = copies,
                Err(place) => edges.insert(place, Edge { other: other as u32, copies }),
            }
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let edges: usize = self.lists.iter().flatten().map(Vec::capacity).sum();
        self.lists.capacity() * size_of::<[Vec<Edge>; 2]>() + edges * size_of::<Edge>()
    }
}
