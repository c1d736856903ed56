//! What each cell of a block costs to enter. Every feature of a map or a query enters the kernel through these costs.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u32x16};

use super::directed::DirectedCosts;
use super::ground::Ground;
use super::rules::{PRICE_BITS, Rules};
use super::scale::Scale;
use super::tile::{Row, Rows, UNREACHED};
use super::transpose::transpose;
use crate::geom::block::{Block, WIDTH};
use crate::geom::{Frame, Pos, Shape};
use crate::map::{Rule, Terrain, View};
use crate::search::unit::Avoid;
use alloc::boxed::Box;

/// The costs of the steps into one row's cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct RowCosts {
    pub(super) straight: Row,
    pub(super) diagonal: Row,
    /// `UNREACHED` at a blocked cell, and zero at an open one.
    pub(super) wall: Row,
}

pub(super) type StepCosts = [RowCosts; WIDTH];

/// The costs of one block. The map does not store them, so an edit has nothing to repair.
#[derive(Clone, Debug)]
pub(crate) struct Costs {
    /// Each cell's price, and zero for a blocked one. Above `PRICE_BITS` are the directions in which steps are closed.
    prices: Rows,
    /// Made when a search first meets edges or an overlay.
    rules: Option<Box<Rules>>,
    has_extras: bool,
    /// Whether the costs of steps depend on their directions.
    pub(super) is_directed: bool,
    are_prices_transposed: bool,
    /// For a plain tile and for a transposed one. Each is worked out when it is first needed.
    steps: [StepCosts; 2],
    is_ready: [bool; 2],
}

impl Default for Costs {
    fn default() -> Self {
        let row = RowCosts { straight: Row::UNREACHED, diagonal: Row::UNREACHED, wall: Row::UNREACHED };
        Self {
            prices: [Row::UNREACHED; WIDTH],
            rules: None,
            has_extras: false,
            is_directed: false,
            are_prices_transposed: false,
            steps: [[row; WIDTH]; 2],
            is_ready: [false; 2],
        }
    }
}

impl Costs {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn load<S: Simd>(&mut self, simd: S, ground: Ground<'_>, block: Block, scale: Scale) {
        let Ground { view, avoid } = ground;
        (self.are_prices_transposed, self.is_ready) = (false, [false; 2]);
        // For a large unit that may enter walls, the terrain does not tell where it fits.
        if view.frame.shape == Shape::Diamond || view.layer.class.size > 1 && view.layer.costs[0] > 0 {
            load_cells(view, block, &mut self.prices);
        } else {
            load_rows(simd, view, block, &mut self.prices);
        }
        if let Some(avoid) = avoid {
            block_avoided(view.frame, avoid, block, &mut self.prices);
        }
        (self.has_extras, self.is_directed) = (false, false);
        if !ground.is_terrain_only() {
            let rules = self.rules.get_or_insert_default();
            (self.has_extras, self.is_directed) = rules.load(simd, ground, block, scale, &mut self.prices);
        }
    }

    /// Forgets what [`Costs::dearest_extra`] has counted.
    pub(super) fn reset(&mut self) {
        self.rules.iter_mut().for_each(|rules| rules.dearest = Some(0));
    }

