//! Jump point search, for uniform costs under the four square rules.
//!
//! The idea is Harabor and Grastien's, as are scanning a word of cells at a time and not queueing the cells of a
//! diagonal. A *scan* runs straight to the next cell where a path may have to turn. A *sweep* walks a diagonal
//! (under rule `4`, a column) and scans to both sides at each cell.

mod aim;
mod turns;

pub(super) use aim::{AnyTarget, OneCell};

use super::frontier::{Node, Space, Successors, Via};
use super::table::Key;
use crate::cost::{DIAGONAL, SIDE};
use crate::geom::{Cell, Dir, DirSet, Frame, Point};
use crate::map::bits::Bits;
use crate::map::boards::{Board, Boards};
use crate::map::{Rule, View};
use aim::Aim;
use turns::Turns;

/// A scan that has read this many words, or a sweep that has done this much work, queues the cell that it has come
/// to and goes on from there later. That bounds an expansion, and what leads away from the goal may never go on.
const SCAN_WORDS: u64 = 6;
const SWEEP_WORK: u64 = 40;

pub(super) struct Jump<'a, A> {
    frame: &'a Frame,
    boards: &'a Boards,
    rule: Rule,
    turns: &'static Turns,
    side: u64,
    diagonal: u64,
    aim: A,
}

impl<'a, A: Aim> Jump<'a, A> {
    pub(super) fn new(view: View<'a>, boards: &'a Boards, aim: A) -> Self {
        let (rule, price) = (view.layer.rule, u64::from(view.layer.cheapest));
        Self {
            frame: view.frame,
            boards,
            rule,
            turns: turns::turns(rule),
            side: SIDE * price,
            diagonal: DIAGONAL * price,
            aim,
        }
    }

    /// Offers the first cell of interest straight ahead of `ray`, which is `cost` from the node being expanded.
    /// Returns whether the very next cell is open.
    #[inline(always)]
    fn scan(
        &self,
        ray: Ray<'_>,
        from: Point,
        cost: u64,
        work: &mut u64,
        successors: &mut impl Successors,
    ) -> bool {
        const STRIDE: usize = Bits::WORD as usize - 1;
        let mut steps = 1;
        let mut stops = ray.board.stops.word(ray.bit + 1);
        *work += 1;
        while stops == 0 {
            steps += STRIDE;
            *work += 1;
            stops =
                if steps < STRIDE * SCAN_WORDS as usize { ray.board.stops.word(ray.bit + steps) } else { 1 };
        }
        steps += stops.trailing_zeros() as usize;
        let is_open = ray.board.open.get(ray.bit + steps);
        let reach = steps - 1 + usize::from(is_open);
        let goal = self.aim.on_ray(from, ray.dir, ray.bit, reach);
        if is_open || goal.is_some() {
            let steps = goal.unwrap_or(steps);
            successors.offer(
                from.moved(ray.dir, steps as i32).into(),
                cost + self.side * steps as u64,
                ray.dir.index() as Via,
            );
        }
        reach > 0
    }

    /// The first step is known to be legal.
    #[inline(always)]
    fn sweep(&self, mut at: Point, dir: Dir, successors: &mut impl Successors) -> u64 {
        let (spread, step_cost) = if dir.is_diagonal() { (1, self.diagonal) } else { (2, self.side) };
        let mut rays = [-spread, spread].map(|turn| self.ray(at, dir.turned(turn)));
        let strides = rays.map(|ray| ray.board.offset(dir));
        let cuts_corners = matches!(self.rule, Rule::Cut | Rule::Squeeze);
        let (mut cost, mut work) = (0, 0);
        loop {
            at = at.moved(dir, 1);
            cost += step_cost;
            rays[0].bit = rays[0].bit.wrapping_add_signed(strides[0]);
            rays[1].bit = rays[1].bit.wrapping_add_signed(strides[1]);
            let ways_on = if cuts_corners { self.turns[dir.index()][self.boards.block(at)].0 } else { 0 };
            if work >= SWEEP_WORK || ways_on & !turns::natural(Rule::Cut, dir) != 0 || self.aim.contains(at) {
                successors.offer(at.into(), cost, dir.index() as Via);
                return work;
            }
            let sides_open = self.scan(rays[0], at, cost, &mut work, successors)
                & self.scan(rays[1], at, cost, &mut work, successors);
            let goes_on = if cuts_corners {
                ways_on & dir.bit() != 0
            } else {
                (sides_open | (self.rule == Rule::Four))
                    & rays[0].board.open.get(rays[0].bit.wrapping_add_signed(strides[0]))
            };
            if !goes_on {
                return work;
            }
        }
    }

    #[inline(always)]
    fn ray(&self, from: Point, dir: Dir) -> Ray<'a> {
        let board = self.boards.along(dir);
        Ray { board, dir, bit: board.bit(from) }
    }
}

/// A cell and a straight direction, on that direction's board.
#[derive(Clone, Copy)]
struct Ray<'a> {
    board: &'a Board,
    dir: Dir,
    bit: usize,
}

impl<A: Aim> Space for Jump<'_, A> {
    const DENSE: bool = false;
    type Place = Cell;

    fn place(&self, key: Key) -> Cell {
        self.frame.cell(self.frame.pos_of(key.point()))
    }

    #[inline(always)]
    fn estimate(&self, key: Key) -> u64 {
        self.aim.estimate(key.point())
    }

    #[inline(always)]
    fn is_goal(&self, key: Key) -> bool {
        self.aim.contains(key.point())
    }

    #[inline(always)]
    fn expand(&self, node: Node, successors: &mut impl Successors) -> u64 {
        let at = node.key.point();
        let ways = self.turns[usize::from(node.via)][self.boards.block(at)];
        let scanned =
            if self.rule == Rule::Four { Dir::EAST.bit() | Dir::WEST.bit() } else { DirSet::SIDES.0 };
        let mut work = 0;
        for dir in DirSet(ways.0 & scanned) {
            self.scan(self.ray(at, dir), at, 0, &mut work, successors);
        }
        for dir in DirSet(ways.0 & !scanned) {
            work += self.sweep(at, dir, successors);
        }
        work
    }
}
