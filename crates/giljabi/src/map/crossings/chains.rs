//! Reachability over one-way edges.
//!
//! A node with several edges in, or several out, is a *junction*. The other nodes form *chains*, in which each
//! has a position and reaches those after it. A chain is entered only at its first node and left only at its
//! last, so the table of what reaches what needs to hold only the junctions.
//!
//! ```text
//! a → b → J → c → d → K → e      chains: ab, cd, e, f, g
//!         ↓           ↑          table:  J reaches K
//!         f           g
//! ```

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::closure::Closure;
use super::graph::{Edge, Graph, Node, Numbers};
use crate::work_count::count_work;

#[derive(Clone, Copy, Debug)]
struct Place {
    chain: usize,
    /// One more than that of the node before. A chain may begin at any number.
    position: i64,
}

#[derive(Clone, Copy, Debug)]
struct Chain {
    first: Node,
    last: Node,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Chains {
    graph: Graph,
    /// For each node. A junction is alone in its chain.
    places: Vec<Place>,
    chains: Vec<Chain>,
    chain_numbers: Numbers,
    junctions: BTreeSet<Node>,
    closure: Closure,
    /// Whether `closure` awaits [`Chains::finish`].
    is_stale: bool,
}

impl Chains {
    pub(super) fn leads(&self, from: Node, to: Node) -> bool {
        debug_assert!(!self.is_stale, "an edit finishes before any query");
        let (start, end) = (self.places[from], self.places[to]);
        if start.chain == end.chain {
            let Chain { first, last } = self.chains[start.chain];
            let is_ring = self.neighbour(last, false) == Some(first);
            if start.position <= end.position || is_ring {
                return true;
            }
        }
        let junctions = self.junction(from, false).zip(self.junction(to, true));
        junctions.is_some_and(|(from, to)| self.closure.leads(from, to))
    }

    /// Makes room for a node, which is at most one past those so far.
    pub(super) fn include(&mut self, node: Node) {
        if node == self.places.len() {
            self.graph.add_node();
            let chain = self.new_chain(Chain { first: node, last: node });
            self.places.push(Place { chain, position: 0 });
        }
    }

    pub(super) fn add(&mut self, from: Node, to: Node) {
        let copies = self.graph.copies(from, to);
        if copies > 0 {
            return self.graph.set_copies(from, to, copies + 1);
        }
        self.toggle_edge(from, to, 1);
        self.is_stale |=
            self.junctions_round(from, to).is_some_and(|(from, to)| !self.closure.leads(from, to));
    }

    pub(super) fn remove(&mut self, from: Node, to: Node) {
        let copies = self.graph.copies(from, to);
        if copies > 1 {
            return self.graph.set_copies(from, to, copies - 1);
        }
        self.is_stale |= self.junctions_round(from, to).is_some_and(|(from, to)| from != to);
        self.toggle_edge(from, to, 0);
    }

    /// Ends an edit, and works the table out again if a way between junctions has changed.
    pub(super) fn finish(&mut self) {
        if core::mem::take(&mut self.is_stale) {
            let mut pairs = Vec::new();
            for &from in &self.junctions {
                let edges = self.graph.edges(from, false);
                count_work(1 + edges.len());
                pairs.extend(
                    edges.iter().filter_map(|edge| Some((from, self.junction(edge.other(), false)?))),
                );
            }
            self.closure.update(pairs);
        }
    }

    /// Adds an edge's first copy or removes its last. Its ends leave their chains, and then join what they can.
    fn toggle_edge(&mut self, from: Node, to: Node, copies: u32) {
        // A ring is a chain with an edge from its last node to its first. Once it is cut, that edge may join.
        let lasts = [from, to].map(|node| self.chains[self.places[node].chain].last);
        for node in [from, to] {
            self.cut_after(node);
            self.neighbour(node, true).into_iter().for_each(|before| self.cut_after(before));
        }
        self.graph.set_copies(from, to, copies);
        for node in [from, to] {
            self.is_stale |= if self.is_junction(node) {
                self.junctions.insert(node)
            } else {
                self.junctions.remove(&node)
            };
            self.join_after(node);
            self.neighbour(node, true).into_iter().for_each(|before| self.join_after(before));
        }
        lasts.into_iter().for_each(|last| self.join_after(last));
    }

