//! Labelling the corner graph by pruned searches from each corner in turn (Akiba, Iwata and Yoshida).

use alloc::{vec, vec::Vec};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::RngCore;

use super::Labels;
use super::corners::Graph;
use super::pruned::{Branch, Search};
use super::ranking::Forest;
use crate::graph::RadixHeap;
use crate::meter::Meter;

pub(super) struct Hubs {
    /// For each corner: a hub's rank, and the distance to it.
    labels: Vec<Vec<[u32; 2]>>,
    /// The hubs' trees, end to end.
    pub(super) trees: Vec<Branch>,
    /// For each hub: its radius, and its tree's place.
    roots: Vec<(u32, u32)>,
}

impl Hubs {
    /// How many nodes the sampled trees of a round hold, for each corner.
    const SAMPLE_DENSITY: usize = 3;
    /// The first hubs matter most, and their trees span the map, so they get more than that.
    const FEWEST_TREES: usize = 20;

    /// `None` if there would be more than `most` entries, or a label or a distance would be too long. `report`
    /// is told how much is done.
    ///
    /// Labels are short if the corners that most paths cross come first. Each round samples the paths that no hub
    /// covers yet, and takes the corners that cover the most of them, half as many again as have been taken.
    pub(super) async fn build(
        graph: &Graph,
        most: usize,
        report: fn(&mut Meter, usize, usize),
        meter: &mut Meter,
    ) -> Option<Self> {
        let corners = graph.corners();
        let mut hubs = Self { labels: vec![Vec::new(); corners], trees: Vec::new(), roots: Vec::new() };
        let (mut search, mut random) = (Search::new(corners), Pcg32::new(0, 0));
        let mut waiting: Vec<u32> = (0..corners as u32).collect();
        let mut forest = Forest::new(corners);
        let rounds = (corners as f32).max(2.0);
        while !waiting.is_empty() {
            hubs.sample(graph, &waiting, &mut search, &mut random, &mut forest.branches, meter).await?;
            for hub in forest.take_best(&mut waiting, hubs.roots.len() / 2 + 1, meter).await {
                let first = hubs.trees.len();
                let radius = search.grow(graph, &hubs.labels, hub, &mut hubs.trees, meter).await?;
                hubs.adopt(first, radius, meter).await.filter(|()| hubs.trees.len() <= most)?;
            }
            // Each round takes about as long as the last, and takes a fixed share more hubs.
            report(
                meter,
                (100.0 * libm::log2f(hubs.roots.len() as f32)) as usize,
                (100.0 * libm::log2f(rounds)) as usize,
            );
        }
        Some(hubs)
    }

    /// Grows trees from a random share of the `waiting` corners.
    ///
    /// Each corner draws a lot. A pass takes those below a mark, in order of place, so that one tree finds in the
    /// cache the labels that the last has read. The size of its trees tells where to set the next mark.
    async fn sample(
        &self,
        graph: &Graph,
        waiting: &[u32],
        search: &mut Search,
        random: &mut Pcg32,
        branches: &mut Vec<Branch>,
        meter: &mut Meter,
    ) -> Option<()> {
        const LOTS: u64 = 1 << 32;
        let (wanted, first_lot) = ((Self::SAMPLE_DENSITY * graph.corners()) as u64, random.clone());
        let mut marks = 0..(LOTS * Self::FEWEST_TREES as u64).div_ceil(waiting.len() as u64);
        branches.clear();
        while marks.start < LOTS && 8 * (branches.len() as u64) < 7 * wanted {
            *random = first_lot.clone();
            for &root in waiting {
                if marks.contains(&random.next_u32().into()) {
                    search.grow(graph, &self.labels, root, branches, meter).await?;
                }
                meter.spend(1).await;
            }
            // A few trees may all happen to be small, so the mark rises only so fast.
            let enough = marks.end * wanted / (branches.len() as u64).max(1);
            marks = marks.end..enough.clamp(marks.end + 1, 32 * marks.end).min(LOTS);
        }
        Some(())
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
    pub(super) async fn pack(self, places: &[u32], into: &mut Labels, meter: &mut Meter) {
        let Self { labels, trees, roots } = self;
        let mut by_radius = RadixHeap::new();
        for (radius, root) in roots {
            by_radius.push((!radius).into(), root);
            meter.spend(1).await;
        }
        let mut total = 0;
        for (corner, label) in into.corners.iter_mut().zip(labels) {
            (corner.first, corner.end) = (total, total);
            total += label.len() as u32;
            meter.spend(4).await;
        }
        (into.entries, into.places) = (vec![[0; 2]; trees.len()], vec![0; trees.len()]);
        let mut hub = 0;
        while let Some((radius, root)) = by_radius.pop() {
            for place in root..root + trees[root as usize].size {
                let branch = trees[place as usize];
                let entry = &mut into.corners[branch.corner as usize].end;
                into.entries[*entry as usize] = [hub, branch.distance];
                into.places[*entry as usize] = places[place as usize];
                *entry += 1;
                meter.spend(2).await;
            }
            hub += 1;
            let span = (2 * u64::from(!(radius as u32)) / Labels::SPAN_STEP) as usize;
            if into.spans.is_empty() {
                into.spans = vec![0; span + 1];
            }
            into.spans[span] = hub;
        }
        for span in (1..into.spans.len()).rev() {
            into.spans[span - 1] = into.spans[span - 1].max(into.spans[span]);
            meter.spend(1).await;
        }
    }
}
