//! Lower bounds from the distances to a few far-flung nodes (Goldberg and Harrelson's ALT).
//!
//! Two nodes are at least as far apart as their distances to any landmark differ. Distances are rounded down to
//! 16 bits, so that 32 landmarks fill one cache line and are compared in a few vector instructions.

use alloc::{vec, vec::Vec};

use super::radix_heap::RadixHeap;
use crate::cache::prefetch;
use crate::meter::Meter;

/// A graph whose edges cost the same both ways, and no more than the true moves between their ends.
pub(crate) trait Network {
    fn nodes(&self) -> usize;

    fn edges(&self, node: u32, edge: impl FnMut(u32, u64));
}

const LANES: usize = 8;

type Group = [u16; LANES];

/// From one node to each landmark, and zeros past the last.
pub(crate) type Distances = [Group; Landmarks::MOST_GROUPS];

/// Aligned, so that a node's distances are not split between two cache lines.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct CacheLine(Distances);

#[derive(Clone, Debug, Default)]
pub(crate) struct Landmarks {
    /// For each node, `groups` groups of distances.
    distances: Vec<CacheLine>,
    groups: usize,
    /// What a distance of 1 stands for, in raw fixed point.
    quantum: u64,
}

impl Landmarks {
    const MOST_GROUPS: usize = 4;
    /// A component this small is searched through sooner than a landmark could help.
    const SMALLEST_COMPONENT: usize = 16;

    pub(crate) fn least_bytes(nodes: usize) -> usize {
        nodes.div_ceil(Self::MOST_GROUPS).saturating_mul(size_of::<CacheLine>())
    }

    /// Takes as many landmarks as fit in `limit` bytes, which is at least [`Landmarks::least_bytes`]. Each
    /// component of the network gets its own, each the farthest node from those before it.
    pub(crate) async fn build(network: &impl Network, limit: usize, meter: &mut Meter) -> Self {
        let nodes = network.nodes();
        let groups = (limit / Self::least_bytes(nodes).max(1)).clamp(1, Self::MOST_GROUPS);
        let mut wave = Wave { distances: vec![0; nodes], reached: Vec::new(), heap: RadixHeap::new() };
        // One more than the distance to the nearest landmark; zero in a component not yet met.
        let mut remoteness = vec![0_u64; nodes];
        let (mut components, mut radius, mut members) = (Vec::new(), 0, 0);
        for node in 0..nodes {
            if remoteness[node] == 0 {
                let mut farthest = (0, node as u32);
                wave.spread(network, node as u32, meter, |node, distance| {
                    remoteness[node as usize] = u64::MAX;
                    farthest = (distance, node);
                })
                .await;
                if wave.reached.len() >= Self::SMALLEST_COMPONENT {
                    components.push(farthest.1);
                    (radius, members) = (radius.max(farthest.0), members + wave.reached.len());
                }
            }
            meter.spend(1).await;
        }

        // No two nodes of a component are more than twice its radius apart.
        let quantum = radius / u64::from(u16::MAX / 2) + 1;
        let lines = (nodes * groups).div_ceil(Self::MOST_GROUPS);
        let mut distances = Vec::with_capacity(lines);
        while distances.len() < lines {
            distances.resize(lines.min(distances.len() + 64), CacheLine::default());
            meter.spend(128).await;
        }
        let mut done = 0;
        for mut landmark in components {
            for lane in 0..groups * LANES {
                let mut farthest = (0, landmark);
                wave.spread(network, landmark, meter, |node, distance| {
                    let rounded = (distance / quantum).min(u16::MAX.into()) as u16;
                    let group = node as usize * groups + lane / LANES;
                    distances[group / Self::MOST_GROUPS].0[group % Self::MOST_GROUPS][lane % LANES] = rounded;
                    let remote = &mut remoteness[node as usize];
                    *remote = distance.saturating_add(1).min(*remote);
                    farthest = farthest.max((*remote, node));
                })
                .await;
                landmark = farthest.1;
                done += wave.reached.len();
                meter.report(done, members.saturating_mul(groups * LANES));
            }
        }
        Self { distances, groups, quantum }
    }

    pub(crate) fn count(&self) -> usize {
        self.groups * LANES
    }

    #[inline]
    fn group(&self, node: usize, group: usize) -> Option<&Group> {
        let group = node.wrapping_mul(self.groups).wrapping_add(group);
        Some(&self.distances.get(group / Self::MOST_GROUPS)?.0[group % Self::MOST_GROUPS])
    }

    /// Starts loading a node's distances.
    #[inline(always)]
    pub(crate) fn prefetch(&self, node: usize) {
        prefetch(self.group(node, 0).map(|group| &group[0]));
    }

    #[inline(always)]
    pub(crate) fn distances(&self, node: usize) -> Distances {
        match self.distances.get(node) {
            Some(line) if self.groups == Self::MOST_GROUPS => line.0,
            _ => core::array::from_fn(|group| {
                self.group(node, group).filter(|_| group < self.groups).copied().unwrap_or_default()
            }),
        }
    }

    /// No path between a node and the one with the distances `other` is cheaper.
    #[inline(always)]
    pub(crate) fn bound(&self, node: usize, other: &Distances) -> u64 {
        let mut widest = [0_u16; LANES];
        for (a, b) in self.distances(node).iter().zip(other) {
            for lane in 0..LANES {
                widest[lane] = widest[lane].max(a[lane].abs_diff(b[lane]));
            }
        }
        // Rounding may have added one.
        u64::from(widest.into_iter().fold(0, u16::max).saturating_sub(1)).saturating_mul(self.quantum)
    }
}

/// Dijkstra's algorithm over one component at a time.
struct Wave {
    /// Each distance with its bits flipped, so that zeroed memory means unreached.
    distances: Vec<u64>,
    reached: Vec<u32>,
    heap: RadixHeap,
}

impl Wave {
    /// Calls `settle` with each node and its distance, nearest first.
    async fn spread(
        &mut self,
        network: &impl Network,
        from: u32,
        meter: &mut Meter,
        mut settle: impl FnMut(u32, u64),
    ) {
        for nodes in self.reached.chunks(64) {
            nodes.iter().for_each(|&node| self.distances[node as usize] = 0);
            meter.spend(nodes.len() / 4).await;
        }
        self.reached.clear();
        self.distances[from as usize] = !0;
        self.heap.push(0, from);
        while let Some(work) = self.settle_next(network, &mut settle) {
            meter.spend(work).await;
        }
    }

    #[inline]
    fn settle_next(&mut self, network: &impl Network, settle: &mut impl FnMut(u32, u64)) -> Option<usize> {
        let (distance, node) = self.heap.pop()?;
        let mut work = 1;
        if self.distances[node as usize] == !distance {
            settle(node, distance);
            self.reached.push(node);
            network.edges(node, |to, cost| {
                let farther = distance.saturating_add(cost).min(u64::MAX - 1);
                if !farther > self.distances[to as usize] {
                    self.distances[to as usize] = !farther;
                    self.heap.push(farther, to);
                }
                work += 1;
            });
        }
        Some(work)
    }
}
