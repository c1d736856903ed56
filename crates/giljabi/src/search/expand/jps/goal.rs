//! What jump search needs to know of its goal: a quick form for one cell, and a general one.

use crate::cost::{DIAGONAL, SIDE};
use crate::geom::{Dir, Frame, Point};
use crate::map::boards::Boards;
use crate::map::{Rule, View};
use crate::search::goal::Targets;

pub(crate) trait JpsGoal {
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

pub(crate) struct AnyTarget<'a> {
    pub(crate) frame: &'a Frame,
    pub(crate) targets: &'a Targets,
}

impl JpsGoal for AnyTarget<'_> {
    fn estimate(&self, point: Point) -> u64 {
        self.targets.heuristic.estimate(self.frame, self.frame.pos_of(point))
    }

    fn contains(&self, point: Point) -> bool {
        self.targets.contains(self.frame, self.frame.pos_of(point))
    }

    fn on_ray(&self, from: Point, dir: Dir, _: usize, reach: usize) -> Option<usize> {
        self.first_on_ray(from, dir).filter(|&steps| steps <= reach as i64).map(|steps| steps as usize)
    }

    fn steps_to_line(&self, from: Point, dir: Dir) -> usize {
        self.steps_to_target_line(from, dir).unwrap_or(0) as usize
    }
}

impl AnyTarget<'_> {
    /// After how many steps in `dir` a walk first comes to a new row or column that holds a target. For square
    /// lattices with no wrap.
    fn steps_to_target_line(&self, from: Point, dir: Dir) -> Option<i64> {
        let (du, dv) = dir.delta();
        let centre = self.targets.disc.map(|disc| (self.frame.point(disc.centre), disc.radius as i64));
        let along_axis = |cells: &[(i32, i32)], at: i32, sign: i32, of: fn(Point) -> i32| match (centre, sign)
        {
            (_, 0) => None,
            (Some((centre, radius)), _) => {
                let to_centre = i64::from((of(centre) - at) * sign);
                (to_centre + radius > 0).then_some((to_centre - radius).max(1))
            }
            (None, 1) => {
                cells.get(cells.partition_point(|cell| cell.0 <= at)).map(|cell| i64::from(cell.0 - at))
            }
            (None, _) => {
                cells[..cells.partition_point(|cell| cell.0 < at)].last().map(|cell| i64::from(at - cell.0))
            }
        };
        let to_column = along_axis(&self.targets.by_column, from.u, du, |point| point.u);
        to_column.into_iter().chain(along_axis(&self.targets.by_row, from.v, dv, |point| point.v)).min()
    }

    /// How many steps from `from`, which is no target, the first target lies in a straight direction. For
    /// square lattices with no wrap.
    fn first_on_ray(&self, from: Point, dir: Dir) -> Option<i64> {
        let (du, dv) = dir.delta();
        let split = |point: Point| if du != 0 { (point.v, point.u) } else { (point.u, point.v) };
        let (line, along) = split(from);
        let sign = i64::from(du + dv);
        let steps = if let Some(disc) = self.targets.disc {
            let (centre_line, centre_along) = split(self.frame.point(disc.centre));
            let aside = u64::from(line.abs_diff(centre_line));
            let half_chord = (disc.radius * disc.radius).checked_sub(aside * aside)?.isqrt() as i64;
            i64::from(centre_along - along) * sign - half_chord
        } else {
            let cells = if du != 0 { &self.targets.by_row } else { &self.targets.by_column };
            let place = cells.partition_point(|&cell| cell < (line, along));
            let &(found_line, found) = cells.get(if sign > 0 { place } else { place.checked_sub(1)? })?;
            if found_line != line {
                return None;
            }
            i64::from(found - along) * sign
        };
        (steps > 0).then_some(steps)
    }
}
