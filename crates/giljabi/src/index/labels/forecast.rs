//! Telling early that labels will not fit.
//!
//! A build finds that out only when it has used up its memory, which takes most of its time. So the forecast labels
//! a few *samples*, each made of the corners nearest to one corner, and sees how labels grow with the sample.
//!
//! Each time that a map doubles, a label gains about as many hubs as it takes to cut the map in two. That gain is
//! steady in a maze or a long strip, and rises on other maps. So carrying the last gain forward gives too little,
//! which is the safe side: the build then goes ahead and decides for itself. It gives too much only where narrow gates
//! part areas that are larger than the samples, so that step is taken only from the largest samples.

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::corners::{Corners, Graph, Scanner};
use super::hubs::Hubs;
use crate::map::View;
use crate::meter::Meter;

/// Where the samples lie in the list of corners, in thousandths. There is one in each quarter, and the gaps are
/// uneven so that a regular map does not give the same spot each time.
const SAMPLE_PLACES: [usize; 4] = [137, 389, 607, 853];
/// The largest sample has one corner in this many, so that the forecast costs a few hundredths of a build.
const CORNERS_PER_SAMPLED: usize = 32;
/// Larger samples take seconds.
const LARGEST_SAMPLE: usize = 8192;
/// Smaller ones are mostly edge, and say little.
const SMALLEST_SAMPLE: usize = 64;
/// Each round's samples are this many doublings larger than the last's.
const DOUBLINGS_PER_ROUND: u32 = 2;
/// The forecast must pass the room by this factor, because samples differ from the whole.
const MARGIN: f32 = 1.25;
/// Scattered walls give the longest labels. Their forecast is below this many times the square root of the size of
/// the largest sample, so with more room than that there is no need to take samples.
const MOST_PER_ROOT: f32 = 5.0;

#[derive(Clone, Copy, Default)]
struct Sample {
    centre: u32,
    /// The corners in the region of `centre`. Labels stop growing when a sample holds them all.
    region: usize,
    corners: usize,
    /// The mean length of a label, in this round and the one before.
    length: f32,
    earlier: f32,
}

impl Sample {
    /// The length of a label after up to `doublings` more, if each gains as much as the last.
    fn extended(self, doublings: f32) -> f32 {
        let gain = (self.length - self.earlier).max(0.0) / DOUBLINGS_PER_ROUND as f32;
        self.length + gain * libm::log2f(self.region as f32 / self.corners as f32).min(doublings)
    }

    /// What later rounds would find, if each multiplied the length as the last did.
    fn after(mut self, rounds: u32) -> Self {
        for _ in 0..rounds {
            if self.corners < self.region {
                self.corners = self.region.min(self.corners << DOUBLINGS_PER_ROUND);
                (self.earlier, self.length) = (self.length, self.length * self.length / self.earlier);
            }
        }
        self
    }
}

/// Whether the labels of all corners would clearly have more than `most` entries.
pub(super) async fn is_too_large(
    view: View<'_>,
    corners: &Corners,
    scanner: &Scanner<'_>,
    most: usize,
    meter: &mut Meter,
) -> bool {
    let count = corners.points.len();
    let largest = (count / CORNERS_PER_SAMPLED).min(LARGEST_SAMPLE);
    // With too few corners for two rounds, the build itself is quick.
    let first_round = (largest / SMALLEST_SAMPLE).checked_ilog2().unwrap_or(0) / DOUBLINGS_PER_ROUND;
    let too_long = MARGIN * most as f32 / count.max(1) as f32;
    if first_round == 0 || too_long > MOST_PER_ROOT * libm::sqrtf(largest as f32) {
        return false;
    }

    let mut samples = place_samples(view, corners, meter).await;
    for rounds_left in (0..=first_round).rev() {
        for sample in &mut samples {
            if sample.corners == sample.region {
                continue;
            }
            let size = largest >> (DOUBLINGS_PER_ROUND * rounds_left);
            let Some(graph) = graph_round(corners, scanner, sample.centre, size, meter).await else {
                return false;
            };
            let Some(hubs) = Hubs::build(&graph, usize::MAX, |_, _, _| {}, meter).await else { return false };
            (sample.earlier, sample.corners) = (sample.length, graph.corners());
            sample.length = hubs.trees.len() as f32 / graph.corners() as f32;
        }
        if rounds_left == first_round {
            continue;
        }
        // One doubling is within the margin, even if labels stop growing here.
        if typical(samples.map(|sample| sample.extended(1.0))) > too_long {
            return true;
        }
        if typical(samples.map(|sample| sample.after(rounds_left).extended(f32::MAX))) <= too_long {
            return false;
        }
    }
    true
}

/// The mean of all but the longest, so that one sample in a rare thicket does not decide.
fn typical(lengths: [f32; SAMPLE_PLACES.len()]) -> f32 {
    (lengths.iter().sum::<f32>() - lengths.into_iter().fold(0.0, f32::max)) / (lengths.len() - 1) as f32
}

async fn place_samples(
    view: View<'_>,
    corners: &Corners,
    meter: &mut Meter,
) -> [Sample; SAMPLE_PLACES.len()] {
    let area = |corner: usize| view.area(view.frame.pos_of(corners.points[corner]));
    let centres = SAMPLE_PLACES.map(|place| corners.points.len() / 1000 * place);
    let areas = centres.map(area);
    let mut samples = centres.map(|centre| Sample { centre: centre as u32, ..Sample::default() });
    for corner in 0..corners.points.len() {
        let own = area(corner);
        samples.iter_mut().zip(areas).for_each(|(sample, area)| sample.region += usize::from(own == area));
        meter.spend(1).await;
    }
    samples
}

/// The graph of the `size` corners that are the shortest walk from `centre`. `None` if an edge is too long.
async fn graph_round(
    corners: &Corners,
    scanner: &Scanner<'_>,
    centre: u32,
    size: usize,
    meter: &mut Meter,
) -> Option<Graph> {
    let (mut numbers, mut lists) = (BTreeMap::new(), Vec::new());
    let mut queue = BinaryHeap::from([Reverse((0_u64, centre))]);
    let mut found = Vec::new();
    while lists.len() < size
        && let Some(Reverse((distance, corner))) = queue.pop()
    {
        meter.spend(8).await;
        if *numbers.entry(corner).or_insert(lists.len()) == lists.len() {
            let mut edges = Vec::new();
            scanner.add_edges(corners, corner, &mut found, &mut edges, meter).await?;
            let unsettled = edges.iter().filter(|(to, _)| !numbers.contains_key(to));
            queue.extend(unsettled.map(|&(to, length)| Reverse((distance + u64::from(length), to))));
            meter.spend(8 * edges.len()).await;
            lists.push(edges);
        }
    }
    let mut seen = Graph::new();
    for mut edges in lists {
        meter.spend(8 * edges.len()).await;
        edges.retain_mut(|(to, _)| numbers.get(to).map(|&number| *to = number as u32).is_some());
        edges.sort_unstable();
        seen.push(edges);
    }
    Some(seen.mutual(meter).await)
}
