//! Groups: sets of regions that are joined by links in both directions, and so all reach each other.

use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};

use super::chains::Chains;
use super::graph::{Graph, Node, Numbers};
use crate::map::areas::AreaId;
use crate::work_count::count_work;

#[derive(Clone, Debug, Default)]
pub(super) struct Groups {
    /// The node of each region that has an edge.
    nodes: BTreeMap<AreaId, Node>,
    node_numbers: Numbers,
    graph: Graph,
    /// For each node, its group.
    groups: Vec<usize>,
    group_numbers: Numbers,
    /// For each node, the flood that has reached it. All are `None` between edits.
    marks: Vec<Option<u8>>,
    /// The graph of groups, with a copy of an edge for each edge of `graph` that runs between two of them.
    chains: Chains,
}

/// A walk over the edges that run both ways, which can stop after any edge.
struct Flood {
    reached: Vec<Node>,
    /// The place in `reached` of the current node, and how many of its edges have been tried.
    node: usize,
    edge: usize,
}

impl Groups {
    pub(super) fn leads(&self, from: AreaId, to: AreaId) -> bool {
        let group = |region| self.nodes.get(&region).map(|&node| self.groups[node]);
        group(from).zip(group(to)).is_some_and(|(from, to)| self.chains.leads(from, to))
    }

    /// Notes one more link from one region to another.
    pub(super) fn add(&mut self, from: AreaId, to: AreaId) {
        let (from, to) = (self.node(from), self.node(to));
        let copies = self.graph.copies(from, to);
        let is_new_crossing = copies == 0 && self.groups[from] != self.groups[to];
        let merges = is_new_crossing && self.graph.copies(to, from) > 0;
        let smaller = if merges { self.smaller_side(from, to) } else { None };
        if let Some(members) = smaller {
            let (old, new) = if members[0] == from { (from, to) } else { (to, from) };
            self.group_numbers.give_back(self.groups[old]);
            self.regroup(&members, self.groups[new]);
        } else if is_new_crossing {
            self.chains.add(self.groups[from], self.groups[to]);
        }
        self.graph.set_copies(from, to, copies + 1);
    }

    /// Notes one link fewer from one region to another.
    pub(super) fn remove(&mut self, from: AreaId, to: AreaId) {
        let regions = [from, to];
        let (from, to) = (self.nodes[&from], self.nodes[&to]);
        let copies = self.graph.copies(from, to) - 1;
        self.graph.set_copies(from, to, copies);
        if copies > 0 {
            return;
        }
        if self.groups[from] != self.groups[to] {
            self.chains.remove(self.groups[from], self.groups[to]);
        } else if self.graph.copies(to, from) > 0
            && let Some(members) = self.smaller_side(from, to)
        {
            let group = self.new_group();
            self.regroup(&members, group);
        }
        for (region, node) in regions.into_iter().zip([from, to]) {
            if self.graph.edges(node, false).is_empty() && self.graph.edges(node, true).is_empty() {
                self.nodes.remove(&region);
                self.node_numbers.give_back(node);
                self.group_numbers.give_back(self.groups[node]);
            }
        }
    }

    /// Ends an edit.
    pub(super) fn finish(&mut self) {
        self.chains.finish();
    }

    fn node(&mut self, region: AreaId) -> Node {
        if let Some(&node) = self.nodes.get(&region) {
            return node;
        }
        let node = self.node_numbers.take();
        if node == self.groups.len() {
            self.graph.add_node();
            self.groups.push(0);
            self.marks.push(None);
        }
        self.groups[node] = self.new_group();
        self.nodes.insert(region, node);
        node
    }

    fn new_group(&mut self) -> usize {
        let group = self.group_numbers.take();
        self.chains.include(group);
        group
    }

    /// Floods from two nodes in turn, an edge at a time, so that the work is twice that of the smaller side.
    /// Returns the nodes of the flood that ends first, beginning with its source, or `None` if the floods meet.
    fn smaller_side(&mut self, a: Node, b: Node) -> Option<Vec<Node>> {
        let mut floods = [a, b].map(|source| Flood { reached: vec![source], node: 0, edge: 0 });
        (self.marks[a], self.marks[b]) = (Some(0), Some(1));
        let mut side = 0;
        let ended = loop {
            count_work(1);
            let flood = &mut floods[side];
            let Some(&node) = flood.reached.get(flood.node) else { break Some(side) };
            if let Some(edge) = self.graph.edges(node, false).get(flood.edge) {
                flood.edge += 1;
                let next = edge.other();
                if self.marks[next] != Some(side as u8) && self.graph.copies(next, node) > 0 {
                    if self.marks[next].is_some() {
                        break None;
                    }
                    self.marks[next] = Some(side as u8);
                    flood.reached.push(next);
                }
            } else {
                (flood.node, flood.edge) = (flood.node + 1, 0);
            }
            side ^= 1;
        };
        floods.iter().flat_map(|flood| &flood.reached).for_each(|&node| self.marks[node] = None);
        ended.map(|side| core::mem::take(&mut floods[side].reached))
    }

    /// Moves nodes that share a group into another, along with their edges to other groups.
    fn regroup(&mut self, members: &[Node], group: usize) {
        self.for_each_crossing(members, Chains::remove);
        members.iter().for_each(|&node| self.groups[node] = group);
        self.for_each_crossing(members, Chains::add);
    }

    fn for_each_crossing(&mut self, members: &[Node], change: fn(&mut Chains, usize, usize)) {
        for &node in members {
            for inward in [false, true] {
                for edge in self.graph.edges(node, inward) {
                    count_work(1);
                    let (own, other) = (self.groups[node], self.groups[edge.other()]);
                    if own != other {
                        let (from, to) = if inward { (other, own) } else { (own, other) };
                        change(&mut self.chains, from, to);
                    }
                }
            }
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.nodes.len() * size_of::<(AreaId, Node)>()
            + self.node_numbers.memory_bytes()
            + self.graph.memory_bytes()
            + self.groups.capacity() * size_of::<usize>()
            + self.group_numbers.memory_bytes()
            + self.marks.capacity() * size_of::<Option<u8>>()
            + self.chains.memory_bytes()
    }
}
