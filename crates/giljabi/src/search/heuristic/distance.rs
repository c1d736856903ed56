//! The distance across open ground, to one cell or to a set of cells.

use crate::geom::{Extent, Frame, Metric, Pos};
use crate::map::View;

/// The quick form, for one goal on a map with no wrap.
pub(crate) struct ToCell {
    frame: Frame,
    pub(crate) goal: Pos,
    goal_on_plane: [i32; 2],
    metric: Metric,
    price: u64,
}

impl ToCell {
    pub(crate) fn new(view: View<'_>, goal: Pos, metric: Metric) -> Self {
        let (frame, price) = (*view.frame, view.layer.cheapest.into());
        Self { frame, goal, goal_on_plane: frame.plane(goal), metric, price }
    }

    #[inline(always)]
    pub(crate) fn estimate(&self, pos: Pos) -> u64 {
        let ([x, y], [goal_x, goal_y]) = (self.frame.plane(pos), self.goal_on_plane);
        self.metric.length([x.abs_diff(goal_x).into(), y.abs_diff(goal_y).into()]).saturating_mul(self.price)
    }
}

/// A few boxes that together hold a set of cells: one for each cell while they are few, then one for them all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Boxes {
    boxes: [Extent; Self::MOST],
    cells: usize,
}

impl Boxes {
    pub(super) const MOST: usize = 8;

    pub(super) fn cell_count(&self) -> usize {
        self.cells
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Extent> {
        self.boxes.get(..self.cells).unwrap_or(&self.boxes[..1]).iter().copied()
    }

    pub(super) fn clear(&mut self) {
        self.cells = 0;
    }

    pub(super) fn add(&mut self, extent: Extent) {
        match self.boxes.get_mut(self.cells) {
            Some(free) => *free = extent,
            None => self.boxes[0] = self.boxes.into_iter().fold(extent, Extent::union),
        }
        self.cells += 1;
    }

    /// No walk from `pos` to one of the cells is shorter. With no `metric` it measures straight lines.
    #[inline]
    pub(super) fn distance(&self, frame: &Frame, metric: Option<Metric>, pos: Pos) -> u64 {
        let to = |&extent: &Extent| {
            let gap = frame.gap(pos, extent);
            metric.map_or_else(|| frame.straight_length(gap), |metric| metric.length(gap))
        };
        let others = self.boxes.get(1..self.cells).unwrap_or_default();
        others.iter().map(to).fold(to(&self.boxes[0]), u64::min)
    }
}
