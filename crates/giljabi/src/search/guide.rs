//! What a search by single steps needs to know of its goal: a quick form for one cell, and a general one.

use super::targets::Targets;
use crate::geom::{Frame, Metric, Pos};
use crate::map::View;

pub(super) trait Guide {
    /// Whether it serves maps that wrap.
    const MAY_WRAP: bool;

    fn estimate(&self, pos: Pos) -> u64;

    fn contains(&self, pos: Pos) -> bool;
}

pub(super) struct ToCell {
    frame: Frame,
    goal: Pos,
    goal_on_plane: [i32; 2],
    metric: Metric,
    price: u64,
}

impl ToCell {
    pub(super) fn new(view: View<'_>, goal: Pos) -> Self {
        let (frame, price) = (*view.frame, view.layer.cheapest.into());
        Self { frame, goal, goal_on_plane: frame.plane(goal), metric: view.metric(), price }
    }
}

impl Guide for ToCell {
    const MAY_WRAP: bool = false;

    #[inline(always)]
    fn estimate(&self, pos: Pos) -> u64 {
        let ([x, y], [goal_x, goal_y]) = (self.frame.plane(pos), self.goal_on_plane);
        self.metric.length([x.abs_diff(goal_x).into(), y.abs_diff(goal_y).into()]).saturating_mul(self.price)
    }

    #[inline(always)]
    fn contains(&self, pos: Pos) -> bool {
        pos == self.goal
    }
}

pub(super) struct ToTargets<'a> {
    pub(super) frame: &'a Frame,
    pub(super) targets: &'a Targets,
}

impl Guide for ToTargets<'_> {
    const MAY_WRAP: bool = true;

    #[inline]
    fn estimate(&self, pos: Pos) -> u64 {
        self.targets.estimate(self.frame, pos)
    }

    #[inline]
    fn contains(&self, pos: Pos) -> bool {
        self.targets.contains(self.frame, pos)
    }
}
