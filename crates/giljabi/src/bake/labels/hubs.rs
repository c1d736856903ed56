//! Labelling the corner graph by pruned searches from each corner in turn (Akiba, Iwata and Yoshida).

use alloc::{vec, vec::Vec};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::RngCore;

use super::corners::Graph;
use super::ranking::Forest;
use super::{JOINT, Labels};
use crate::graph::RadixHeap;
use crate::meter::Meter;

/// Distances stay below this, so that two add up in 32 bits.
const FAR: u32 = 1 << 31;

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

pub(super) struct Hubs {
    /// For each corner: a hub's rank, and the distance to it.
    labels: Vec<Vec<[u32; 2]>>,
    /// The hubs' trees, end to end.
    trees: Vec<Branch>,
    /// For each hub: its radius, and its tree's place.
    roots: Vec<(u32, u32)>,
}

/// The memory of one pruned search.
struct Search {
    /// For each corner, its distance and its parent's place in `settled`.
    reached: Vec<[u32; 2]>,
    touched: Vec<u32>,
    /// The root's label, by hub.
    root_label: Vec<u32>,
    heap: RadixHeap,
    settled: Vec<Branch>,
}

impl Hubs {
    /// How many nodes the sampled trees of a round hold, for each corner.
    const SAMPLE_DENSITY: usize = 3;
    /// The first hubs matter most, and their trees span the map, so they get more than that.
    const FEWEST_TREES: usize = 20;

    /// `None` if there would be more than `most` entries, or a label or a distance would be too long.
    ///
    /// Labels are short if the corners that most paths cross come first. Each round samples the paths that no hub
    /// covers yet, and takes the corners that cover the most of them, half as many again as have been taken.
    pub(super) async fn build(graph: &Graph, most: usize, meter: &mut Meter) -> Option<Self> {
        let corners = graph.corners();
        let mut hubs = Self { labels: vec![Vec::new(); corners], trees: Vec::new(), roots: Vec::new() };
        let mut search = Search {
            reached: vec![[u32::MAX; 2]; corners],
            touched: Vec::new(),
            root_label: vec![FAR; corners],
            heap: RadixHeap::new(),
            settled: Vec::new(),
        };
        let mut random = Pcg32::new(0, 0);
        let mut waiting: Vec<u32> = (0..corners as u32).collect();
        let mut forest = Forest::new(corners);
        let rounds = (corners as f32).max(2.0);
        while !waiting.is_empty() {
            forest.branches.clear();
            for drawn in 0..waiting.len() {
                if drawn >= Self::FEWEST_TREES && forest.branches.len() >= Self::SAMPLE_DENSITY * corners {
                    break;
                }
                let pick = drawn + random.next_u32() as usize % (waiting.len() - drawn);
                waiting.swap(drawn, pick);
                search.grow(graph, &hubs.labels, waiting[drawn], &mut forest.branches, meter).await?;
            }
            for hub in forest.take_best(&mut waiting, hubs.roots.len() / 2 + 1, meter).await {
                let first = hubs.trees.len();
                let radius = search.grow(graph, &hubs.labels, hub, &mut hubs.trees, meter).await?;
                hubs.adopt(first, radius, meter).await.filter(|()| hubs.trees.len() <= most)?;
            }
            // Each round takes about as long as the last, and takes a fixed share more hubs.
            meter.report(
                (100.0 * libm::log2f(hubs.roots.len() as f32)) as usize,
                (100.0 * libm::log2f(rounds)) as usize,
            );
        }
        Some(hubs)
    }

    /// Makes the root of the last tree, which starts at `first`, a hub of all its corners.
    async fn adopt(&mut self, first: usize, radius: u32, meter: &mut Meter) -> Option<()> {
        for branch in &self.trees[first..] {
            let label = &mut self.labels[branch.corner as usize];
            if label.len() == Labels::LONGEST_LABEL {
                return None;
            }
            label.push([self.roots.len() as u32, branch.distance]);
            meter.spend(2).await;
        }
        self.roots.push((radius, first as u32));
        Some(())
    }

