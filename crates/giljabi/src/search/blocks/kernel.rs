//! Relaxing one block with vector passes, until no step inside it can lower a distance.
//!
//! A pass goes from one side of the tile to the other, a row at a time. Each cell takes the best of three steps:
//!
//! ```text
//!   previous row   a  b  c      new = min(old, b + straight, min(a, c) + diagonal)
//!                   \ | /
//!   this row       l old r      Under rule 8, a → old also needs b and l open.
//! ```
//!
//! Two opposite passes cover six of the eight directions. If they change nothing, and no step along a row would, the
//! block has settled. Otherwise the tile is transposed, and the same code runs across it. A wall is `UNREACHED`, OR-ed
//! into a term, so no cell needs a branch. The order of the passes depends only on the distances, so every instruction
//! set does the same work.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::costs::{Costs, RowCosts, StepCosts};
use super::scale::Scale;
use super::tile::{Rows, Tile, UNREACHED, transpose};
use crate::geom::block::{Side, WIDTH};
use crate::map::Rule;

/// Whether distances are from the seeds or to them. A step pays for the cell that it enters, so the two differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Direction {
    #[default]
    Forward,
    Backward,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Kernel {
    pub(crate) rule: Rule,
    pub(crate) scale: Scale,
    pub(crate) direction: Direction,
}

/// The passes that are needed when a cell inside the block has changed. A pass has the bit of the side where it starts.
pub(super) const ALL_PASSES: u8 = 15;

impl Kernel {
    /// Runs the `needed` passes, and those that their changes call for. Returns how many it ran, and whether the block
    /// has settled. It stops early after `most` passes, or one more.
    #[inline(always)]
    pub(super) fn relax<S: Simd>(
        self,
        simd: S,
        tile: &mut Tile,
        costs: &mut Costs,
        mut needed: u8,
        most: u64,
    ) -> (u64, bool) {
        let mut passes = 0;
        while needed != 0 && passes < most {
            let across = if tile.is_transposed { Side::Top } else { Side::Left };
            let sideways = across.bit() | across.opposite().bit();
            if needed & sideways != 0 && (passes > 0 || needed & !sideways == 0) {
                transpose(simd, &mut tile.rows);
                tile.is_transposed ^= true;
            }
            let steps = costs.steps(simd, self.scale, tile.is_transposed);
            let [along, across] =
                if tile.is_transposed { [Side::Left, Side::Top] } else { [Side::Top, Side::Left] };
            let mut from = if needed & along.bit() != 0 { along } else { along.opposite() };
            let mut has_changed = false;
            for _ in 0..2 {
                if needed & from.bit() != 0 {
                    needed &= !from.bit();
                    passes += 1;
                    if self.pass(simd, &mut tile.rows, steps, from.offset()) {
                        (needed, has_changed) = (from.opposite().bit(), true);
                    }
                }
                from = from.opposite();
            }
            if has_changed {
                needed |= self.steps_along_rows(simd, &tile.rows, steps) << across as u8;
            }
        }
        (passes, needed == 0)
    }

    /// Runs one pass from row `first`, and returns whether it changed anything.
    #[inline(always)]
    fn pass<S: Simd>(self, simd: S, rows: &mut Rows, steps: &StepCosts, first: usize) -> bool {
        // Naming each case gives it a loop of its own, free of tests.
        macro_rules! pass {
            ($rule:expr, $first:expr) => {
                match self.direction {
                    Direction::Forward => pass(simd, $rule, Direction::Forward, rows, steps, $first),
                    Direction::Backward => pass(simd, $rule, Direction::Backward, rows, steps, $first),
                }
            };
        }
        match self.rule {
            Rule::Eight => pass!(Rule::Eight, first),
            Rule::Four => pass!(Rule::Four, first),
            Rule::Cut => pass!(Rule::Cut, first),
            Rule::Squeeze => pass!(Rule::Squeeze, first),
            Rule::Hex if first == 0 => pass!(Rule::Hex, 0),
            Rule::Hex => pass!(Rule::Hex, WIDTH - 1),
        }
    }

    /// Bit 0 is set if a step to the next lane would lower a distance, and bit 1 if a step to the lane before would.
    #[inline(always)]
    fn steps_along_rows<S: Simd>(self, simd: S, rows: &Rows, steps: &StepCosts) -> u8 {
        let mut changes = [u32x16::splat(simd, 0); 2];
        if self.direction == Direction::Forward {
            for (row, costs) in rows.iter().zip(steps) {
                let (old, straight) = (row.load(simd), costs.straight.load(simd));
                note_changes(&mut changes, old, [from_before(old) + straight, from_after(old) + straight]);
            }
        } else {
            for (row, costs) in rows.iter().zip(steps) {
                let (old, wall) = (row.load(simd), costs.wall.load(simd));
                let paid = old + costs.straight.load(simd);
                note_changes(&mut changes, old, [from_before(paid) | wall, from_after(paid) | wall]);
            }
        }
        u8::from(is_any_set(changes[0])) | u8::from(is_any_set(changes[1])) << 1
    }
}

#[inline(always)]
fn pass<S: Simd>(
    simd: S,
    rule: Rule,
    direction: Direction,
    rows: &mut Rows,
    steps: &StepCosts,
    first: usize,
) -> bool {
    // `first` is 0 or 15, so this counts up or down.
    let row_after = |done: usize| (done ^ first) % WIDTH;
    let (mut previous, mut from) = (rows[row_after(0)].load(simd), &steps[row_after(0)]);
    for done in 1..WIDTH {
        let (old, to) = (rows[row_after(done)].load(simd), &steps[row_after(done)]);
        let mut new = relax_row(simd, rule, direction, first == 0, [previous, old], [from, to]);
        (previous, from) = (old, to);
        // Until a row changes, none has to wait for the one before it, and the processor works on several at once.
        if is_any_set(old ^ new) {
            rows[row_after(done)].store(new);
            for row in (done + 1..WIDTH).map(row_after) {
                new = relax_row(
                    simd,
                    rule,
                    direction,
                    first == 0,
                    [new, rows[row].load(simd)],
                    [from, &steps[row]],
                );
                rows[row].store(new);
                from = &steps[row];
            }
            return true;
        }
    }
    false
}

/// The row `old`, lowered by the steps from the row `previous`.
#[inline(always)]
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

#[inline(always)]
fn note_changes<S: Simd>(changes: &mut [u32x16<S>; 2], old: u32x16<S>, offers: [u32x16<S>; 2]) {
    *changes = [changes[0] | (old ^ old.min(offers[0])), changes[1] | (old ^ old.min(offers[1]))];
}

/// For each lane, the value of the lane before it.
#[inline(always)]
pub(super) fn from_before<S: Simd>(lanes: u32x16<S>) -> u32x16<S> {
    lanes.shift_elements_right::<1>(UNREACHED)
}

#[inline(always)]
pub(super) fn from_after<S: Simd>(lanes: u32x16<S>) -> u32x16<S> {
    lanes.shift_elements_left::<1>(UNREACHED)
}

#[inline(always)]
fn from_either<S: Simd>(lanes: u32x16<S>) -> u32x16<S> {
    from_before(lanes).min(from_after(lanes))
}

#[inline(always)]
pub(super) fn is_any_set<S: Simd>(lanes: u32x16<S>) -> bool {
    lanes.simd_eq(0).any_false()
}
