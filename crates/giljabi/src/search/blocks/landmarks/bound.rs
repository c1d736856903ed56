//! The lower bound that landmarks give for one goal.
//!
//! Landmarks know only the sides of blocks, and a goal is usually inside one. So the goal's own block is relaxed from
//! the goal `t`, which gives a path to each side cell `s`. For any cell `v`, the triangle inequality then gives:
//!
//! ```text
//!   from landmark L:   d(v, t) ≥ [d(L, s) − d(t, s)] − d(L, v)
//!   to landmark L:     d(v, t) ≥ d(v, L) − [d(t, s) + d(s, L)]
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x16, u32x16};

use super::{Landmarks, MOST_LANDMARKS, direction};
use crate::cache::prefetch;
use crate::geom::Pos;
use crate::geom::block::{Block, Side};
use crate::map::View;
use crate::search::blocks::costs::Costs;
use crate::search::blocks::ground::Ground;
use crate::search::blocks::kernel::{ALL_PASSES, Kernel};
use crate::search::blocks::pass::Direction;
use crate::search::blocks::tile::{Tile, UNREACHED};
use crate::search::blocks::{WORK_A_PASS, WORK_A_VISIT, simd_level};

/// Any path to a side will do, so the goal's block need not settle.
const MOST_PASSES: u64 = 12;

/// For each landmark, the term in square brackets, for the best `s`. One that is left out has a term that gives no bound.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GoalDistances([i32; MOST_LANDMARKS]);

impl Landmarks {
    /// Returns the work done too.
    pub(crate) fn goal_distances(
        &self,
        view: View<'_>,
        costs: &mut Costs,
        goal: Pos,
    ) -> (GoalDistances, u64) {
        dispatch!(simd_level(), simd => self.measure_goal(simd, view, costs, goal))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn measure_goal<S: Simd>(
        &self,
        simd: S,
        view: View<'_>,
        costs: &mut Costs,
        goal: Pos,
    ) -> (GoalDistances, u64) {
        let (point, mut tile) = (view.frame.point(goal), Tile::UNREACHED);
        let block = Block::home_of(point);
        tile.set(block.place(point).unwrap_or_default(), 0);
        costs.load(simd, Ground::bare(view), block, self.scale(view));
        let kernel = Kernel { rule: view.layer.rule, scale: self.scale(view), direction: Direction::Forward };
        let (passes, _) = kernel.relax(simd, &mut tile, costs, ALL_PASSES, MOST_PASSES);
        let mut paths = [u32x16::splat(simd, 0); 4];
        for side in Side::ALL {
            paths[side as usize] = tile.side(simd, side);
        }
        let mut terms = GoalDistances::default();
        for (landmark, term) in terms.0.iter_mut().enumerate().take(self.count()) {
            let (mut most, mut least) = (i32x16::splat(simd, 0), u32x16::splat(simd, UNREACHED));
            for side in Side::ALL {
                if let Some(rows) = self.table.side(block, side).filter(|_| self.is_usable(landmark)) {
                    let (distances, path) = (rows[landmark].load(simd), paths[side as usize]);
                    (most, least) = (most.max((distances - path).cast_signed()), least.min(distances + path));
                }
            }
            *term = if direction(landmark) == Direction::Forward {
                most.reduce_max()
            } else {
                least.reduce_min() as i32
            };
        }
        (terms, 3 * WORK_A_VISIT + WORK_A_PASS * passes)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct LandmarkBound<'a> {
    pub(crate) landmarks: &'a Landmarks,
    pub(crate) goal: &'a GoalDistances,
}

impl LandmarkBound<'_> {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn along<S: Simd>(&self, simd: S, block: Block, side: Side) -> u32x16<S> {
        let mut bound = i32x16::splat(simd, 0);
        let Some(rows) = self.landmarks.table.side(block, side) else { return bound.cast_unsigned() };
        for ([from, to], &[from_term, to_term]) in rows.as_chunks().0.iter().zip(self.goal.0.as_chunks().0) {
            let behind = i32x16::splat(simd, from_term) - from.load(simd).cast_signed();
            bound = bound.max(behind.max(to.load(simd).cast_signed() - to_term));
        }
        bound.cast_unsigned()
    }

    /// Starts loading the distances that a visit to `block` may read.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn prefetch(&self, block: Block) {
        for side in Side::ALL {
            for row in self.landmarks.table.side(block, side).into_iter().flatten() {
                prefetch(Some(&row.0[0]));
            }
        }
    }
}
