//! Relaxing one block with vector passes, until no step inside it can lower a distance.
//!
//! Two opposite passes cover all eight directions, so the block has settled when the second changes nothing. A pass
//! carries a distance across all the rows, but only one cell along a row. So if many distances have moved along the
//! rows, the tile is transposed, and the same code runs across it. The order of the passes depends only on the distances, so every instruction set does the same work.

use fearless_simd::prelude::*;

use super::costs::{Costs, StepCosts};
use super::directed::DirectedCosts;
use super::pass::{Changes, Direction, pass};
use super::scale::Scale;
use super::tile::{Rows, Tile};
use super::transpose::transpose;
use crate::geom::block::{Side, WIDTH};
use crate::map::Rule;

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

#[derive(Clone, Copy)]
enum Steps<'a> {
    Plain(&'a StepCosts),
    Directed(&'a DirectedCosts),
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
            #[cfg_attr(not(unoptimised), inline(always))]
            || self.run_passes(simd, tile, costs, needed, most),
        )
    }

    #[cfg_attr(not(unoptimised), inline(always))]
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
            let steps = match costs.is_directed {
                true => Steps::Directed(costs.directed(simd, self.rule, self.scale, tile.is_transposed)),
                false => Steps::Plain(costs.steps(simd, self.scale, tile.is_transposed)),
            };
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
    #[cfg_attr(not(unoptimised), inline(always))]
    fn pass<S: Simd>(self, simd: S, rows: &mut Rows, steps: Steps<'_>, first: usize) -> Changes {
        use Direction::{Backward, Forward};
        // Naming each case gives it a loop of its own, free of tests.
        let steps = match (steps, self.direction, first) {
            (Steps::Plain(steps), ..) => steps,
            (Steps::Directed(steps), Forward, 0) => return steps.pass::<S, 0>(simd, Forward, rows),
            (Steps::Directed(steps), Backward, 0) => return steps.pass::<S, 0>(simd, Backward, rows),
            (Steps::Directed(steps), Forward, _) => {
                return steps.pass::<S, { WIDTH - 1 }>(simd, Forward, rows);
            }
            (Steps::Directed(steps), Backward, _) => {
                return steps.pass::<S, { WIDTH - 1 }>(simd, Backward, rows);
            }
        };
        macro_rules! pass {
            ($rule:expr, $first:expr) => {
                match self.direction {
                    Forward => pass(simd, $rule, Forward, rows, steps, $first),
                    Backward => pass(simd, $rule, Backward, rows, steps, $first),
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
