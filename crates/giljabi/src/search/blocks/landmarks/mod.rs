//! Landmarks for block search (Goldberg and Harrelson's ALT), which are repaired when the map changes.
//!
//! A landmark stores the distances from one cell, or to it, on the sides of all blocks. What makes its bound valid is
//! not that those distances are true, but only that no path between two side cells is shorter than the difference of
//! their distances. An edit that makes cells dearer keeps that so. After one that makes them cheaper, `upkeep` lowers
//! distances outward from the edit until it is so again. Meanwhile that landmark is left out, and the others serve.

mod bound;
mod saved;
mod table;
mod upkeep;

use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

pub(crate) use bound::{GoalDistances, LandmarkBound};
use table::{Outline, SideTable};

use super::costs::Costs;
use super::pass::Direction;
use super::scale::Scale;
use super::tile::Row;
use crate::geom::Frame;
use crate::geom::block::{Block, WIDTH};
use crate::map::View;
use crate::meter::Meter;

/// As many as a row has lanes. They take about 9.4 bytes a cell.
const MOST_LANDMARKS: usize = WIDTH;

const HOP_END_BYTES: usize = size_of::<Row>() + size_of::<(Block, [u8; 2])>();

#[derive(Clone, Debug)]
pub(crate) struct Landmarks {
    scale: Scale,
    table: SideTable,
    /// For each cell inside a block that a hop leads to, as its home block and place: each landmark's distance.
    hop_ends: BTreeMap<(Block, [u8; 2]), [u32; MOST_LANDMARKS]>,
    /// For each landmark, the blocks that it has yet to relax, each with its key.
    open_lists: Vec<BinaryHeap<Reverse<(u32, Block)>>>,
    /// A bit for each landmark that has been placed, and whose distances have spread over the map.
    placed: u16,
    /// How many landmarks are to be placed again, in turn from `next` on, because cells have become dearer.
    stale: u8,
    next: u8,
    placing: Option<Placing>,
    /// Work that has been done and not yet taken from a budget. One step may be more than a slice may spend.
    debt: u32,
    /// Some distance has filled most of the scale. Only a first build looks at this.
    is_near_ceiling: bool,
}

/// The state of the one landmark that is being placed.
#[derive(Clone, Debug)]
struct Placing {
    landmark: u8,
    /// The next block whose old distances are to be cleared.
    clearing: Option<Block>,
    /// For each cleared block, its side cell that is farthest from the other landmarks: how far, and where.
    candidates: BinaryHeap<(u32, Block, [u8; 2])>,
}

impl Landmarks {
    /// Half of the most are worth baking. A very small or thin map wastes most of each block, and gets what fits.
    pub(crate) fn least_bytes(frame: &Frame) -> usize {
        SideTable::bytes(&Outline::new(frame), MOST_LANDMARKS / 2).min(frame.cell_count().saturating_mul(16))
    }

    /// Places as many landmarks as fit in `limit` bytes.
    pub(crate) async fn build(view: View<'_>, limit: usize, meter: &mut Meter) -> Self {
        let outline = Outline::new(view.frame);
        // Each link has two ends, and a wrapped edge has a cell for each row or column on both of its sides.
        let edges = view.frame.periods().map(|period| usize::from(period > 0));
        let edge_cells = 2 * edges[0] * view.frame.rows as usize + 4 * edges[1] * view.frame.columns as usize;
        let room = limit.saturating_sub((2 * view.links.len() + edge_cells).saturating_mul(HOP_END_BYTES));
        let count = (1..=MOST_LANDMARKS / 2)
            .map(|pairs| 2 * pairs)
            .rfind(|&count| SideTable::bytes(&outline, count) <= room);
        let mut landmarks = Self::with_count(outline, Scale::for_paths(view), count.unwrap_or(0));
        let mut costs = alloc::boxed::Box::new(Costs::default());
        while let Some(work) = landmarks.step(view, &mut costs) {
            if landmarks.is_near_ceiling
                && let Some(scale) = landmarks.scale.coarser()
            {
                landmarks = Self::with_count(Outline::new(view.frame), scale, landmarks.count());
            }
            meter.report(landmarks.count() + 1 - usize::from(landmarks.stale), landmarks.count() + 2);
            meter.spend(work as usize).await;
        }
        landmarks
    }

    fn with_count(outline: Outline, scale: Scale, count: usize) -> Self {
        Self {
            scale,
            table: SideTable { outline, landmarks: count, rows: Vec::new() },
            hop_ends: BTreeMap::new(),
            open_lists: vec![BinaryHeap::new(); count],
            placed: 0,
            // The first has no others to keep away from, so it is placed once more at the end.
            stale: if count > 0 { count as u8 + 1 } else { 0 },
            next: 0,
            placing: None,
            debt: 0,
            is_near_ceiling: false,
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.table.landmarks
    }

    pub(crate) fn scale(&self, view: View<'_>) -> Scale {
        self.scale.fitted_to(view)
    }

    /// Whether a query can use any of them.
    pub(crate) fn is_any_usable(&self) -> bool {
        (0..self.count()).any(|landmark| self.is_usable(landmark))
    }

    fn is_usable(&self, landmark: usize) -> bool {
        self.placed >> landmark & 1 == 1 && self.open_lists[landmark].is_empty()
    }

    /// Whether some landmark is left out because cells have become cheaper.
    pub(crate) fn is_repairing(&self) -> bool {
        (0..self.count()).any(|landmark| self.placed >> landmark & 1 == 1 && !self.is_usable(landmark))
    }

    /// Whether some landmark is to be placed again because cells have become dearer.
    pub(crate) fn is_stale(&self) -> bool {
        self.stale > 0 || self.placing.is_some()
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        let table = if self.count() > 0 { SideTable::bytes(&self.table.outline, self.count()) } else { 0 };
        table + self.hop_ends.len() * HOP_END_BYTES
    }
}

/// A step pays for the cell that it enters, so distances to a cell and from it differ. Each kind helps other queries.
fn direction(landmark: usize) -> Direction {
    if landmark.is_multiple_of(2) { Direction::Forward } else { Direction::Backward }
}