    /// Lays the labels end to end, with the hubs numbered from the widest to the narrowest.
    pub(super) async fn pack(self, into: &mut Labels, meter: &mut Meter) {
        let Self { labels, trees, roots } = self;
        let mut by_radius = RadixHeap::new();
        for (radius, root) in roots {
            by_radius.push((!radius).into(), root);
            meter.spend(1).await;
        }
        // Each corner's start is kept one place late, and ends up as the next one's start when its label is full.
        into.firsts = vec![0; labels.len() + 1];
        let mut total = 0;
        for (corner, label) in labels.into_iter().enumerate() {
            into.firsts[corner + 1] = total;
            total += label.len() as u32;
            meter.spend(4).await;
        }
        let mut places = Vec::with_capacity(trees.len());
        for (place, branch) in (0..).zip(&trees) {
            if branch.parent + 1 != place {
                let onward = places.get(branch.parent as usize).copied();
                into.trees.push(JOINT + onward.unwrap_or(into.trees.len() as u32));
            }
            places.push(into.trees.len() as u32);
            into.trees.push(branch.corner);
            meter.spend(1).await;
        }
        into.trees.shrink_to_fit();
        (into.entries, into.places) = (vec![[0; 2]; trees.len()], vec![0; trees.len()]);
        while let Some((radius, root)) = by_radius.pop() {
            for place in root..root + trees[root as usize].size {
                let branch = trees[place as usize];
                let entry = &mut into.firsts[branch.corner as usize + 1];
                into.entries[*entry as usize] = [into.radii.len() as u32, branch.distance];
                into.places[*entry as usize] = places[place as usize];
                *entry += 1;
                meter.spend(2).await;
            }
            into.radii.push(!(radius as u32));
        }
    }
}

impl Search {
    /// Appends the tree of the shortest paths from `root` that no hub covers yet, and returns its radius.
    async fn grow(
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
        self.reach(root, 0, 0);
        while let Some((distance, corner)) = self.heap.pop() {
            let distance = u32::try_from(distance).ok().filter(|&distance| distance < FAR)?;
            let work = self.settle(graph, &labels[corner as usize], corner, distance);
            meter.spend(work).await;
        }
        label.iter().for_each(|&[hub, _]| self.root_label[hub as usize] = FAR);
        for corners in self.touched.chunks(64) {
            corners.iter().for_each(|&corner| self.reached[corner as usize] = [u32::MAX; 2]);
            meter.spend(corners.len() / 4).await;
        }
        self.touched.clear();
        self.lay_out(out, meter).await;
        Some(self.settled.last().map_or(0, |branch| branch.distance))
    }

    // Out of line, its loops keep their variables in registers and not in the paused job's state.
    #[inline(never)]
    fn settle(&mut self, graph: &Graph, label: &[[u32; 2]], corner: u32, distance: u32) -> usize {
        let [best, parent] = self.reached[corner as usize];
        if best != distance {
            return 1;
        }
        // The newest hubs are the nearest, and the likeliest to cover it. A root is always its own hub.
        let root_label = &self.root_label[..];
        let covers = |&[hub, via]: &[u32; 2]| root_label[hub as usize] + via <= distance;
        let (oldest, fours) = label.as_rchunks::<4>();
        let is_covered =
            fours.iter().rev().any(|four| four.iter().fold(false, |any, entry| any | covers(entry)))
                || oldest.iter().any(covers);
        if is_covered && distance > 0 {
            return 1 + label.len() / 8;
        }
        let place = self.settled.len() as u32;
        self.settled.push(Branch { corner, parent, distance, size: 1 });
        for &(to, length) in graph.edges(corner) {
            self.reach(to, distance.saturating_add(length).min(FAR), place);
        }
        1 + label.len() / 4 + graph.edges(corner).len()
    }

    #[inline]
    fn reach(&mut self, corner: u32, distance: u32, parent: u32) {
        let reached = &mut self.reached[corner as usize];
        if distance < reached[0] {
            if reached[0] == u32::MAX {
                self.touched.push(corner);
            }
            *reached = [distance, parent];
            self.heap.push(distance.into(), corner);
        }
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
