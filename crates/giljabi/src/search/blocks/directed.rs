//! Passes over a block in which each step has a cost of its own, because of edges or cells that end a move.
//!
//! The plain kernel works out from the walls which diagonals are legal, in every pass. Here that is done once, into a
//! table of the cost of leaving each cell in each direction. A pass then only adds and takes the least.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::costs::StepCosts;
use super::pass::{Changes, Direction, from_after, from_before};
use super::rules::PRICE_BITS;
use super::tile::{Row, Rows, UNREACHED};
use crate::geom::Dir;
use crate::geom::block::WIDTH;
use crate::map::Rule;

/// A step whose cost an edge has changed.
#[derive(Clone, Copy, Debug)]
pub(super) struct PricedStep {
    pub(super) from: [usize; 2],
    pub(super) dir: Dir,
    pub(super) distance: u32,
}

/// By row, then by direction in the tile. A step that is not legal, or that leaves the block, costs `UNREACHED`.
#[derive(Clone, Debug)]
pub(super) struct DirectedCosts([[Row; 8]; WIDTH]);

impl Default for DirectedCosts {
    fn default() -> Self {
        Self([[Row::UNREACHED; 8]; WIDTH])
    }
}

impl DirectedCosts {
    /// `prices` holds the closed steps, by their directions on the map.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn fill<S: Simd>(
        &mut self,
        simd: S,
        rule: Rule,
        steps: &StepCosts,
        prices: &Rows,
        is_transposed: bool,
    ) {
        for (y, costs) in self.0.iter_mut().enumerate() {
            let row = RowWithin { rule, steps, y, closed: prices[y].load(simd), is_transposed };
            // Naming each direction gives it its own shifts, and no tests.
            row.fill::<0>(costs);
            row.fill::<1>(costs);
            row.fill::<2>(costs);
            row.fill::<3>(costs);
            row.fill::<4>(costs);
            row.fill::<5>(costs);
            row.fill::<6>(costs);
            row.fill::<7>(costs);
        }
    }

    pub(super) fn reprice(
        &mut self,
        PricedStep { from: [x, y], dir, distance }: PricedStep,
        is_transposed: bool,
    ) {
        let (row, lane) = if is_transposed { (x, y) } else { (y, x) };
        let cost = &mut self.0[row][turned(dir, is_transposed).index()].0[lane];
        if *cost < UNREACHED {
            *cost = distance;
        }
    }

    /// What each cell of row `y` is offered by its neighbour in direction `dir`, whose row has these distances.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn offer<S: Simd>(
        &self,
        simd: S,
        direction: Direction,
        y: usize,
        dir: Dir,
        distances: u32x16<S>,
    ) -> u32x16<S> {
        let (across, down) = dir.delta();
        match direction {
            Direction::Forward => {
                let row = y.wrapping_add_signed(down as isize) % WIDTH;
                shifted(distances + self.0[row][dir.opposite().index()].load(simd), across)
            }
            Direction::Backward => shifted(distances, across) + self.0[y][dir.index()].load(simd),
        }
    }

    /// Runs one pass from row `FIRST`, which is 0 or 15.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn pass<S: Simd, const FIRST: usize>(
        &self,
        simd: S,
        direction: Direction,
        rows: &mut Rows,
    ) -> Changes {
        let (mut changed, mut by_row) = (u32x16::splat(simd, 0), u32x16::splat(simd, 0));
        let mut previous = u32x16::splat(simd, UNREACHED);
        for y in (0..WIDTH).map(|done| done ^ FIRST) {
            let old = rows[y].load(simd);
            let west = self.offer(simd, direction, y, Dir::WEST, old);
            let along = old.min(west).min(self.offer(simd, direction, y, Dir::EAST, old));
            let back = Dir::EAST.turned(if FIRST == 0 { -2 } else { 2 });
            let slanted = self.offer(simd, direction, y, back.turned(1), previous).min(self.offer(
                simd,
                direction,
                y,
                back.turned(-1),
                previous,
            ));
            let new = along.min(self.offer(simd, direction, y, back, previous)).min(slanted);
            by_row |= old ^ along;
            rows[y].store(new);
            (changed, previous) = (changed | (old ^ new), new);
        }
        Changes::new(changed, by_row)
    }
}

/// One row of a block, with all that decides the cost of leaving its cells.
#[derive(Clone, Copy)]
struct RowWithin<'a, S: Simd> {
    rule: Rule,
    steps: &'a StepCosts,
    y: usize,
    closed: u32x16<S>,
    is_transposed: bool,
}

impl<S: Simd> RowWithin<'_, S> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn fill<const DIR: u8>(self, costs: &mut [Row; 8]) {
        let (simd, dir) = (self.closed.simd, Dir::new(DIR));
        let (never, free, (across, down)) =
            (u32x16::splat(simd, UNREACHED), u32x16::splat(simd, 0), dir.delta());
        let Some(to) = self.steps.get(self.y.wrapping_add_signed(down as isize)) else { return };
        let wall = self.steps[self.y].wall.load(simd);
        let corner = match self.rule {
            _ if !dir.is_diagonal() => free,
            Rule::Eight => shifted(wall, across) | to.wall.load(simd),
            Rule::Cut => shifted(wall, across) & to.wall.load(simd),
            Rule::Squeeze => free,
            Rule::Hex if across != down => free,
            Rule::Hex | Rule::Four => never,
        };
        let entry = if dir.is_diagonal() { &to.diagonal } else { &to.straight };
        let bit = u32::from(turned(dir, self.is_transposed).bit()) << PRICE_BITS;
        let cost = shifted(entry.load(simd), across) | corner | wall;
        costs[dir.index()].store((self.closed & bit).simd_eq(0).select(cost, never));
    }
}

/// For each lane, the value of the lane that is `across` from it.
#[cfg_attr(not(unoptimised), inline(always))]
fn shifted<S: Simd>(lanes: u32x16<S>, across: i32) -> u32x16<S> {
    match across {
        0 => lanes,
        1 => from_after(lanes),
        _ => from_before(lanes),
    }
}

/// Transposing mirrors each direction in the diagonal from north-west to south-east.
#[cfg_attr(not(unoptimised), inline(always))]
fn turned(dir: Dir, is_transposed: bool) -> Dir {
    if is_transposed { Dir::new(2_u8.wrapping_sub(dir.index() as u8)) } else { dir }
}
