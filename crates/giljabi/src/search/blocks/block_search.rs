//! A* over blocks. To visit a block is to relax all its cells, and to pass its sides on to its neighbours.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use super::costs::Costs;
use super::ground::Ground;
use super::guide::Guide;
use super::hops::{Arrival, Arrivals, hops_from, may_have_hops};
use super::kernel::{ALL_PASSES, Kernel};
use super::pass::Direction;
use super::scale::Scale;
use super::store::{BlockId, Store};
use super::tile::{Tile, UNREACHED};
use super::{WORK_A_PASS, WORK_A_VISIT, simd_level};
use crate::budget::Budget;
use crate::geom::block::{Block, Side, WIDTH};
use crate::geom::{Frame, Point, Pos, Shape};
use crate::map::{Rule, View};

/// A block that needs more passes goes back to the open list, so that a visit stays within `Budget::MAX_OVERRUN`.
const MOST_PASSES: u64 = 20;
const HOPS_AT_ONCE: usize = 64;

pub(crate) enum Step {
    /// The distances of this block may have fallen.
    Visited(BlockId),
    /// The budget is spent.
    Pending,
    /// No open block can give a distance below the bound.
    Finished,
}

#[derive(Clone, Debug)]
pub(crate) struct BlockSearch {
    pub(super) kernel: Kernel,
    pub(super) store: Store,
    pub(super) arrivals: Arrivals,
    pub(super) costs: Costs,
    pub(super) level: Level,
    /// Each entry is a key, and then a block's id with its bits flipped, so that ties go to the newest block.
    open_list: BinaryHeap<Reverse<u64>>,
    /// The key of the block that was visited last. No path that is still to be found is cheaper.
    floor: u32,
    /// Only keys below this are of interest.
    bound: u32,
    /// The block whose links are being followed, and how many have been.
    following: Option<(BlockId, usize)>,
    /// More than any distance so far.
    farthest: u32,
    is_cut_short: bool,
    has_inexact_cost: bool,
    /// Every reached cell of each block that was visited. It counts on until its owner resets it.
    pub(crate) expanded: u64,
}

impl Default for BlockSearch {
    fn default() -> Self {
        Self {
            kernel: Kernel { rule: Rule::Eight, scale: Scale::FINE, direction: Direction::Forward },
            store: Store::default(),
            arrivals: Arrivals::default(),
            costs: Costs::default(),
            level: simd_level(),
            open_list: BinaryHeap::new(),
            floor: 0,
            bound: UNREACHED,
            following: None,
            farthest: 0,
            is_cut_short: false,
            has_inexact_cost: false,
            expanded: 0,
        }
    }
}

impl BlockSearch {
    /// Forgets every block. This must be called before the first search too.
    pub(crate) fn reset(&mut self, kernel: Kernel) {
        self.store.clear();
        self.arrivals.clear();
        self.costs.reset();
        self.open_list.clear();
        (self.kernel, self.floor, self.bound, self.following, self.farthest) =
            (kernel, 0, UNREACHED, None, 0);
        (self.is_cut_short, self.has_inexact_cost) = (false, false);
    }

    /// Has the search ignore what cannot give a distance below `bound`.
    pub(crate) fn limit(&mut self, bound: u32) {
        self.bound = self.bound.min(bound);
    }

    /// Whether the bound has kept the search from some block.
    pub(crate) fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// Whether every distance below the bound is right. It is not if one has not fitted in the scale, or if the scale
    /// cannot express a cost that the search has met.
    pub(crate) fn is_sound(&self, view: View<'_>) -> bool {
        let scale = self.kernel.scale;
        let Some(extra) = self.costs.dearest_extra() else { return false };
        let next_farthest = u64::from(self.farthest)
            + extra
            + u64::from(view.layer.prices.dearest()) * u64::from(scale.diagonal);
        let has_fitted =
            self.bound < scale.ceiling() || !self.is_cut_short && next_farthest < scale.ceiling().into();
        has_fitted && !self.has_inexact_cost
    }

    /// Starts the search at an open cell.
    pub(crate) fn seed(&mut self, view: View<'_>, pos: Pos) {
        self.lower(view.frame.point(pos), 0, 0);
    }

    /// Starts the search at an open cell, as if getting there had cost something.
    pub(crate) fn seed_at_cost(&mut self, view: View<'_>, pos: Pos, cost: u64) {
        match self.kernel.scale.round(cost).filter(|&distance| distance < UNREACHED) {
            Some(distance) => _ = self.lower(view.frame.point(pos), distance, distance),
            None => self.has_inexact_cost = true,
        }
    }

