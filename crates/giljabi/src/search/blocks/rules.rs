//! Loading the edges and the overlay's marks that lie in one block.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x16, u32x16};

use super::costs::widen;
use super::directed::{DirectedCosts, PricedStep};
use super::ground::Ground;
use super::scale::Scale;
use super::tile::{Row, Rows, UNREACHED};
use crate::geom::block::{Block, WIDTH};
use crate::geom::{DirSet, Frame, Pos, Shape};
use crate::map::StepTable;
use crate::search::unit::{Marks, PageRows};

/// A price fits in this many bits. The next eight bits of its lane hold a [`DirSet`] of closed steps.
pub(super) const PRICE_BITS: u32 = 16;

#[derive(Clone, Debug)]
pub(super) struct Rules {
    /// What the overlay adds to each step into a cell. An occupied cell has `UNREACHED`, but is no wall.
    pub(super) extras: Rows,
    page_rows: PageRows,
    pub(super) priced_steps: Vec<PricedStep>,
    /// For a plain tile and for a transposed one.
    pub(super) directed: [DirectedCosts; 2],
    /// See [`Costs::dearest_extra`](super::Costs::dearest_extra).
    pub(super) dearest: Option<u64>,
}

impl Default for Rules {
    fn default() -> Self {
        let extras = [Row([0; WIDTH]); WIDTH];
        Self {
            extras,
            page_rows: PageRows::default(),
            priced_steps: Vec::new(),
            directed: Default::default(),
            dearest: Some(0),
        }
    }
}

