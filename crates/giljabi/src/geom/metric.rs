//! Distances across open ground, on any layout and round wrapped edges.
//!
//! They are measured in plane coordinates, where a shifted layout's columns are doubled so that half a cell is
//! a whole number. Every distance here grows with the gap along each axis, so the axes wrap independently.

use super::{Frame, Pos, Shape, Window};
use crate::cost::{DIAGONAL, SIDE};

/// An inclusive box in plane coordinates.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    min: [i32; 2],
    max: [i32; 2],
}

impl Extent {
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }
}

impl Frame {
    #[inline]
    fn plane_scale(&self) -> i32 {
        1 + i32::from(self.shape != Shape::Square)
    }

    #[inline]
    pub(crate) fn plane(&self, pos: Pos) -> [i32; 2] {
        [pos.x * self.plane_scale() + self.shift(pos.y), pos.y]
    }

    #[inline]
    pub(crate) fn extent(&self, pos: Pos) -> Extent {
        Extent { min: self.plane(pos), max: self.plane(pos) }
    }

    pub(crate) fn window_extent(&self, window: Window) -> Extent {
        let scale = self.plane_scale();
        Extent {
            min: [window.min.x * scale, window.min.y],
            max: [window.end.x * scale - 1, window.end.y - 1],
        }
    }

    /// How far `pos` is from `extent` along each axis, the short way round.
    #[inline]
    pub(crate) fn gap(&self, pos: Pos, extent: Extent) -> [u64; 2] {
        let plane = self.plane(pos);
        let mut gap =
            [0, 1].map(|axis| (extent.min[axis] - plane[axis]).max(plane[axis] - extent.max[axis]).max(0));
        if self.wraps() {
            let periods =
                [(self.wraps_columns, self.columns * self.plane_scale()), (self.wraps_rows, self.rows)];
            for (axis, (wraps, period)) in periods.into_iter().enumerate() {
                if wraps {
                    gap[axis] = gap[axis].min(period - (extent.max[axis] - extent.min[axis]) - gap[axis]);
                }
            }
        }
        gap.map(|length| length as u64)
    }

    /// Four times the square of the straight-line length of a gap, which is a whole number on every layout.
    #[inline]
    pub(crate) fn quadrance(&self, [across, down]: [u64; 2]) -> u64 {
        let (a, b) = match self.shape {
            Shape::Square => (4, 4),
            Shape::Hex => (1, 3),
            Shape::Diamond => (2, 2),
        };
        a * across * across + b * down * down
    }
}

/// The length of the shortest walk across a gap, as a weighted sum of its longer side, width and height. One
/// branch-free form serves every layout and rule.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Metric {
    longer: u64,
    across: u64,
    down: u64,
}

impl Metric {
    pub(crate) fn new(shape: Shape, diagonals: bool) -> Self {
        let (longer, across, down) = match (shape, diagonals) {
            (Shape::Square, true) => (2 * SIDE - DIAGONAL, DIAGONAL - SIDE, DIAGONAL - SIDE),
            (Shape::Square, false) => (0, SIDE, SIDE),
            (Shape::Diamond, true) => (DIAGONAL - SIDE, SIDE - DIAGONAL / 2, SIDE - DIAGONAL / 2),
            (Shape::Diamond, false) => (SIDE, 0, 0),
            (Shape::Hex, _) => (SIDE / 2, 0, SIDE / 2),
        };
        Self { longer, across, down }
    }

    #[inline]
    pub(crate) fn length(&self, [across, down]: [u64; 2]) -> u64 {
        self.longer * across.max(down) + self.across * across + self.down * down
    }
}
