//! A table of which nodes of a directed graph reach which.

use alloc::{vec, vec::Vec};

use super::graph::Node;

#[derive(Clone, Debug, Default)]
pub(super) struct Closure {
    /// The edges, in order.
    pairs: Vec<(Node, Node)>,
    /// The nodes at their ends, in order.
    nodes: Vec<Node>,
    /// For each of them, its strongly connected component.
    components: Vec<usize>,
    /// For each component, a bit for each component that it reaches. None reaches a later one.
    reaches: Vec<Vec<u64>>,
}

impl Closure {
    pub(super) fn update(&mut self, mut pairs: Vec<(Node, Node)>) {
        pairs.retain(|(from, to)| from != to);
        pairs.sort_unstable();
        pairs.dedup();
        if pairs != self.pairs {
            *self = Self::new(pairs);
        }
    }

    /// Kosaraju's algorithm, on the reversed graph first, so that components come out with dead ends first.
    fn new(pairs: Vec<(Node, Node)>) -> Self {
        let mut nodes: Vec<Node> = pairs.iter().flat_map(|&(from, to)| [from, to]).collect();
        nodes.sort_unstable();
        nodes.dedup();
        let place = |node: Node| nodes.partition_point(|&other| other < node);
        let (mut onward, mut backward) = (vec![Vec::new(); nodes.len()], vec![Vec::new(); nodes.len()]);
        for &(from, to) in &pairs {
            onward[place(from)].push(place(to));
            backward[place(to)].push(place(from));
        }

        let mut components = vec![usize::MAX; nodes.len()];
        let mut reaches: Vec<Vec<u64>> = Vec::new();
        for root in finishing_order(backward).into_iter().rev() {
            if components[root] != usize::MAX {
                continue;
            }
            let component = reaches.len();
            let mut row = vec![0; component / 64 + 1];
            row[component / 64] = 1 << (component % 64);
            components[root] = component;
            let mut stack = vec![root];
            while let Some(node) = stack.pop() {
                for &next in &onward[node] {
                    if components[next] == usize::MAX {
                        components[next] = component;
                        stack.push(next);
                    } else if let Some(beyond) = reaches.get(components[next]) {
                        row.iter_mut().zip(beyond).for_each(|(word, more)| *word |= more);
                    }
                }
            }
            reaches.push(row);
        }
        Self { pairs, nodes, components, reaches }
    }

    pub(super) fn leads(&self, from: Node, to: Node) -> bool {
        from == to || self.look_up(from, to).unwrap_or(false)
    }

    fn look_up(&self, from: Node, to: Node) -> Option<bool> {
        let component = |node| self.nodes.binary_search(&node).ok().map(|place| self.components[place]);
        let (from, to) = (component(from)?, component(to)?);
        Some(self.reaches[from].get(to / 64)? >> (to % 64) & 1 != 0)
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let rows: usize = self.reaches.iter().map(|row| size_of_val(row) + size_of_val(&row[..])).sum();
        rows + size_of_val(&self.pairs[..]) + size_of_val(&self.nodes[..]) + size_of_val(&self.components[..])
    }
}

/// The nodes in the order in which a depth-first walk is done with them.
fn finishing_order(mut edges: Vec<Vec<usize>>) -> Vec<usize> {
    let mut seen = vec![false; edges.len()];
    let (mut order, mut stack) = (Vec::new(), Vec::new());
    for root in 0..edges.len() {
        if !core::mem::replace(&mut seen[root], true) {
            stack.push(root);
        }
        while let Some(&node) = stack.last() {
            match edges[node].pop() {
                Some(next) if !core::mem::replace(&mut seen[next], true) => stack.push(next),
                Some(_) => {}
                None => order.extend(stack.pop()),
            }
        }
    }
    order
}