impl Rules {
    /// Adds the closed steps to `prices`. Returns whether the block has extras, and whether it is directed.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn load<S: Simd>(
        &mut self,
        simd: S,
        ground: Ground<'_>,
        block: Block,
        scale: Scale,
        prices: &mut Rows,
    ) -> (bool, bool) {
        let view = ground.view;
        self.priced_steps.clear();
        let marks = ground.avoid.and_then(|avoid| avoid.marks());
        let (mut has_extras, mut is_directed) = (false, false);
        if let Some(marks) = marks {
            if marks.has_rows()
                && let Some(lane) = marks.copy_rows(block, &mut self.page_rows)
            {
                has_extras = self.load_whole_costs(simd, view.frame, block, lane, scale);
            }
            is_directed = self.load_marks(view.frame, marks, block, scale, prices, &mut has_extras);
        }
        if let Some(table) = &view.layer.step_table {
            let mut any = u32x16::splat(simd, 0);
            for (y, row) in prices.iter_mut().enumerate() {
                let closed = widen(u8x16::load_array(simd, row_of(view.frame, &table.closed, block, y)));
                row.store(row.load(simd) | (closed << PRICE_BITS));
                any |= closed;
            }
            if !table.priced.is_empty() {
                self.load_priced_steps(ground, table, block, scale, has_extras);
            }
            is_directed |= any.simd_eq(0).any_false() || !self.priced_steps.is_empty();
        }
        (has_extras, is_directed)
    }

    /// Returns whether any is above zero.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn load_whole_costs<S: Simd>(
        &mut self,
        simd: S,
        frame: &Frame,
        block: Block,
        lane: usize,
        scale: Scale,
    ) -> bool {
        let (first_row, mut dearest) = (frame.pos_of(block.point([0; 2])).y, u32x16::splat(simd, 0));
        for (y, (extras, row)) in (0..).zip(self.extras.iter_mut().zip(&self.page_rows)) {
            // Each second row of hexagons starts one cell farther on.
            let lane =
                lane + usize::from(frame.shape == Shape::Hex) * ((y + frame.shift(first_row)) / 2) as usize;
            let (low, high) = u16x16::from_slice(simd, &row.as_flattened()[lane..lane + WIDTH]).widen();
            let distances = (low.combine(high) * scale.side).min(UNREACHED);
            extras.store(distances);
            dearest = dearest.max(distances);
        }
        self.note(dearest.reduce_max().into());
        dearest.reduce_max() > 0
    }

    /// Returns whether some cell ends a move.
    #[inline(never)]
    fn load_marks(
        &mut self,
        frame: &Frame,
        marks: &Marks,
        block: Block,
        scale: Scale,
        prices: &mut Rows,
        has_extras: &mut bool,
    ) -> bool {
        let mut ends_moves = false;
        marks.for_each_near(block.window(frame).clipped_to(frame.whole()), |pos, mark| {
            let Some([x, y]) = block.place(frame.point(pos)) else { return };
            if !core::mem::replace(has_extras, true) {
                self.extras.fill(Row([0; WIDTH]));
            }
            let extra = if mark.is_occupied { UNREACHED } else { self.distance(scale, 0, mark.extra.0) };
            self.extras[y].0[x] = self.extras[y].0[x].max(extra);
            prices[y].0[x] |= u32::from(DirSet::ALL.0 * u8::from(mark.ends_move)) << PRICE_BITS;
            ends_moves |= mark.ends_move;
        });
        ends_moves
    }

    #[inline(never)]
    fn load_priced_steps(
        &mut self,
        ground: Ground<'_>,
        table: &StepTable,
        block: Block,
        scale: Scale,
        has_extras: bool,
    ) {
        let (view, frame) = (ground.view, ground.view.frame);
        for y in 0..WIDTH {
            for (x, dirs) in
                row_of(frame, &table.priced, block, y).into_iter().enumerate().filter(|cell| cell.1 != 0)
            {
                let (point, from) = (block.point([x, y]), frame.pos_of(block.point([x, y])));
                for dir in DirSet(dirs) {
                    let (to, place) = (frame.ahead(from, dir), block.place(point.moved(dir, 1)));
                    let Some([to_x, to_y]) =
                        place.filter(|_| frame.whole().contains(from) && frame.whole().contains(to))
                    else {
                        continue;
                    };
                    let (price, extra) = view.step_price(from, dir, to);
                    let own = self.distance(scale, price * u64::from(scale.length(dir)), extra);
                    let distance =
                        (own + if has_extras { self.extras[to_y].0[to_x] } else { 0 }).min(UNREACHED);
                    self.priced_steps.push(PricedStep { from: [x, y], dir, distance });
                }
            }
        }
    }

    #[inline]
    fn note(&mut self, added: u64) {
        // An edge and the overlay may both add to one step.
        self.dearest = self.dearest.map(|dearest| dearest.max(2 * added));
    }

    /// The distance `base` with a cost added.
    #[inline]
    fn distance(&mut self, scale: Scale, base: u64, cost: u64) -> u32 {
        let rounded = scale.round(cost);
        let distance = base + u64::from(rounded.unwrap_or_else(|| scale.floor(cost)));
        self.dearest = rounded.and(self.dearest);
        self.note(distance);
        distance.min(UNREACHED.into()) as u32
    }
}

/// The bytes of one row of a block, from a table in storage order. A cell off the map may get any byte.
#[cfg_attr(not(unoptimised), inline(always))]
fn row_of(frame: &Frame, bytes: &[u8], block: Block, y: usize) -> [u8; WIDTH] {
    let first = frame.pos_of(block.point([0, y]));
    let stored = (frame.shape != Shape::Diamond && frame.whole().contains(first))
        .then(|| &bytes[frame.index(first)..]);
    stored.and_then(<[u8]>::first_chunk).copied().unwrap_or_else(|| gather(frame, bytes, block, y))
}

#[inline(never)]
fn gather(frame: &Frame, bytes: &[u8], block: Block, y: usize) -> [u8; WIDTH] {
    let byte = |pos: Pos| if frame.whole().contains(pos) { bytes[frame.index(pos)] } else { 0 };
    core::array::from_fn(|x| byte(frame.pos_of(block.point([x, y]))))
}