    /// The most that edges and an overlay have added to a step, as a distance. `None` if the scale could not express
    /// some cost, and has rounded it down.
    pub(super) fn dearest_extra(&self) -> Option<u64> {
        self.rules.as_ref().map_or(Some(0), |rules| rules.dearest)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn steps<S: Simd>(&mut self, simd: S, scale: Scale, is_transposed: bool) -> &StepCosts {
        let steps = &mut self.steps[usize::from(is_transposed)];
        if !core::mem::replace(&mut self.is_ready[usize::from(is_transposed)], true) {
            let mut extras = self.rules.as_mut().filter(|_| self.has_extras).map(|rules| &mut rules.extras);
            if core::mem::replace(&mut self.are_prices_transposed, is_transposed) != is_transposed {
                transpose(simd, &mut self.prices);
                if let Some(extras) = &mut extras {
                    transpose(simd, extras);
                }
            }
            for (costs, prices) in steps.iter_mut().zip(&self.prices) {
                let prices = prices.load(simd) & ((1_u32 << PRICE_BITS) - 1);
                let wall = prices.simd_eq(0).select(u32x16::splat(simd, UNREACHED), u32x16::splat(simd, 0));
                costs.straight.store((prices * scale.side) | wall);
                costs.diagonal.store((prices * scale.diagonal) | wall);
                costs.wall.store(wall);
            }
            if let Some(extras) = extras {
                for (costs, extras) in steps.iter_mut().zip(&*extras) {
                    costs.straight.store((costs.straight.load(simd) + extras.load(simd)).min(UNREACHED));
                    costs.diagonal.store((costs.diagonal.load(simd) + extras.load(simd)).min(UNREACHED));
                }
            }
        }
        steps
    }

    /// The same for a block that [is directed](Costs::is_directed).
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn directed<S: Simd>(
        &mut self,
        simd: S,
        rule: Rule,
        scale: Scale,
        is_transposed: bool,
    ) -> &DirectedCosts {
        let (turn, is_ready) = (usize::from(is_transposed), self.is_ready[usize::from(is_transposed)]);
        self.steps(simd, scale, is_transposed);
        let rules = self.rules.get_or_insert_default();
        if !is_ready {
            rules.directed[turn].fill(simd, rule, &self.steps[turn], &self.prices, is_transposed);
            rules.priced_steps.iter().for_each(|&step| rules.directed[turn].reprice(step, is_transposed));
        }
        &rules.directed[turn]
    }
}

/// On squares and hexagons, the cells of a block's row follow each other in storage.
#[cfg_attr(not(unoptimised), inline(always))]
fn load_rows<S: Simd>(simd: S, view: View<'_>, block: Block, prices: &mut Rows) {
    let (frame, layer, terrain) = (*view.frame, view.layer, view.ground());
    let (corner, is_hex) = (frame.pos_of(block.point([0; 2])), i32::from(frame.shape == Shape::Hex));
    // Each second row of hexagons starts one cell farther on.
    let first_of = |y: i32| Pos { x: corner.x + is_hex * ((y + frame.shift(corner.y)) / 2), y: corner.y + y };
    let last = first_of(WIDTH as i32 - 1);
    let is_inside = frame.whole().contains(corner)
        && frame.whole().contains(Pos { x: last.x + WIDTH as i32 - 1, ..last });
    for (y, row) in (0..).zip(prices) {
        let first = first_of(y);
        if !is_inside && !(0..frame.rows).contains(&first.y) {
            *row = Row([0; WIDTH]);
            continue;
        }
        match terrain.get(frame.index(first)..).and_then(<[Terrain]>::first_chunk::<WIDTH>) {
            Some(cells) if layer.prices.are_ids => {
                row.store(widen(u8x16::load_array(simd, cells.map(Terrain::id))));
            }
            Some(cells) if layer.prices.are_small => {
                let table = u8x16::load_array(simd, layer.prices.first_sixteen);
                row.store(widen(table.swizzle_dyn(u8x16::load_array(simd, cells.map(Terrain::id)))));
            }
            _ => look_up(view, frame.index(first), row),
        }
        if !is_inside {
            // Past the end of the map's row lies the next row. As an unsigned number, a negative x is large too.
            let columns =
                (u32x16::from_fn(simd, |lane| lane as u32) + first.x as u32).simd_lt(frame.columns as u32);
            row.store(columns.select(row.load(simd), u32x16::splat(simd, 0)));
        }
    }
}

#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn widen<S: Simd>(bytes: u8x16<S>) -> u32x16<S> {
    let (low, high) = bytes.widen();
    let (low, high) = low.combine(high).widen();
    low.combine(high)
}

/// `first` may have wrapped round, if the row starts before the map's first cell.
#[inline]
fn look_up(view: View<'_>, first: usize, row: &mut Row) {
    for (offset, lane) in row.0.iter_mut().enumerate() {
        let terrain = view.ground().get(first.wrapping_add(offset));
        *lane = terrain.map_or(0, |terrain| view.layer.costs[terrain.index()].into());
    }
}

#[inline(never)]
fn load_cells(view: View<'_>, block: Block, prices: &mut Rows) {
    let (frame, whole) = (*view.frame, view.frame.whole());
    for (y, row) in prices.iter_mut().enumerate() {
        for (x, lane) in row.0.iter_mut().enumerate() {
            let pos = frame.pos_of(block.point([x, y]));
            *lane = if whole.contains(pos) && view.is_open(pos) { view.price(pos) as u32 } else { 0 };
        }
    }
}

#[inline(never)]
fn block_avoided(frame: &Frame, avoid: &Avoid, block: Block, prices: &mut Rows) {
    avoid.for_each_within(block.window(frame).clipped_to(frame.whole()), |pos| {
        if let Some([x, y]) = block.place(frame.point(pos)) {
            prices[y].0[x] = 0;
        }
    });
}
