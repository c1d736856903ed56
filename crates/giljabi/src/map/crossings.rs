//! Which regions lead to which through links, worked out by the edit so that a query only looks it up.

use alloc::{vec, vec::Vec};

use super::areas::AreaId;

#[derive(Clone, Debug, Default)]
pub(crate) struct Crossings {
    /// The pairs of regions that a usable link leads between, in order.
    pairs: Vec<(AreaId, AreaId)>,
    /// The regions in those pairs, in order.
    regions: Vec<AreaId>,
    /// For each of them, its group of regions that all reach each other.
    groups: Vec<usize>,
    /// For each group, a bit for each group that it reaches. None reaches a later one.
    reaches: Vec<Vec<u64>>,
}

impl Crossings {
    pub(super) fn update(&mut self, pairs: impl Iterator<Item = (AreaId, AreaId)>) {
        let mut pairs: Vec<_> = pairs.filter(|(from, to)| from != to).collect();
        pairs.sort_unstable();
        pairs.dedup();
        if pairs != self.pairs {
            *self = Self::new(pairs);
        }
    }

    /// Kosaraju's algorithm, on the reversed graph first, so that groups come out with dead ends first.
    fn new(pairs: Vec<(AreaId, AreaId)>) -> Self {
        let mut regions: Vec<AreaId> = pairs.iter().flat_map(|&(from, to)| [from, to]).collect();
        regions.sort_unstable();
        regions.dedup();
        let place = |region: AreaId| regions.partition_point(|&other| other < region);
        let (mut onward, mut backward) = (vec![Vec::new(); regions.len()], vec![Vec::new(); regions.len()]);
        for &(from, to) in &pairs {
            onward[place(from)].push(place(to));
            backward[place(to)].push(place(from));
        }

        let mut groups = vec![usize::MAX; regions.len()];
        let mut reaches: Vec<Vec<u64>> = Vec::new();
        for root in finishing_order(backward).into_iter().rev() {
            if groups[root] != usize::MAX {
                continue;
            }
            let group = reaches.len();
            let mut row = vec![0; group / 64 + 1];
            row[group / 64] = 1 << (group % 64);
            groups[root] = group;
            let mut stack = vec![root];
            while let Some(region) = stack.pop() {
                for &next in &onward[region] {
                    if groups[next] == usize::MAX {
                        groups[next] = group;
                        stack.push(next);
                    } else if let Some(beyond) = reaches.get(groups[next]) {
                        row.iter_mut().zip(beyond).for_each(|(word, more)| *word |= more);
                    }
                }
            }
            reaches.push(row);
        }
        Self { pairs, regions, groups, reaches }
    }

    /// Whether a unit in one region can get to another.
    #[inline]
    pub(crate) fn leads(&self, from: AreaId, to: AreaId) -> bool {
        from == to || !self.pairs.is_empty() && self.leads_by_links(from, to).unwrap_or(false)
    }

    fn leads_by_links(&self, from: AreaId, to: AreaId) -> Option<bool> {
        let group = |region| self.regions.binary_search(&region).ok().map(|place| self.groups[place]);
        let (from, to) = (group(from)?, group(to)?);
        Some(self.reaches[from].get(to / 64)? >> (to % 64) & 1 != 0)
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let rows: usize = self.reaches.iter().map(|row| size_of_val(row) + size_of_val(&row[..])).sum();
        rows + size_of_val(&self.pairs[..]) + size_of_val(&self.regions[..]) + size_of_val(&self.groups[..])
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
