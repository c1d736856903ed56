//! A number for each cell of one block, laid out for vector instructions.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use crate::geom::block::{Side, WIDTH};

/// The distance of a cell that has not been reached, and the cost of a step into a wall.
///
/// No number in a tile is larger, so the sum of two never overflows. All its bits are set, so `x | UNREACHED` is
/// `UNREACHED`, and a wall can be applied with one `|`.
pub(crate) const UNREACHED: u32 = u32::MAX >> 1;

/// One row or one side of a block. It fills one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [u32; WIDTH]);

impl Row {
    pub(crate) const UNREACHED: Self = Self([UNREACHED; WIDTH]);

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn load<S: Simd>(&self, simd: S) -> u32x16<S> {
        u32x16::load_array_ref(simd, &self.0)
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn store<S: Simd>(&mut self, lanes: u32x16<S>) {
        lanes.store_array(&mut self.0);
    }
}

pub(super) type Rows = [Row; WIDTH];

/// The distances of one block. Passes run along the rows, so horizontal passes transpose the tile, and leave it so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub(super) rows: Rows,
    pub(super) is_transposed: bool,
}

impl Tile {
    pub(crate) const UNREACHED: Self = Self { rows: [Row::UNREACHED; WIDTH], is_transposed: false };

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn get(&self, [x, y]: [usize; 2]) -> u32 {
        let (row, lane) = if self.is_transposed { (x, y) } else { (y, x) };
        self.rows[row % WIDTH].0[lane % WIDTH]
    }

    #[inline]
    pub(crate) fn set(&mut self, [x, y]: [usize; 2], distance: u32) {
        let (row, lane) = if self.is_transposed { (x, y) } else { (y, x) };
        self.rows[row % WIDTH].0[lane % WIDTH] = distance;
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn side<S: Simd>(&self, simd: S, side: Side) -> u32x16<S> {
        if side.is_column() == self.is_transposed {
            self.rows[side.offset()].load(simd)
        } else {
            let mut column = Row::UNREACHED;
            for (lane, row) in column.0.iter_mut().zip(&self.rows) {
                *lane = row.0[side.offset()];
            }
            column.load(simd)
        }
    }

    /// Lowers each cell of a side to the value that `other` has for it.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn lower_side<S: Simd>(&mut self, simd: S, side: Side, other: &Row) {
        if side.is_column() == self.is_transposed {
            let row = &mut self.rows[side.offset()];
            row.store(row.load(simd).min(other.load(simd)));
        } else {
            for (row, &lane) in self.rows.iter_mut().zip(&other.0) {
                row.0[side.offset()] = row.0[side.offset()].min(lane);
            }
        }
    }

    /// How many cells have been reached, and the largest of their distances plus one.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn count_and_farthest<S: Simd>(&self, simd: S) -> (u32, u32) {
        let (mut unreached, mut farthest) = (u32x16::splat(simd, 0), u32x16::splat(simd, 0));
        for row in &self.rows {
            // One more than `UNREACHED` is the top bit alone.
            let next = row.load(simd) + 1;
            (unreached, farthest) = (unreached + (next >> 31), farthest.max(next & UNREACHED));
        }
        ((WIDTH * WIDTH) as u32 - unreached.reduce_sum(), farthest.reduce_max())
    }
}