    /// Offers a cell that is reached by a move which the kernel does not make.
    pub(super) fn arrive(
        &mut self,
        view: View<'_>,
        guide: &Guide<'_>,
        from_distance: u32,
        to: Pos,
        arrival: Arrival,
    ) {
        let Some(length) = arrival.length(view, self.kernel.scale) else {
            self.has_inexact_cost = true;
            return;
        };
        let (distance, point) = ((from_distance + length).min(UNREACHED), view.frame.point(to));
        // Most moves lower nothing, such as the way back up a staircase. They need no heuristic.
        if distance < UNREACHED && distance >= self.distance(point) {
            return;
        }
        let key = self.floor.max(distance + guide.at(view.frame, to));
        if key >= self.bound {
            self.is_cut_short = true;
        } else if self.lower(point, distance, key) {
            self.arrivals.record(to, distance, arrival);
        }
    }

    /// Returns whether the distance is lower than the one that the point had.
    fn lower(&mut self, point: Point, distance: u32, key: u32) -> bool {
        let block = Block::home_of(point);
        let id = self.store.touch(block);
        let tile = &mut self.store.page_with_tile(id).tile;
        let Some(place) = block.place(point).filter(|&place| distance < tile.get(place)) else {
            return false;
        };
        tile.set(place, distance);
        self.store.records[id as usize].is_disturbed = true;
        self.queue(id, key);
        true
    }

    /// Has a block relaxed again, if the search has come to it, because its cells or its links have become cheaper.
    pub(crate) fn disturb(&mut self, block: Block) {
        if let Some(id) = self.store.find(block).filter(|&id| self.store.tile(id).is_some()) {
            self.store.records[id as usize].is_disturbed = true;
            self.queue(id, 0);
        }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn queue(&mut self, id: BlockId, key: u32) {
        let queued = &mut self.store.records[id as usize].key;
        if key >= self.bound {
            self.is_cut_short = true;
        } else if key < *queued {
            *queued = key;
            self.open_list.push(Reverse(u64::from(key) << 32 | u64::from(!id)));
        }
    }

    /// Visits the next block, unless the budget is spent first or there is none.
    pub(crate) fn step(&mut self, ground: Ground<'_>, guide: &Guide<'_>, budget: &mut Budget) -> Step {
        while !budget.is_spent() {
            if let Some((id, done)) = self.following {
                budget.spend(self.follow_hops(ground, guide, id, done));
                if self.following.is_none() {
                    return Step::Visited(id);
                }
                continue;
            }
            let Some(Reverse(entry)) = self.open_list.pop() else { return Step::Finished };
            let (key, id) = ((entry >> 32) as u32, !(entry as u32));
            if key >= self.bound {
                self.is_cut_short = true;
                self.open_list.clear();
                return Step::Finished;
            }
            let queued = &mut self.store.records[id as usize].key;
            if *queued != key {
                // The block was queued again with a lower key, and has had that visit.
                continue;
            }
            (*queued, self.floor) = (UNREACHED, key);
            let passes = dispatch!(self.level, simd => self.visit(simd, ground, guide, id));
            budget.spend(WORK_A_VISIT + WORK_A_PASS * passes);
            if !may_have_hops(ground.view, self.block(id), self.kernel.direction) {
                return Step::Visited(id);
            }
            self.following = Some((id, 0));
        }
        Step::Pending
    }

    /// Returns how many passes it has run.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn visit<S: Simd>(&mut self, simd: S, ground: Ground<'_>, guide: &Guide<'_>, id: BlockId) -> u64 {
        let record = self.store.records[id as usize];
        self.costs.load(simd, ground, record.block, self.kernel.scale);
        guide.prefetch(record.block);
        let page = self.store.page_with_tile(id);
        for side in Side::ALL {
            if record.inbox & side.bit() != 0 {
                page.tile.lower_side(simd, side, &page.sides[side as usize]);
            }
        }
        // The neighbour has relaxed the steps along a side, so new distances there need only the pass that leaves it.
        let needed = if record.is_disturbed { ALL_PASSES } else { record.inbox };
        let (passes, has_settled) =
            self.kernel.relax(simd, &mut page.tile, &mut self.costs, needed, MOST_PASSES);
        let (reached, farthest) = page.tile.count_and_farthest(simd);
        (self.expanded, self.farthest) = (self.expanded + u64::from(reached), self.farthest.max(farthest));
        let sides = [
            page.tile.side(simd, Side::Top),
            page.tile.side(simd, Side::Bottom),
            page.tile.side(simd, Side::Left),
            page.tile.side(simd, Side::Right),
        ];
        let record = &mut self.store.records[id as usize];
        (record.inbox, record.is_disturbed) = (0, !has_settled);
        let (block, is_square) = (record.block, ground.view.frame.shape == Shape::Square);
        for side in Side::ALL {
            // Such a neighbour would hold nothing of the map but this side.
            let is_past_border = is_square && (block.beyond(side).row | block.beyond(side).column) < 0;
            if !is_past_border {
                self.pass_on(simd, guide, id, side, sides[side as usize]);
            }
        }
        if !has_settled {
            self.queue(id, self.floor);
        }
        passes
    }

