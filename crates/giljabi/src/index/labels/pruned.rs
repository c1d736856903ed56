//! Dijkstra's algorithm on the corner graph, kept to the paths that no hub covers yet.

use alloc::{vec, vec::Vec};

use super::corners::Graph;
use crate::cache::prefetch;
use crate::graph::RadixHeap;
use crate::meter::Meter;

/// Distances stay below this, so that two add up in 32 bits.
const FAR: u32 = 1 << 31;
const NONE: u32 = u32::MAX;

/// A node of a tree of shortest paths.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    pub(super) corner: u32,
    /// Its parent's place in the same list; its own at the root.
    pub(super) parent: u32,
    pub(super) distance: u32,
    /// The nodes of its subtree, which follow it in the list, itself included.
    pub(super) size: u32,
}

/// The memory of one pruned search.
pub(super) struct Search {
    /// For each corner, its distance and its parent's place in `settled`. With `NONE` for a parent, the distance is
    /// by way of a hub, and the corner is not queued.
    reached: Vec<[u32; 2]>,
    touched: Vec<u32>,
    /// The root's label, by hub.
    root_label: Vec<u32>,
    heap: RadixHeap,
    /// The edges that shorten a distance, of the corner being settled.
    shorter: Vec<(u32, u32)>,
    settled: Vec<Branch>,
}

impl Search {
    pub(super) fn new(corners: usize) -> Self {
        Self {
            reached: vec![[NONE; 2]; corners],
            touched: Vec::new(),
            root_label: vec![FAR; corners],
            heap: RadixHeap::new(),
            shorter: Vec::new(),
            settled: Vec::new(),
        }
    }

    /// Appends the tree of the shortest paths from `root` that no hub covers yet, and returns its radius.
    pub(super) async fn grow(
        &mut self,
        graph: &Graph,
        labels: &[Vec<[u32; 2]>],
        root: u32,
        out: &mut Vec<Branch>,
        meter: &mut Meter,
    ) -> Option<u32> {
        let label = &labels[root as usize];
        label.iter().for_each(|&[hub, distance]| self.root_label[hub as usize] = distance);
        self.settled.clear();
        // A root is always its own hub.
        self.reached[root as usize] = [0, 0];
        self.touched.push(root);
        self.heap.push(0, root);
        while let Some((distance, corner)) = self.heap.pop() {
            let distance = u32::try_from(distance).ok().filter(|&distance| distance < FAR)?;
            let work = self.settle(graph, labels, corner, distance);
            meter.spend(work).await;
        }
        label.iter().for_each(|&[hub, _]| self.root_label[hub as usize] = FAR);
        for corners in self.touched.chunks(64) {
            corners.iter().for_each(|&corner| self.reached[corner as usize] = [NONE; 2]);
            meter.spend(corners.len() / 4).await;
        }
        self.touched.clear();
        self.lay_out(out, meter).await;
        Some(self.settled.last().map_or(0, |branch| branch.distance))
    }

    /// Corners are tested for a cover as they are reached, so that most never enter the heap, and the labels of
    /// several are loaded at once. Returns the work done.
    // Out of line, its loops keep their variables in registers and not in the paused job's state.
    #[inline(never)]
    fn settle(&mut self, graph: &Graph, labels: &[Vec<[u32; 2]>], corner: u32, distance: u32) -> usize {
        let [best, parent] = self.reached[corner as usize];
        if best != distance {
            return 1;
        }
        let (place, edges) = (self.settled.len() as u32, graph.edges(corner));
        self.settled.push(Branch { corner, parent, distance, size: 1 });
        if self.shorter.len() < edges.len() {
            self.shorter.resize(edges.len(), (0, 0));
        }
        // Which edges those are cannot be predicted, so each is written, and kept or not by the count.
        let (shorter, reached, mut count) = (&mut self.shorter[..], &mut self.reached[..], 0);
        for &(to, length) in edges {
            let farther = distance.saturating_add(length).min(FAR);
            shorter[count] = (to, farther);
            count += usize::from(farther < reached[to as usize][0]);
        }
        let shorter = &shorter[..count];
        for &(to, _) in shorter {
            // A test for a cover reads from the end, and mostly stops within a few cache lines.
            let label = &labels[to as usize];
            [1, 9, 17].into_iter().for_each(|back| prefetch(label.get(label.len().saturating_sub(back))));
        }
        let mut work = 1 + edges.len() / 2;
        for &(to, distance) in shorter {
            let (reached, label) = (&mut reached[to as usize], &labels[to as usize]);
            if reached[1] == NONE {
                self.touched.push(to);
                work += 1 + label.len() / 8;
                if let Some(by_hub) = cover(&self.root_label, label, distance) {
                    reached[0] = by_hub;
                    continue;
                }
                graph.edges(to).iter().step_by(8).for_each(|edge| prefetch(Some(edge)));
            }
            *reached = [distance, place];
            self.heap.push(distance.into(), to);
        }
        work
    }

    /// Appends the settled nodes depth first, with each one's largest subtree right after it, so that most of the
    /// way to the root is a walk back through memory.
    async fn lay_out(&mut self, out: &mut Vec<Branch>, meter: &mut Meter) {
        // For each node: its largest child; then, once it has a place, that and the next place for its other children.
        let mut notes = vec![[0_u32; 3]; self.settled.len()];
        for node in (1..self.settled.len()).rev() {
            let Branch { parent, size, .. } = self.settled[node];
            self.settled[parent as usize].size += size;
            let largest = &mut notes[parent as usize][0];
            if *largest == 0 || self.settled[*largest as usize].size < size {
                *largest = node as u32;
            }
            meter.spend(1).await;
        }
        let first = out.len() as u32;
        out.resize(out.len() + self.settled.len(), Branch::default());
        notes[0][1] = first;
        for (node, branch) in (0..).zip(&self.settled) {
            let [largest, parent, next] = notes[branch.parent as usize];
            let place = match node {
                0 => first,
                _ if node == largest => parent + 1,
                _ => {
                    notes[branch.parent as usize][2] += branch.size;
                    next
                }
            };
            let largest = notes[node as usize][0];
            let largest_size = if largest == 0 { 0 } else { self.settled[largest as usize].size };
            notes[node as usize] = [largest, place, place + 1 + largest_size];
            out[place as usize] = Branch { parent, ..*branch };
            meter.spend(1).await;
        }
    }
}

/// The length of some way from the root through a hub of `label`, if one is no longer than `distance`.
#[inline]
fn cover(root_label: &[u32], label: &[[u32; 2]], distance: u32) -> Option<u32> {
    let by_hub = |&[hub, via]: &[u32; 2]| root_label[hub as usize] + via;
    let least = |entries: &[[u32; 2]]| entries.iter().map(by_hub).fold(NONE, u32::min);
    // The newest hubs are the nearest, and the likeliest to cover it.
    let (oldest, eights) = label.as_rchunks::<8>();
    let found = eights.iter().rev().map(|eight| least(eight)).find(|&length| length <= distance);
    found.or_else(|| Some(least(oldest)).filter(|&length| length <= distance))
}