    /// Makes `node` the last of its chain. The shorter part becomes a new chain.
    fn cut_after(&mut self, node: Node) {
        let old = self.places[node].chain;
        let Chain { first, last } = self.chains[old];
        let Some(next) = self.neighbour(node, false).filter(|_| node != last) else { return };
        let (front, back) = (Chain { first, last: node }, Chain { first: next, last });
        let (shorter, longer) = if self.len(front) < self.len(back) { (front, back) } else { (back, front) };
        self.chains[old] = longer;
        let chain = self.new_chain(shorter);
        self.renumber(shorter, Place { chain, position: 0 });
    }

    /// Joins the chain of `node` to the one that follows it, unless a junction is in the way.
    fn join_after(&mut self, node: Node) {
        let Some(next) = self.neighbour(node, false) else { return };
        let (end, start) = (self.places[node], self.places[next]);
        if end.chain == start.chain || self.is_junction(node) || self.is_junction(next) {
            return;
        }
        let (front, back) = (self.chains[end.chain], self.chains[start.chain]);
        debug_assert_eq!((front.last, back.first), (node, next), "chains meet only at their ends");
        let (kept, dropped) = if self.len(front) < self.len(back) {
            self.renumber(front, Place { position: start.position - self.len(front), ..start });
            (start.chain, end.chain)
        } else {
            self.renumber(back, Place { position: end.position + 1, ..end });
            (end.chain, start.chain)
        };
        self.chains[kept] = Chain { first: front.first, last: back.last };
        self.chain_numbers.give_back(dropped);
    }

    /// Gives the nodes of `part` the places from `place` on.
    fn renumber(&mut self, part: Chain, mut place: Place) {
        let mut node = part.first;
        loop {
            count_work(1);
            self.places[node] = place;
            if node == part.last {
                return;
            }
            node = self.graph.edges(node, false)[0].other();
            place.position += 1;
        }
    }

    fn new_chain(&mut self, chain: Chain) -> usize {
        let number = self.chain_numbers.take();
        self.chains.resize(self.chains.len().max(number + 1), chain);
        self.chains[number] = chain;
        number
    }

    fn len(&self, part: Chain) -> i64 {
        self.places[part.last].position - self.places[part.first].position + 1
    }

    fn is_junction(&self, node: Node) -> bool {
        self.graph.edges(node, false).len() > 1 || self.graph.edges(node, true).len() > 1
    }

    /// The node after `node` or, if `inward`, before it. Only a junction has more than one.
    fn neighbour(&self, node: Node, inward: bool) -> Option<Node> {
        self.graph.edges(node, inward).first().map(Edge::other)
    }

    /// The first junction from `node` on or, if `inward`, back. It may be `node` itself.
    fn junction(&self, node: Node, inward: bool) -> Option<Node> {
        if self.is_junction(node) {
            return Some(node);
        }
        let Chain { first, last } = self.chains[self.places[node].chain];
        self.neighbour(if inward { first } else { last }, inward).filter(|&next| self.is_junction(next))
    }

    /// The junctions before and after an edge, if it has both.
    fn junctions_round(&self, from: Node, to: Node) -> Option<(Node, Node)> {
        self.junction(from, true).zip(self.junction(to, false))
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.graph.memory_bytes()
            + self.places.capacity() * size_of::<Place>()
            + self.chains.capacity() * size_of::<Chain>()
            + self.chain_numbers.memory_bytes()
            + self.junctions.len() * size_of::<Node>()
            + self.closure.memory_bytes()
    }
}
