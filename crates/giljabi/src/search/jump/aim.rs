//! What jump search needs to know of its goal: a quick form for one cell, and a general one.

use crate::cost::{DIAGONAL, SIDE};
use crate::geom::{Dir, Frame, Point};
use crate::map::boards::Boards;
use crate::map::{Rule, View};
use crate::search::targets::Targets;

pub(in crate::search) trait Aim {
    /// Whether scans may ignore what is far off.
    const NEAR: bool = false;
    fn estimate(&self, point: Point) -> u64;

    fn contains(&self, point: Point) -> bool;

    /// How many steps along a straight direction the first goal lies, if within `reach`. `from` is no goal, and
    /// `bit` is its place on that direction's board.
    fn on_ray(&self, from: Point, dir: Dir, bit: usize, reach: usize) -> Option<usize>;

    /// After how many steps in `dir` a sweep first crosses a row or a column that holds a goal. Zero for never.
    fn steps_to_line(&self, from: Point, dir: Dir) -> usize;
}

pub(in crate::search) struct OneCell<const NEAR: bool> {
    goal: Point,
    /// The goal's place on each board.
    bits: [usize; 4],
    /// What each step of the shorter side of a gap adds to the longer.
    extra: u64,
    price: u64,
}

impl<const NEAR: bool> OneCell<NEAR> {
    pub(in crate::search) fn new(view: View<'_>, boards: &Boards, goal: Point) -> Self {
        let bits = [0, 2, 4, 6].map(|dir| boards.along(Dir::new(dir)).bit(goal));
        let extra = if view.layer.rule == Rule::Four { SIDE } else { DIAGONAL - SIDE };
        Self { goal, bits, extra, price: view.layer.cheapest.into() }
    }
}

impl<const NEAR: bool> Aim for OneCell<NEAR> {
    const NEAR: bool = NEAR;
    #[inline(always)]
    fn estimate(&self, point: Point) -> u64 {
        let (du, dv) = (u64::from(point.u.abs_diff(self.goal.u)), u64::from(point.v.abs_diff(self.goal.v)));
        (du.max(dv) * SIDE + du.min(dv) * self.extra).saturating_mul(self.price)
    }

    #[inline(always)]
    fn contains(&self, point: Point) -> bool {
        point == self.goal
    }

    #[inline(always)]
    fn on_ray(&self, _: Point, dir: Dir, bit: usize, reach: usize) -> Option<usize> {
        Some(self.bits[dir.index() / 2].wrapping_sub(bit)).filter(|&steps| steps <= reach)
    }

    #[inline(always)]
    fn steps_to_line(&self, from: Point, dir: Dir) -> usize {
        let (du, dv) = dir.delta();
        // Less one and unsigned, a line that is not ahead is very far.
        let to_column = ((self.goal.u - from.u) * du - 1) as u32;
        let to_row = ((self.goal.v - from.v) * dv - 1) as u32;
        to_column.min(to_row).wrapping_add(1) as usize
    }
}

pub(in crate::search) struct AnyTarget<'a> {
    pub(in crate::search) frame: &'a Frame,
    pub(in crate::search) targets: &'a Targets,
}

impl Aim for AnyTarget<'_> {
    fn estimate(&self, point: Point) -> u64 {
        self.targets.estimate(self.frame, self.frame.pos_of(point))
    }

    fn contains(&self, point: Point) -> bool {
        self.targets.contains(self.frame, self.frame.pos_of(point))
    }

    fn on_ray(&self, from: Point, dir: Dir, _: usize, reach: usize) -> Option<usize> {
        self.targets
            .first_on_ray(self.frame, from, dir)
            .filter(|&steps| steps <= reach as i64)
            .map(|steps| steps as usize)
    }

    fn steps_to_line(&self, from: Point, dir: Dir) -> usize {
        self.targets.steps_to_line(self.frame, from, dir).unwrap_or(0) as usize
    }
}
