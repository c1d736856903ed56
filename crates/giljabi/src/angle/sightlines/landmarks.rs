//! Lower bounds from the true distances to a few landmarks in each region, by the triangle inequality.

use alloc::{vec, vec::Vec};

use super::{CornerList, Fans};
use crate::angle::plane::Plane;
use crate::angle::spot::Fine;
use crate::angle::sweep::{Horizon, Sweep};
use crate::bytes::{Reader, Writer, ensure};
use crate::error::Result;
use crate::graph::RadixHeap;
use crate::meter::Meter;

const COUNT: usize = 32;

#[derive(Debug)]
pub(in crate::angle) struct Landmarks {
    /// For each corner, its distances shifted right by `shift`.
    distances: Vec<[u16; COUNT]>,
    shift: u8,
}

/// The distances from the landmarks to a goal, as far as the corners that see it tell them.
#[derive(Clone, Copy, Debug)]
pub(in crate::angle) struct Bearings {
    /// The least by way of any of those corners.
    beyond: [u16; COUNT],
    /// The most that any of them has left after stepping back to the goal.
    short_of: [u16; COUNT],
}

impl Default for Bearings {
    fn default() -> Self {
        Self { beyond: [u16::MAX; COUNT], short_of: [0; COUNT] }
    }
}

impl Landmarks {
    pub(super) const BYTES_A_CORNER: usize = 2 * COUNT;
    /// So that no bound, with a route's length added, overflows.
    const GREATEST_SHIFT: u8 = 46;

    /// Takes note of a corner from which the goal is `length` away in a straight line.
    #[inline]
    pub(in crate::angle) fn add_exit(&self, bearings: &mut Bearings, corner: u32, length: u64) {
        let length = (length >> self.shift).min(u16::MAX.into()) as u16;
        for (landmark, distance) in self.distances[corner as usize].iter().enumerate() {
            bearings.beyond[landmark] = bearings.beyond[landmark].min(distance.saturating_add(length));
            bearings.short_of[landmark] = bearings.short_of[landmark].max(distance.saturating_sub(length));
        }
    }

    /// No route from `corner` to the goal is shorter.
    #[inline]
    pub(in crate::angle) fn bound(&self, bearings: &Bearings, corner: u32) -> u64 {
        let distances = &self.distances[corner as usize];
        let bounds = (0..COUNT).map(|landmark| {
            let distance = distances[landmark];
            bearings.beyond[landmark]
                .saturating_sub(distance)
                .max(distance.saturating_sub(bearings.short_of[landmark]))
        });
        // Each distance was rounded down.
        u64::from(bounds.fold(0, u16::max).saturating_sub(1)) << self.shift
    }

    /// `fans` has every line that grazes the corner that it leaves, however it meets the other.
    pub(super) async fn build(
        plane: Plane<'_>,
        corners: &CornerList,
        fans: &Fans,
        meter: &mut Meter,
    ) -> Self {
        let count = corners.len();
        let mut flood = Flood {
            plane,
            corners,
            fans,
            lengths: vec![u64::MAX; count],
            parents: vec![0; count],
            reached: Vec::new(),
            sweep: Sweep::default(),
            heap: RadixHeap::new(),
        };
        // Each region, by the corner that is furthest from its first.
        let (mut regions, mut radius) = (Vec::new(), 1);
        for corner in 0..count as u32 {
            meter.spend(1).await;
            if flood.lengths[corner as usize] == u64::MAX {
                flood.spread(corner, meter).await;
                let furthest = flood.reached.last().copied().unwrap_or(corner);
                radius = radius.max(flood.lengths[furthest as usize]);
                regions.push(furthest);
            }
        }
        let shift = ((2 * radius).ilog2().saturating_sub(15) as u8).min(Self::GREATEST_SHIFT);

        flood.lengths.fill(u64::MAX);
        let (mut distances, mut nearest) = (vec![[0; COUNT]; count], vec![u64::MAX; count]);
        let mut done = 0;
        for mut root in regions {
            for landmark in 0..COUNT {
                flood.spread(root, meter).await;
                // The next landmark is the corner furthest from all so far.
                let mut furthest = (0, root);
                for &corner in &flood.reached {
                    let length = core::mem::replace(&mut flood.lengths[corner as usize], u64::MAX);
                    let row = &mut distances[corner as usize];
                    row[landmark] = (length >> shift).min(u16::MAX.into()) as u16;
                    nearest[corner as usize] = nearest[corner as usize].min(length);
                    furthest = furthest.max((nearest[corner as usize], corner));
                    meter.spend(1).await;
                }
                done += flood.reached.len();
                meter.report(done, count * COUNT);
                root = furthest.1;
                if furthest.0 == 0 {
                    break;
                }
            }
        }
        Self { distances, shift }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of_val(&self.distances[..])
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.put(self.shift);
        out.list(&self.distances);
    }

    pub(super) fn read(input: &mut Reader<'_>, corners: usize) -> Result<Self> {
        let (shift, distances) = (input.get()?, input.list()?);
        ensure(
            shift <= Self::GREATEST_SHIFT && distances.len() == corners,
            "landmarks do not fit their corners",
        )?;
        Ok(Self { distances, shift })
    }
}

/// Dijkstra's algorithm along taut lines.
struct Flood<'a> {
    plane: Plane<'a>,
    corners: &'a CornerList,
    fans: &'a Fans,
    /// `u64::MAX` for a corner that is yet to be reached.
    lengths: Vec<u64>,
    parents: Vec<u32>,
    /// The corners of the last flood, nearest first.
    reached: Vec<u32>,
    sweep: Sweep,
    heap: RadixHeap,
}

impl Flood<'_> {
    async fn spread(&mut self, root: u32, meter: &mut Meter) {
        self.reached.clear();
        self.reached.push(root);
        self.lengths[root as usize] = 0;
        // The root has no line to keep taut, so it looks beyond its fans.
        let mut sweep = core::mem::take(&mut self.sweep);
        sweep.reset(self.corners.at(root).into(), Horizon::NONE);
        sweep.look_round();
        while !sweep.is_done() {
            let work = sweep.advance::<true>(self.plane, |corner| {
                self.corners.number(corner).into_iter().for_each(|seen| self.relax(root, seen));
            });
            meter.spend(work as usize).await;
        }
        self.sweep = sweep;

        while let Some((length, corner)) = self.heap.pop() {
            let mut work = 1;
            if length == self.lengths[corner as usize] {
                self.reached.push(corner);
                let (here, parent) =
                    (self.corners.at(corner), self.corners.at(self.parents[corner as usize]));
                if let Some(cone) = self.plane.corner(here).onward(Fine::from(here) - parent.into()) {
                    let lines = &self.fans.ends[self.fans.within(self.corners, corner, cone)];
                    lines.iter().for_each(|&end| self.relax(corner, end));
                    work += lines.len();
                }
            }
            meter.spend(work).await;
        }
    }

    #[inline]
    fn relax(&mut self, from: u32, to: u32) {
        let line = Fine::from(self.corners.at(to)) - self.corners.at(from).into();
        let length = self.lengths[from as usize] + line.length();
        if length < self.lengths[to as usize] {
            (self.lengths[to as usize], self.parents[to as usize]) = (length, from);
            self.heap.push(length, to);
        }
    }
}