    /// Tells a neighbour of the distances on one side that are news to it.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn pass_on<S: Simd>(
        &mut self,
        simd: S,
        guide: &Guide<'_>,
        id: BlockId,
        side: Side,
        distances: u32x16<S>,
    ) {
        let known = &mut self.store.page_mut(id).sides[side as usize];
        let is_news = distances.simd_lt(known.load(simd));
        if !is_news.any_true() {
            return;
        }
        known.store(distances);
        let estimates = guide.along(simd, self.store.records[id as usize].block, side);
        let key = is_news.select(distances + estimates, u32x16::splat(simd, u32::MAX)).reduce_min();
        let neighbour = self.store.touch_neighbour(id, side);
        self.store.page_mut(neighbour).sides[side.opposite() as usize].store(distances);
        self.store.records[neighbour as usize].inbox |= side.opposite().bit();
        self.queue(neighbour, key.max(self.floor));
    }

    /// Follows some of the links and wrapped edges that leave a block. Returns the work done.
    fn follow_hops(&mut self, ground: Ground<'_>, guide: &Guide<'_>, id: BlockId, done: usize) -> u64 {
        let block = self.store.records[id as usize].block;
        let mut count = 0;
        for (place, to, arrival) in
            hops_from(ground.view, block, self.kernel.direction).skip(done).take(HOPS_AT_ONCE)
        {
            count += 1;
            let distance = self.tile(id).get(place);
            if distance < UNREACHED
                && let Some(arrival) = arrival.on(ground, to, self.kernel.direction)
            {
                self.arrive(ground.view, guide, distance, to, arrival);
            }
        }
        self.following = (count == HOPS_AT_ONCE).then_some((id, done + count));
        1 + 2 * count as u64
    }

    pub(crate) fn block(&self, id: BlockId) -> Block {
        self.store.records[id as usize].block
    }

    pub(crate) fn tile(&self, id: BlockId) -> &Tile {
        self.store.tile(id).unwrap_or(&Tile::UNREACHED)
    }

    pub(crate) fn find(&self, block: Block) -> Option<BlockId> {
        self.store.find(block)
    }

    /// The reached cells whose home is one block, with their distances.
    pub(crate) fn home_cells(&self, id: BlockId) -> impl Iterator<Item = (Point, u32)> {
        let (block, tile) = (self.block(id), self.tile(id));
        let places = (0..WIDTH - 1).flat_map(|y| (0..WIDTH - 1).map(move |x| [x, y]));
        places.map(move |place| (block.point(place), tile.get(place))).filter(|cell| cell.1 < UNREACHED)
    }

    /// The hop that has given a cell this distance, if one has.
    pub(crate) fn arrival(&self, pos: Pos, distance: u32) -> Option<Arrival> {
        self.arrivals.at(pos, distance)
    }

    pub(crate) fn arrival_count(&self) -> usize {
        self.arrivals.list.len()
    }

    /// One of the hops that have lowered a distance, with its cell, unless that has been lowered again since.
    pub(crate) fn final_arrival(&self, frame: &Frame, index: usize) -> Option<(Pos, Arrival)> {
        let (pos, distance, arrival) = self.arrivals.list[index];
        (self.distance(frame.point(pos)) == distance).then_some((pos, arrival))
    }

    pub(crate) fn bound(&self) -> u32 {
        self.bound
    }

    pub(crate) fn scale(&self) -> Scale {
        self.kernel.scale
    }

    pub(super) fn has_visited(&self, block: Block) -> bool {
        self.store.find(block).is_some_and(|id| self.store.tile(id).is_some())
    }

    /// The least distance that a point has in any block, and that block.
    pub(super) fn least_distance(&self, point: Point) -> Option<(u32, BlockId)> {
        let holders = Block::covering(point, point).filter_map(|block| Some((block, self.find(block)?)));
        holders.filter_map(|(block, id)| Some((self.tile(id).get(block.place(point)?), id))).min()
    }

    pub(crate) fn block_count(&self) -> usize {
        self.store.records.len()
    }

    /// The distance of a cell, which is final once the search has run out of blocks, or is below its bound.
    #[inline]
    pub(crate) fn distance(&self, point: Point) -> u32 {
        self.store.distance(point)
    }
}
