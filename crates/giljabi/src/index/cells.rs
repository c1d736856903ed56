//! Landmarks over the cells of a map.
//!
//! A step costs more uphill, into a dearer cell, than down, and landmarks need one cost for both ways. So half of
//! each step's rise in price is taken out of it. Along any path those halves add up to half the rise from its start
//! to its end, which the bound adds back. That makes a step across a side exactly symmetric, and a diagonal nearly.

use crate::bytes::{Reader, Writer};
use crate::cost::SIDE;
use crate::error::Result;
use crate::geom::Pos;
use crate::graph::{Distances, Landmarks, Network};
use crate::map::{Baseline, View};
use crate::meter::Meter;

#[derive(Debug)]
pub(crate) struct CellLandmarks {
    landmarks: Landmarks,
    /// A link may cost less than half the rise, so with links a step counts at its cheaper end's price instead.
    levelled: bool,
}

struct Cells<'a> {
    view: View<'a>,
    levelled: bool,
}

impl Network for Cells<'_> {
    fn nodes(&self) -> usize {
        self.view.frame.cell_count()
    }

    #[inline]
    fn edges(&self, node: u32, mut edge: impl FnMut(u32, u64)) {
        let (view, frame) = (self.view, self.view.frame);
        let pos = Pos { x: node as i32 % frame.columns, y: node as i32 / frame.columns };
        if !view.is_open(pos) {
            return;
        }
        let here = view.price(pos);
        for dir in view.steps(pos) {
            let Some(to) = frame.step(pos, dir) else { continue };
            let there = view.price(to);
            let half_rise = if self.levelled { here.abs_diff(there) * (SIDE / 2) } else { 0 };
            edge(frame.index(to) as u32, here.min(there) * frame.step_length(dir) + half_rise);
        }
        if !view.links.is_empty() {
            view.hops(pos, false)
                .chain(view.hops(pos, true))
                .for_each(|hop| edge(frame.index(hop.far) as u32, hop.cost));
        }
    }
}

impl CellLandmarks {
    pub(crate) async fn build(view: View<'_>, limit: usize, meter: &mut Meter) -> Self {
        let levelled = view.links.is_empty();
        Self { landmarks: Landmarks::build(&Cells { view, levelled }, limit, meter).await, levelled }
    }

    /// The bounds on the cost to `goal`.
    ///
    /// Today's prices serve for the rise: a dearer start only lowers the bound, and a dearer goal raises the last
    /// step by more than it does the bound.
    pub(crate) fn toward<'a>(&'a self, view: View<'a>, goal: Pos) -> Bounds<'a> {
        let half_side = if self.levelled && !view.layer.uniform { SIDE / 2 } else { 0 };
        let (landmarks, goal_level) = (&self.landmarks, view.price(goal) * half_side);
        Bounds { landmarks, view, goal: landmarks.distances(view.frame.index(goal)), goal_level, half_side }
    }

    pub(crate) fn count(&self) -> usize {
        self.landmarks.count()
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.landmarks.memory_bytes()
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        self.landmarks.write(out);
    }

    pub(crate) fn read(input: &mut Reader<'_>, baseline: &Baseline) -> Result<Self> {
        Ok(Self {
            landmarks: Landmarks::read(input, baseline.frame.cell_count())?,
            levelled: baseline.links.0.is_empty(),
        })
    }
}

pub(crate) struct Bounds<'a> {
    landmarks: &'a Landmarks,
    view: View<'a>,
    goal: Distances,
    /// The goal's price times `half_side`, which is zero where no rise is added back.
    goal_level: u64,
    half_side: u64,
}

impl Bounds<'_> {
    /// No path from `pos` to the goal is cheaper, on the baked map or a harder one.
    #[inline(always)]
    pub(crate) fn at(&self, pos: Pos) -> u64 {
        let level = self.landmarks.bound(self.view.frame.index(pos), &self.goal);
        level.saturating_add(self.goal_level).saturating_sub(self.view.price(pos) * self.half_side)
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, pos: Pos) {
        self.landmarks.prefetch(self.view.frame.index(pos));
    }
}
