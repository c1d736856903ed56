//! What jump search needs to know of its goal: a quick form for one cell, and a general one.

use super::SWEEP_WORK;
use crate::cost::{DIAGONAL, SIDE};
use crate::geom::{Dir, Frame, Point};
use crate::map::boards::Boards;
use crate::map::{Rule, View};
use crate::search::goal::{Disc, Targets};
use crate::search::heuristic::Heuristic;

pub(crate) trait JpsGoal {
    /// Whether scans may ignore what is far off.
    const NEAR: bool = false;

    /// The map, if the search follows its links.
    #[inline(always)]
    fn linked_view(&self) -> Option<View<'_>> {
        None
    }

    fn estimate(&self, point: Point) -> u64;

    fn contains(&self, point: Point) -> bool;

    /// How many steps along a straight direction the first goal lies, if within `reach`. `from` is no goal, and
    /// `bit` is its place on that direction's board.
    fn on_ray(&self, from: Point, dir: Dir, bit: usize, reach: usize) -> Option<usize>;

    /// After how many steps in `dir` a sweep first crosses a row or a column that holds a goal. Zero for never.
    fn steps_to_line(&self, from: Point, dir: Dir) -> usize;
}

pub(crate) struct OneCell<const NEAR: bool> {
    goal: Point,
    /// The goal's place on each board.
    bits: [usize; 4],
    /// What each step of the shorter side of a gap adds to the longer.
    extra: u64,
    price: u64,
}

impl<const NEAR: bool> OneCell<NEAR> {
    pub(crate) fn new(view: View<'_>, boards: &Boards, goal: Point) -> Self {
        let bits = [0, 2, 4, 6].map(|dir| boards.along(Dir::new(dir)).bit(goal));
        let extra = if view.layer.rule == Rule::Four { SIDE } else { DIAGONAL - SIDE };
        Self { goal, bits, extra, price: view.layer.cheapest.into() }
    }
}

impl<const NEAR: bool> JpsGoal for OneCell<NEAR> {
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

/// A disc or several cells, on a square lattice with no wrap.
pub(crate) struct AnyTarget<'a> {
    pub(crate) frame: &'a Frame,
    pub(crate) targets: &'a Targets,
}

impl JpsGoal for AnyTarget<'_> {
    fn estimate(&self, point: Point) -> u64 {
        self.targets.heuristic.on_foot(self.frame, self.frame.pos_of(point))
    }

    fn contains(&self, point: Point) -> bool {
        self.targets.contains(self.frame, self.frame.pos_of(point))
    }

    #[inline]
    fn on_ray(&self, from: Point, dir: Dir, _: usize, reach: usize) -> Option<usize> {
        let steps = match self.targets.disc {
            Some(disc) => self.disc_on_ray(disc, from, dir).filter(|&steps| steps <= reach as i64)?,
            None => self.cell_on_ray(from, dir, reach as i32)?.into(),
        };
        Some(steps as usize)
    }

    fn steps_to_line(&self, from: Point, dir: Dir) -> usize {
        let (du, dv) = dir.delta();
        let [min, max] = self.targets.corners;
        let along_axis = |axis: usize, at: i32, sign: i32, first: i32, last: i32| {
            let (nearest, farthest) =
                if sign > 0 { (first - at, last - at) } else { (at - last, at - first) };
            match self.targets.lines() {
                _ if sign == 0 || farthest <= 0 => None,
                // A sweep takes fewer steps than this.
                Some(lines) if nearest <= 0 => lines[axis].next_line(at, sign, SWEEP_WORK as i32),
                _ => Some(nearest.max(1)),
            }
        };
        let (to_row, to_column) =
            (along_axis(0, from.v, dv, min.v, max.v), along_axis(1, from.u, du, min.u, max.u));
        to_column.into_iter().chain(to_row).min().unwrap_or(0) as usize
    }
}

/// The line that holds `point` in a straight direction, and how far along that line it is.
#[inline]
fn line_and_place(point: Point, dir: Dir) -> (i32, i32) {
    if dir.delta().0 != 0 { (point.v, point.u) } else { (point.u, point.v) }
}

/// These give the steps from `from`, which is no target, to the first target in a straight direction.
impl AnyTarget<'_> {
    #[inline]
    fn cell_on_ray(&self, from: Point, dir: Dir, reach: i32) -> Option<i32> {
        let (du, dv) = dir.delta();
        let ((line, along), sign) = (line_and_place(from, dir), du + dv);
        let lines = self.targets.lines()?[usize::from(du == 0)];
        if !lines.may_hold(line) {
            return None;
        }
        let [first, last] = self.targets.corners.map(|corner| line_and_place(corner, dir).1);
        let (nearest, farthest) =
            if sign > 0 { (first - along, last - along) } else { (along - last, along - first) };
        let skipped = (nearest - 1).max(0);
        Some(
            skipped
                + lines.next_on_line(line, along + sign * skipped, sign, reach.min(farthest) - skipped)?,
        )
    }

    #[inline]
    fn disc_on_ray(&self, disc: Disc, from: Point, dir: Dir) -> Option<i64> {
        let (du, dv) = dir.delta();
        let (line, along) = line_and_place(from, dir);
        let (centre_line, centre_along) = line_and_place(self.frame.point(disc.centre), dir);
        // On each axis, a unit covers the centre from its own place back to `extra` before it.
        let extra = disc.footprint.extra;
        let aside = (line - centre_line).max(centre_line - extra - line).max(0) as u64;
        let half_chord = (disc.radius * disc.radius).checked_sub(aside * aside)?.isqrt() as i64;
        let to_centre = if du + dv > 0 { centre_along - extra - along } else { along - centre_along };
        Some(i64::from(to_centre) - half_chord).filter(|&steps| steps > 0)
    }
}

/// Any goal on a map with links. The entry of a link is a jump point, and the search starts afresh at its exit.
pub(crate) struct WithLinks<'a, G> {
    pub(crate) goal: G,
    pub(crate) view: View<'a>,
    pub(crate) heuristic: &'a Heuristic,
}

impl<G: JpsGoal> JpsGoal for WithLinks<'_, G> {
    #[inline(always)]
    fn linked_view(&self) -> Option<View<'_>> {
        Some(self.view)
    }

    #[inline(always)]
    fn estimate(&self, point: Point) -> u64 {
        self.heuristic.lowered_by_links(
            self.view.frame,
            self.view.frame.pos_of(point),
            self.goal.estimate(point),
        )
    }

    #[inline(always)]
    fn contains(&self, point: Point) -> bool {
        self.goal.contains(point)
    }

    #[inline(always)]
    fn on_ray(&self, from: Point, dir: Dir, bit: usize, reach: usize) -> Option<usize> {
        self.goal.on_ray(from, dir, bit, reach)
    }

    #[inline(always)]
    fn steps_to_line(&self, from: Point, dir: Dir) -> usize {
        self.goal.steps_to_line(from, dir)
    }
}
