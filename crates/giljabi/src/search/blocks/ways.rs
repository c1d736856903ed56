//! For a field or a range: the first step from each cell of a block toward the seeds, found for a whole row at once.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x16};

use super::block_search::BlockSearch;
use super::directed::DirectedCosts;
use super::ground::Ground;
use super::pass::{Direction, from_after, from_before};
use super::store::BlockId;
use super::tile::{Rows, UNREACHED};
use super::transpose::transpose;
use crate::geom::Dir;
use crate::geom::block::WIDTH;
use crate::map::Rule;

// The indexes of the directions.
const EAST: u32 = 0;
const SOUTH_EAST: u32 = 1;
const SOUTH: u32 = 2;
const SOUTH_WEST: u32 = 3;
const WEST: u32 = 4;
const NORTH_WEST: u32 = 5;
const NORTH: u32 = 6;
const NORTH_EAST: u32 = 7;

pub(crate) const WORK_FOR_WAYS: u64 = 48;

/// For each cell of a block, the index of a direction, or [`NO_WAY`].
pub(crate) type Ways = [[u8; WIDTH]; WIDTH];

/// No step inside the block leads on from the cell. It is larger than the index of any direction.
pub(crate) const NO_WAY: u8 = u8::MAX;

impl BlockSearch {
    /// After a search has finished: each cell's step toward the seeds, to a neighbour whose distance is lower by just
    /// that step. Of several it takes a straight one.
    pub(crate) fn ways(&mut self, ground: Ground<'_>, id: BlockId) -> Ways {
        let mut ways = [[NO_WAY; WIDTH]; WIDTH];
        if self.store.tile(id).is_some() {
            dispatch!(self.level, simd => self.find_ways(simd, ground, id, &mut ways));
        }
        ways
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn find_ways<S: Simd>(&mut self, simd: S, ground: Ground<'_>, id: BlockId, ways: &mut Ways) {
        self.costs.load(simd, ground, self.block(id), self.kernel.scale);
        let tile = &mut self.store.page_with_tile(id).tile;
        if core::mem::take(&mut tile.is_transposed) {
            transpose(simd, &mut tile.rows);
        }
        if self.costs.is_directed {
            let costs = self.costs.directed(simd, self.kernel.rule, self.kernel.scale, false);
            return find_directed_ways(simd, costs, self.kernel.direction, &tile.rows, ways);
        }
        let (rows, steps): (&Rows, _) = (&tile.rows, self.costs.steps(simd, self.kernel.scale, false));
        // Forward, a step pays for the cell itself. Backward, it pays for the neighbour.
        let own = u32x16::splat(simd, if self.kernel.direction == Direction::Forward { u32::MAX } else { 0 });
        let (never, none) = (u32x16::splat(simd, UNREACHED), u32x16::splat(simd, NO_WAY.into()));
        for (y, ways) in ways.iter_mut().enumerate() {
            let (distances, wall) = (rows[y].load(simd), steps[y].wall.load(simd));
            let (straight, diagonal) = (steps[y].straight.load(simd), steps[y].diagonal.load(simd));
            let (mut straights, mut way) = ([never; 2], none);
            for side in 0..2 {
                let other = (y + 2 * side).wrapping_sub(1);
                if other >= WIDTH {
                    continue;
                }
                let (beyond, wall_beyond) = (rows[other].load(simd), steps[other].wall.load(simd));
                straights[side] = beyond + (steps[other].straight.load(simd) & !own);
                let slanted = beyond + (steps[other].diagonal.load(simd) & !own);
                let ([west, east], step) = match self.kernel.rule {
                    Rule::Four => continue,
                    Rule::Hex if side == 0 => ([never, from_after(straights[side])], straight),
                    Rule::Hex => ([from_before(straights[side]), never], straight),
                    Rule::Eight => (
                        [from_before(slanted | wall) | wall_beyond, from_after(slanted | wall) | wall_beyond],
                        diagonal,
                    ),
                    Rule::Cut => {
                        let west = from_before(slanted) | (from_before(wall) & wall_beyond);
                        ([west, from_after(slanted) | (from_after(wall) & wall_beyond)], diagonal)
                    }
                    Rule::Squeeze => ([from_before(slanted), from_after(slanted)], diagonal),
                };
                way = choose(way, west + (step & own), distances, [NORTH_WEST, SOUTH_WEST][side]);
                way = choose(way, east + (step & own), distances, [NORTH_EAST, SOUTH_EAST][side]);
            }
            let (along, step) = (distances + (straight & !own), straight & own);
            way = choose(way, straights[0] + step, distances, NORTH);
            way = choose(way, straights[1] + step, distances, SOUTH);
            way = choose(way, from_before(along) + step, distances, WEST);
            way = choose(way, from_after(along) + step, distances, EAST);
            store(way, distances, ways);
        }
    }
}

#[cfg_attr(not(unoptimised), inline(always))]
fn find_directed_ways<S: Simd>(
    simd: S,
    costs: &DirectedCosts,
    direction: Direction,
    rows: &Rows,
    ways: &mut Ways,
) {
    for (y, ways) in ways.iter_mut().enumerate() {
        let (distances, mut way) = (rows[y].load(simd), u32x16::splat(simd, NO_WAY.into()));
        for index in [NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST, NORTH, SOUTH, WEST, EAST] {
            let dir = Dir::new(index as u8);
            if let Some(beyond) = rows.get(y.wrapping_add_signed(dir.delta().1 as isize)) {
                way = choose(way, costs.offer(simd, direction, y, dir, beyond.load(simd)), distances, index);
            }
        }
        store(way, distances, ways);
    }
}

/// A cell that has not been reached gets no way.
#[cfg_attr(not(unoptimised), inline(always))]
fn store<S: Simd>(way: u32x16<S>, distances: u32x16<S>, ways: &mut [u8; WIDTH]) {
    let (low, high) = choose(way, u32x16::splat(way.simd, UNREACHED), distances, NO_WAY.into()).split();
    let (low, high) = low.narrow(high).split();
    low.narrow(high).store_array(ways);
}

/// Takes `dir` as the way of each cell for which it offers just the cell's distance.
#[cfg_attr(not(unoptimised), inline(always))]
fn choose<S: Simd>(way: u32x16<S>, offered: u32x16<S>, distances: u32x16<S>, dir: u32) -> u32x16<S> {
    offered.simd_eq(distances).select(u32x16::splat(way.simd, dir), way)
}
