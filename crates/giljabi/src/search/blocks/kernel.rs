//! Relaxing one block with vector passes, until no step inside it can lower a distance.
//!
//! A pass goes from one side of the tile to the other, a row at a time. Each cell takes the best of five steps:
//!
//! ```text
//!   previous row   a  b  c      new = min(old, min(b, l, r) + straight, min(a, c) + diagonal)
//!                   \ | /
//!   this row     l - old - r    Under rule 8, a → old also needs b and l open.
//! ```
//!
//! Two opposite passes cover all eight directions, so the block has settled when the second changes nothing. A pass
//! carries a distance across all the rows, but only one cell along a row. So if many distances have moved along the
//! rows, the tile is transposed, and the same code runs across it. A wall is `UNREACHED`, OR-ed into a term, so no cell
//! needs a branch. The order of the passes depends only on the distances, so every instruction set does the same work.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::costs::{Costs, RowCosts, StepCosts};
use super::scale::Scale;
use super::tile::{Rows, Tile, UNREACHED};
use super::transpose::transpose;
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

/// If steps along the rows have lowered distances in more lanes than this, passes across the tile settle it sooner.
const MOST_LANES_WITHOUT_TURNING: u32 = 4;

/// What a pass has lowered.
struct Changes {
    any: bool,
    lanes_along_rows: u32,
}

impl Kernel {
    /// Runs the `needed` passes, and those that their changes call for. Returns how many it ran, and whether the block
    /// has settled. It stops early after `most` passes, or one more.
    #[inline(never)]
    pub(super) fn relax<S: Simd>(
        self,
        simd: S,
        tile: &mut Tile,
        costs: &mut Costs,
        needed: u8,
        most: u64,
    ) -> (u64, bool) {
        // Its three callers share one copy for each instruction set.
        simd.vectorize(
            #[inline(always)]
            || self.run_passes(simd, tile, costs, needed, most),
        )
    }

    #[inline(always)]
    fn run_passes<S: Simd>(
        self,
        simd: S,
        tile: &mut Tile,
        costs: &mut Costs,
        mut needed: u8,
        most: u64,
    ) -> (u64, bool) {
        let (mut passes, mut turns) = (0, false);
        while needed != 0 && passes < most {
            let across = if tile.is_transposed { Side::Top } else { Side::Left };
            let sideways = across.bit() | across.opposite().bit();
            if turns || needed & !sideways == 0 {
                transpose(simd, &mut tile.rows);
                tile.is_transposed ^= true;
                needed = if turns { sideways } else { needed };
            }
            let steps = costs.steps(simd, self.scale, tile.is_transposed);
            let along = if tile.is_transposed { Side::Left } else { Side::Top };
            let mut from = if needed & along.bit() != 0 { along } else { along.opposite() };
            turns = false;
            for _ in 0..2 {
                if needed & from.bit() != 0 {
                    let changes = self.pass(simd, &mut tile.rows, steps, from.offset());
                    needed = if changes.any { from.opposite().bit() } else { needed & !from.bit() };
                    turns |= changes.lanes_along_rows > MOST_LANES_WITHOUT_TURNING;
                    passes += 1;
                }
                from = from.opposite();
            }
        }
        (passes, needed == 0)
    }

    /// Runs one pass from row `first`.
    #[inline(always)]
    fn pass<S: Simd>(self, simd: S, rows: &mut Rows, steps: &StepCosts, first: usize) -> Changes {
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
}

#[inline(always)]
fn pass<S: Simd>(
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
    Changes {
        any: changed.simd_eq(0).any_false(),
        lanes_along_rows: WIDTH as u32 - by_row.simd_eq(0).to_bitmask().count_ones(),
    }
}

/// The row `old`, lowered by one step along it.
#[inline(always)]
fn along_row<S: Simd>(simd: S, direction: Direction, old: u32x16<S>, costs: &RowCosts) -> u32x16<S> {
    old.min(match direction {
        Direction::Forward => from_either(old) + costs.straight.load(simd),
        Direction::Backward => from_either(old + costs.straight.load(simd)) | costs.wall.load(simd),
    })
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
