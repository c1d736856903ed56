//! Placing and repairing landmarks, a block at a time.
//!
//! All state between two steps is plain data in the [`Landmarks`], and each step reads the map as it is then. So the
//! work can be paused, copied and saved, and the map can be edited in between.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};

use super::{Landmarks, MOST_LANDMARKS, Placing, direction};
use crate::budget::Budget;
use crate::geom::Window;
use crate::geom::block::{Block, Side, WIDTH};
use crate::map::View;
use crate::search::blocks::costs::Costs;
use crate::search::blocks::ground::Ground;
use crate::search::blocks::hops::{blocks_affected_by, hops_from};
use crate::search::blocks::kernel::{ALL_PASSES, Kernel};
use crate::search::blocks::tile::{Row, Tile, UNREACHED};
use crate::search::blocks::{WORK_A_PASS, WORK_A_VISIT, simd_level};

impl Landmarks {
    /// Takes note that cells of `window`, or links that end in it, have become cheaper. Returns the work done.
    pub(crate) fn note_cheaper(&mut self, view: View<'_>, window: Window) -> u64 {
        let mut work = 1;
        for block in blocks_affected_by(view, window) {
            (0..self.count()).for_each(|landmark| self.queue(landmark, block, 0));
            work += 4;
        }
        work
    }

    /// Takes note that something has become dearer. The bounds still hold, but may have become weak.
    pub(crate) fn note_dearer(&mut self) -> u64 {
        self.stale = self.stale.max(self.count() as u8);
        0
    }

    pub(crate) fn owe(&mut self, work: u64) {
        self.debt = self.debt.saturating_add(work.try_into().unwrap_or(u32::MAX));
    }

    /// Takes some of the work that is owed from the budget. Returns false if none is.
    pub(crate) fn pay_debt(&mut self, budget: &mut Budget) -> bool {
        let paid = u64::from(self.debt).min(Budget::MAX_OVERRUN);
        self.debt -= paid as u32;
        budget.spend(paid);
        paid > 0
    }

    /// Which of them a query can use, as bits.
    pub(crate) fn usable(&self) -> u16 {
        (0..self.count()).fold(0, |bits, landmark| bits | u16::from(self.is_usable(landmark)) << landmark)
    }

    /// Does one piece of what is to be done, and returns the work that it took. `None` if nothing is left.
    pub(crate) fn step(&mut self, view: View<'_>, costs: &mut Costs) -> Option<u64> {
        if let Some(length) = self.table.next_row_length().filter(|_| self.count() > 0) {
            self.table.rows.push(core::iter::repeat_n(Row::UNREACHED, length).collect());
            return Some(length as u64);
        }
        // Repairs come first, because they are short and each brings a landmark back.
        let placing = self.placing.as_ref().map(|placing| usize::from(placing.landmark));
        let is_busy = |&landmark: &usize| !self.open_lists[landmark].is_empty();
        if let Some(landmark) = (0..self.count()).filter(|&landmark| Some(landmark) != placing).find(is_busy)
        {
            return Some(self.relax_next(view, costs, landmark));
        }
        let Some(placing) = &mut self.placing else { return self.begin_placing() };
        let landmark = usize::from(placing.landmark);
        if let Some(block) = placing.clearing {
            placing.clearing = self.table.outline.after(block);
            return Some(self.clear(view, landmark, block));
        }
        if !self.open_lists[landmark].is_empty() {
            return Some(self.relax_next(view, costs, landmark));
        }
        match placing.candidates.pop() {
            Some((_, block, place)) => self.seed_if_unreached(landmark, block, place.map(usize::from)),
            None => (self.placed, self.placing) = (self.placed | 1 << landmark, None),
        }
        Some(4)
    }

    fn begin_placing(&mut self) -> Option<u64> {
        self.stale = self.stale.checked_sub(1)?;
        let landmark = self.next;
        self.next = (landmark + 1) % self.count() as u8;
        self.placed &= !(1 << landmark);
        self.placing = Some(Placing {
            landmark,
            clearing: Some(self.table.outline.first()),
            candidates: BinaryHeap::new(),
        });
        Some(1)
    }

    /// Forgets a landmark's distances in one block, and notes the best place for it there.
    fn clear(&mut self, view: View<'_>, landmark: usize, block: Block) -> u64 {
        let (frame, mut best) = (view.frame, None::<(u32, Block, [u8; 2])>);
        for side in [Side::Top, Side::Left] {
            let mut remoteness = Row::UNREACHED;
            for (other, distances) in self.table.side(block, side).into_iter().flatten().enumerate() {
                if self.placed >> other & 1 == 1 && direction(other) == direction(landmark) {
                    remoteness
                        .0
                        .iter_mut()
                        .zip(distances.0)
                        .for_each(|(least, distance)| *least = distance.min(*least));
                }
            }
            for (lane, &remoteness) in remoteness.0[..WIDTH - 1].iter().enumerate() {
                if best.is_none_or(|(most, ..)| remoteness > most) {
                    let pos = frame.pos_of(block.point(side.place(lane)));
                    if frame.whole().contains(pos) && view.is_open(pos) {
                        best = Some((remoteness, block, side.place(lane).map(|offset| offset as u8)));
                    }
                }
            }
            self.table.side_mut(block, side, landmark).into_iter().for_each(|row| *row = Row::UNREACHED);
        }
        self.placing.iter_mut().for_each(|placing| placing.candidates.extend(best));
        let ends = self.hop_ends.range_mut((block, [0; 2])..=(block, [u8::MAX; 2]));
        WORK_A_VISIT + ends.map(|(_, distances)| distances[landmark] = UNREACHED).count() as u64
    }

