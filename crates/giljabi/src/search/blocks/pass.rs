//! One vector pass over a block whose costs depend only on the cell that a step enters.
//!
//! A pass goes from one side of the tile to the other, a row at a time. Each cell takes the best of five steps:
//!
//! ```text
//!   previous row   a  b  c      new = min(old, min(b, l, r) + straight, min(a, c) + diagonal)
//!                   \ | /
//!   this row     l - old - r    Under rule 8, a → old also needs b and l open.
//! ```
//!
//! A wall is `UNREACHED`, OR-ed into a term, so no cell needs a branch.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::costs::{RowCosts, StepCosts};
use super::tile::{Rows, UNREACHED};
use crate::geom::block::WIDTH;
use crate::map::Rule;

/// Whether distances are from the seeds or to them. A step pays for the cell that it enters, so the two differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Direction {
    #[default]
    Forward,
    Backward,
}

/// What a pass has lowered.
pub(super) struct Changes {
    pub(super) any: bool,
    pub(super) lanes_along_rows: u32,
}

impl Changes {
    /// A lane is not zero if a distance in it has fallen at all, and by a step along its row.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn new<S: Simd>(changed: u32x16<S>, by_row: u32x16<S>) -> Self {
        Self {
            any: changed.simd_eq(0).any_false(),
            lanes_along_rows: WIDTH as u32 - by_row.simd_eq(0).to_bitmask().count_ones(),
        }
    }
}

#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn pass<S: Simd>(
    simd: S,
    rule: Rule,
    direction: Direction,
    rows: &mut Rows,
    steps: &StepCosts,
    first: usize,
) -> Changes {
    // `first` is 0 or 15, so this counts up or down.
    let row_after = |done: usize| (done ^ first) % WIDTH;
    let (old, mut from) = (rows[row_after(0)].load(simd), &steps[row_after(0)]);
    let mut new = along_row(simd, direction, old, from);
    rows[row_after(0)].store(new);
    let (mut changed, mut by_row) = (old ^ new, old ^ new);
    for row in (1..WIDTH).map(row_after) {
        let (old, to) = (rows[row].load(simd), &steps[row]);
        let along = along_row(simd, direction, old, to);
        new = relax_row(simd, rule, direction, first == 0, [new, along], [from, to]);
        rows[row].store(new);
        (changed, by_row, from) = (changed | (old ^ new), by_row | (old ^ along), to);
    }
    Changes::new(changed, by_row)
}

/// The row `old`, lowered by one step along it.
#[cfg_attr(not(unoptimised), inline(always))]
fn along_row<S: Simd>(simd: S, direction: Direction, old: u32x16<S>, costs: &RowCosts) -> u32x16<S> {
    old.min(match direction {
        Direction::Forward => from_either(old) + costs.straight.load(simd),
        Direction::Backward => from_either(old + costs.straight.load(simd)) | costs.wall.load(simd),
    })
}

/// The row `old`, lowered by the steps from the row `previous`.
#[cfg_attr(not(unoptimised), inline(always))]
fn relax_row<S: Simd>(
    simd: S,
    rule: Rule,
    direction: Direction,
    is_downward: bool,
    [previous, old]: [u32x16<S>; 2],
    [from, to]: [&RowCosts; 2],
) -> u32x16<S> {
    let (wall_before, wall) = (from.wall.load(simd), to.wall.load(simd));
    // Forward, a step pays for the cell of this row. Backward, the unit walks the other way and pays for the previous.
    let (straight, diagonal) = match direction {
        Direction::Forward => (previous, previous),
        Direction::Backward => (previous + from.straight.load(simd), previous + from.diagonal.load(simd)),
    };
    let straight = match rule {
        // In axial coordinates, a hexagon has two neighbours in the row before.
        Rule::Hex if is_downward => straight.min(from_after(straight)),
        Rule::Hex => straight.min(from_before(straight)),
        _ => straight,
    };
    let best = old.min(match direction {
        Direction::Forward => straight + to.straight.load(simd),
        Direction::Backward => straight | wall,
    });
    let (diagonal, barrier) = match rule {
        Rule::Four | Rule::Hex => return best,
        Rule::Eight => (from_either(diagonal | wall), wall_before),
        Rule::Cut => {
            (from_either(diagonal | wall).min(from_either(diagonal) | wall_before), u32x16::splat(simd, 0))
        }
        Rule::Squeeze => (from_either(diagonal), u32x16::splat(simd, 0)),
    };
    best.min(match direction {
        Direction::Forward => diagonal + (to.diagonal.load(simd) | barrier),
        Direction::Backward => diagonal | (wall | barrier),
    })
}

/// For each lane, the value of the lane before it.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn from_before<S: Simd>(lanes: u32x16<S>) -> u32x16<S> {
    lanes.shift_elements_right::<1>(UNREACHED)
}

#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn from_after<S: Simd>(lanes: u32x16<S>) -> u32x16<S> {
    lanes.shift_elements_left::<1>(UNREACHED)
}

#[cfg_attr(not(unoptimised), inline(always))]
fn from_either<S: Simd>(lanes: u32x16<S>) -> u32x16<S> {
    from_before(lanes).min(from_after(lanes))
}