    /// Each part of the map that earlier seeds have not reached gets a seed of its own.
    fn seed_if_unreached(&mut self, landmark: usize, block: Block, [x, y]: [usize; 2]) {
        let (side, lane) = if y == 0 { (Side::Top, x) } else { (Side::Left, y) };
        if self.table.side(block, side).is_some_and(|rows| rows[landmark].0[lane] == UNREACHED) {
            self.table.side_mut(block, side, landmark).into_iter().for_each(|row| row.0[lane] = 0);
            self.queue(landmark, block, 0);
            self.queue(landmark, block.beyond(side), 0);
        }
    }

    pub(super) fn queue(&mut self, landmark: usize, block: Block, key: u32) {
        if self.table.keys(block).is_some_and(|keys| key < keys.0[landmark]) {
            self.table.keys_mut(block).into_iter().for_each(|keys| keys.0[landmark] = key);
            self.open_lists[landmark].push(Reverse((key, block)));
        }
    }

    /// Relaxes the first block of a landmark's open list, from the distances on its sides alone.
    fn relax_next(&mut self, view: View<'_>, costs: &mut Costs, landmark: usize) -> u64 {
        let Some(Reverse((_, block))) = self.open_lists[landmark].pop() else { return 0 };
        self.table.keys_mut(block).into_iter().for_each(|keys| keys.0[landmark] = UNREACHED);
        let mut tile = Tile::UNREACHED;
        for (&(_, place), distances) in self.hop_ends.range((block, [0; 2])..=(block, [u8::MAX; 2])) {
            tile.set(place.map(usize::from), distances[landmark]);
        }
        let passes =
            dispatch!(simd_level(), simd => self.relax(simd, view, costs, landmark, block, &mut tile));
        let hops = if view.links.is_empty() && !view.frame.wraps() {
            0
        } else {
            self.follow_hops(view, landmark, block, &tile)
        };
        // An entry that a lower key has overtaken must not keep the landmark out of use.
        while let Some(&Reverse((key, block))) = self.open_lists[landmark].peek()
            && self.table.keys(block).is_none_or(|keys| keys.0[landmark] != key)
        {
            self.open_lists[landmark].pop();
        }
        2 * WORK_A_VISIT + WORK_A_PASS * passes + hops
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn relax<S: Simd>(
        &mut self,
        simd: S,
        view: View<'_>,
        costs: &mut Costs,
        landmark: usize,
        block: Block,
        tile: &mut Tile,
    ) -> u64 {
        for side in Side::ALL {
            if let Some(rows) = self.table.side(block, side) {
                tile.lower_side(simd, side, &rows[landmark]);
            }
        }
        costs.load(simd, Ground::bare(view), block, self.scale(view));
        let kernel =
            Kernel { rule: view.layer.rule, scale: self.scale(view), direction: direction(landmark) };
        let (passes, _) = kernel.relax(simd, tile, costs, ALL_PASSES, u64::MAX);
        for side in Side::ALL {
            let Some(rows) = self.table.side(block, side) else { continue };
            let distances = tile.side(simd, side);
            let is_lower = distances.simd_lt(rows[landmark].load(simd));
            if is_lower.any_true() {
                let key = is_lower.select(distances, u32x16::splat(simd, UNREACHED)).reduce_min();
                self.is_near_ceiling |= key > UNREACHED / 4 * 3;
                if let Some(row) = self.table.side_mut(block, side, landmark) {
                    row.store(distances);
                }
                self.queue(landmark, block.beyond(side), key);
            }
        }
        passes
    }

    /// Returns the work done.
    fn follow_hops(&mut self, view: View<'_>, landmark: usize, block: Block, tile: &Tile) -> u64 {
        let mut work = 0;
        for (place, to, hop) in hops_from(view, block, direction(landmark)) {
            work += 4;
            if tile.get(place) == UNREACHED || hop.on(Ground::bare(view), to, direction(landmark)).is_none() {
                continue;
            }
            // Rounding down keeps the bound valid for a link of any cost.
            let length = hop.least_length(view, self.scale(view));
            let (distance, point) = (tile.get(place) + length, view.frame.point(to));
            let home = Block::home_of(point);
            let Some(place) = home.place(point) else { continue };
            let ends = self
                .hop_ends
                .entry((home, place.map(|offset| offset as u8)))
                .or_insert([UNREACHED; MOST_LANDMARKS]);
            if distance < ends[landmark] {
                ends[landmark] = distance;
                self.queue(landmark, home, distance);
            }
        }
        work
    }
}
